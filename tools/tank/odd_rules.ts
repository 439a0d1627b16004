import type { Random } from "../../lib/common/random.ts";
import {
  LARGEST_MAP,
  LONGEST_GAME_MS,
  type Rules,
  SMALLEST_MAP,
} from "../../lib/tank/rules/rules.ts";

/** A game of slow turns is lengthened to have this many, as the usual three minutes do. */
const LEAST_TURNS = 180;

/** A whole number that is as likely to be from 1 to 10 as from 10 to 100. */
function spread(random: Random, low: number, high: number): number {
  return Math.round((low + 1) * ((high + 1) / (low + 1)) ** random.fraction()) - 1;
}

type Family = (random: Random, base: Rules) => Partial<Rules>;

/** Each draws its rules from the whole range that `--rule` takes. */
const MIXABLE: Record<string, Family> = {
  "update period": (random) => ({ updateMs: spread(random, 20, 10_000) }),
  "command gap": (random) => ({ commandGapMs: spread(random, 0, 10_000) }),
  "rate limit": (_, { rateLimit }) => ({
    rateLimit: rateLimit === "simple" ? "original" : "simple",
  }),
  "bullet speed": (random) => ({ bulletSpeed: spread(random, 1, 200) }),
  "map": (random) => ({
    size: spread(random, SMALLEST_MAP, LARGEST_MAP),
    layout: random.pick(["fair", "original"]),
  }),
  "piles": (random) => ({ pilesPerMinute: spread(random, 1, 600) }),
  "packs": (random) => ({
    packsPerMinute: spread(random, 0, 600),
    lifePackHealth: spread(random, 0, 1000),
  }),
};

export const FAMILIES: Record<string, Family> = {
  ...MIXABLE,
  // It is mixed with no other, as two hours of quick updates or many piles take minutes to play.
  "length": (random) => ({ durationMs: spread(random, 60_000, LONGEST_GAME_MS) }),
  "any three": (random, base) =>
    random.shuffled(Object.values(MIXABLE)).slice(0, 3)
      .reduce((rules, family) => ({ ...rules, ...family(random, base) }), {}),
};

export function oddRules(base: Rules, family: Family, random: Random): Rules {
  const rules = { ...base, ...family(random, base) };
  const turnMs = Math.max(1, Math.ceil(rules.commandGapMs / rules.updateMs)) * rules.updateMs;
  const slowMs = turnMs > base.updateMs ? LEAST_TURNS * turnMs : 0;
  return { ...rules, durationMs: Math.max(rules.durationMs, slowMs) };
}
