import { CELLS } from "../../../lib/battleships/rules/cell.ts";
import type { Belief } from "./belief.ts";
import { contactBetween, OVERLAP, type Slot, SLOTS, SLOTS_THROUGH } from "./slots.ts";

export interface Explanations {
  /** By cell, the chance that a ship which has been hit lies there. */
  readonly cellChances: Float64Array;
  /** By kind, how many such ships are expected to have been hit. */
  readonly wounded: readonly number[];
  readonly likeliest: readonly Slot[];
}

/** The search stops here, so that no board can make a move slow. */
const MAX_STEPS = 20_000;

/**
 * Lists the ways that ships could cover the open hits. Each further ship makes an explanation
 * about ten times less likely, so it goes no further than one more than the fewest that will do.
 */
export function explainHits(hits: readonly number[], belief: Belief): Explanations {
  const { odds, spacing } = belief;
  const candidates = hits.map((hit) => SLOTS_THROUGH[hit]!.filter(({ id }) => odds[id]! > 0));
  const hitsCovered = new Int32Array(SLOTS.length);
  candidates.forEach((slots, hit) => {
    for (const { id } of slots) hitsCovered[id]! |= 1 << hit;
  });
  const spare = [...belief.afloat];
  const chosen: Slot[] = [];
  const slotWeights = new Float64Array(SLOTS.length);
  let best = { weight: 0, slots: [] as Slot[] };
  let steps = 0;

  /** Gives the total weight of the explanations that add exactly `ships` more to `chosen`. */
  function extend(open: number, ships: number, weight: number): number {
    if (open === 0) {
      if (weight > best.weight) best = { weight, slots: [...chosen] };
      return weight;
    }
    let total = 0;
    for (const slot of candidates[31 - Math.clz32(open)]!) {
      const stillOpen = open & ~hitsCovered[slot.id]!;
      if (spare[slot.kind] === 0 || (stillOpen === 0) !== (ships === 1)) continue;
      let factor = odds[slot.id]! * spare[slot.kind]!;
      for (const other of chosen) {
        const contact = contactBetween(slot, other);
        factor *= contact === OVERLAP ? 0 : spacing[contact]!;
      }
      if (factor === 0) continue;
      steps++;
      if (steps > MAX_STEPS) continue;
      spare[slot.kind]!--;
      chosen.push(slot);
      const found = extend(stillOpen, ships - 1, weight * factor);
      chosen.pop();
      spare[slot.kind]!++;
      slotWeights[slot.id]! += found;
      total += found;
    }
    return total;
  }

  let total = 0;
  for (let ships = 1; ships <= hits.length; ships++) {
    const isLast = total > 0;
    total += extend(2 ** hits.length - 1, ships, 1);
    if (isLast) break;
  }

  const cellChances = new Float64Array(CELLS.length);
  const wounded = spare.map(() => 0);
  for (const { id, kind, cells } of total > 0 ? new Set(candidates.flat()) : []) {
    wounded[kind]! += slotWeights[id]! / total;
    for (const cell of cells) cellChances[cell]! += slotWeights[id]! / total;
  }
  return { cellChances, wounded, likeliest: best.slots };
}
