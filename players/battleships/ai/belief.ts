import type { Chart } from "../../../lib/battleships/rules/chart.ts";
import { remainingTypes, SHIP_TYPES, type ShipType } from "../../../lib/battleships/rules/ship.ts";
import { contactBetween, type Slot, slotOf, SLOTS, TUG } from "./slots.ts";
import type { Style } from "./style.ts";
import { type SlotGroup, surveySlots } from "./survey.ts";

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
  /** The slots that could hold one of them. */
  readonly groups: readonly SlotGroup[];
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
const NEGLIGIBLE = 1e-4;
/** Keeps the odds finite when a ship that must be there has nowhere untouched left to be. */
const LEAST_ABSENCE = 1e-6;

/**
 * Bayes' rule over the styles, with the ships afloat treated as independent of each other. The exact
 * joint chances take far longer, and sink a fleet no sooner.
 */
export function believe(chart: Chart, prior: Prior): Belief {
  const kinds = kindsOf(remainingTypes(chart.wrecks, prior.dockyard));
  const afloat = SHIP_TYPES.map((_, kind) => kinds.filter((other) => other === kind).length);
  const wrecks = chart.wrecks.map(slotOf);
  const groups = surveySlots(chart, afloat);
  // A fleet has a Tug, so when none has sunk, one of the two is certain.
  const needsTug = !wrecks.some(({ kind }) => kind === TUG);
  const presence = prior.presence.map((chance, kind) =>
    kind === TUG && needsTug ? (1 + chance) / 2 : chance
  );

  // Styles that share their weights are listed together, and share the passes over the slots.
  const { styles } = prior;
  let masses: number[] = [];
  const fits = styles.map(({ style, chance }, index) => {
    const { weights, spacing } = style;
    if (weights !== styles[index - 1]?.style.weights) {
      masses = groups.map(({ free }) => sumOver(free, weights));
    }
    const untouched = presence.map((chance) => Math.max(1 - chance, LEAST_ABSENCE));
    for (let group = 0; group < groups.length; group++) {
      const { kind, contact } = groups[group]!;
      untouched[kind]! += presence[kind]! * masses[group]! * spacing[contact]!;
    }
    let evidence = chance * likelihoodOf(wrecks, kinds, style);
    for (const kind of kinds) evidence *= untouched[kind]!;
    return { untouched, evidence };
  });

  const total = fits.reduce((sum, { evidence }) => sum + evidence, 0);
  const chances = fits.map(({ evidence }) => evidence / total);
  const odds = new Float64Array(SLOTS.length);
  const meanSpacing = [0, 0, 0];
  const scales = groups.map(() => 0);
  styles.forEach(({ style: { weights, spacing } }, index) => {
    const chance = chances[index]!;
    if (chance >= NEGLIGIBLE) {
      const { untouched } = fits[index]!;
      for (let contact = 0; contact < spacing.length; contact++) {
        meanSpacing[contact]! += chance * spacing[contact]!;
      }
      for (let group = 0; group < groups.length; group++) {
        const { kind, contact } = groups[group]!;
        scales[group]! += chance * presence[kind]! * spacing[contact]! / untouched[kind]!;
      }
    }
    if (weights === styles[index + 1]?.style.weights || scales[0] === 0) return;
    for (let group = 0; group < groups.length; group++) {
      addScaled(odds, groups[group]!.free, weights, scales[group]!);
      addScaled(odds, groups[group]!.wounded, weights, scales[group]!);
      scales[group] = 0;
    }
  });
  return { afloat, groups, odds, chances, spacing: meanSpacing };
}

function sumOver(ids: readonly number[], weights: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < ids.length; index++) sum += weights[ids[index]!]!;
  return sum;
}

function addScaled(
  odds: Float64Array,
  ids: readonly number[],
  weights: Float64Array,
  scale: number,
): void {
  for (let index = 0; index < ids.length; index++) {
    const id = ids[index]!;
    odds[id]! += scale * weights[id]!;
  }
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
