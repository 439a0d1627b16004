import { LOBBY_FORMAT, lobbyResults } from "../battleships/lobby/log.ts";
import { formatOf } from "../common/json_lines.ts";
import { logAt } from "../common/log.ts";
import { infoOf } from "../common/text_file.ts";
import { stderr } from "../terminal/output.ts";
import { parseResults, RESULTS_FORMAT, type ResultsEntry } from "../tournament/results.ts";
import { TOURNAMENT_GAMES } from "./tournament/games.ts";

export function holdsResults(format: string | undefined): boolean {
  return format === RESULTS_FORMAT.format || format === LOBBY_FORMAT.format;
}

/** Reads a tournament's results, or a lobby's log as if it were that. */
export function readResults(path: string, { ratedOnly = false } = {}): Iterable<ResultsEntry> {
  const source = logAt(path, (message) => stderr.line(message));
  // A pipe can be read only once, and is taken for a tournament's.
  return infoOf(path)?.isFile && formatOf(source.lines()) === LOBBY_FORMAT.format
    ? lobbyResults(source, { ratedOnly })
    : parseResults(source, TOURNAMENT_GAMES);
}
