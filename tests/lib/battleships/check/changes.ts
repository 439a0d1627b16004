// Ways to change the student bot.
import { HIT, StudentBot } from "./student_bot.ts";

export type Bot = typeof StudentBot;

/** A bot with some methods replaced. Each is given the bot, and then its usual arguments. */
export function changed(
  // deno-lint-ignore no-explicit-any
  methods: Partial<Record<keyof StudentBot, (bot: StudentBot, ...args: any[]) => unknown>>,
): Bot {
  class Changed extends StudentBot {}
  for (const [name, method] of Object.entries(methods)) {
    Reflect.set(Changed.prototype, name, function (this: StudentBot, ...args: unknown[]) {
      return method(this, ...args);
    });
  }
  return Changed;
}

export const usual = StudentBot.prototype;
export const answering = (change: (answer: number[], bot: StudentBot) => number[]) =>
  changed({ answer: (bot, x, y) => change(usual.answer.call(bot, x, y), bot) });
export const sinking = (change: (ship: number[]) => (number | undefined)[]) =>
  answering((answer) =>
    answer.length > 3 ? [...answer.slice(0, 3), ...change(answer.slice(3))] as number[] : answer
  );
export const learning = (also: (answer: number[], bot: StudentBot) => unknown) =>
  changed({
    learn(bot, answer) {
      usual.learn.call(bot, answer);
      also(answer, bot);
    },
  });
export const framing = (frame: (body: number[]) => number[]) =>
  changed({ frame: (_, body) => frame(body) });
/** A server that tosses a coin, and says who starts with this body. */
export const serving = (player: (isOurs: boolean) => number[] | undefined): Bot =>
  class extends StudentBot {
    static override role = "server" as const;
    override async starts() {
      const isOurs = this.random.below(2) === 0;
      const body = player(isOurs);
      if (body) await this.send(body);
      return isOurs;
    }
  };
export function crash(message: string): never {
  throw new Error(message);
}

/** Fires next at a cell that it has worked out from a hit, without looking whether that exists. */
export function overrunning(next: (x: number, y: number, bot: StudentBot) => number[] | false) {
  const due = new WeakMap<StudentBot, number[] | false>();
  return changed({
    learn(bot, [result, x, y]) {
      usual.learn.call(bot, [result, x, y]);
      due.set(bot, result === HIT && next(x, y, bot));
    },
    aim: (bot) => due.get(bot) || usual.aim.call(bot),
  });
}
