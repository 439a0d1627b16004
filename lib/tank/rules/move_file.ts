import { InputError } from "../../common/errors.ts";
import { quote, withCommas } from "../../common/text.ts";
import { readEachLine } from "../../common/words.ts";
import { type Command, COMMANDS } from "./grid.ts";

const MAX_COUNT = 100_000;
const HEADINGS = ["command", "commands", "move", "moves", "action", "count", "times"];

export interface Step {
  /** `wait` lets one update go by. */
  readonly action: Command | "wait";
  readonly count: number;
}

const ACTIONS = new Map<string, Step["action"]>([
  ...COMMANDS.map((command) => [command, command] as const),
  ["wait", "wait"],
  ["fire", "shoot"],
]);

export function parseMoveFile(name: string, text: string): Step[] {
  const steps: Step[] = [];
  readEachLine({ name, text, headings: HEADINGS }, (words) => {
    for (const step of stepsIn(words)) steps.push(step);
  });
  return steps;
}

/** Reads `up 3 shoot`. A count may be `3`, `x3` or `*3`, after its move or else before it. */
export function stepsIn(words: readonly string[]): Step[] {
  const tokens = words.flatMap((word) =>
    word.replace(/[x×*](?=\d|$)/, " ").match(/-?[\d.]+|[^\d ]+/g) ?? []
  );
  const countsLead = /^\d/.test(tokens[0] ?? "");
  const steps: Step[] = [];
  let position = 0;

  function takeToken(): string {
    position++;
    return tokens[position - 1] ?? "";
  }

  const takeCount = (): number => /\d/.test(tokens[position] ?? "") ? countOf(takeToken()) : 1;
  while (position < tokens.length) {
    const leading = countsLead ? takeCount() : 1;
    const word = takeToken();
    const action = ACTIONS.get(word);
    if (!action) {
      throw new InputError(`${quote(word)} is not a move. Use ${COMMANDS.join(", ")} or wait.`);
    }
    steps.push({ action, count: countsLead ? leading : takeCount() });
  }
  return steps;
}

function countOf(token: string): number {
  const count = Number(token);
  if (/^\d+(\.0)?$/.test(token) && count >= 1 && count <= MAX_COUNT) return count;
  throw new InputError(`${quote(token)} is not a count from 1 to ${withCommas(MAX_COUNT)}.`);
}
