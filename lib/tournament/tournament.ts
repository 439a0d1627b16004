import * as v from "valibot";

export const MAX_ENTRANTS = 500;
export const MAX_GAMES = 100_000_000;

export const COUNT = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MAX_GAMES));

const IDENTITY = v.object({
  name: v.string(),
  /** How it was given: a built-in player's name, `exec:` and a command, or `submission:` and a key. */
  source: v.string(),
  /** A student's number in the download. */
  id: v.optional(v.string()),
});

export type EntrantIdentity = v.InferOutput<typeof IDENTITY>;

/** A submission that takes no part, and why. */
export const UNPLAYABLE = v.object({
  name: v.string(),
  id: v.optional(v.string()),
  status: v.string(),
  reason: v.string(),
  output: v.array(v.string()),
});

export type Unplayable = v.InferOutput<typeof UNPLAYABLE>;

/** The settings of every game's tournament. */
export const SHARED_SETTINGS = {
  seed: v.number(),
  entrants: v.pipe(v.array(IDENTITY), v.minLength(2), v.maxLength(MAX_ENTRANTS)),
  /** Where the late entrants begin, if there are any. Their games are numbered after all others. */
  firstLate: v.optional(v.pipe(COUNT, v.minValue(2))),
  startupMs: v.optional(v.number()),
};

export type SharedSettings = v.InferOutput<v.ObjectSchema<typeof SHARED_SETTINGS, undefined>>;

/** All that decides a tournament's results. Two runs belong together only if this is the same. */
export interface Tournament extends SharedSettings {
  /** Which game it is of. That game adds settings of its own. */
  readonly kind: string;
  /** Present if it stops as soon as a difference of this size is shown, or ruled out. */
  readonly sprtElo?: number;
}

/** How many entrants it began with. */
export function earlyEntrants({ entrants, firstLate = Infinity }: SharedSettings): number {
  return Math.min(firstLate, entrants.length);
}

/** The name of a setting in which two tournaments differ, other than by late entrants. */
export function differenceBetween(a: Tournament, b: Tournament): string | undefined {
  const shared = Math.min(a.entrants.length, b.entrants.length);
  const [first, second] = [a, b].map((tournament): Record<string, unknown> => ({
    ...tournament,
    entrants: [
      earlyEntrants(tournament),
      ...tournament.entrants.slice(0, shared).map(({ name, source }) => [name, source]),
    ],
    firstLate: undefined,
  }));
  return Object.keys({ ...first, ...second })
    .find((key) => JSON.stringify(first![key]) !== JSON.stringify(second![key]));
}
