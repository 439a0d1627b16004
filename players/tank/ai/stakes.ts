// What health and kills are worth, in points.
import { BULLET_DAMAGE, KILL_SHARE, PRESETS } from "../../../lib/tank/rules/rules.ts";
import type { TankState } from "../../../lib/tank/rules/scene.ts";
import { DEADLIEST } from "./dossier.ts";
import type { Rival, Situation } from "./situation.ts";

/** Ten piles a minute, of 1,350 on average. */
const POINTS_PER_MS = 13_500 / 60_000;
/** The length of a game is never sent. The longer one has lasted, the likelier it is a long one. */
const LEAST_LEFT_MS = 90_000;
/** Each this much health divides the chance of being killed by e. */
const HEALTH_SCALE = 55;
/** The share of a victim's coins that its killer can expect to reach in time. */
const SPOILS_SHARE = 0.7;

function pointsToCome({ scene }: Situation): number {
  const untilUsualEnd = Math.max(0, PRESETS.documented.durationMs - scene.now);
  return POINTS_PER_MS * (LEAST_LEFT_MS + Math.min(scene.now, untilUsualEnd));
}

/** Our share of the rest of the game, and what a rival would gain. */
function deathCost(situation: Situation): number {
  const { me, rivals } = situation;
  return pointsToCome(situation) / (rivals.length + 1) + me.points * KILL_SHARE + me.coins / 2;
}

/** What it costs to lose this much health. A gain is a negative loss. */
export function damageCost(damage: number, situation: Situation): number {
  const { health } = situation.me;
  const peril = (health: number): number => Math.exp(-Math.max(0, health) / HEALTH_SCALE);
  const caution = situation.scene.firesFreely ? situation.temperament.caution : 1;
  return caution * deathCost(situation) * (peril(health - damage) - peril(health));
}

/** The damage that we can do in one update. */
export function ownFirepower({ scene }: Situation): number {
  return scene.firesFreely ? DEADLIEST : BULLET_DAMAGE;
}

/** A kill earns a share of the victim's points, so this tank's death would cost its killer. */
export function isSpared({ points }: TankState): boolean {
  return points < 0;
}

/** What one volley that hits is worth: its part of the kill, and of having one rival fewer. */
export function hitValue({ tank }: Rival, situation: Situation): number {
  if (isSpared(tank)) return 0;
  const { length } = situation.rivals;
  const kill = tank.points * KILL_SHARE + tank.coins * SPOILS_SHARE +
    pointsToCome(situation) / (length * (length + 1)) / 2;
  return situation.temperament.kills * kill * Math.min(1, ownFirepower(situation) / tank.health);
}

/** Whether we would win if we and this rival destroyed each other, which ends a duel. */
export function winsByTrade({ tank }: Rival, { me, rivals, scene }: Situation): boolean {
  const best = Math.max(...scene.tanks.map((other) => other === me ? 0 : other.points));
  return rivals.length === 1 && me.points > Math.max(best, 1.1 * tank.points);
}
