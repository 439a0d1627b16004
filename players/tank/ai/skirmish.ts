// A search over our commands and one rival's replies. Poses are states, as `Roads` numbers them.
import type { Direction } from "../../../lib/tank/rules/grid.ts";
import { bulletReach } from "../../../lib/tank/rules/scene.ts";
import { hazardsIn } from "./hazards.ts";
import type { Roads } from "./routes.ts";
import type { Rival, Situation } from "./situation.ts";
import { damageCost, isSpared, ownFirepower, winsByTrade } from "./stakes.ts";

/** In updates. It takes four to see a rival come alongside, turn and fire. */
const DEPTH = 4;
const PURSUER_RESOLVE = 0.7;
const FIRING_RESOLVE = 0.9;
const COLLECTOR_RESOLVE = 0.05;
/** After the four directions: to stand, and so be free to fire under any rules. */
export const STAND = 4;
export type Action = Direction | typeof STAND;
export const ACTIONS: readonly Action[] = [STAND, 0, 1, 2, 3];
const NOBODY = -1;

/** Even where shots are free, a tank that fires and then steps is hit by its own bullets. */
export function mayFireBefore(action: number, facing: number, firesFreely = false): boolean {
  return firesFreely ? action !== facing : action === STAND;
}

/** What the worst that a rival can do would cost us after each of our actions, by action. */
export function risksIn(situation: Situation): number[] {
  const search = new Skirmish(situation);
  const risks = search.risksFrom(undefined, 1);
  for (const rival of situation.rivals) {
    const fade = resolveOf(rival, situation);
    const [alone, withRival] = [undefined, rival].map((it) => search.risksFrom(it, fade));
    for (const action of ACTIONS) {
      risks[action]! += Math.max(0, withRival![action]! - alone![action]!);
    }
  }
  return risks;
}

/** The chance that a rival goes on with a threat for one more update. */
function resolveOf({ tank, dossier }: Rival, { scene }: Situation): number {
  if (tank.shot && !scene.firesFreely) return FIRING_RESOLVE;
  if (dossier.isPredictable) return COLLECTOR_RESOLVE;
  return PURSUER_RESOLVE * Math.min(1, Math.max(0.5, 2 * dossier.pursuit - 0.5));
}

class Skirmish {
  readonly #roads: Roads;
  readonly #hazards: Map<number, number>[];
  readonly #reach: number;
  readonly #firesFreely: boolean;
  #hitCost = 0;
  #fade = 1;
  /** What a hit costs if we destroy the rival in the same update. Undefined if we cannot. */
  #tradeCost: number | undefined;

  constructor(private readonly situation: Situation) {
    this.#roads = situation.emptyRoads;
    this.#hazards = hazardsIn(situation, DEPTH);
    this.#reach = bulletReach(situation.scene);
    this.#firesFreely = situation.scene.firesFreely ?? false;
  }

  /** Each further update counts for `fade` times as much as the one before. */
  risksFrom(rival: Rival | undefined, fade: number): number[] {
    this.#fade = fade;
    const situation = this.situation;
    if (rival) {
      const { tank, dossier } = rival;
      this.#hitCost = damageCost(dossier.firepower(situation.scene), situation);
      const isDeadly = this.#firesFreely && ownFirepower(situation) >= tank.health &&
        !isSpared(tank);
      this.#tradeCost = !isDeadly ? undefined : winsByTrade(rival, situation) ? 0 : this.#hitCost;
    }
    const me = this.#roads.stateOf(situation.me);
    const other = rival ? this.#roads.stateOf(rival.tank) : NOBODY;
    return ACTIONS.map((_, action) => this.#worstAfter(action, me, other, NOBODY, 0, Infinity));
  }

  /** `fired` is where the rival stood if it fired at the last update. */
  #leastRisk(me: number, rival: number, fired: number, depth: number): number {
    if (depth === DEPTH) return 0;
    let least = Infinity;
    for (let turn = 0; turn <= STAND && least > 0; turn++) {
      least = Math.min(least, this.#worstAfter(ACTIONS[turn]!, me, rival, fired, depth, least));
    }
    return least;
  }

  /** It may stop looking once the risk is known to reach `enough`. */
  #worstAfter(
    action: number,
    me: number,
    rival: number,
    fired: number,
    depth: number,
    enough: number,
  ): number {
    const next = this.#after(me, action, rival);
    const reach = this.#reach;
    const certain = (this.#hazards[depth]!.get(next >> 2) ?? 0) +
      (fired !== NOBODY && this.#hits(fired, next, reach + 1, 2 * reach) ? this.#hitCost : 0);
    if (certain >= enough) return certain;
    if (rival === NOBODY || !this.#canLineUp(rival, next, DEPTH - depth)) {
      return certain + this.#fade * this.#leastRisk(next, NOBODY, NOBODY, depth + 1);
    }
    const isInSights = this.#hits(rival, next, 1, reach);
    const tradeCost = action === (me & 3) ? undefined : this.#tradeCost;
    let worst = 0;
    for (let reply = STAND; reply >= 0 && certain + worst < enough; reply--) {
      const moved = this.#after(rival, reply, next);
      const fires = mayFireBefore(reply, rival & 3, this.#firesFreely);
      const hitCost = tradeCost !== undefined && this.#hits(me, moved, 1, reach)
        ? tradeCost
        : undefined;
      const later = hitCost === undefined
        ? this.#leastRisk(next, moved, fires ? rival : NOBODY, depth + 1)
        : 0;
      const now = fires && isInSights ? hitCost ?? this.#hitCost : 0;
      worst = Math.max(worst, now + this.#fade * later);
    }
    return certain + worst;
  }

  #after(state: number, action: number, obstacle: number): number {
    if (action === STAND) return state;
    if (action !== (state & 3)) return (state & ~3) + action;
    const cell = (state >> 2) + this.#roads.offsets[action]!;
    return this.#roads.isOpen[cell] && cell !== obstacle >> 2 ? cell * 4 + action : state;
  }

  /** Whether a bullet from one state meets the other after `nearest` to `furthest` cells. */
  #hits(from: number, target: number, nearest: number, furthest: number): boolean {
    const { offsets, isClear } = this.#roads;
    const offset = offsets[from & 3]!;
    const range = ((target >> 2) - (from >> 2)) / offset;
    if (range < nearest || range > furthest || !Number.isInteger(range)) return false;
    for (let step = 1; step < range; step++) {
      if (!isClear[(from >> 2) + step * offset]) return false;
    }
    return true;
  }

  /** Whether it could fire on where we stand within so many updates, on an empty map. */
  #canLineUp(rival: number, me: number, updates: number): boolean {
    const { width } = this.#roads;
    const across = Math.abs((rival >> 2) % width - (me >> 2) % width);
    const down = Math.abs(Math.floor((rival >> 2) / width) - Math.floor((me >> 2) / width));
    const aside = Math.min(across, down);
    return (aside === 0 || aside + 1 < updates) &&
      Math.max(across, down) < 2 * this.#reach + updates;
  }
}
