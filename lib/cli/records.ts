import type { TournamentGame } from "../tournament/game.ts";
import type { Tournament } from "../tournament/tournament.ts";
import { holdsResults, readJudgedResults } from "./results_files.ts";
import { attempt, InputError } from "../common/errors.ts";
import { formatOf, type LogSource } from "../common/json_lines.ts";
import { logAt } from "../common/log.ts";
import type { RecordedGame } from "../common/record_file.ts";
import type { NumberedGame } from "../common/record_reader.ts";
import { plural, printable } from "../common/text.ts";
import { at, infoOf, readLines } from "../common/text_file.ts";
import { stderr } from "../terminal/output.ts";

/** The most that a page or a screen holds at once. */
const MAX_GAMES = 200;
const MAX_EVENTS = 250_000;

/** How one of the two games reads its records, and its tournaments' results. */
export interface Archive<Event> {
  readonly parseRecord: (source: LogSource) => Iterable<NumberedGame<Event>>;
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
  const read = holdsResults(formatOf(readLines(path))) ? tournamentGames : recordedGames;
  return read(path, archive, wanted);
}

function* recordedGames<Event>(
  path: string,
  archive: Archive<Event>,
  wanted: number | undefined,
): Generator<NumberedGame<Event>> {
  const games = archive.parseRecord(logAt(path, (message) => stderr.line(message)));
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
  for (const { result, line, header: { game, tournament } } of readJudgedResults(path)) {
    if (!result || result.game !== (wanted ?? result.game)) continue;
    if (game.kind !== archive.game.kind) {
      throw new InputError(
        `${printable(path)} is the other game's: use replay for Battleships, and tank replay ` +
          "for Battle Tank.",
      );
    }
    const entrants = result.players.map((index) => tournament.entrants[index]!.name);
    const events = () => archive.game.eventsOf(result, tournament);
    yield [result.game, asRecorded(path, line, entrants, events)];
    if (wanted !== undefined) return;
    isEmpty = false;
  }
  if (isEmpty) {
    throw new InputError(`${printable(path)} holds no game${wanted ? ` ${wanted}` : "s"}.`);
  }
}

/** A game on one line of a results file, as a record would have it. */
export function asRecorded<Event>(
  path: string,
  line: number,
  entrants: readonly string[],
  readEvents: () => Event[],
): RecordedGame<Event> {
  const events = attempt(readEvents);
  if (events instanceof InputError) throw new InputError(`${at(path, line)} ${events.message}`);
  const player = entrants.join(" against ");
  return { player, entrants, events: events.map((event) => ({ event, line })) };
}

/** As many games as a page or a screen can hold. The user is told if there are more. */
export function firstFew<Game>(games: Iterable<Game>, eventsIn: (game: Game) => number): Game[] {
  const few: Game[] = [];
  let events = 0;
  for (const game of games) {
    if (few.length === MAX_GAMES || events > MAX_EVENTS) {
      stderr.line(
        `Showing the first ${plural(few.length, "game")}. Choose a later one with --game.`,
      );
      break;
    }
    few.push(game);
    events += eventsIn(game);
  }
  return few;
}
