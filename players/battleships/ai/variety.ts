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
  /** Until this many misses, a hunting shot is any fairly good one. */
  readonly openingMisses: number;
  /** From this many misses on, the places left for a Tug are tried in a shuffled order. */
  readonly shuffleMisses: number;
  /** By cell, the factor that does the shuffling. */
  readonly shuffle: readonly number[];
}

export const NO_VARIETY: Variety = { openingMisses: 0, shuffleMisses: Infinity, shuffle: [] };

const OPENING_MISSES = 8;
/** Most uniform fleets are nearly sunk by then, so it is mainly the long games that pay. */
const SHUFFLE_MISSES = 34;
const EARLIEST_SHUFFLE_MISSES = 22;
/** The logarithm of a cell's factor is at most this far from 0. */
const SHUFFLE_SPREAD = 1.5;

/** The shots that a uniform fleet lasts, about. */
const USUAL_SHOTS = 50;
/** Fleets that last under this are giving away a habit, and a loose opening would waste it. */
const EASY_SHOTS = 44;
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

/** For each of a Tug's slots, the cells on the board beside it. There are six, away from the edge. */
const BESIDE = new Map(SLOTS_OF_KIND[TUG]!.map(({ id, cells }) => [
  id,
  cells.flatMap((cell) => neighbours(CELLS[cell]!).map(indexOf))
    .filter((cell) => !cells.includes(cell)),
]));

/**
 * Shares a Tug's chance out afresh among its slots. Those hemmed in by wrecks and the edge get more,
 * since they would otherwise always come last, and are where a search hides its Tugs.
 */
export function withTugsShuffled(belief: Belief, { marks }: Chart, { shuffle }: Variety): Belief {
  const ids = belief.groups.flatMap(({ kind, free }) => kind === TUG ? free : []);
  const odds = belief.odds.slice();
  let before = 0, after = 0;
  for (const id of ids) {
    const [bow, stern] = SLOTS[id]!.cells;
    let walls = 6;
    for (const cell of BESIDE.get(id)!) if (marks[cell] !== "wreck") walls--;
    before += odds[id]!;
    odds[id]! *= shuffle[bow!]! * shuffle[stern!]! * Math.max(1, walls - 1);
    after += odds[id]!;
  }
  if (after === 0) return belief;
  for (const id of ids) odds[id]! *= before / after;
  return { ...belief, odds };
}
