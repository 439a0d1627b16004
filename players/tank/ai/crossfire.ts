// The search for risks takes one rival at a time, so it cannot see two of them closing a trap.
import { type Cell, distance } from "../../../lib/tank/rules/grid.ts";
import type { Situation } from "./situation.ts";
import { damageCost } from "./stakes.ts";

/** The chance of being hit with two fighters right alongside. */
const TRAP_CHANCE = 0.3;
/** Each this many cells to the further of the two divides that chance by e. */
const TRAP_RANGE = 2;

/** What it can be expected to cost to be on this cell, for how near it is to two fighters at once. */
export function crossfireCost(cell: Cell, situation: Situation): number {
  const { rivals, scene, temperament } = situation;
  if (temperament.isRelentless) return 0;
  const [, further] = rivals.filter(({ dossier }) => !dossier.isPredictable)
    .sort((a, b) => distance(cell, a.tank) - distance(cell, b.tank));
  if (!further) return 0;
  const chance = TRAP_CHANCE * Math.exp(-distance(cell, further.tank) / TRAP_RANGE);
  return chance * damageCost(further.dossier.firepower(scene), situation);
}
