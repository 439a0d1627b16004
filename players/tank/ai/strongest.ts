import type { TankPlayer } from "../../../lib/tank/engine/player.ts";
import { type Cell, type Command, MOVES, type Pose } from "../../../lib/tank/rules/grid.ts";
import { PRESETS } from "../../../lib/tank/rules/rules.ts";
import { bulletReach, isAlive, type Scene, type TankState } from "../../../lib/tank/rules/scene.ts";
import { itemGoals } from "./collecting.ts";
import { crossfireCost } from "./crossfire.ts";
import { Dossier } from "./dossier.ts";
import { attackGoals, isNearLine, shotWorth, volley } from "./fighting.ts";
import { forecastOf, poseAfter } from "./forecast.ts";
import { bestPost } from "./posts.ts";
import { Roads, Routes } from "./routes.ts";
import { packHealthIn } from "./senses.ts";
import type { Goal, Situation, Temperament } from "./situation.ts";
import { type Action, ACTIONS, mayFireBefore, risksIn, STAND } from "./skirmish.ts";

/** A goal worth less than this is not worth leaving a good post for. */
const LEAST_WORTH = 120;
/** What being at a good post is worth, when it is weighed against a risk on the way. */
const POST_WORTH = 600;
/** The share of a goal that is lost by each command that does not bring it nearer. */
const DELAY_COST = 0.13;
/** A shot that can only be fired at the next update may not be there by then. */
const NEXT_SHOT_SHARE = 0.6;
/** Each update spent on an attack multiplies its expected worth by this, so that it is given up. */
const PATIENCE = { intercepting: 0.98, chasing: 0.96, waiting: 0.8 };
/** The share of the crossfire at a goal that counts against it, as the fighters may move on. */
const LATER_CROSSFIRE = 0.3;
const SIGHTINGS_KEPT = 40;

/** The `ai` player: collects what it can win, and fights when the kill pays. */
export function strongestTank(): TankPlayer {
  return new Tactician({
    piles: 1,
    packs: 0.4,
    kills: 0.8,
    isRelentless: false,
    recovery: 0.002,
    usesForecasts: true,
    caution: 3,
  });
}

/** The `ai:hunter` player: much the same skill, spent on the chase. It collects once it is alone. */
export function hunterTank(): TankPlayer {
  return new Tactician({
    piles: 0.5,
    packs: 1,
    kills: 2,
    isRelentless: true,
    recovery: 0.02,
    caution: 1,
    usesForecasts: false,
  });
}

/** Picks a goal, and then the action that best trades its progress against hits given and taken. */
class Tactician implements TankPlayer {
  readonly #dossiers: Dossier[] = [];
  /** Where piles have appeared. */
  #sightings: Cell[] = [];
  #previous: Scene | undefined;
  #packHealth: number | undefined;

  constructor(private readonly temperament: Temperament) {}

