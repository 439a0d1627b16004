import { indexOf } from "../../../lib/battleships/rules/cell.ts";
import { Chart } from "../../../lib/battleships/rules/chart.ts";
import { Fleet } from "../../../lib/battleships/rules/fleet.ts";
import type { Answer } from "../../../lib/battleships/rules/message.ts";
import { DOCKYARD, type Ship } from "../../../lib/battleships/rules/ship.ts";
import type { Random } from "../../../lib/common/random.ts";
import { percentile } from "../../../lib/common/statistics.ts";
import { kindsOf } from "./belief.ts";
import {
  contactBetween,
  distribution,
  OVERLAP,
  type Slot,
  slotAtQuantile,
  SLOTS,
  SLOTS_OF_KIND,
  SLOTS_THROUGH,
} from "./slots.ts";

/** The share of what is known about a slot that each new game keeps. */
const RETENTION = 0.97;
/** In a bold fleet, a slot's weight is its expected survival raised to this power. */
const BOLDNESS = 10;
/** At least this share of each ship's slots are tied for the top weight, to stay unpredictable. */
const TOP_SHARE = 0.02;
/** How far one game moves the estimate of whether hiding works. */
const RISK_LEARNING_RATE = 0.4;
/** Bold placement is used in full when it is found at most this often, relative to flat. */
const SAFE_RISK = 0.65;
/** It is dropped altogether from here up. */
const EXPOSED_RISK = 0.9;
/**
 * The chance that a first fleet is bold, and not flat. Anyone can study first fleets, and beats a
 * bold one for certain. This is the least that still gives a plain attacker under 38% of games.
 */
const FIRST_BOLD_CHANCE = 1 / 6;

/** The mean number of slots through a slot's cells. A counting attacker tries high ones first. */
const TRAFFIC = SLOTS.map(({ cells }) =>
  cells.reduce((sum, cell) => sum + SLOTS_THROUGH[cell]!.length, 0) / cells.length
);

/** Weights under which every cell is about as likely to hold a ship. */
const FLAT = distribution(({ id }) => TRAFFIC[id]! ** -1.5);

/** By slot, the hunting shots that a ship there would have outlasted, and the times it was found. */
interface Hunts {
  readonly outlasted: Float64Array;
  readonly found: Float64Array;
}

/** Places fleets where one opponent hunts late, for as long as that works. */
export class Hiding {
  /** It starts from one imagined hunt, by an attacker that counts placements. */
  readonly #hunts: Hunts = {
    outlasted: Float64Array.from(SLOTS, ({ id, cells }) => 1000 / TRAFFIC[id]! / cells.length),
    found: new Float64Array(SLOTS.length).fill(1),
  };
  /** How often bold placements have lately been found, relative to flat ones. */
  #risk = SAFE_RISK;
  #hasLearnt = false;

  /** From 0, where placement is flat, to 1. */
  get boldness(): number {
    return Math.max(0, Math.min(1, (EXPOSED_RISK - this.#risk) / (EXPOSED_RISK - SAFE_RISK)));
  }

  /** The ways in which the next fleet may be drawn: the weight of each slot, and their chance. */
  get plans(): { weights: Float64Array; chance: number }[] {
    const bold = this.#boldWeights();
    if (!this.#hasLearnt) {
      return [
        { weights: bold, chance: FIRST_BOLD_CHANCE },
        { weights: FLAT, chance: 1 - FIRST_BOLD_CHANCE },
      ];
    }
    const boldness = this.boldness;
    const weights = distribution(({ id }) => bold[id]! ** boldness * FLAT[id]! ** (1 - boldness));
    return [{ weights, chance: 1 }];
  }

  placeFleet(random: Random): Fleet {
    const [first, second] = this.plans;
    const { weights } = random.fraction() < first!.chance ? first! : second!;
    return Fleet.of(drawLayout(weights, random));
  }

  learn(opponentShots: readonly Answer[]): void {
    const hunt = huntOf(opponentShots);
    const risk = findRate(hunt, this.#boldWeights()) / findRate(hunt, FLAT);
    if (!Number.isFinite(risk)) return;
    this.#hasLearnt = true;
    this.#risk += RISK_LEARNING_RATE * (risk - this.#risk);
    const { outlasted, found } = this.#hunts;
    for (const { id } of SLOTS) {
      outlasted[id] = outlasted[id]! * RETENTION + hunt.outlasted[id]!;
      found[id] = found[id]! * RETENTION + hunt.found[id]!;
    }
  }

  #boldWeights(): Float64Array {
    const { outlasted, found } = this.#hunts;
    const survival = outlasted.map((shots, id) => (shots + 1) / (found[id]! + 1));
    const caps = SLOTS_OF_KIND.map((slots) =>
      percentile(slots.map(({ id }) => survival[id]!), 1 - TOP_SHARE)
    );
    // The floor leaves room for six ships, however few places the opponent neglects.
    return distribution(({ id, kind }) =>
      Math.min(1, survival[id]! / caps[kind]!) ** BOLDNESS + 1e-4
    );
  }
}

/** The Tugs go first, since they are the last to be found. */
export function drawLayout(weights: Float64Array, random: Random): Ship[] {
  const kinds = kindsOf(DOCKYARD).reverse();
  const slots: Slot[] = [];
  while (slots.length < kinds.length) {
    const slot = slotAtQuantile(weights, kinds[slots.length]!, random.fraction());
    if (slots.every((other) => contactBetween(slot, other) !== OVERLAP)) slots.push(slot);
  }
  return slots.map(({ ship }) => ship).reverse();
}

/** A shot that finishes off a ship says where our ship was, not where the opponent hunts. */
function huntOf(shots: readonly Answer[]): Hunts {
  const outlasted = new Float64Array(SLOTS.length).fill(-1);
  const found = new Float64Array(SLOTS.length);
  const chart = new Chart();
  let clock = 0;
  for (const answer of shots) {
    const isHunting = !chart.marks.includes("hit");
    if (isHunting) clock++;
    for (const { id } of SLOTS_THROUGH[indexOf(answer.cell)]!) {
      if (outlasted[id]! >= 0) continue;
      outlasted[id] = clock;
      found[id] = Number(isHunting);
    }
    chart.add(answer);
  }
  return { outlasted: outlasted.map((shots) => shots < 0 ? clock : shots), found };
}

/** The finds for each hunting shot, had ships been placed by these weights. */
function findRate({ outlasted, found }: Hunts, weights: Float64Array): number {
  return SLOTS_OF_KIND.reduce((rate, slots) => {
    const mean = (values: Float64Array): number =>
      slots.reduce((sum, { id }) => sum + weights[id]! * values[id]!, 0);
    return rate + mean(found) / mean(outlasted) / slots[0]!.cells.length ** 2;
  }, 0);
}
