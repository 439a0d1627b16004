import type { Random } from "../../../lib/common/random.ts";
import type { TankPlayer } from "../../../lib/tank/engine/player.ts";
import { DIRECTIONS, MOVES } from "../../../lib/tank/rules/grid.ts";
import type { PlacedItem, Scene, TankState } from "../../../lib/tank/rules/scene.ts";
import { Roads, Routes } from "./routes.ts";
import { lastsFor, tankInSights } from "./senses.ts";

/** Wanders and shoots, but does not drive into anything. */
export function randomTank(random: Random): TankPlayer {
  return {
    nextCommand(scene, me) {
      const roads = new Roads(scene, me);
      const safe = DIRECTIONS.filter((direction) => roads.after(me, direction));
      const onward = safe.filter((direction) => direction === me.direction);
      return random.pick([...[...safe, ...onward, ...onward].map((way) => MOVES[way]), "shoot"]);
    },
  };
}

const HURT = 60;
const PACK_WHEN_HURT = 2000;

/** Takes the shortest path to the best value for each step, and fires when lined up. */
export function greedyTank(): TankPlayer {
  return {
    nextCommand(scene, me) {
      const roads = new Roads(scene, me);
      const target = tankInSights(scene, roads.grid, me)?.target;
      // Once hurt, it does not stand and trade shots with a tank that would outlast it.
      if (target && (me.health > HURT || me.health > target.health)) return "shoot";
      const routes = new Routes(roads, me);
      const best = bestYield(scene, me, routes);
      return best && routes.firstMoveTo(best);
    },
  };
}

/** The item with the best value for each step. A pack has value only to a tank that is hurt. */
export function bestYield(scene: Scene, tank: TankState, routes: Routes): PlacedItem | undefined {
  const yieldOf = (item: PlacedItem): number => {
    const steps = routes.stepsTo(item);
    const value = item.value ?? (tank.health <= HURT ? PACK_WHEN_HURT : 0);
    return steps > 0 && lastsFor(item, steps, scene) ? value / steps : 0;
  };
  const best = scene.items.toSorted((a, b) => yieldOf(b) - yieldOf(a))[0];
  return best && yieldOf(best) > 0 ? best : undefined;
}
