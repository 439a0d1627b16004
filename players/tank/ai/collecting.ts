import { PRESETS } from "../../../lib/tank/rules/rules.ts";
import type { PlacedItem } from "../../../lib/tank/rules/scene.ts";
import { Routes } from "./routes.ts";
import { lastsFor } from "./senses.ts";
import { type Goal, type Situation, STEP_DISCOUNT } from "./situation.ts";
import { damageCost } from "./stakes.ts";

/** The chance of getting an item that a rival could reach first, as it may want another. */
const OUTRUN_CHANCE = 0.08;
/** A rival that has sat this long beside a waiting pile is not coming for it. */
const IDLE_UPDATES = 4;
const CHAINS_TRIED = 4;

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
  for (const { routes, dossier: { stillFor } } of rivals) {
    if (Math.min(stillFor, age) >= IDLE_UPDATES) continue;
    const lead = routes.stepsTo(item) - steps;
    const losing = item.value === undefined ? 0.8 : OUTRUN_CHANCE;
    chance = Math.min(chance, lead > 0 ? 1 : lead === 0 ? Math.max(0.5, losing) : losing);
  }
  const value = item.value === undefined
    ? temperament.packs * packValue(situation)
    : temperament.piles * item.value;
  return value * chance * STEP_DISCOUNT ** steps;
}

/** Health has no cap, and it is what wins a fight, so a pack is always worth something. */
function packValue(situation: Situation): number {
  const { me, rivals, scene } = situation;
  if (rivals.length === 0) return 0;
  const { lifePackHealth } = scene.firesFreely ? PRESETS.original : PRESETS.documented;
  return 4000 * lifePackHealth / me.health - damageCost(-lifePackHealth, situation);
}
