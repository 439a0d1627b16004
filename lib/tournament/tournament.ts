import * as v from "valibot";

export const MAX_ENTRANTS = 500;
export const MAX_GAMES = 100_000_000;

export const COUNT = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MAX_GAMES));

/** The settings of every game's tournament. */
export const SHARED_SETTINGS = {
  seed: v.number(),
  entrants: v.pipe(
    v.array(v.object({ name: v.string(), source: v.string() })),
    v.minLength(2),
    v.maxLength(MAX_ENTRANTS),
  ),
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
