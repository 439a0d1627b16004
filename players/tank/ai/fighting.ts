import { ahead, type Direction, DIRECTIONS, type Pose } from "../../../lib/tank/rules/grid.ts";
import { BULLET_DAMAGE, KILL_SHARE } from "../../../lib/tank/rules/rules.ts";
import { bulletReach, type TankState } from "../../../lib/tank/rules/scene.ts";
import { tankInSights } from "./senses.ts";
import { type Goal, type Situation, STEP_DISCOUNT } from "./situation.ts";

/** The health that must be left over after trading shots to the death. */
const SAFETY_MARGIN = 30;
/** The share of a hit's value that driving into position can be expected to bring. */
const AMBUSH_YIELD = 0.5;

/** A kill pays a share of the victim's points and drops all its coins; a hit is part of that. */
function hitValue({ points, coins, health }: TankState): number {
  return (points * KILL_SHARE + coins) / Math.ceil(health / BULLET_DAMAGE);
}

function opposite(direction: Direction): Direction {
  return (direction + 2) % 4 as Direction;
}

function canOutlast(me: TankState, rival: TankState): boolean {
  return me.health >= rival.health + SAFETY_MARGIN;
}

/** The points that firing now is expected to be worth; 0 if it would start a losing duel. */
export function shotWorth({ scene, me, roads, rivals }: Situation): number {
  const sighted = tankInSights(scene, roads.grid, me);
  if (!sighted) return 0;
  const { target, range } = sighted;
  if (target.direction === opposite(me.direction) && !canOutlast(me, target)) return 0;
  const { stillFor } = rivals.find(({ tank }) => tank.seat === target.seat)!;
  const staysInLine = target.direction % 2 === me.direction % 2 || stillFor >= 2;
  const flight = Math.ceil(range / bulletReach(scene));
  return hitValue(target) * (staysInLine ? 1 : 0.15) * 0.75 ** (flight - 1);
}

/** The poses from which a weaker rival could be shot, close enough to reach what it drops. */
export function attackGoals({ scene, me, roads, routes, rivals }: Situation): Goal[] {
  return rivals.filter(({ tank }) => canOutlast(me, tank)).flatMap(({ tank }) =>
    DIRECTIONS.flatMap((side) => {
      const goals: Goal[] = [];
      for (let range = 1; range <= bulletReach(scene); range++) {
        const target: Pose = { ...ahead(tank, side, range), direction: opposite(side) };
        if (roads.grid.stopsBullets(target)) break;
        const steps = routes.stepsTo(target);
        if (steps > 0) {
          goals.push({
            target,
            worth: AMBUSH_YIELD * hitValue(tank) * STEP_DISCOUNT ** (2 * steps),
          });
        }
      }
      return goals;
    })
  );
}
