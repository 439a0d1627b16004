import {
  ahead,
  type Command,
  type Direction,
  DIRECTIONS,
  distance,
  type Pose,
} from "../../../lib/tank/rules/grid.ts";
import { BULLET_DAMAGE } from "../../../lib/tank/rules/rules.ts";
import { bulletReach } from "../../../lib/tank/rules/scene.ts";
import { clearAhead, rangeTo } from "./senses.ts";
import { type Goal, type Rival, type Situation, STEP_DISCOUNT } from "./situation.ts";
import { hitValue, ownFirepower } from "./stakes.ts";

/** The volleys that must be left to spare after trading them to the death. */
const SAFETY_MARGIN = 3;
/** The share of a hit's value that driving into position can be expected to bring. */
const AMBUSH_YIELD = 0.4;
/** The share of a hit's value that counts against a rival that we could not finish off. */
const WOUND_YIELD = { usual: 0.1, relentless: 0.25 };

function canOutlast({ tank, dossier }: Rival, situation: Situation): boolean {
  const needed = Math.ceil(tank.health / ownFirepower(situation));
  const borne = Math.ceil(situation.me.health / dossier.firepower(situation.scene));
  return needed === 1 || borne >= needed + SAFETY_MARGIN;
}

function prize(rival: Rival, situation: Situation): number {
  const { isRelentless } = situation.temperament;
  const yieldOf = canOutlast(rival, situation)
    ? 1
    : WOUND_YIELD[isRelentless ? "relentless" : "usual"];
  return hitValue(rival, situation) * yieldOf * rival.dossier.exposure;
}

/** The points to expect of firing from this pose, now or after `delay` updates. */
export function shotWorth(pose: Pose, delay: 0 | 1, situation: Situation): number {
  const { scene, me, rivals, roads: { grid } } = situation;
  const reach = bulletReach(scene);
  const chanceOfHit = (rival: Rival, at: Pose, update: number): number => {
    const flight = Math.ceil(rangeTo(grid, pose, at) / reach);
    if (update > delay && flight === update - delay) return 1;
    if (update === 2) return update > delay && flight === 2 ? 0.4 : 0;
    return rival.dossier.nextPoses(at, grid, me)
      .reduce((sum, next) => sum + next.chance * chanceOfHit(rival, next.pose, update + 1), 0);
  };
  return rivals.filter(({ tank }) => isNearLine(pose, tank))
    .reduce((sum, rival) => sum + prize(rival, situation) * chanceOfHit(rival, rival.tank, 0), 0);
}

/** Whether a tank could be on the line of fire within two commands. */
export function isNearLine(pose: Pose, tank: Pose): boolean {
  return offLine(pose, tank) <= 2;
}

/** How many cells from the line of fire a tank is, whatever is in the way. */
function offLine(pose: Pose, tank: Pose): number {
  const { x, y } = ahead({ x: 0, y: 0 }, pose.direction);
  const along = (tank.x - pose.x) * x + (tank.y - pose.y) * y;
  return distance(tank, ahead(pose, pose.direction, Math.max(1, along)));
}

/** Enough shots, as far as the rules allow, to destroy any rival that might cross our line. */
export function volley(situation: Situation): Command[] {
  const { me, rivals, scene, roads: { grid } } = situation;
  const health = rivals
    .filter(({ tank }) => offLine(me, tank) <= Math.ceil(distance(me, tank) / bulletReach(scene)))
    .map(({ tank }) => tank.health);
  const damage = Math.min(ownFirepower(situation), Math.max(0, ...health));
  const shots = clearAhead(grid, me) > 0 ? Math.ceil(damage / BULLET_DAMAGE) : 0;
  // A hit on a brick is worth a few points, which beats sitting idle.
  return Array(shots || Number(facesBrick(situation))).fill("shoot");
}

function facesBrick({ me, roads: { grid } }: Situation): boolean {
  return grid.at(ahead(me, me.direction, clearAhead(grid, me) + 1)) === "brick";
}

/** The poses from which a rival could be shot, close enough to reach what it drops. */
export function attackGoals(situation: Situation): Goal[] {
  const { scene, roads, routes, rivals, temperament } = situation;
  const goals: Goal[] = [];
  for (const prey of rivals) {
    if (!temperament.isRelentless && !canOutlast(prey, situation)) continue;
    const worth = AMBUSH_YIELD * prize(prey, situation);
    const discount = temperament.isRelentless ? STEP_DISCOUNT : STEP_DISCOUNT ** 2;
    for (const side of DIRECTIONS) {
      for (let range = 1; range <= Math.min(3, bulletReach(scene)); range++) {
        const direction = (side + 2) % 4 as Direction;
        const target: Pose = { ...ahead(prey.tank, side, range), direction };
        if (roads.grid.stopsBullets(target)) break;
        const steps = routes.stepsTo(target);
        if (steps > 0) goals.push({ target, prey, worth: worth * discount ** steps });
      }
    }
  }
  return goals;
}
