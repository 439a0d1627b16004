import {
  ahead,
  type Cell,
  type Command,
  type Direction,
  DIRECTIONS,
  distance,
  type Pose,
} from "../../../lib/tank/rules/grid.ts";
import { BULLET_DAMAGE, FULL_HEALTH } from "../../../lib/tank/rules/rules.ts";
import { bulletReach } from "../../../lib/tank/rules/scene.ts";
import { poseAfter } from "./forecast.ts";
import { clearAhead, rangeTo } from "./senses.ts";
import { type Goal, type Rival, type Situation, STEP_DISCOUNT } from "./situation.ts";
import { hitValue, isSpared, ownFirepower } from "./stakes.ts";

/** The volleys that must be left to spare after trading them to the death. */
const SAFETY_MARGIN = 3;
/** The share of a hit's value that driving into position can be expected to bring. */
const AMBUSH_YIELD = 0.4;
/** A kill that is sure also takes from the victim all that it would have won. The survivors share that. */
const DENIAL = 1.5;
/** How far ahead a predictable rival is followed, in turns. */
const FORECAST_TURNS = 14;
/** The chance that a forecast holds for one more turn, as a new pile may fall at any time. */
const FORECAST_HOLDS = 0.85;
/** The share of a forecast hit's value that counts, from in front of the rival and from elsewhere. */
const INTERCEPTION_YIELD = { headOn: 0.3, usual: 0.6 };
/** The share of a hit's value that counts against a rival that we could not finish off. */
const WOUND_YIELD = { usual: 0.1, relentless: 0.25 };
/** The share of the packs on the map that a rival takes while it is killed a shot at a time. */
const PACKS_TAKEN = 0.3;

function canOutlast({ tank, dossier }: Rival, situation: Situation): boolean {
  const needed = Math.ceil(tank.health / ownFirepower(situation));
  const borne = Math.ceil(situation.me.health / dossier.firepower(situation.scene));
  // A predictable rival can be shot from where it does not shoot back.
  const isUnaware = dossier.isPredictable && borne > SAFETY_MARGIN &&
    rangeTo(situation.roads.grid, tank, situation.me) === Infinity;
  return needed === 1 || isUnaware || borne >= needed + SAFETY_MARGIN;
}

function prize(rival: Rival, situation: Situation): number {
  const { isRelentless } = situation.temperament;
  const yieldOf = canOutlast(rival, situation)
    ? 1
    : WOUND_YIELD[isRelentless ? "relentless" : "usual"];
  const { isPredictable, exposure, healed } = rival.dossier;
  const worth = hitValue(rival, situation) * yieldOf * exposure;
  if (!isPredictable) return worth;
  // The more health it wins back, the less likely it is that hits add up to a kill.
  const healing = healed + healingToCome(situation);
  const keenness = (1 + DENIAL / situation.rivals.length) * Math.exp(-healing / FULL_HEALTH);
  return worth * keenness;
}

/** The health that a rival will get from the packs on the map. A quick kill leaves it less time. */
function healingToCome(situation: Situation): number {
  const packs = situation.scene.items.filter(({ value }) => value === undefined).length;
  return PACKS_TAKEN * packs * situation.packHealth * BULLET_DAMAGE / ownFirepower(situation);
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
  const isOnCourse = ({ forecast }: Rival): boolean =>
    [1, 2].some((flight) =>
      Math.ceil(rangeTo(grid, pose, poseAfter(forecast, delay + flight)) / reach) === flight
    );
  return rivals.filter(({ tank }) => isNearLine(pose, tank)).reduce((sum, rival) => {
    const chance = rival.dossier.isPredictable
      ? FORECAST_HOLDS * Number(isOnCourse(rival))
      : chanceOfHit(rival, rival.tank, 0);
    return sum + prize(rival, situation) * chance;
  }, 0);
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
  const exposed = rivals.map(({ tank }) => tank)
    .filter((tank) => offLine(me, tank) <= Math.ceil(distance(me, tank) / bulletReach(scene)));
  if (exposed.some(isSpared)) return [];
  const health = exposed.map((tank) => tank.health);
  const damage = Math.min(ownFirepower(situation), Math.max(0, ...health));
  const shots = clearAhead(grid, me) > 0 ? Math.ceil(damage / BULLET_DAMAGE) : 0;
  // A hit on a brick is worth a few points, which beats sitting idle.
  return Array(shots || Number(facesBrick(situation))).fill("shoot");
}

function facesBrick({ me, roads: { grid } }: Situation): boolean {
  return grid.at(ahead(me, me.direction, clearAhead(grid, me) + 1)) === "brick";
}

/** Where to go to shoot each rival that is worth attacking. */
export function attackGoals(situation: Situation): Goal[] {
  return situation.rivals
    .filter((prey) => situation.temperament.isRelentless || canOutlast(prey, situation))
    .flatMap((prey) => (prey.dossier.isPredictable ? interceptions : approaches)(prey, situation));
}

/** The poses from which a cell could be shot, close enough to reach what a tank drops there. */
function firingPoses(cell: Cell, { scene, roads }: Situation): Pose[] {
  const poses: Pose[] = [];
  for (const side of DIRECTIONS) {
    for (let range = 1; range <= Math.min(3, bulletReach(scene)); range++) {
      const pose = { ...ahead(cell, side, range), direction: (side + 2) % 4 as Direction };
      if (roads.grid.stopsBullets(pose)) break;
      poses.push(pose);
    }
  }
  return poses;
}

/** Aims at where a rival is now. */
function approaches(prey: Rival, situation: Situation): Goal[] {
  const worth = AMBUSH_YIELD * prize(prey, situation);
  const discount = situation.temperament.isRelentless ? STEP_DISCOUNT : STEP_DISCOUNT ** 2;
  return firingPoses(prey.tank, situation).flatMap((target) => {
    const steps = situation.routes.stepsTo(target);
    return steps > 0 ? [{ target, prey, worth: worth * discount ** steps }] : [];
  });
}

/** Aims at where a rival will be. A pose is worth all the hits that waiting there would bring. */
function interceptions(prey: Rival, situation: Situation): Goal[] {
  const { tank, forecast } = prey;
  const hit = prize(prey, situation);
  const needed = Math.ceil(tank.health / ownFirepower(situation));
  const goals = new Map<number, Goal & { hits: number }>();
  for (let turn = 1; turn <= FORECAST_TURNS; turn++) {
    const pose = poseAfter(forecast, turn);
    for (const target of firingPoses(pose, situation)) {
      const state = situation.roads.stateOf(target);
      const { worth = 0, hits = 0 } = goals.get(state) ?? {};
      if (situation.routes.stepsTo(target) >= turn || hits === needed) continue;
      const isHeadOn = Math.abs(target.direction - pose.direction) === 2;
      const share = INTERCEPTION_YIELD[isHeadOn ? "headOn" : "usual"] * FORECAST_HOLDS ** turn;
      goals.set(state, { target, prey, worth: worth + share * hit, hits: hits + 1 });
    }
  }
  return [...goals.values()];
}
