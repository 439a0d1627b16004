import { BOARD_SIZE, CELLS } from "../../../lib/battleships/rules/cell.ts";
import type { Chart } from "../../../lib/battleships/rules/chart.ts";
import { remainingTypes, SHIP_TYPES, type ShipType } from "../../../lib/battleships/rules/ship.ts";
import {
  contactBetween,
  CORNER,
  SIDE,
  type Slot,
  slotOf,
  SLOTS,
  SLOTS_OF_KIND,
  TUG,
} from "./slots.ts";
import type { Style } from "./style.ts";

/** What is expected of an opponent before the first shot. */
export interface Prior {
  readonly styles: readonly { readonly style: Style; readonly chance: number }[];
  readonly dockyard: readonly ShipType[];
  /** By kind, the chance that such a ship is fielded. */
  readonly presence: readonly number[];
}

/** The prior, updated by the misses and the wrecks. Open hits are left to `explainHits`. */
export interface Belief {
  /** By kind, how many ships have not sunk. */
  readonly afloat: readonly number[];
  /** The slots that lie wholly on untried cells. */
  readonly free: readonly Slot[];
  /**
   * For a free slot, the chance that a given untouched ship of its kind is there. For a slot
   * through an open hit, the odds of that against the ship being untouched. Otherwise 0.
   */
  readonly odds: Float64Array;
  /** The chance of each of the prior's styles. */
  readonly chances: readonly number[];
  /** The styles' mean liking for each kind of contact. */
  readonly spacing: readonly number[];
}

/** A style this unlikely is left out of the odds, to save time. */
const NEGLIGIBLE = 1e-7;
/** Keeps the odds finite when a ship that must be there has nowhere untouched left to be. */
const LEAST_ABSENCE = 1e-6;

/** Bayes' rule over the styles, with the ships afloat treated as independent of each other. */
export function believe(chart: Chart, prior: Prior): Belief {
  const kinds = kindsOf(remainingTypes(chart.wrecks, prior.dockyard));
  const afloat = SHIP_TYPES.map((_, kind) => kinds.filter((other) => other === kind).length);
  const wrecks = chart.wrecks.map(slotOf);
  const { free, wounded, contacts } = surveySlots(chart, afloat);
  // A fleet has a Tug, so when none has sunk, one of the two is certain.
  const needsTug = !wrecks.some(({ kind }) => kind === TUG);
  const presence = prior.presence.map((chance, kind) =>
    kind === TUG && needsTug ? (1 + chance) / 2 : chance
  );

  const fits = prior.styles.map(({ style, chance }) => {
    const { weights, spacing } = style;
    const untouched = free.map((slots, kind) => {
      let mass = 0;
      for (const { id } of slots) mass += weights[id]! * spacing[contacts[id]!]!;
      return presence[kind]! * mass + Math.max(1 - presence[kind]!, LEAST_ABSENCE);
    });
    const evidence = kinds.reduce(
      (product, kind) => product * untouched[kind]!,
      chance * likelihoodOf(wrecks, kinds, style),
    );
    return { style, untouched, evidence };
  });

  const total = fits.reduce((sum, { evidence }) => sum + evidence, 0);
  const chances = fits.map(({ evidence }) => evidence / total);
  const odds = new Float64Array(SLOTS.length);
  const meanSpacing = [0, 0, 0];
  fits.forEach(({ style: { weights, spacing }, untouched }, index) => {
    const chance = chances[index]!;
    if (chance < NEGLIGIBLE) return;
    spacing.forEach((liking, contact) => {
      meanSpacing[contact]! += chance * liking;
    });
    for (let kind = 0; kind < SHIP_TYPES.length; kind++) {
      const scale = chance * presence[kind]! / untouched[kind]!;
      for (const slots of [free[kind]!, wounded[kind]!]) {
        for (const { id } of slots) odds[id]! += scale * weights[id]! * spacing[contacts[id]!]!;
      }
    }
  });
  return { afloat, free: ([] as Slot[]).concat(...free), odds, chances, spacing: meanSpacing };
}

export function kindsOf(types: readonly ShipType[]): number[] {
  return types.map((type) => SHIP_TYPES.indexOf(type));
}

/** How likely a style is to put ships in these slots, in a fleet that also has the `others`. */
function likelihoodOf(
  known: readonly Slot[],
  others: readonly number[],
  { weights, spacing, room }: Style,
): number {
  let likelihood = 1;
  known.forEach((slot, index) => {
    const roomFor = room[slot.kind]!;
    likelihood *= weights[slot.id]!;
    for (const kind of others) likelihood /= roomFor[kind]!;
    for (let earlier = 0; earlier < index; earlier++) {
      const other = known[earlier]!;
      likelihood *= spacing[contactBetween(slot, other)]! / roomFor[other.kind]!;
    }
  });
  return likelihood;
}

/** Sorts the slots that could hold a ship afloat, and finds each one's contact with other ships. */
function surveySlots(
  chart: Chart,
  afloat: readonly number[],
): { free: Slot[][]; wounded: Slot[][]; contacts: Uint8Array } {
  const [wrecked, hits] = [chart.find("wreck"), chart.find("hit")];
  const nearWreck = contactWith(wrecked);
  const nearShip = hits.length > 0 ? contactWith([...wrecked, ...hits]) : nearWreck;
  const isUntried = chart.marks.map((mark) => mark === "unknown");
  const free = SHIP_TYPES.map((): Slot[] => []);
  const wounded = SHIP_TYPES.map((): Slot[] => []);
  const contacts = new Uint8Array(SLOTS.length);
  SLOTS_OF_KIND.forEach((slots, kind) => {
    if (afloat[kind] === 0) return;
    for (const slot of slots) {
      const isFree = slot.cells.every((cell) => isUntried[cell]);
      if (!isFree && (hits.length === 0 || !chart.couldFloat(slot.cells))) continue;
      (isFree ? free : wounded)[kind]!.push(slot);
      const near = isFree ? nearShip : nearWreck;
      for (const cell of slot.cells) contacts[slot.id] = Math.max(contacts[slot.id]!, near[cell]!);
    }
  });
  return { free, wounded, contacts };
}

/** For each cell, its closest contact with any of these cells. */
function contactWith(cells: readonly number[]): Uint8Array {
  const contacts = new Uint8Array(CELLS.length);
  for (const index of cells) {
    const { x, y } = CELLS[index]!;
    for (let row = Math.max(0, y - 1); row <= Math.min(BOARD_SIZE - 1, y + 1); row++) {
      for (let column = Math.max(0, x - 1); column <= Math.min(BOARD_SIZE - 1, x + 1); column++) {
        const near = row * BOARD_SIZE + column;
        contacts[near] = Math.max(contacts[near]!, row === y || column === x ? SIDE : CORNER);
      }
    }
  }
  return contacts;
}
