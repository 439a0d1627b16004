import { BOARD_SIZE } from "../../../lib/battleships/rules/cell.ts";
import { DOCKYARD, SHIP_TYPES } from "../../../lib/battleships/rules/ship.ts";
import type { Prior } from "./belief.ts";
import FINDS from "./finds.json" with { type: "json" };
import { type Finds, searchedWeight } from "./searched_style.ts";
import { distribution, type Slot, TUG } from "./slots.ts";
import { ANY_SPACING, APART, HUDDLED, type Spacing, stylesOf, WELL_APART } from "./style.ts";

const LAST = BOARD_SIZE - 1;
/** The weight of a slot that a habit rules out. */
const RULED_OUT_WEIGHT = 0.001;
/** Most opponents field every ship. */
const STOCK_PRESENCE = 0.97;

/** The chance that a fleet was searched out to hold `ai` up. Much more opens new places to hide. */
const SEARCHED_CHANCE = 0.06;
/** A search often lays a Tug along another ship. */
const SEARCHED_SPACING: Spacing = [1, 1, 1.6];

const edgesMet = ({ left, right, top, bottom }: Slot): number =>
  Number(left === 0 || right === LAST) + Number(top === 0 || bottom === LAST);
const isOnRim = ({ left, right, top, bottom }: Slot): boolean =>
  right === 0 || left === LAST || bottom === 0 || top === LAST;
const only = (allows: (slot: Slot) => boolean) => (slot: Slot): number =>
  allows(slot) ? 1 : RULED_OUT_WEIGHT;

type Habit = [weigh: (slot: Slot) => number, ...spacings: [chance: number, Spacing][]];

/** Habits that people and bots are known for, each with its chance before any game is seen. */
const HABITS: Habit[] = [
  [() => 1, [0.82, ANY_SPACING], [0.075, APART], [0.015, WELL_APART], [0.005, HUDDLED]],
  [(slot) => (isOnRim(slot) ? 2 : 1) * 1.6 ** edgesMet(slot), [0.01, ANY_SPACING]],
  [only(isOnRim), [0.002, ANY_SPACING]],
  [only((slot) => slot.kind !== TUG || edgesMet(slot) === 2), [0.003, ANY_SPACING]],
  [only((slot) => edgesMet(slot) === 0), [0.006, ANY_SPACING]],
  [only(({ ship }) => ship.direction === "across"), [0.002, ANY_SPACING]],
  [only(({ ship }) => ship.direction === "down"), [0.002, ANY_SPACING]],
];

let stock: Prior | undefined;

/** What to expect of an opponent never met. */
export function stockPrior(): Prior {
  return stock ??= priorExpecting(FINDS);
}

/** The known habits, and one more that is fitted to what searches have found. */
export function priorExpecting(finds: Finds): Prior {
  const searched: Habit = [searchedWeight(finds), [SEARCHED_CHANCE, SEARCHED_SPACING]];
  const styles = [...HABITS, searched].flatMap(([weigh, ...spacings]) =>
    stylesOf(distribution(weigh), ...spacings.map(([, spacing]) => spacing))
      .map((style, index) => ({ style, chance: spacings[index]![0] }))
  );
  return { styles, dockyard: DOCKYARD, presence: SHIP_TYPES.map(() => STOCK_PRESENCE) };
}
