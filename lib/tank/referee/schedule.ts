import * as v from "valibot";
import { Random } from "../../common/random.ts";
import type { Match, Schedule } from "../../tournament/schedule.ts";
import { COUNT, earlyEntrants, SHARED_SETTINGS } from "../../tournament/tournament.ts";
import { MAX_PLAYERS, RULES } from "../rules/rules.ts";

export const SETTINGS = v.object({
  kind: v.literal("tank"),
  ...SHARED_SETTINGS,
  maps: COUNT,
  rules: RULES,
  lockstep: v.optional(v.boolean()),
  dialect: v.optional(v.picklist(["documented", "original"])),
});

export type TankTournament = v.InferOutput<typeof SETTINGS>;

export function scheduleOf(tournament: TankTournament): Schedule {
  const { early, seats } = sizesOf(tournament);
  const games = tournament.maps * (early + seats * (tournament.entrants.length - early));
  return { games, seats, matches: () => matchesOf(tournament) };
}

/** Which map a game is played on, from 1. */
export function mapOf(tournament: TankTournament, game: number): number {
  const { early, seats } = sizesOf(tournament);
  const lateGame = game - tournament.maps * early;
  if (lateGame <= 0) return Math.ceil(game / early);
  return Math.floor((lateGame - 1) / seats) % tournament.maps + 1;
}

function sizesOf(tournament: TankTournament): { early: number; seats: number } {
  const early = earlyEntrants(tournament);
  return { early, seats: Math.min(MAX_PLAYERS, tournament.rules.players, early) };
}

function* matchesOf(tournament: TankTournament): Generator<Match> {
  let firstGame = 0;
  for (const players of seatingsOf(tournament)) {
    firstGame++;
    yield { firstGame, games: 1, players };
  }
}

/** On each map, every entrant sits in every seat once. A late one draws rivals from those before it. */
function* seatingsOf(tournament: TankTournament): Generator<number[]> {
  const { early, seats } = sizesOf(tournament);
  const shuffled = (count: number, label: string): number[] =>
    new Random(tournament.seed).fork(label).shuffled([...Array(count).keys()]);
  for (let map = 0; map < tournament.maps; map++) {
    const order = shuffled(early, `order ${map}`);
    for (let turn = 0; turn < early; turn++) {
      yield Array.from({ length: seats }, (_, seat) => order[(turn + seat) % early]!);
    }
  }
  for (let late = early; late < tournament.entrants.length; late++) {
    for (let game = 0; game < tournament.maps * seats; game++) {
      yield shuffled(late, `rivals ${late} ${game}`).slice(0, seats - 1).toSpliced(
        game % seats,
        0,
        late,
      );
    }
  }
}
