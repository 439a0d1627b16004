import { CELLS } from "../../../lib/battleships/rules/cell.ts";
import { lengthOf, SHIP_TYPES } from "../../../lib/battleships/rules/ship.ts";
import type { Belief } from "./belief.ts";
import { type Slot, SLOTS, TUG } from "./slots.ts";
import type { Tuning } from "./tuning.ts";

/** A line of play ends once the hunt is this unlikely to last so long. */
const SETTLED = 0.002;

/** Each further slot through a first hit adds about this many misses to sinking that ship. */
const MISSES_PER_SLOT = SHIP_TYPES.map((type) => 1.5 / (2 * lengthOf(type) - 1));

/** Judges a hunting shot by playing out the line in which it, and every shot after it, misses. */
export class Lookahead {
  readonly #belief: Belief;
  readonly #tuning: Tuning;
  readonly #slotsThrough = CELLS.map((): Slot[] => []);
  /** What each slot adds to its cells' worth as a target. */
  readonly #slotWorth = new Float64Array(SLOTS.length);
  readonly #cellWorth = new Float64Array(CELLS.length);
  /** By kind, the chance that a given ship is on the board and not yet found. */
  readonly #hidden = SHIP_TYPES.map(() => 0);
  readonly #targets: number[];

  constructor(belief: Belief, tuning: Tuning) {
    this.#belief = belief;
    this.#tuning = tuning;
    for (const slot of belief.free) {
      const odds = belief.odds[slot.id]!;
      const worth = odds * belief.afloat[slot.kind]! * (slot.kind === TUG ? tuning.tugWorth : 1);
      this.#hidden[slot.kind]! += odds;
      this.#slotWorth[slot.id] = worth;
      for (const cell of slot.cells) {
        this.#slotsThrough[cell]!.push(slot);
        this.#cellWorth[cell]! += worth;
      }
    }
    this.#targets = [...CELLS.keys()].filter((cell) => this.#cellWorth[cell]! > 0);
  }

  /** The expected shots to find every ship and then pin it down, opening with `first`. */
  cost(first: number, cover: Uint8Array): number {
    const { afloat, odds } = this.#belief;
    const worth = this.#cellWorth.slice();
    const hidden = [...this.#hidden];
    const isRuledOut = new Uint8Array(SLOTS.length);
    const targets = this.#targets.filter((cell) => cell !== first);
    const atStart = chanceOfAny(hidden, afloat);
    let cost = 0;

    for (let cell = first; cell >= 0; cell = this.#takeBest(targets, worth, cover)) {
      const unfinished = chanceOfAny(hidden, afloat);
      if (unfinished < SETTLED * atStart) break;
      cost += unfinished + this.#tuning.tugUrgency * afloat[TUG]! * hidden[TUG]!;
      let kind = -1, found = 0;
      for (const slot of this.#slotsThrough[cell]!) {
        if (isRuledOut[slot.id]) continue;
        isRuledOut[slot.id] = 1;
        if (slot.kind !== kind) [kind, found] = [slot.kind, 0];
        // Each slot is told apart from those met before it only by further misses.
        const misses = 2 * MISSES_PER_SLOT[kind]! * found;
        cost += this.#tuning.pinningCost * afloat[kind]! * misses;
        found += odds[slot.id]!;
        hidden[kind]! -= odds[slot.id]!;
        for (const part of slot.cells) worth[part]! -= this.#slotWorth[slot.id]!;
      }
    }
    return cost;
  }

  /** Removes and gives the best of `targets`, or -1 if none is worth a shot. */
  #takeBest(targets: number[], worth: Float64Array, cover: Uint8Array): number {
    const bonus = this.#tuning.lineCoverBonus;
    let best = -1, bestScore = 1e-12;
    for (let index = 0; index < targets.length; index++) {
      const cell = targets[index]!;
      const score = worth[cell]! * (1 + bonus * cover[cell]!);
      if (score > bestScore) {
        best = index;
        bestScore = score;
      }
    }
    if (best < 0) return -1;
    const cell = targets[best]!;
    targets[best] = targets[targets.length - 1]!;
    targets.pop();
    return cell;
  }
}

function chanceOfAny(hidden: readonly number[], afloat: readonly number[]): number {
  let none = 1;
  for (let kind = 0; kind < hidden.length; kind++) {
    for (let ship = 0; ship < afloat[kind]!; ship++) none *= 1 - hidden[kind]!;
  }
  return 1 - none;
}
