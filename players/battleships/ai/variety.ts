// Anyone can search for layouts that hold up a shooter who always fires alike. So the shots vary
// where that costs least: at the start of a game, and at the end of a long one.
import { CELLS, indexOf, neighbours } from "../../../lib/battleships/rules/cell.ts";
import { Chart } from "../../../lib/battleships/rules/chart.ts";
import { remainingTypes } from "../../../lib/battleships/rules/ship.ts";
import type { GameView } from "../../../lib/battleships/rules/view.ts";
import type { Random } from "../../../lib/common/random.ts";
import type { Belief } from "./belief.ts";
import { SLOTS, SLOTS_OF_KIND, TUG } from "./slots.ts";

/** How one game's shots depart from the best against the prior. */
export interface Variety {
  /** Until this many misses, a hunting shot is the best of a few fairly good ones. */
  readonly openingMisses: number;
  /** After this many misses, the places left for a Tug are tried in an ever more shuffled order. */
  readonly shuffleMisses: number;
  /** By cell, the factor that does the shuffling. */
  readonly shuffle: readonly number[];
}

export const NO_VARIETY: Variety = { openingMisses: 0, shuffleMisses: Infinity, shuffle: [] };

const OPENING_MISSES = 8;
/** A uniform fleet costs about this many misses, so it is mainly the long games that pay. */
const SHUFFLE_MISSES = 30;
const EARLIEST_SHUFFLE_MISSES = 18;
/** The further misses over which the shuffle grows to its full strength. */
const GROWING_MISSES = 12;
/** The logarithm of a cell's factor is at most this far from 0. */
const SHUFFLE_SPREAD = 0.9;

/** The shots that a uniform fleet lasts, about. */
const USUAL_SHOTS = 50;
/** Fleets that last under this are giving away a habit, and a loose opening would waste it. */
const EASY_SHOTS = 48;
/** Uniform fleets seldom last over this for several games. */
const SUSPECT_SHOTS = 53;
/** For each shot that fleets last beyond that, the shuffle starts this many misses sooner. */
const HASTE = 2.5;
/** What each ship that outlasts a lost game is reckoned to have been worth. */
const SHOTS_A_SURVIVOR = 7;
const LEARNING_RATE = 0.2;

/** Varies more against an opponent whose fleets last longer than they should. */
export class Wariness {
  /** How long its fleets have lately lasted. */
  #shots = USUAL_SHOTS;

  learn({ shots, outcome }: GameView): void {
    const survivors = outcome?.result === "win" ? [] : remainingTypes(new Chart(shots).wrecks);
    // A memory file leaves repeats out, and must teach the same.
    const fired = shots.filter(({ type }) => type !== "repeat").length;
    this.#shots += LEARNING_RATE * (fired + SHOTS_A_SURVIVOR * survivors.length - this.#shots);
  }

  drawVariety(random: Random): Variety {
    const excess = Math.max(0, this.#shots - SUSPECT_SHOTS);
    return {
      openingMisses: this.#shots < EASY_SHOTS ? 0 : OPENING_MISSES,
      shuffleMisses: Math.max(EARLIEST_SHUFFLE_MISSES, Math.round(SHUFFLE_MISSES - HASTE * excess)),
      shuffle: CELLS.map(() => Math.exp(SHUFFLE_SPREAD * (2 * random.fraction() - 1))),
    };
  }
}

/** The cells beside a Tug, counting those off the board. */
const SIDES = 6;
/** A slot with this many of them taken by wrecks or the edge counts double. */
const DOUBLING_WALLS = 2.9;

/** For each of a Tug's slots, the cells on the board beside it. */
const BESIDE = new Map(SLOTS_OF_KIND[TUG]!.map(({ id, cells }) => [
  id,
  cells.flatMap((cell) => neighbours(CELLS[cell]!).map(indexOf))
    .filter((cell) => !cells.includes(cell)),
]));

/**
 * Shares a Tug's chance out afresh among its slots. Those hemmed in by wrecks and the edge get more,
 * since they would otherwise always come last, and are where a search hides its Tugs.
 */
export function withTugsShuffled(belief: Belief, chart: Chart, variety: Variety): Belief {
  const { shuffle, shuffleMisses } = variety;
  const strength = Math.min(1, (chart.find("miss").length - shuffleMisses) / GROWING_MISSES);
  if (strength <= 0) return belief;
  const ids = belief.groups.flatMap(({ kind, free }) => kind === TUG ? free : []);
  const odds = belief.odds.slice();
  let before = 0, after = 0;
  for (const id of ids) {
    const [bow, stern] = SLOTS[id]!.cells;
    let walls = SIDES;
    for (const cell of BESIDE.get(id)!) if (chart.marks[cell] !== "wreck") walls--;
    before += odds[id]!;
    const factor = shuffle[bow!]! * shuffle[stern!]! * (1 + (walls / DOUBLING_WALLS) ** 3);
    odds[id]! *= factor ** strength;
    after += odds[id]!;
  }
  if (after === 0) return belief;
  for (const id of ids) odds[id]! *= before / after;
  return { ...belief, odds };
}
