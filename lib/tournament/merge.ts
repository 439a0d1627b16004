import { InputError } from "../common/errors.ts";
import { printable } from "../common/text.ts";
import { at, readLines } from "../common/text_file.ts";
import type { TournamentGame } from "./game.ts";
import { Ledger } from "./ledger.ts";
import { parseResults } from "./results.ts";
import { differenceBetween } from "./tournament.ts";

/** Totals the results files of one tournament. Undefined if they hold nothing yet. */
export function mergeResults(
  paths: readonly string[],
  games: readonly TournamentGame[],
  warn: (message: string) => void,
): Ledger | undefined {
  let ledger: Ledger | undefined;
  for (const path of paths) {
    for (const entry of parseResults(path, readLines(path, Infinity), games)) {
      if (entry.type === "cut") warn(`${at(path, entry.line)} This line was cut short; skipped.`);
      else if (entry.type === "game") ledger!.add(entry.result);
      else {
        ledger ??= new Ledger(entry.header);
        const difference = differenceBetween(ledger.header.tournament, entry.header.tournament);
        if (!difference) {
          ledger.extend(entry.header);
          continue;
        }
        throw new InputError(
          `${at(path, entry.line)} This is a different tournament from the one in ` +
            `${printable(paths[0]!)}: they differ in ${difference}.`,
        );
      }
    }
  }
  return ledger;
}
