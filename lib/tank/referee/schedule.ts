import * as v from "valibot";
import { Random } from "../../common/random.ts";
import type { Match, Schedule } from "../../tournament/schedule.ts";
import { COUNT, SHARED_SETTINGS } from "../../tournament/tournament.ts";
import { MAX_PLAYERS, RULES } from "../rules/rules.ts";

export const SETTINGS = v.object({
  kind: v.literal("tank"),
  ...SHARED_SETTINGS,
  maps: COUNT,
  rules: RULES,
  dialect: v.optional(v.picklist(["documented", "original"])),
});

export type TankTournament = v.InferOutput<typeof SETTINGS>;

export function scheduleOf(tournament: TankTournament): Schedule {
  const { entrants, maps, rules } = tournament;
  const seats = Math.min(MAX_PLAYERS, rules.players, entrants.length);
  return { games: maps * entrants.length, seats, matches: () => matchesOf(tournament, seats) };
}

/** On each map, every entrant sits in every seat once. */
function* matchesOf({ entrants, maps, seed }: TankTournament, seats: number): Generator<Match> {
  const { length } = entrants;
  for (let map = 0; map < maps; map++) {
    const order = new Random(seed).fork(`order ${map}`).shuffled([...entrants.keys()]);
    for (let turn = 0; turn < length; turn++) {
      const players = Array.from({ length: seats }, (_, seat) => order[(turn + seat) % length]!);
      yield { firstGame: map * length + turn + 1, games: 1, players };
    }
  }
}
