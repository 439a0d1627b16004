import { LOBBY_FORMAT, lobbyResults } from "../battleships/lobby/log.ts";
import { attempt } from "../common/errors.ts";
import { formatOf } from "../common/json_lines.ts";
import { logAt } from "../common/log.ts";
import { infoOf, type Line } from "../common/text_file.ts";
import { stderr } from "../terminal/output.ts";
import { type Accusation, AuditBook } from "../tournament/audit_book.ts";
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

/** The same, with each game of a disqualified entrant void, as it is in the standings. */
export function* readJudgedResults(path: string): Generator<ResultsEntry> {
  const cheats = cheatsIn(path);
  for (const entry of readResults(path)) {
    const { result, header: { tournament } } = entry;
    const reasons = cheats.filter(({ player }) => result?.players.includes(player)).map((cheat) =>
      `${tournament.entrants[cheat.player]!.name} is disqualified, so this game counts for ` +
      `nobody. ${cheat.reason}`
    );
    yield result && reasons.length > 0
      ? { ...entry, result: { ...result, void: reasons.join(" ") } }
      : entry;
  }
}

/** An audit anywhere in the file counts. What cannot be read is left for the next reading to tell. */
function cheatsIn(path: string): Accusation[] {
  let book: AuditBook | undefined;
  const seen = new Set<number>();
  const source = logAt(path);
  const lines = function* (): Generator<Line> {
    // Few lines have an audit, and checking the rest would take most of the time.
    for (const line of source.lines()) if (/"(audits|format)"/.test(line.text)) yield line;
  };
  attempt(() => {
    for (const { header, result } of parseResults({ ...source, lines }, TOURNAMENT_GAMES)) {
      book ??= new AuditBook(header.game.newAuditTrial);
      if (!result || seen.has(result.game)) continue;
      seen.add(result.game);
      book.add(result);
    }
  });
  return book?.accused({ isProved: true }) ?? [];
}
