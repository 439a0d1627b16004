import { distance } from "../../../lib/tank/rules/grid.ts";
import { FULL_HEALTH } from "../../../lib/tank/rules/rules.ts";
import type { PlacedItem } from "../../../lib/tank/rules/scene.ts";
import { Routes } from "./routes.ts";
import { lastsFor } from "./senses.ts";
import { type Goal, type Rival, type Situation, STEP_DISCOUNT } from "./situation.ts";
import { damageCost } from "./stakes.ts";

/** The chance of getting an item that a rival could reach first, as it may want another. */
const OUTRUN_CHANCE = 0.08;
/** A rival that has sat this long beside a waiting pile is not coming for it. */
const IDLE_UPDATES = 4;
const CHAINS_TRIED = 4;
/** In place of the usual discount, as a long trip is safer when every rival is predictable. */
const FORESEEN_DISCOUNT = 0.97;
/** More health than this from one pack adds nothing to its worth in a fight. */
const USEFUL_HEALTH = 20;

/** Each pile and pack, valued together with the best one that could follow it. */
export function itemGoals(situation: Situation): Goal[] {
  const { scene, roads, routes } = situation;
  const singles = scene.items
    .map((target) => ({ target, worth: worthOf(target, routes.stepsTo(target), situation) }))
    .filter(({ worth }) => worth > 0)
    .sort((a, b) => b.worth - a.worth);
  if (singles.length < 2) return singles;
  return singles.slice(0, CHAINS_TRIED).map(({ target, worth }) => {
    const onward = new Routes(roads, routes.arrivalAt(target));
    const sequels = singles.filter((next) => next.target !== target).map(({ target: next }) =>
      worthOf(next, routes.stepsTo(target) + onward.stepsTo(next), situation)
    );
    return { target, worth: worth + Math.max(...sequels) };
  });
}

function worthOf(item: PlacedItem, steps: number, situation: Situation): number {
  const { scene, rivals, temperament } = situation;
  if (steps === 0 || !lastsFor(item, steps, scene)) return 0;
  const age = (scene.now - item.appearedAt) / scene.updateMs;
  let chance = 1;
  for (const rival of rivals) {
    if (Math.min(rival.dossier.stillFor, age) >= IDLE_UPDATES) continue;
    const lead = stepsFor(rival, item) - steps;
    const losing = item.value === undefined ? 0.8 : OUTRUN_CHANCE;
    chance = Math.min(chance, lead > 0 ? 1 : lead === 0 ? Math.max(0.5, losing) : losing);
  }
  const value = item.value === undefined
    ? temperament.packs * packValue(situation)
    : temperament.piles * item.value;
  // To take what a rival is going for also takes it from that rival.
  const isWanted = rivals.some((rival) => errandOf(rival) === item);
  const denial = isWanted ? 1 + 1 / rivals.length : 1;
  const discount = isForeseen(situation) ? FORESEEN_DISCOUNT : STEP_DISCOUNT;
  return value * denial * chance * discount ** steps;
}

/** The item that a rival is going for, if that can be told. */
function errandOf({ dossier, forecast }: Rival): PlacedItem | undefined {
  return dossier.isPredictable ? forecast.item : undefined;
}

/** About how long a rival would take to get to an item, after the one that it is going for. */
function stepsFor(rival: Rival, item: PlacedItem): number {
  const errand = errandOf(rival);
  return errand && errand !== item
    ? rival.forecast.poses.length + distance(errand, item)
    : rival.routes.stepsTo(item);
}

function isForeseen({ rivals }: Situation): boolean {
  return rivals.length > 0 && rivals.every(({ dossier }) => dossier.isPredictable);
}

/** Health has no cap, and it is what wins a fight, so a pack counts while a fight may come. */
function packValue(situation: Situation): number {
  const { me, rivals, packHealth } = situation;
  if (rivals.length === 0 || (isForeseen(situation) && me.health >= FULL_HEALTH)) return 0;
  return 4000 * Math.min(packHealth, USEFUL_HEALTH) / me.health -
    damageCost(-packHealth, situation);
}