  nextCommand(scene: Scene, me: TankState): Command | Command[] | undefined {
    const isFirstTurn = !this.#previous;
    const situation = this.#assess(scene, me);
    // The server's answer to two shots shows whether it limits them.
    if (isFirstTurn) return ["shoot", "shoot"];
    const best = bestGoal(situation);
    const goal = best ?? { target: bestPost(situation, this.#sightings), worth: POST_WORTH };
    const action = bestAction(goal, situation);
    for (const rival of situation.rivals) {
      const { tank, dossier } = rival;
      const isAmbushed = action !== me.direction && isNearLine(me, tank);
      const isPrey = rival === best?.prey;
      if (dossier.isPredictable) dossier.exposure *= isPrey ? PATIENCE.intercepting : 1;
      else if (isAmbushed) dossier.exposure *= PATIENCE.waiting;
      else if (isPrey) dossier.exposure *= PATIENCE.chasing;
    }
    const move = action === STAND ? undefined : MOVES[action];
    const mayFire = mayFireBefore(action, me.direction, scene.firesFreely);
    const [first, ...rest] = [...mayFire ? volley(situation) : [], ...move ? [move] : []];
    return rest.length > 0 ? [first!, ...rest] : first;
  }

  #assess(scene: Scene, me: TankState): Situation {
    const [roads, emptyRoads] = [new Roads(scene, me), new Roads(scene)];
    const previous = this.#previous;
    this.#previous = scene;
    const fresh = scene.items
      .filter((item) => item.value !== undefined && !previous?.items.includes(item));
    this.#sightings = [...this.#sightings, ...fresh].slice(-SIGHTINGS_KEPT);
    const others = scene.tanks.filter(({ seat }) => seat !== me.seat).map((tank) => {
      const dossier = this.#dossiers[tank.seat] ?? new Dossier(this.temperament.recovery);
      this.#dossiers[tank.seat] = dossier;
      if (previous) dossier.watch(tank.seat, previous, scene, { grid: roads.grid, me });
      return { tank, dossier };
    });
    const rivals = others.filter(({ tank }) => isAlive(tank))
      .map(({ tank, dossier }) => {
        const routes = new Routes(emptyRoads, tank);
        const forecast = forecastOf(tank, routes, emptyRoads, scene);
        if (this.temperament.usesForecasts) dossier.expected = poseAfter(forecast, 1);
        return { tank, dossier, routes, forecast };
      });
    // A tank that has stopped is unlikely to move, so the route goes round its line of fire.
    for (const { tank, dossier } of rivals) {
      if (dossier.stillFor >= 2 && scene.firesFreely) roads.close(tank, bulletReach(scene));
    }
    const routes = new Routes(roads, me);
    this.#packHealth = (previous && packHealthIn(previous, scene)) ?? this.#packHealth;
    const packHealth = this.#packHealth ??
      PRESETS[scene.firesFreely ? "original" : "documented"].lifePackHealth;
    const { temperament } = this;
    return { scene, me, roads, emptyRoads, routes, others, rivals, temperament, packHealth };
  }
}

function bestGoal(situation: Situation): Goal | undefined {
  let best: Goal | undefined;
  for (const goal of [...itemGoals(situation), ...attackGoals(situation)]) {
    const worth = goal.worth - LATER_CROSSFIRE * crossfireCost(goal.target, situation);
    if (worth > (best?.worth ?? LEAST_WORTH)) best = { ...goal, worth };
  }
  return best;
}

function bestAction({ target, worth }: Goal, situation: Situation): Action {
  const { scene, me, roads, routes } = situation;
  const risks = risksIn(situation);
  const shotNow = shotWorth(me, 0, situation);
  const planned = routes.firstMoveTo(target);
  const steps = routes.stepsTo(target);
  const options = ACTIONS.flatMap((action) => {
    const pose = action === STAND ? me : roads.after(me, action);
    if (!pose) return [];
    // The cell ahead counts too, or no turn would seem to lead away.
    const onward = roads.after(pose, pose.direction) ?? pose;
    const crossfire = (crossfireCost(pose, situation) + crossfireCost(onward, situation)) / 2;
    const fight = (mayFireBefore(action, me.direction, scene.firesFreely) ? shotNow : 0) +
      NEXT_SHOT_SHARE * shotWorth(pose, 1, situation) - risks[action]! - crossfire;
    return { action, pose, fight, isPlanned: MOVES[action as number] === planned };
  });
  const plan = options.find(({ isPlanned }) => isPlanned)!;
  const delayBy = (pose: Pose): number =>
    Math.min(4, 1 + new Routes(roads, pose).stepsTo(target) - steps) || 0;
  let best = { action: plan.action, value: plan.fight };
  for (const { action, pose, fight } of options) {
    const value = fight > best.value ? fight - DELAY_COST * worth * delayBy(pose) : -Infinity;
    if (value > best.value) best = { action, value };
  }
  return best.action;
}
