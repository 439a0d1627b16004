import { CELLS } from "../../../lib/battleships/rules/cell.ts";
import type { Chart } from "../../../lib/battleships/rules/chart.ts";
import type { Random } from "../../../lib/common/random.ts";
import { type Belief, believe, type Prior } from "./belief.ts";
import { explainHits } from "./explain_hits.ts";
import { huntingCosts } from "./lookahead.ts";
import { shootByDensity } from "./simple.ts";
import { addToCells, TUG } from "./slots.ts";
import { tugCovers } from "./tug_cover.ts";
import { TUNING, type Tuning } from "./tuning.ts";
import { NO_VARIETY, withTugsShuffled } from "./variety.ts";

/** Scores are changed at random by up to this share, so that ties are broken at random. */
const JITTER = 1e-6;
/** The same, for a loose opening shot. */
const OPENING_JITTER = 1.3;
/** A loose shot is the best of this few cells, so that the jitter has a say. */
const OPENING_CANDIDATES = 3;

/** The index of the cell to fire at: finish a ship that has been hit, or else hunt for one. */
export function chooseTarget(
  chart: Chart,
  prior: Prior,
  random: Random,
  variety = NO_VARIETY,
  tuning = TUNING,
): number {
  const isLoose = chart.find("miss").length < variety.openingMisses;
  const belief = withTugsShuffled(believe(chart, prior), chart, variety);
  const hits = chart.find("hit");
  const untried = chart.find("unknown");
  const target = hits.length > 0
    ? finish(hits, untried, belief, random, tuning)
    : hunt(untried, belief, isLoose, random, tuning);
  // This happens only when the hits are too many to explain within the search's limit.
  return target ?? shootByDensity(chart, random, prior.dockyard);
}

/** By cell, the chance of a ship there; 0 for a cell already tried. */
export function shipChances(chart: Chart, prior: Prior): number[] {
  const belief = believe(chart, prior);
  const hits = chart.find("hit");
  const { cellChances, wounded } = explainHits(hits, belief);
  const untouched = untouchedChances(belief, wounded);
  return chart.marks.map((mark, cell) =>
    mark === "unknown" ? either(cellChances[cell]!, Math.min(1, untouched[cell]!)) : 0
  );
}

function hunt(
  untried: readonly number[],
  belief: Belief,
  isLoose: boolean,
  random: Random,
  tuning: Tuning,
): number | undefined {
  const chances = untouchedChances(belief);
  const [black, white] = tugCovers(belief);
  const possible = untried.filter((cell) => chances[cell]! > 0);
  const promise = (cell: number): number =>
    chances[cell]! + tuning.coverBonus * (black[cell]! | white[cell]!);
  const candidates = isLoose
    ? best(OPENING_CANDIDATES, possible, promise, random, OPENING_JITTER)
    : best(Math.round(tuning.candidates), possible, promise, random);
  const costs = huntingCosts(candidates, (cell) => black[cell] ? black : white, belief, tuning);
  const saving = (cell: number, index: number): number =>
    tuning.greed * chances[cell]! - costs[index]!;
  return best(1, candidates, saving, random)[0];
}

/** Picks the best chance of a hit for the cost of a miss. A miss that helps the hunt costs less. */
function finish(
  hits: readonly number[],
  untried: readonly number[],
  belief: Belief,
  random: Random,
  tuning: Tuning,
): number | undefined {
  const { cellChances, wounded } = explainHits(hits, belief);
  const untouched = untouchedChances(belief, wounded);
  const [black, white] = tugCovers(belief);
  const tugsToFind = Math.min(1, belief.afloat[TUG]! - wounded[TUG]!);
  const score = (cell: number): number => {
    const rebate = tuning.coverRebate * tugsToFind * (black[cell]! | white[cell]!) +
      tuning.densityRebate * untouched[cell]!;
    return cellChances[cell]! * (1 + rebate);
  };
  return best(1, untried.filter((cell) => cellChances[cell]! > 0), score, random)[0];
}

/** By cell, the expected number of ships there that have not been hit. */
function untouchedChances(
  { groups, odds, afloat }: Belief,
  wounded?: readonly number[],
): Float64Array {
  const chances = new Float64Array(CELLS.length);
  for (const { kind, free } of groups) {
    // Rounding can take this below 0 when every ship of a kind has been hit.
    const ships = Math.max(0, afloat[kind]! - (wounded?.[kind] ?? 0));
    for (const id of free) addToCells(chances, id, odds[id]! * ships);
  }
  return chances;
}

/** The `count` cells with the highest scores, highest first. */
function best(
  count: number,
  cells: readonly number[],
  scoreOf: (cell: number, index: number) => number,
  random: Random,
  jitter = JITTER,
): number[] {
  const leaders: number[] = [], scores: number[] = [];
  cells.forEach((cell, index) => {
    const score = scoreOf(cell, index) * (1 + jitter * random.fraction());
    let place = leaders.length;
    for (; place > 0 && score > scores[place - 1]!; place--) {
      if (place === count) continue;
      leaders[place] = leaders[place - 1]!;
      scores[place] = scores[place - 1]!;
    }
    if (place === count) return;
    leaders[place] = cell;
    scores[place] = score;
  });
  return leaders;
}

function either(a: number, b: number): number {
  return a + b - a * b;
}
