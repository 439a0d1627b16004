import { ahead, type Pose } from "../../../lib/tank/rules/grid.ts";
import { bulletReach, isAlive } from "../../../lib/tank/rules/scene.ts";
import { clearAhead } from "./senses.ts";
import type { Situation } from "./situation.ts";
import { damageCost } from "./stakes.ts";

/** The chance that a rival fired before a turn, which hides the shot. */
const HIDDEN_SHOT_CHANCE = 0.5;
/** The chance that a rival will fire along the line that it now faces, if it just has and if not. */
const COVERING_CHANCE = { firing: 0.6, quiet: 0.1 };

/** For each coming update, what bullets are expected to cost on each cell, by its index. */
export function hazardsIn(situation: Situation, updates: number): Map<number, number>[] {
  const { scene, roads, others } = situation;
  const reach = bulletReach(scene);
  const hazards = Array.from({ length: updates }, () => new Map<number, number>());

  /** `span` gives the nearest and furthest cell ahead of `pose` that is swept in each update. */
  function mark(pose: Pose, cost: number, span: (update: number) => [number, number]): void {
    const clear = clearAhead(roads.grid, pose);
    for (const [update, costs] of hazards.entries()) {
      const [nearest, furthest] = span(update);
      for (let step = nearest; step <= Math.min(clear, furthest); step++) {
        const index = roads.indexOf(ahead(pose, pose.direction, step));
        costs.set(index, (costs.get(index) ?? 0) + cost);
      }
    }
  }
  const flight = (age: number, doubt: number) => (update: number): [number, number] => [
    (age + update) * reach + 1 - doubt,
    (age + update + 1) * reach,
  ];

  for (const { tank, dossier } of others) {
    const cost = damageCost(dossier.firepower(scene), situation);
    for (const bullet of scene.bullets.filter(({ owner }) => owner === tank.seat)) {
      mark(bullet, cost, flight(0, bullet.doubt ?? 0));
    }
    for (const [age, pose] of scene.firesFreely ? dossier.trail.entries() : []) {
      const hasTurned = pose.direction !== (dossier.trail[age - 1] ?? tank).direction;
      if (hasTurned) mark(pose, HIDDEN_SHOT_CHANCE * cost, flight(age + 1, 1));
    }
    if (!isAlive(tank)) continue;
    // The search takes one rival at a time, so crossfire and distant shots are counted here.
    const chance = tank.shot ? COVERING_CHANCE.firing : COVERING_CHANCE.quiet;
    mark(tank, chance * cost, (update) => [1, update && (update + 1) * reach]);
  }
  return hazards;
}
