import type { TournamentGame } from "../tournament/game.ts";
import { parseResults, RESULTS_FORMAT } from "../tournament/results.ts";
import type { Tournament } from "../tournament/tournament.ts";
import { TOURNAMENT_GAMES } from "./tournament/games.ts";
import { attempt, InputError } from "../common/errors.ts";
import { formatOf } from "../common/json_lines.ts";
import { MAX_RECORD_BYTES, type RecordedGame, type RecordedLines } from "../common/record_file.ts";
import { plural, printable } from "../common/text.ts";
import { at, infoOf, type Line, readLines } from "../common/text_file.ts";
import { stderr } from "../terminal/output.ts";

export type NumberedGame<Event> = [number, RecordedGame<Event>];

/** How one of the two games reads its records, and its tournaments' results. */
export interface Archive<Event> {
  readonly parseRecord: (name: string, lines: Iterable<Line>) => RecordedLines<Event>;
  readonly game: TournamentGame<Tournament, Event>;
}

/** A file is read once to learn what it is and again to use it, which a pipe does not allow. */
export function requireRereadable(path: string): void {
  if (infoOf(path)?.isFile === false) {
    throw new InputError(`${printable(path)} is not a file. Save it to one first.`);
  }
}

/** The games of a record or a results file, or just the one `wanted`, each with its number. */
export function loadGames<Event>(
  path: string,
  archive: Archive<Event>,
  wanted: number | undefined,
): Iterable<NumberedGame<Event>> {
  requireRereadable(path);
  if (formatOf(readLines(path, Infinity)) === RESULTS_FORMAT.format) {
    return tournamentGames(path, archive, wanted);
  }
  const { games, cutLines } = archive.parseRecord(path, readLines(path, MAX_RECORD_BYTES));
  for (const line of cutLines) stderr.line(`${at(path, line)} This line was cut short; skipped.`);
  if ((wanted ?? 1) > games.length) {
    throw new InputError(`${printable(path)} holds ${plural(games.length, "game")}.`);
  }
  const numbered = games.map((game, index): NumberedGame<Event> => [index + 1, game]);
  return wanted === undefined ? numbered : [numbered[wanted - 1]!];
}

function* tournamentGames<Event>(
  path: string,
  archive: Archive<Event>,
  wanted: number | undefined,
): Generator<NumberedGame<Event>> {
  let isEmpty = true;
  for (const entry of parseResults(path, readLines(path, Infinity), TOURNAMENT_GAMES)) {
    if (entry.type !== "game" || entry.result.game !== (wanted ?? entry.result.game)) continue;
    const { result, line, header: { game, tournament } } = entry;
    if (game !== archive.game) {
      throw new InputError(
        `${
          printable(path)
        } is the other game's: use replay for Battleships, and tank replay for Battle Tank.`,
      );
    }
    const events = attempt(() => archive.game.eventsOf(result, tournament));
    if (events instanceof InputError) throw new InputError(`${at(path, line)} ${events.message}`);
    const player = result.players.map((index) => tournament.entrants[index]!.name).join(
      " against ",
    );
    yield [result.game, { player, events: events.map((event) => ({ event, line })) }];
    if (wanted !== undefined) return;
    isEmpty = false;
  }
  if (isEmpty) {
    throw new InputError(`${printable(path)} holds no game${wanted ? ` ${wanted}` : "s"}.`);
  }
}
