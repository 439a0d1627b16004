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
): Ledger | undefined {
  let ledger: Ledger | undefined;
  /** The first file to have all of the entrants so far, which each later header is held to. */
  let fullest = "";
  const copies = new FirstCopies();
  for (const [file, path] of paths.entries()) {
    for (const { line, header, result } of read(path)) {
      const refusal = (reason: string): InputError => new InputError(`${at(path, line)} ${reason}`);
      if (!ledger) fullest = path;
      ledger ??= new Ledger(header);
      if (!result) {
        const difference = differenceBetween(ledger.header.tournament, header.tournament);
        if (difference) {
          throw refusal(
            `This is a different tournament from the one in ${printable(fullest)}: ` +
              `they differ in ${difference}.`,
          );
        }
        if (header.schedule.games > ledger.header.schedule.games) fullest = path;
        ledger.extend(header);
        continue;
      }
      const first = copies.compare(result, { file, line });
      if (first?.agrees) continue;
      if (first) {
        const place = `${printable(paths[first.file]!)}:${first.line}`;
        throw refusal(
          `Game ${result.game} differs from its copy at ${place}. ` +
            "Remove the line that should not count.",
        );
      }
      const problem = header.game.problemWith(result, header.tournament);
      if (problem) throw refusal(`Game ${result.game} fails verification. ${problem}`);
      ledger.add(result);
    }
  }
  return ledger;
}
