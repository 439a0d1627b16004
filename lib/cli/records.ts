import type { TournamentGame } from "../tournament/game.ts";
import type { Tournament } from "../tournament/tournament.ts";
import { holdsResults, readResults } from "./results_files.ts";
import { attempt, InputError } from "../common/errors.ts";
import { formatOf } from "../common/json_lines.ts";
import type { NumberedGame, RecordSource } from "../common/record_reader.ts";
import { plural, printable } from "../common/text.ts";
import { at, infoOf, readLines } from "../common/text_file.ts";
import { stderr } from "../terminal/output.ts";

export type { NumberedGame };

/** How one of the two games reads its records, and its tournaments' results. */
export interface Archive<Event> {
  readonly parseRecord: (source: RecordSource) => Iterable<NumberedGame<Event>>;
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
  if (holdsResults(formatOf(readLines(path, Infinity)))) {
    return tournamentGames(path, archive, wanted);
  }
  return recordedGames(path, archive, wanted);
}

function* recordedGames<Event>(
  path: string,
  archive: Archive<Event>,
  wanted: number | undefined,
): Generator<NumberedGame<Event>> {
  const games = archive.parseRecord({
    name: path,
    lines: () => readLines(path, Infinity),
    onCut: (line) => stderr.line(`${at(path, line)} This line was cut short; skipped.`),
  });
  let count = 0;
  for (const game of games) {
    count++;
    if (wanted === undefined || wanted === game[0]) yield game;
    if (wanted === game[0]) return;
  }
  if ((wanted ?? 1) > count) {
    throw new InputError(`${printable(path)} holds ${plural(count, "game")}.`);
  }
}

function* tournamentGames<Event>(
  path: string,
  archive: Archive<Event>,
  wanted: number | undefined,
): Generator<NumberedGame<Event>> {
  let isEmpty = true;
  for (const entry of readResults(path)) {
    if (entry.type !== "game" || entry.result.game !== (wanted ?? entry.result.game)) continue;
    const { result, line, header: { game, tournament } } = entry;
    if (game.kind !== archive.game.kind) {
      throw new InputError(
        `${
          printable(path)
        } is the other game's: use replay for Battleships, and tank replay for Battle Tank.`,
      );
    }
    const events = attempt(() => archive.game.eventsOf(result, tournament));
    if (events instanceof InputError) throw new InputError(`${at(path, line)} ${events.message}`);
    const entrants = result.players.map((index) => tournament.entrants[index]!.name);
    yield [result.game, {
      player: entrants.join(" against "),
      entrants,
      events: events.map((event) => ({ event, line })),
    }];
    if (wanted !== undefined) return;
    isEmpty = false;
  }
  if (isEmpty) {
    throw new InputError(`${printable(path)} holds no game${wanted ? ` ${wanted}` : "s"}.`);
  }
}
