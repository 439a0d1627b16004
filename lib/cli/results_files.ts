import { LOBBY_FORMAT, lobbyResults } from "../battleships/lobby/log.ts";
import { formatOf } from "../common/json_lines.ts";
import { infoOf, type Line, readLines } from "../common/text_file.ts";
import { parseResults, RESULTS_FORMAT, type ResultsEntry } from "../tournament/results.ts";
import { TOURNAMENT_GAMES } from "./tournament/games.ts";

export function holdsResults(format: string | undefined): boolean {
  return format === RESULTS_FORMAT.format || format === LOBBY_FORMAT.format;
}

/** Reads a tournament's results, or a lobby's log as if it were that. */
export function readResults(path: string, { ratedOnly = false } = {}): Iterable<ResultsEntry> {
  const lines = (): Iterable<Line> => readLines(path, Infinity);
  // A pipe can be read only once, and is taken for a tournament's.
  return infoOf(path)?.isFile && formatOf(lines()) === LOBBY_FORMAT.format
    ? lobbyResults(path, lines, { ratedOnly })
    : parseResults(path, lines(), TOURNAMENT_GAMES);
}
