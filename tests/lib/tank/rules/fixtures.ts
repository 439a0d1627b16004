import type { Terrain } from "../../../../lib/tank/rules/grid.ts";
import { PRESETS, type Rules } from "../../../../lib/tank/rules/rules.ts";
import type { TankState } from "../../../../lib/tank/rules/scene.ts";
import type { ScheduledItem, Setup } from "../../../../lib/tank/rules/setup.ts";

/** A game ends when no pile is left to come, so this one is due after any game's end. */
const LATE_PILE = { x: 9, y: 8, at: 7_200_001, lifetimeMs: 1, value: 1 };

export type Changes = Partial<Rules & Terrain> & { items?: ScheduledItem[] };

/** An empty map under the documented rules, apart from these changes. */
export function setupOf(
  { bricks = [], stones = [], water = [], items = [], ...rules }: Changes = {},
): Setup {
  return {
    rules: { ...PRESETS.documented, ...rules },
    terrain: { bricks, stones, water },
    items: [...items, LATE_PILE],
  };
}

export function tankOf(changes: Partial<TankState> = {}): TankState {
  const fresh = { seat: 0, x: 0, y: 0, shot: false, health: 100, coins: 0, points: 0 };
  return { ...fresh, direction: 0, ...changes };
}
