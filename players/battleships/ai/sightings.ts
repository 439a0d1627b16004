import { BOARD_SIZE, type Cell, CELLS } from "../../../lib/battleships/rules/cell.ts";
import { distribution, normalise, type Slot, SLOTS, SLOTS_OF_KIND } from "./slots.ts";

/** For each slot, the features that it has, some more than once. */
interface Features {
  /** Every slot's, end to end. */
  readonly all: Uint8Array;
  /** Where each slot's begin, and then where the last one's end. */
  readonly starts: Uint16Array;
}

function featuresBy(of: (slot: Slot) => number[]): Features {
  const lists = SLOTS.map(of);
  const starts = new Uint16Array(lists.length + 1);
  lists.forEach(({ length }, id) => starts[id + 1] = starts[id]! + length);
  return { all: Uint8Array.from(lists.flat()), starts };
}

const ring = ({ x, y }: Cell): number => Math.min(x, y, BOARD_SIZE - 1 - x, BOARD_SIZE - 1 - y);
const directionOf = ({ ship }: Slot): number => ship.direction === "across" ? 0 : 1;

/** A ship's direction, and the column, row and ring of each of its cells. */
const REGIONS = featuresBy((slot) => [
  ...slot.cells.flatMap((index) => {
    const cell = CELLS[index]!;
    return [2 + cell.x, 12 + cell.y, 22 + ring(cell)];
  }),
  ...slot.cells.map(() => directionOf(slot)),
]);

/** A ship's direction, and each of its cells. */
const SQUARES = featuresBy((slot) => [
  ...slot.cells.map((index) => 2 + index),
  directionOf(slot),
]);

/** For each kind of ship apart: its direction, how near the edge it lies, and its quarter. */
const SHIP_TRAITS = featuresBy((slot) => {
  const { kind, left, right, top, bottom, cells } = slot;
  const edge = Math.min(2, ...cells.map((index) => ring(CELLS[index]!)));
  const quarter = Number(left + right >= BOARD_SIZE) + 2 * Number(top + bottom >= BOARD_SIZE);
  return [directionOf(slot), 2 + edge, 5 + quarter].map((feature) => 9 * kind + feature);
});

const FEATURE_COUNT = 2 + CELLS.length;
const FITTING_ROUNDS = 7;
/** A smooth estimate starts from this many imagined uniform games. */
const UNIFORM_GAMES = 1.5;
/** The exact estimate starts from this many games of the smooth one. */
const SMOOTH_GAMES = 4;

/** Where an opponent's ships have been, with older games counting for less. */
export class Sightings {
  readonly #counts = new Float64Array(SLOTS.length);

  /** `retention` is the share of the past that each new game keeps. */
  constructor(readonly retention: number) {}

  /** `game` has the expected number of ships in each slot. */
  add(game: Float64Array): void {
    game.forEach((count, id) => {
      this.#counts[id] = this.#counts[id]! * this.retention + count;
    });
  }

  /** Guesses at the opponent's weights: by region, by each ship's traits, by cell, and by ship and slot. */
  estimates(): Float64Array[] {
    const byCell = fit(this.#counts, SQUARES);
    const bySlot = distribution(({ id }) => this.#counts[id]! + SMOOTH_GAMES * byCell[id]!);
    return [fit(this.#counts, REGIONS), fit(this.#counts, SHIP_TRAITS), byCell, bySlot];
  }
}

/** The flattest weights under which each feature is as common as it was seen (iterative scaling). */
function fit(counts: Float64Array, features: Features): Float64Array {
  const padded = counts.map((count, id) =>
    count + UNIFORM_GAMES / SLOTS_OF_KIND[SLOTS[id]!.kind]!.length
  );
  const ships = SLOTS_OF_KIND.map((slots) => slots.reduce((sum, { id }) => sum + padded[id]!, 0));
  const seen = tally(features, padded, ships.map(() => 1));
  const { all, starts } = features;
  const weights = distribution(() => 1);
  for (let round = 0; round < FITTING_ROUNDS; round++) {
    const expected = tally(features, weights, ships);
    const shortfall = seen.map((count, feature) => Math.log(count / expected[feature]!));
    for (let id = 0; id < weights.length; id++) {
      let sum = 0;
      for (let at = starts[id]!; at < starts[id + 1]!; at++) sum += shortfall[all[at]!]!;
      weights[id]! *= Math.exp(sum / (starts[id + 1]! - starts[id]!));
    }
    normalise(weights);
  }
  return weights;
}

/** For each feature, the sum over the slots that have it of their count times their kind's scale. */
function tally({ all, starts }: Features, counts: Float64Array, scales: number[]): Float64Array {
  const totals = new Float64Array(FEATURE_COUNT);
  for (let id = 0; id < counts.length; id++) {
    const count = counts[id]! * scales[SLOTS[id]!.kind]!;
    for (let at = starts[id]!; at < starts[id + 1]!; at++) totals[all[at]!]! += count;
  }
  return totals;
}
