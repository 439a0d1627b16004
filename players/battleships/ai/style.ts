import { SHIP_TYPES } from "../../../lib/battleships/rules/ship.ts";
import { contactBetween, OVERLAP, type Slot, slotAtQuantile, SLOTS } from "./slots.ts";

/** How much a player likes each contact between two ships: clear, at a corner, side by side. */
export type Spacing = readonly [number, number, number];

export const ANY_SPACING: Spacing = [1, 1, 1];
export const APART: Spacing = [1, 1, 0.002];
export const WELL_APART: Spacing = [1, 0.002, 0.002];
export const HUDDLED: Spacing = [1, 2, 4];

/**
 * One way of placing a fleet: draw each ship from `weights`, and keep the layout as often as
 * `spacing` likes it. No weight is zero, so that no evidence rules a style out for good.
 */
export interface Style {
  /** By slot. Each kind's add up to 1. */
  readonly weights: Float64Array;
  readonly spacing: Spacing;
  /** For each two kinds, the mean liking for a pair so drawn, with an overlap counting 0. */
  readonly room: readonly (readonly number[])[];
}

const SAMPLES = 40;
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** One style for each spacing, all with these weights. */
export function stylesOf(weights: Float64Array, ...spacings: Spacing[]): Style[] {
  const samples = SHIP_TYPES.map((_, kind) =>
    Array.from(
      { length: SAMPLES },
      (_, n) => slotAtQuantile(weights, kind, ((kind * SAMPLES + n + 1) * GOLDEN_RATIO) % 1),
    )
  );
  const contacts = samples.map((some, kind) =>
    samples.slice(0, kind + 1).map((others) => contactShares(some, others))
  );
  return spacings.map((spacing) => {
    const liking = (shares: number[]): number =>
      spacing.reduce((sum, like, contact) => sum + like * shares[contact]!, 0.01);
    const room = SHIP_TYPES.map((_, a) =>
      SHIP_TYPES.map((_, b) => liking(contacts[Math.max(a, b)]![Math.min(a, b)]!))
    );
    return { weights, spacing, room };
  });
}

function contactShares(some: readonly Slot[], others: readonly Slot[]): number[] {
  const counts = new Int32Array(OVERLAP + 1);
  for (const a of some) {
    const contacts = contactsOf(a);
    for (let index = 0; index < others.length; index++) counts[contacts[others[index]!.id]!]!++;
  }
  return Array.from(counts, (count) => count / SAMPLES ** 2);
}

const contactRows: Uint8Array[] = [];

/** By slot, its contact with this one. */
function contactsOf(slot: Slot): Uint8Array {
  contactRows[slot.id] ??= Uint8Array.from(SLOTS, (other) => contactBetween(slot, other));
  return contactRows[slot.id]!;
}
