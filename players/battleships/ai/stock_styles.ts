import { BOARD_SIZE } from "../../../lib/battleships/rules/cell.ts";
import { DOCKYARD, SHIP_TYPES } from "../../../lib/battleships/rules/ship.ts";
import type { Prior } from "./belief.ts";
import { distribution, type Slot, TUG } from "./slots.ts";
import {
  ANY_SPACING,
  APART,
  HUDDLED,
  type Spacing,
  type Style,
  stylesOf,
  WELL_APART,
} from "./style.ts";

const LAST = BOARD_SIZE - 1;
/** The weight of a slot that a habit rules out. */
const RULED_OUT_WEIGHT = 0.001;
/** Most opponents field every ship. */
const STOCK_PRESENCE = 0.97;

const edgesMet = ({ left, right, top, bottom }: Slot): number =>
  Number(left === 0 || right === LAST) + Number(top === 0 || bottom === LAST);
const isOnRim = ({ left, right, top, bottom }: Slot): boolean =>
  right === 0 || left === LAST || bottom === 0 || top === LAST;
const only = (allows: (slot: Slot) => boolean) => (slot: Slot): number =>
  allows(slot) ? 1 : RULED_OUT_WEIGHT;

type Habit = [weigh: (slot: Slot) => number, ...spacings: [chance: number, Spacing][]];

/** Habits that people and bots are known for, each with its chance before any game is seen. */
const HABITS: Habit[] = [
  [() => 1, [0.89, ANY_SPACING], [0.05, APART], [0.015, WELL_APART], [0.005, HUDDLED]],
  [(slot) => (isOnRim(slot) ? 2 : 1) * 1.6 ** edgesMet(slot), [0.025, ANY_SPACING]],
  [only(isOnRim), [0.002, ANY_SPACING]],
  [only((slot) => slot.kind !== TUG || edgesMet(slot) === 2), [0.003, ANY_SPACING]],
  [only((slot) => edgesMet(slot) === 0), [0.006, ANY_SPACING]],
  [only(({ ship }) => ship.direction === "across"), [0.002, ANY_SPACING]],
  [only(({ ship }) => ship.direction === "down"), [0.002, ANY_SPACING]],
];

let stock: { style: Style; chance: number }[] | undefined;

/** What to expect of an opponent never met. */
export function stockPrior(): Prior {
  stock ??= HABITS.flatMap(([weigh, ...spacings]) =>
    stylesOf(distribution(weigh), ...spacings.map(([, spacing]) => spacing))
      .map((style, index) => ({ style, chance: spacings[index]![0] }))
  );
  return { styles: stock, dockyard: DOCKYARD, presence: SHIP_TYPES.map(() => STOCK_PRESENCE) };
}
