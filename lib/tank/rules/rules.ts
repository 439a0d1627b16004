import * as v from "valibot";
import { InputError } from "../../common/errors.ts";
import { printable } from "../../common/text.ts";

export const MAX_PLAYERS = 5;
export const SMALLEST_MAP = 10;
export const LARGEST_MAP = 50;
export const LONGEST_GAME_MS = 2 * 60 * 60 * 1000;

export const whole = (low: number, high: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(low), v.maxValue(high));

/** The settings of a game. `docs/tank.md` explains them. */
export interface Rules {
  readonly size: number;
  readonly players: number;
  readonly layout: "fair" | "original";
  readonly startDelayMs: number;
  readonly startsWhenFull: boolean;
  readonly durationMs: number;
  readonly updateMs: number;
  readonly commandGapMs: number;
  /** `original` also restarts the gap at the start and at each refusal, but not at a shot. */
  readonly rateLimit: "simple" | "original";
  /** In cells a second. */
  readonly bulletSpeed: number;
  readonly lifePackHealth: number;
  readonly pilesPerMinute: number;
  readonly packsPerMinute: number;
}

export const RULES: v.GenericSchema<Rules> = v.object({
  size: whole(SMALLEST_MAP, LARGEST_MAP),
  players: whole(1, MAX_PLAYERS),
  layout: v.picklist(["fair", "original"]),
  startDelayMs: whole(0, 1e9),
  startsWhenFull: v.boolean(),
  durationMs: whole(1, LONGEST_GAME_MS),
  updateMs: whole(20, 10_000),
  commandGapMs: whole(0, 10_000),
  rateLimit: v.picklist(["simple", "original"]),
  bulletSpeed: whole(1, 200),
  lifePackHealth: whole(0, 1000),
  pilesPerMinute: whole(1, 600),
  packsPerMinute: whole(0, 600),
});

/** Throws an error that names the rule, if one is out of its range. */
export function checkedRules(rules: unknown): Rules {
  const result = v.safeParse(RULES, rules);
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new InputError(
    `The rule ${v.getDotPath(issue)} cannot be ${printable(issue.received)}. ` +
      `It must be ${allowedBy(issue)}.`,
  );
}

function allowedBy({ type, requirement, expected }: v.BaseIssue<unknown>): string {
  if (type === "min_value") return `at least ${requirement}`;
  if (type === "max_value") return `at most ${requirement}`;
  if (type === "number" || type === "integer") return "a whole number";
  if (type === "boolean") return "true or false";
  return `${expected}`.replace(/[()"]/g, "").replaceAll("|", "or");
}

const documented: Rules = {
  size: 20,
  players: MAX_PLAYERS,
  layout: "fair",
  startDelayMs: 11_000,
  startsWhenFull: true,
  durationMs: 900_000,
  updateMs: 1000,
  commandGapMs: 900,
  rateLimit: "simple",
  bulletSpeed: 3,
  lifePackHealth: 20,
  pilesPerMinute: 10,
  packsPerMinute: 5,
};

const original: Rules = {
  ...documented,
  size: 10,
  layout: "original",
  startsWhenFull: false,
  updateMs: 1250,
  commandGapMs: 1000,
  rateLimit: "original",
  bulletSpeed: 4,
  lifePackHealth: 10,
};

export const PRESETS: Readonly<Record<"documented" | "original", Rules>> = { documented, original };

// The same in every set of rules.
export const FULL_HEALTH = 100;
export const BULLET_DAMAGE = 10;
export const BRICK_POINTS = 10;
export const OBSTACLE_PENALTY = 25;
export const KILL_SHARE = 1 / 4;
export const SPOILS_LIFETIME_MS = 5000;
