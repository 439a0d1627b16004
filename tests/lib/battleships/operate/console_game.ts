// A console game as a student might write it. A style says how it asks for each thing.
import { Random } from "../../../../lib/common/random.ts";
import type { Transport } from "../../../../lib/net/transport.ts";
import type { System } from "../../../support/fake_machine.ts";
import { DESTROYED, FIRE, StudentBot } from "../check/student_bot.ts";

export const NAMES = ["Tug", "Tug", "Submarine", "Cruiser", "Destroyer", "Carrier"];
const FLEET = [[16, 2], [16, 2], [17, 3], [18, 4], [19, 4], [20, 5]] as const;

type Cells = number[][];

export interface Style {
  /** Gives the host, or undefined to be the server. */
  role(system: System): Promise<string | undefined>;
  /** Gives a ship's cells. With no such part, it places its ships at random. */
  ship?(system: System, name: string, length: number): Promise<Cells>;
  /** With no such part, it has an AI. */
  shot?(system: System): Promise<number[]>;
  placesFirst?: boolean;
  isLongestFirst?: boolean;
  /** Whether it takes a ship that is off the board, or on another. */
  isCareless?: boolean;
  afterTurn?(system: System): Promise<unknown>;
  /** How it answers shots and takes turns. */
  Bot?: typeof StudentBot;
}

export const lineOf = ([x, y]: number[], length: number, isAcross: boolean): Cells =>
  Array.from({ length }, (_, n) => isAcross ? [x! + n, y!] : [x!, y! + n]);

/** Asks until the line matches, and gives its groups. */
export async function askFor(system: System, prompt: string, form: RegExp, complaint = "") {
  while (true) {
    const match = form.exec(await system.ask(prompt));
    if (match) return match.slice(1);
    system.print(complaint);
  }
}

/** As `Scanner.nextInt` does, it crashes on anything else. */
export async function askNumber(system: System, prompt: string) {
  const line = await system.ask(prompt);
  if (!/^\d+$/.test(line)) throw new Error("InputMismatchException");
  return Number(line);
}

export const letter = (text = "") => text.toUpperCase().charCodeAt(0) - 65;

export function consoleGame(style: Style) {
  const seeds = new Random(1);
  let games = 0;
  return async (system: System) => {
    const random = seeds.fork(games++);
    const game = new (style.Bot ?? StudentBot)({} as Transport, random);
    const isOnBoard = (cell: number[]) => cell.every((value) => value >= 0 && value < 10);

    async function place() {
      if (!style.ship) return game.place();
      const order = style.isLongestFirst ? [5, 4, 3, 2, 1, 0] : [0, 1, 2, 3, 4, 5];
      for (const [index, [code, length]] of order.map((n) => [n, FLEET[n]!] as const)) {
        while (true) {
          const places = await style.ship(system, NAMES[index]!, length);
          const cells = places.map(([x, y]) => 10 * y! + x!).sort((a, b) => a - b);
          const isLegal = places.length === length && places.every(isOnBoard) && game.fits(cells);
          if (isLegal || style.isCareless) {
            game.ships.push({ code, cells });
            break;
          }
          system.print("It does not fit there.\n");
        }
      }
    }

    async function attack() {
      if (!style.shot) return game.attack();
      let cell = await style.shot(system);
      while (!isOnBoard(cell)) cell = await style.shot(system);
      await game.send([FIRE, ...cell]);
      return (await game.receive())[0]!;
    }

    if (style.placesFirst) await place();
    const host = await style.role(system);
    Object.assign(game, { transport: await (host ? system.connect(host) : system.accept()) });
    if (!style.placesFirst) await place();
    let isOurs = host ? await game.starts() : games % 2 === 0;
    if (!host) await game.send([7, isOurs ? 9 : 8]);
    while (true) {
      const result = await (isOurs ? attack() : game.defend());
      system.print(["Again.\n", "Miss.\n", "Hit!\n", "Sunk!\n", "Game over.\n"][result - 11]!);
      if (result === DESTROYED) break;
      await style.afterTurn?.(system);
      if (!game.keepsTurn(result)) isOurs = !isOurs;
    }
    await system.ask("Play again? (y/n) ");
  };
}
