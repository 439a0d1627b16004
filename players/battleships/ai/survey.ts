import { BOARD_SIZE, CELLS } from "../../../lib/battleships/rules/cell.ts";
import type { Chart } from "../../../lib/battleships/rules/chart.ts";
import { CLEAR, CORNER, SIDE, SLOT_CELLS, SLOTS_OF_KIND, WIDEST } from "./slots.ts";

/** The ids of the slots of one kind that could hold a ship, and have one contact with the others. */
export interface SlotGroup {
  readonly kind: number;
  readonly contact: number;
  /** These lie wholly on untried cells. */
  readonly free: number[];
  /** These pass through an open hit. Only wrecks count for their contact. */
  readonly wounded: number[];
}

// What is true of a cell, as bits, so that what is true of a slot is the union of its cells'.
const UNTRIED = 1, HIT = 2, BLOCKED = 4;
const HIT_AT_CORNER = 8, HIT_AT_SIDE = 16, WRECK_AT_CORNER = 32, WRECK_AT_SIDE = 64;

/** One more than the board, for the padding in `SLOT_CELLS`. */
const facts = new Uint8Array(CELLS.length + 1);

/** Sorts the slots of the kinds that are still afloat. */
export function surveySlots(chart: Chart, afloat: readonly number[]): SlotGroup[] {
  noteFacts(chart);
  const groups: SlotGroup[] = [];
  for (let kind = 0; kind < afloat.length; kind++) {
    if (afloat[kind] === 0) continue;
    const byContact = [CLEAR, CORNER, SIDE].map((contact): SlotGroup => (
      { kind, contact, free: [], wounded: [] }
    ));
    const slots = SLOTS_OF_KIND[kind]!;
    for (let id = slots[0]!.id, end = id + slots.length; id < end; id++) {
      const at = id * WIDEST;
      const all = facts[SLOT_CELLS[at]!]! | facts[SLOT_CELLS[at + 1]!]! |
        facts[SLOT_CELLS[at + 2]!]! | facts[SLOT_CELLS[at + 3]!]! | facts[SLOT_CELLS[at + 4]!]!;
      if ((all & (BLOCKED | UNTRIED)) !== UNTRIED) continue;
      if (all & HIT) byContact[contactIn(all & ~(HIT_AT_CORNER | HIT_AT_SIDE))]!.wounded.push(id);
      else byContact[contactIn(all)]!.free.push(id);
    }
    for (const group of byContact) {
      if (group.free.length + group.wounded.length > 0) groups.push(group);
    }
  }
  return groups;
}

function contactIn(bits: number): number {
  if (bits & (HIT_AT_SIDE | WRECK_AT_SIDE)) return SIDE;
  return bits & (HIT_AT_CORNER | WRECK_AT_CORNER) ? CORNER : CLEAR;
}

function noteFacts({ marks }: Chart): void {
  facts.fill(0);
  for (let cell = 0; cell < marks.length; cell++) {
    const mark = marks[cell];
    facts[cell]! |= mark === "unknown" ? UNTRIED : mark === "hit" ? HIT : BLOCKED;
    if (mark === "hit") noteAround(cell, HIT_AT_CORNER, HIT_AT_SIDE);
    if (mark === "wreck") noteAround(cell, WRECK_AT_CORNER, WRECK_AT_SIDE);
  }
}

function noteAround(cell: number, atCorner: number, atSide: number): void {
  const { x, y } = CELLS[cell]!;
  for (let row = Math.max(0, y - 1); row <= Math.min(BOARD_SIZE - 1, y + 1); row++) {
    for (let column = Math.max(0, x - 1); column <= Math.min(BOARD_SIZE - 1, x + 1); column++) {
      facts[row * BOARD_SIZE + column]! |= row === y || column === x ? atSide : atCorner;
    }
  }
}
