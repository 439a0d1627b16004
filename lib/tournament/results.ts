import * as v from "valibot";
import {
  badLine,
  checkLine,
  type Format,
  type JsonLine,
  type LogSource,
  readLog,
} from "../common/json_lines.ts";
import type { TournamentGame } from "./game.ts";
import { GAME_RESULT, type GameResult } from "./game_result.ts";
import type { Schedule } from "./schedule.ts";
import { MAX_GAMES, type Tournament, UNPLAYABLE, type Unplayable } from "./tournament.ts";

export const RESULTS_FORMAT: Format = { format: "battleships-results", version: 2 };

export function headerLine({ tournament, unplayable }: Header): object {
  return { ...RESULTS_FORMAT, tournament, unplayable };
}

export interface Header {
  readonly game: TournamentGame;
  readonly tournament: Tournament;
  readonly schedule: Schedule;
  readonly unplayable: readonly Unplayable[];
}

/** A line of a results file: a header, or a game under the latest header. */
export interface ResultsEntry {
  readonly line: number;
  readonly header: Header;
  readonly result?: GameResult;
}

/** Reads a results file of one of these games, a line at a time. */
export function* parseResults(
  source: LogSource,
  games: readonly TournamentGame[],
): Generator<ResultsEntry> {
  let header: Header | undefined;
  for (const line of readLog(source, RESULTS_FORMAT)) {
    if (!header || line.isHeader) {
      header = parseHeader(line, games);
      yield { line: line.number, header };
      continue;
    }
    const result = checkLine(line, GAME_RESULT);
    if (!fits(result, header)) {
      throw badLine(line, `Game ${result.game} is not one of the tournament's.`);
    }
    yield { line: line.number, header, result };
  }
}

function parseHeader(line: JsonLine, games: readonly TournamentGame[]): Header {
  const kinds = v.object({ kind: v.picklist(games.map(({ kind }) => kind)) });
  const { kind } = checkLine(line, v.object({ tournament: kinds })).tournament;
  const game = games.find((game) => game.kind === kind)!;
  const schema = v.object({
    tournament: game.settings,
    unplayable: v.optional(v.array(UNPLAYABLE), []),
  });
  const { tournament, unplayable } = checkLine(line, schema);
  const schedule = game.scheduleOf(tournament);
  if (schedule.games > MAX_GAMES) throw badLine(line, "Too many games.");
  return { game, tournament, schedule, unplayable };
}

function fits(
  { game, players, scores, forfeits = [], audits = [] }: GameResult,
  { tournament, schedule: { games, seats } }: Header,
): boolean {
  return game <= games && players.length === seats && scores.length === seats &&
    players.every((player, seat) =>
      player in tournament.entrants && players.indexOf(player) === seat
    ) &&
    forfeits.every(({ seat }) => seat < seats) &&
    audits.every(({ player }) => players.includes(player));
}
