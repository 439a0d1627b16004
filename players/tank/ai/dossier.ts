import {
  ahead,
  type Cell,
  distance,
  type Grid,
  type Pose,
  sameCell,
} from "../../../lib/tank/rules/grid.ts";
import { BULLET_DAMAGE } from "../../../lib/tank/rules/rules.ts";
import { bulletReach, isAlive, type Scene, type TankState } from "../../../lib/tank/rules/scene.ts";
import { rangeTo, tankInSights } from "./senses.ts";

/** The most shots in one update. A longer volley would make the move after it late on a network. */
const MAX_VOLLEY = 15;
export const DEADLIEST = MAX_VOLLEY * BULLET_DAMAGE;
/** A tank that does more damage than this in one update must be firing volleys. */
const STRAY_DAMAGE = 3 * BULLET_DAMAGE;
/** A bullet crosses a map of the usual size in this many updates. */
const TRAIL_LENGTH = 4;
/** The weight of the latest update in each running average. */
const RECENCY = 0.12;
/** A rival is taken to follow its forecast once this share of its commands have. */
const PREDICTABLE = 0.85;
/** The weight of each forecast is multiplied by this at every turn. */
const FORECAST_MEMORY = 0.98;

/** What has been learnt of one rival by watching it. */
export class Dossier {
  /** Where it stood at earlier updates, latest first. */
  trail: TankState[] = [];
  /** The updates since it last moved or turned. */
  stillFor = 0;
  /** The share of its recent steps that brought it nearer to us. Chance gives a half. */
  pursuit = 0.5;
  /** How well attacks on it have paid, from 0 to 1. It falls against a tank that dodges. */
  exposure = 1;
  /** Where it is forecast to be at the next update. */
  expected: Pose | undefined;
  /** The health that it has won back from packs. */
  healed = 0;
  /** The most damage that it has done in one update, once it has had a clear shot. */
  #mostDamage: number | undefined;
  #forecasts = 0;
  #forecastsMet = 0;

  constructor(readonly recovery: number) {}

  /** Whether it nearly always does as forecast. One that dodges or chases does not. */
  get isPredictable(): boolean {
    return this.#forecastsMet / (this.#forecasts + 1) > PREDICTABLE;
  }

  /** The damage to expect of its volley. Until it has been seen to fire, the worst is assumed. */
  firepower({ firesFreely }: Scene): number {
    return firesFreely ? this.#mostDamage ?? DEADLIEST : BULLET_DAMAGE;
  }

  watch(seat: number, before: Scene, after: Scene, { grid, me }: { grid: Grid; me: Cell }): void {
    const [old, tank] = [before, after].map(({ tanks }) => tanks.find((it) => it.seat === seat));
    if (!old || !tank) return;
    this.trail = [old, ...this.trail].slice(0, TRAIL_LENGTH);
    this.stillFor = isSamePose(old, tank) ? this.stillFor + 1 : 0;
    // To stop and fire at a tank in its sights is no sign that it has other plans.
    const wasLinedUp = tank.shot && tankInSights(before, grid, old);
    if (this.expected && !wasLinedUp) {
      this.#forecasts = this.#forecasts * FORECAST_MEMORY + 1;
      this.#forecastsMet = this.#forecastsMet * FORECAST_MEMORY +
        Number(isSamePose(this.expected, tank));
    }
    if (!sameCell(old, tank)) {
      this.pursuit += RECENCY * (Number(distance(tank, me) < distance(old, me)) - this.pursuit);
    }
    this.healed += Math.max(0, tank.health - old.health);
    this.exposure += (1 - this.exposure) * (tank.health < old.health ? 0.5 : this.recovery);
    const victim = after.tanks
      .find((other) => other.seat !== seat && rangeTo(grid, old, other) <= bulletReach(after));
    const health = before.tanks.find((other) => other.seat === victim?.seat)?.health ?? 0;
    if (!victim || victim.health >= health) return;
    // A kill stops at the victim's health, so the rival may be able to do more damage than this.
    const damage = health - victim.health;
    if (!isAlive(victim) && !this.#mostDamage) return;
    this.#mostDamage = Math.max(this.#mostDamage ?? 0, damage > STRAY_DAMAGE ? DEADLIEST : damage);
  }

  /** Where it may be after its next command, with the chance of each. */
  nextPoses(pose: Pose, grid: Grid, me: Cell): { pose: Pose; chance: number }[] {
    const isChasing = this.pursuit > 0.7;
    const options = ([0, 1, 2, 3] as const).map((direction) => {
      const cell = ahead(pose, direction);
      const isStep = direction === pose.direction;
      const urge = isChasing && distance(cell, me) < distance(pose, me) ? 4 : 1;
      const weight = grid.at(cell) === "open" ? urge * (isStep ? 8 : 1) : 0;
      return { pose: { ...isStep ? cell : { x: pose.x, y: pose.y }, direction }, weight };
    });
    options.push({ pose, weight: Math.min(100, 1 + 12 * this.stillFor ** 2) });
    const total = options.reduce((sum, { weight }) => sum + weight, 0);
    return options.map(({ pose, weight }) => ({ pose, chance: weight / total }));
  }
}

function isSamePose(a: Pose, b: Pose): boolean {
  return sameCell(a, b) && a.direction === b.direction;
}
