import { Chart } from "../../../lib/battleships/rules/chart.ts";
import { type Ship, SHIP_TYPES } from "../../../lib/battleships/rules/ship.ts";
import type { GameView } from "../../../lib/battleships/rules/view.ts";
import { believe, type Prior } from "./belief.ts";
import { explainHits } from "./explain_hits.ts";
import { Sightings } from "./sightings.ts";
import { distribution, slotOf, SLOTS } from "./slots.ts";
import { stockPrior } from "./stock_styles.ts";
import { ANY_SPACING, APART, type Style, stylesOf, WELL_APART } from "./style.ts";

/** How far one game moves the trust in each theory. */
const LEARNING_RATE = 0.3;
/** The share of trust handed back to the starting chances, so that a new habit is noticed. */
const RESET_SHARE = 0.02;
const LEARNED_STYLE_CHANCE = 0.003;
const REPEAT_CHANCE = 0.02;
const LAYOUTS_REMEMBERED = 12;
/** The weight of a slot that a remembered layout did not use. */
const UNUSED_SLOT_WEIGHT = 1e-4;

/** One account of how the opponent places. Its styles share its trust equally. */
interface Theory {
  readonly styles: readonly Style[];
  readonly startingChance: number;
}

/**
 * A model of how one opponent places its fleet. The stock styles compete with styles fitted to its
 * past games, over a long memory and a short one, and with its recent layouts taken whole.
 */
export class Habits {
  readonly #memories = [new Sightings(0.98), new Sightings(0.8)];
  #layouts: Style[] = [];
  #theories: Theory[] = stockTheories();
  #trust = this.#theories.map(({ startingChance }) => startingChance);
  #prior = stockPrior();

  /** What to expect of the next game. */
  get prior(): Prior {
    return this.#prior;
  }

  learn(view: GameView): void {
    const chart = new Chart(view.shots);
    const wholeFleet = view.outcome?.result === "win" ? chart.wrecks : view.outcome?.revealed;
    const { chances, counts } = wholeFleet
      ? weigh(chartOf(wholeFleet), { ...this.#prior, dockyard: [] })
      : weigh(withHitsExplained(chart, this.#prior), this.#prior);

    const earned = this.#theories.map(({ styles }) =>
      chances.splice(0, styles.length).reduce((sum, chance) => sum + chance, 0)
    );
    this.#remember(counts);
    this.#trust = this.#theories.map(({ startingChance }, index) => {
      const trust = blend(this.#trust[index] ?? startingChance, earned[index] ?? startingChance);
      return trust + RESET_SHARE * (startingChance - trust);
    });
    this.#prior = {
      ...this.#prior,
      presence: wholeFleet ? presenceAfter(this.#prior.presence, wholeFleet) : this.#prior.presence,
      styles: this.#theories.flatMap(({ styles }, index) =>
        styles.map((style) => ({ style, chance: this.#trust[index]! / styles.length }))
      ),
    };
  }

  #remember(counts: Float64Array): void {
    for (const memory of this.#memories) memory.add(counts);
    const layout = distribution(({ id }) => counts[id]! + UNUSED_SLOT_WEIGHT);
    this.#layouts = [...this.#layouts, ...stylesOf(layout, ANY_SPACING)].slice(-LAYOUTS_REMEMBERED);
    const learned = this.#memories.flatMap((memory) => memory.estimates())
      .flatMap((weights) => stylesOf(weights, ANY_SPACING, APART, WELL_APART));
    this.#theories = [
      ...stockTheories(),
      ...learned.map((style) => ({ styles: [style], startingChance: LEARNED_STYLE_CHANCE })),
      { styles: this.#layouts, startingChance: REPEAT_CHANCE },
    ];
  }
}

function stockTheories(): Theory[] {
  return stockPrior().styles.map(({ style, chance }) => ({
    styles: [style],
    startingChance: chance,
  }));
}

/**
 * Each style's chance after a game, and the ships expected in each slot. A ship that was never
 * found counts wherever it could still have been, so a lost game does not make the opponent seem
 * to use only the places that are easy to find.
 */
function weigh(chart: Chart, prior: Prior): { chances: number[]; counts: Float64Array } {
  const { chances, groups, odds, afloat } = believe(chart, prior);
  const counts = new Float64Array(SLOTS.length);
  for (const { kind, free } of groups) {
    for (const id of free) counts[id] = odds[id]! * afloat[kind]!;
  }
  for (const ship of chart.wrecks) counts[slotOf(ship).id] = 1;
  return { chances: [...chances], counts };
}

function withHitsExplained(chart: Chart, prior: Prior): Chart {
  const { likeliest } = explainHits(chart.find("hit"), believe(chart, prior));
  return chartOf(likeliest.map(({ ship }) => ship), chart);
}

function chartOf(ships: readonly Ship[], chart = new Chart()): Chart {
  for (const ship of ships) chart.add({ type: "sunk", cell: ship, ship });
  return chart;
}

function presenceAfter(presence: readonly number[], fleet: readonly Ship[]): number[] {
  return SHIP_TYPES.map((type, kind) => {
    // The first Tug is always there, so it is the second that is in question.
    const count = fleet.filter((ship) => ship.type === type).length - Number(type === "tug");
    return blend(presence[kind]!, count > 0 ? 0.995 : 0.02);
  });
}

function blend(old: number, observed: number): number {
  return old + LEARNING_RATE * (observed - old);
}
