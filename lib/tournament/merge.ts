import { InputError } from "../common/errors.ts";
import { printable } from "../common/text.ts";
import { at } from "../common/text_file.ts";
import { FirstCopies } from "./first_copies.ts";
import { Ledger } from "./ledger.ts";
import type { ResultsEntry } from "./results.ts";
import { differenceBetween } from "./tournament.ts";

/**
 * Totals the results files of one tournament. Undefined if they hold nothing yet. Refuses a game
 * that contradicts itself, the schedule or another copy.
 */
export function mergeResults(
  paths: readonly string[],
  read: (path: string) => Iterable<ResultsEntry>,
  warn: (message: string) => void,
): Ledger | undefined {
  let ledger: Ledger | undefined;
  const copies = new FirstCopies();
  for (const [file, path] of paths.entries()) {
    for (const entry of read(path)) {
      if (entry.type === "cut") warn(`${at(path, entry.line)} This line was cut short; skipped.`);
      else if (entry.type === "game") {
        const { result, line, header: { game, tournament } } = entry;
        const first = copies.compare(result, { file, line });
        if (first?.agrees) continue;
        const subject = (): string => `${at(path, line)} Game ${result.game}`;
        if (first) {
          throw new InputError(
            `${subject()} differs from its copy at ${
              printable(paths[first.file]!)
            }:${first.line}. ` +
              "Remove the line that should not count.",
          );
        }
        const problem = game.problemWith(result, tournament);
        if (problem) throw new InputError(`${subject()} fails verification. ${problem}`);
        ledger!.add(result);
      } else {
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
