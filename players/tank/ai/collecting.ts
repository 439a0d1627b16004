import { allCells, type Cell, distance } from "../../../lib/tank/rules/grid.ts";
import type { PlacedItem } from "../../../lib/tank/rules/scene.ts";
import { Routes } from "./routes.ts";
import { lastsFor } from "./senses.ts";
import { type Goal, type Situation, STEP_DISCOUNT } from "./situation.ts";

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

function worthOf(item: PlacedItem, steps: number, { scene, me, rivals }: Situation): number {
  if (steps === 0 || !lastsFor(item, steps, scene)) return 0;
  const age = (scene.now - item.appearedAt) / scene.updateMs;
  let chance = 1;
  for (const { routes, stillFor } of rivals) {
    if (Math.min(stillFor, age) >= IDLE_UPDATES) continue;
    const lead = routes.stepsTo(item) - steps;
    const losing = item.value === undefined ? 0.8 : OUTRUN_CHANCE;
    chance = Math.min(chance, lead > 0 ? 1 : lead === 0 ? Math.max(0.5, losing) : losing);
  }
  return (item.value ?? packValue(me.health)) * chance * STEP_DISCOUNT ** steps;
}

/** Health has no cap, and it is what wins a fight, so a pack is always worth something. */
function packValue(health: number): number {
  return 80_000 / health;
}

/** With nothing to fetch: the place to wait from which we reach the most cells before any rival. */
export function bestPost({ scene, routes, rivals }: Situation, sightings: readonly Cell[]): Cell {
  const spacing = Math.ceil(scene.size / 8);
  const posts = allCells(Math.floor(scene.size / spacing))
    .map(({ x, y }) => ({ x: x * spacing + 1, y: y * spacing + 1 }))
    .filter((cell) => routes.stepsTo(cell) < Infinity);
  // Where piles have appeared counts too, as some servers crowd them to one side.
  const ground = [...posts, ...sightings].map((cell) => (
    { cell, rivalSteps: Math.min(scene.size, ...rivals.map(({ routes }) => routes.stepsTo(cell))) }
  ));
  const merit = (post: Cell): number => {
    let won = 0;
    for (const { cell, rivalSteps } of ground) {
      const steps = distance(post, cell) + 2;
      if (steps < rivalSteps) won += STEP_DISCOUNT ** steps;
    }
    return won * 0.98 ** routes.stepsTo(post);
  };
  return posts.map((post) => ({ post, merit: merit(post) }))
    .reduce((best, next) => next.merit > best.merit ? next : best, {
      post: scene.tanks[0] as Cell,
      merit: -1,
    })
    .post;
}
