import * as v from "valibot";
import { InputError } from "../common/errors.ts";
import { checkLine, type Format, type JsonLine, parseJsonLines } from "../common/json_lines.ts";
import { at, type Line } from "../common/text_file.ts";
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

export type ResultsEntry =
  & { readonly line: number }
  & (
    | { readonly type: "header"; readonly header: Header }
    | { readonly type: "game"; readonly header: Header; readonly result: GameResult }
    | { readonly type: "cut" }
  );

/** Reads a results file of one of these games, a line at a time. */
export function* parseResults(
  name: string,
  lines: Iterable<Line>,
  games: readonly TournamentGame[],
): Generator<ResultsEntry> {
  let header: Header | undefined;
  for (const entry of parseJsonLines(name, lines, RESULTS_FORMAT)) {
    const { value, number: line } = entry;
    if (value === undefined) {
      yield { type: "cut", line };
    } else if (!header || (typeof value === "object" && value !== null && "format" in value)) {
      header = parseHeader(name, entry, games);
      yield { type: "header", header, line };
    } else {
      const result = checkLine(name, entry, GAME_RESULT);
      if (!fits(result, header)) {
        throw new InputError(
          `${at(name, line)} Game ${result.game} is not one of the tournament's.`,
        );
      }
      yield { type: "game", header, result, line };
    }
  }
}

function parseHeader(name: string, line: JsonLine, games: readonly TournamentGame[]): Header {
  const kinds = v.object({ kind: v.picklist(games.map(({ kind }) => kind)) });
  const { kind } = checkLine(name, line, v.object({ tournament: kinds })).tournament;
  const game = games.find((game) => game.kind === kind)!;
  const schema = v.object({
    tournament: game.settings,
    unplayable: v.optional(v.array(UNPLAYABLE), []),
  });
  const { tournament, unplayable } = checkLine(name, line, schema);
  const schedule = game.scheduleOf(tournament);
  if (schedule.games > MAX_GAMES) throw new InputError(`${at(name, line.number)} Too many games.`);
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
