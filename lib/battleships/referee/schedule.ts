import * as v from "valibot";
import type { Match, Schedule } from "../../tournament/schedule.ts";
import { COUNT, SHARED_SETTINGS } from "../../tournament/tournament.ts";

export const SETTINGS = v.object({
  kind: v.literal("battleships"),
  ...SHARED_SETTINGS,
  /** For each pair. */
  games: COUNT,
  matchSize: COUNT,
  gauntlet: v.boolean(),
  sprtElo: v.optional(v.pipe(v.number(), v.minValue(1))),
  moveMs: v.optional(v.number()),
});

export type BattleshipsTournament = v.InferOutput<typeof SETTINGS>;

export function scheduleOf(tournament: BattleshipsTournament): Schedule {
  const { entrants: { length }, games, gauntlet } = tournament;
  const pairs = gauntlet ? length - 1 : length * (length - 1) / 2;
  return { games: games * pairs, seats: 2, matches: () => matchesOf(tournament) };
}

function* matchesOf(
  { entrants, games, matchSize, gauntlet }: BattleshipsTournament,
): Generator<Match> {
  let before = 0;
  for (let a = 0; a < (gauntlet ? 1 : entrants.length); a++) {
    for (let b = a + 1; b < entrants.length; b++, before += games) {
      for (let played = 0; played < games; played += matchSize) {
        yield {
          firstGame: before + played + 1,
          games: Math.min(matchSize, games - played),
          players: [a, b],
        };
      }
    }
  }
}
