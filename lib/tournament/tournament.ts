import * as v from "valibot";
import { Random } from "../common/random.ts";
import { MAX_PLAYERS, RULES } from "../tank/rules/rules.ts";

export const MAX_ENTRANTS = 500;
export const MAX_GAMES = 100_000_000;

const count = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MAX_GAMES));
const shared = {
  seed: v.number(),
  entrants: v.pipe(
    v.array(v.object({ name: v.string(), source: v.string() })),
    v.minLength(2),
    v.maxLength(MAX_ENTRANTS),
  ),
  startupMs: v.optional(v.number()),
};

/** All that decides a tournament's results. Two runs belong together only if this is the same. */
export const TOURNAMENT = v.variant("kind", [
  v.object({
    kind: v.literal("battleships"),
    ...shared,
    /** For each pair. */
    games: count,
    matchSize: count,
    gauntlet: v.boolean(),
    sprtElo: v.optional(v.pipe(v.number(), v.minValue(1))),
    moveMs: v.optional(v.number()),
  }),
  v.object({
    kind: v.literal("tank"),
    ...shared,
    maps: count,
    rules: RULES,
    dialect: v.optional(v.picklist(["documented", "original"])),
  }),
]);

export type Tournament = v.InferOutput<typeof TOURNAMENT>;
export type BattleshipsTournament = Extract<Tournament, { kind: "battleships" }>;
export type TankTournament = Extract<Tournament, { kind: "tank" }>;

/**
 * Games that one job plays in order, from fresh players. Nothing is carried from one match to the
 * next, so results do not depend on which job or machine plays it, or when.
 */
export interface Match {
  /** Games are numbered from 1 across the whole tournament. */
  readonly firstGame: number;
  readonly games: number;
  /** Indexes of entrants: a pair, or a tank game's seats in order. */
  readonly players: readonly number[];
}

export function totalGames(tournament: Tournament): number {
  const { length } = tournament.entrants;
  if (tournament.kind === "tank") return tournament.maps * length;
  return tournament.games * (tournament.gauntlet ? length - 1 : length * (length - 1) / 2);
}

export function seatsPerGame(tournament: Tournament): number {
  if (tournament.kind === "battleships") return 2;
  return Math.min(MAX_PLAYERS, tournament.rules.players, tournament.entrants.length);
}

export function matchesOf(tournament: Tournament): Generator<Match> {
  return tournament.kind === "tank" ? tankMatches(tournament) : pairMatches(tournament);
}

function* pairMatches(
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

/** On each map, every entrant sits in every seat once. */
function* tankMatches(tournament: TankTournament): Generator<Match> {
  const { length } = tournament.entrants;
  for (let map = 0; map < tournament.maps; map++) {
    const order = new Random(tournament.seed).fork(`order ${map}`).shuffled([
      ...tournament.entrants.keys(),
    ]);
    for (let turn = 0; turn < length; turn++) {
      const players = Array.from(
        { length: seatsPerGame(tournament) },
        (_, seat) => order[(turn + seat) % length]!,
      );
      yield { firstGame: map * length + turn + 1, games: 1, players };
    }
  }
}

export interface Shard {
  /** From 1. */
  readonly part: number;
  readonly parts: number;
}

export function* shareOf(matches: Iterable<Match>, { part, parts }: Shard): Generator<Match> {
  let index = 0;
  for (const match of matches) if (index++ % parts === part - 1) yield match;
}
