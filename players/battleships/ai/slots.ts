import { CELLS } from "../../../lib/battleships/rules/cell.ts";
import {
  placementsOf,
  sameShip,
  type Ship,
  SHIP_TYPES,
  shipAt,
  sternOf,
} from "../../../lib/battleships/rules/ship.ts";

/** One type of ship in one position. The AI's tables are arrays with an entry for each slot. */
export interface Slot {
  readonly id: number;
  /** The type's place in `SHIP_TYPES`. */
  readonly kind: number;
  readonly ship: Ship;
  readonly cells: readonly number[];
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

export const TUG: number = SHIP_TYPES.indexOf("tug");

export const SLOTS: readonly Slot[] = SHIP_TYPES
  .flatMap((type, kind) => placementsOf(type).map((placement) => ({ type, kind, placement })))
  .map(({ type, kind, placement }, id) => {
    const ship = shipAt(type, placement);
    const { x: right, y: bottom } = sternOf(ship);
    return { id, kind, ship, cells: placement.cells, left: ship.x, right, top: ship.y, bottom };
  });

export const SLOTS_OF_KIND: readonly (readonly Slot[])[] = SHIP_TYPES.map((_, kind) =>
  SLOTS.filter((slot) => slot.kind === kind)
);

const slotsThrough = CELLS.map((): Slot[] => []);
for (const slot of SLOTS) for (const cell of slot.cells) slotsThrough[cell]!.push(slot);

/** By cell index. */
export const SLOTS_THROUGH: readonly (readonly Slot[])[] = slotsThrough;

/** The length of the longest ship. */
export const WIDEST = 5;

/**
 * Each slot's cells, `WIDEST` to a slot, padded with the index just past the board. It is quicker
 * than `Slot.cells` for the innermost loops.
 */
export const SLOT_CELLS: Uint8Array = new Uint8Array(SLOTS.length * WIDEST).fill(CELLS.length);
for (const { id, cells } of SLOTS) SLOT_CELLS.set(cells, id * WIDEST);

/** Adds `amount` to each of a slot's cells. */
export function addToCells(byCell: Float64Array, id: number, amount: number): void {
  const at = id * WIDEST;
  byCell[SLOT_CELLS[at]!]! += amount;
  byCell[SLOT_CELLS[at + 1]!]! += amount;
  for (let part = at + 2; part < at + WIDEST && SLOT_CELLS[part]! < CELLS.length; part++) {
    byCell[SLOT_CELLS[part]!]! += amount;
  }
}

export function slotOf(ship: Ship): Slot {
  return SLOTS_THROUGH[ship.y * 10 + ship.x]!.find((slot) => sameShip(slot.ship, ship))!;
}

/** How closely two ships lie, from least to most. */
export const CLEAR = 0, CORNER = 1, SIDE = 2, OVERLAP = 3;

export function contactBetween(a: Slot, b: Slot): number {
  const across = Math.max(0, a.left - b.right, b.left - a.right);
  const down = Math.max(0, a.top - b.bottom, b.top - a.bottom);
  return across > 1 || down > 1 ? CLEAR : OVERLAP - across - down;
}

/** A table of `weigh(slot)`, scaled so that each kind's slots add up to 1. */
export function distribution(weigh: (slot: Slot) => number): Float64Array {
  const weights = new Float64Array(SLOTS.length);
  for (const slot of SLOTS) weights[slot.id] = weigh(slot);
  normalise(weights);
  return weights;
}

export function normalise(weights: Float64Array): void {
  for (const slots of SLOTS_OF_KIND) {
    const [first, end] = [slots[0]!.id, slots[0]!.id + slots.length];
    let total = 0;
    for (let id = first; id < end; id++) total += weights[id]!;
    for (let id = first; id < end; id++) weights[id]! /= total;
  }
}

/** The slot that lies `fraction` of the way through one kind's share of a distribution. */
export function slotAtQuantile(weights: Float64Array, kind: number, fraction: number): Slot {
  const slots = SLOTS_OF_KIND[kind]!;
  for (const slot of slots) {
    fraction -= weights[slot.id]!;
    if (fraction < 0) return slot;
  }
  return slots.at(-1)!;
}
