import * as v from "valibot";
import type { Match, Schedule } from "../../tournament/schedule.ts";
import { COUNT, earlyEntrants, SHARED_SETTINGS } from "../../tournament/tournament.ts";

export const SETTINGS = v.object({
  kind: v.literal("battleships"),
  ...SHARED_SETTINGS,
  /** For each pair. */
  games: COUNT,
  matchSize: COUNT,
  gauntlet: v.boolean(),
  sprtElo: v.optional(v.pipe(v.number(), v.minValue(1))),
  moveMs: v.optional(v.number()),
  fair: v.optional(v.boolean()),
});

export type BattleshipsTournament = v.InferOutput<typeof SETTINGS>;

export function scheduleOf(tournament: BattleshipsTournament): Schedule {
  const { entrants: { length }, games, gauntlet } = tournament;
  const pairs = gauntlet ? length - 1 : length * (length - 1) / 2;
  return { games: games * pairs, seats: 2, matches: () => matchesOf(tournament) };
}

function* matchesOf(tournament: BattleshipsTournament): Generator<Match> {
  const { games, matchSize } = tournament;
  let before = 0;
  for (const players of pairsOf(tournament)) {
    for (let played = 0; played < games; played += matchSize) {
      yield { firstGame: before + played + 1, games: Math.min(matchSize, games - played), players };
    }
    before += games;
  }
}

function* pairsOf(tournament: BattleshipsTournament): Generator<[number, number]> {
  const early = earlyEntrants(tournament);
  const challengers = (count: number): number => tournament.gauntlet ? 1 : count;
  for (let a = 0; a < challengers(early); a++) {
    for (let b = a + 1; b < early; b++) yield [a, b];
  }
  for (let late = early; late < tournament.entrants.length; late++) {
    for (let a = 0; a < challengers(late); a++) yield [a, late];
  }
}
