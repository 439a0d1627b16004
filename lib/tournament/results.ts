import * as v from "valibot";
import { InputError } from "../common/errors.ts";
import { checkLine, type Format, parseJsonLines } from "../common/json_lines.ts";
import { at, type Line } from "../common/text_file.ts";
import { MAX_GAMES, seatsPerGame, totalGames, TOURNAMENT, type Tournament } from "./tournament.ts";

export const RESULTS_FORMAT: Format = { format: "battleships-results", version: 1 };

const FORFEIT = v.object({
  /** A place in the game's `players`. */
  seat: v.pipe(v.number(), v.integer(), v.minValue(0)),
  reason: v.string(),
  frames: v.optional(v.array(v.string())),
  output: v.optional(v.array(v.string())),
});

const GAME_RESULT = v.object({
  game: v.pipe(v.number(), v.integer(), v.minValue(1)),
  /** Indexes of entrants, by seat. In Battleships the first fires first. */
  players: v.array(v.number()),
  /** By seat: points in Battle Tank; in Battleships, 1 for the winner. */
  scores: v.array(v.pipe(v.number(), v.finite())),
  /** The winner's shots, in a game of Battleships that was played out. */
  shots: v.optional(v.pipe(v.number(), v.finite())),
  /** The loser's hits, in such a game. */
  loserHits: v.optional(v.number()),
  forfeits: v.optional(v.array(FORFEIT)),
  moves: v.string(),
  /** A tank game's map and items. It is checked only when the game is replayed. */
  setup: v.optional(v.unknown()),
});

export type Forfeit = v.InferOutput<typeof FORFEIT>;
export type GameResult = v.InferOutput<typeof GAME_RESULT>;

const HEADER = v.object({
  tournament: v.pipe(
    TOURNAMENT,
    v.check((tournament) => totalGames(tournament) <= MAX_GAMES, "Too many games"),
  ),
});

export function headerLine(tournament: Tournament): object {
  return { ...RESULTS_FORMAT, tournament };
}

export type ResultsEntry =
  | { readonly type: "tournament"; readonly tournament: Tournament; readonly line: number }
  | { readonly type: "game"; readonly result: GameResult; readonly line: number }
  | { readonly type: "cut"; readonly line: number };

/** Reads a results file a line at a time. A `tournament` entry comes before any game. */
export function* parseResults(name: string, lines: Iterable<Line>): Generator<ResultsEntry> {
  let tournament: Tournament | undefined;
  for (const entry of parseJsonLines(name, lines, RESULTS_FORMAT)) {
    const { value, number: line } = entry;
    if (value === undefined) {
      yield { type: "cut", line };
    } else if (!tournament || (typeof value === "object" && value !== null && "format" in value)) {
      tournament = checkLine(name, entry, HEADER).tournament;
      yield { type: "tournament", tournament, line };
    } else {
      const result = checkLine(name, entry, GAME_RESULT);
      if (!fits(result, tournament)) {
        throw new InputError(`${at(name, line)} This game is not one of the tournament's.`);
      }
      yield { type: "game", result, line };
    }
  }
}

function fits(
  { game, players, scores, forfeits = [] }: GameResult,
  tournament: Tournament,
): boolean {
  const seats = seatsPerGame(tournament);
  return game <= totalGames(tournament) && players.length === seats && scores.length === seats &&
    players.every((player, seat) =>
      player in tournament.entrants && players.indexOf(player) === seat
    ) &&
    forfeits.every(({ seat }) => seat < seats);
}

/** The name of a setting in which two tournaments differ, if there is one. */
export function differenceBetween(a: Tournament, b: Tournament): string | undefined {
  const [first, second] = [a, b].map((tournament): Record<string, unknown> =>
    v.parse(TOURNAMENT, tournament)
  );
  return Object.keys({ ...first, ...second })
    .find((key) => JSON.stringify(first![key]) !== JSON.stringify(second![key]));
}
