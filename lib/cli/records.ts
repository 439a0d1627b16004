import { InputError } from "../common/errors.ts";
import { MAX_RECORD_BYTES, type RecordedGame, type RecordedLines } from "../common/record_file.ts";
import { plural, printable } from "../common/text.ts";
import { at, type Line, readLines } from "../common/text_file.ts";
import { stderr } from "../terminal/output.ts";

export type NumberedGame<Event> = [number, RecordedGame<Event>];

/** The games of a record, or just the one `wanted`, each with its number in the file. */
export function loadGames<Event>(
  path: string,
  parse: (name: string, lines: Iterable<Line>) => RecordedLines<Event>,
  wanted: number | undefined,
): NumberedGame<Event>[] {
  const { games, cutLines } = parse(path, readLines(path, MAX_RECORD_BYTES));
  for (const line of cutLines) stderr.line(`${at(path, line)} This line was cut short; skipped.`);
  if ((wanted ?? 1) > games.length) {
    throw new InputError(`${printable(path)} holds ${plural(games.length, "game")}.`);
  }
  const numbered = games.map((game, index): NumberedGame<Event> => [index + 1, game]);
  return wanted === undefined ? numbered : [numbered[wanted - 1]!];
}
