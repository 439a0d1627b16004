// The set maps. Each fits a corner of 10×10, so that it serves for either size.
import type { Cell, Terrain } from "../rules/grid.ts";
import type { Rules } from "../rules/rules.ts";
import { type ScheduledItem, type Setup, startingCells } from "../rules/setup.ts";

export interface SetMap {
  /** Each list has something in it unless a case is about that, as in the original's maps. */
  readonly terrain: Terrain;
  readonly piles: readonly Pile[];
}

type Pile = Cell & Partial<Pick<ScheduledItem, "lifetimeMs" | "value">>;

const LONG_MS = 600_000;

const cells = (...pairs: [number, number][]): Cell[] => pairs.map(([x, y]) => ({ x, y }));

/** Stones keep the corners out of each other's sights, so that a client is not drawn into a fight. */
const BACKGROUND: Terrain = {
  bricks: cells([8, 4], [4, 8]),
  stones: cells([6, 0], [0, 6]),
  water: cells([8, 6]),
};

const withTerrain = (extra: Partial<Terrain>): Terrain => ({
  bricks: BACKGROUND.bricks,
  stones: [...BACKGROUND.stones, ...extra.stones ?? []],
  water: [...BACKGROUND.water, ...extra.water ?? []],
});

/** A near pile, and then enough to keep a client busy for some thirty commands. */
export const OPEN_MAP: SetMap = {
  terrain: BACKGROUND,
  piles: cells([2, 1], [7, 2], [7, 7], [1, 7], [3, 4]),
};

export const NO_BRICKS_MAP: SetMap = { ...OPEN_MAP, terrain: { ...BACKGROUND, bricks: [] } };

export const WATER_MAP: SetMap = {
  terrain: withTerrain({ water: cells([2, 0], [2, 1]) }),
  piles: cells([4, 0]),
};

export const WALL_MAP: SetMap = {
  terrain: withTerrain({ stones: cells([2, 0], [2, 1], [2, 2]) }),
  piles: cells([4, 0]),
};

/** The first pile is nearer and richer, but is gone before any tank could reach it. */
export const EXPIRY_MAP: SetMap = {
  terrain: BACKGROUND,
  piles: [{ x: 4, y: 0, lifetimeMs: 2000, value: 2000 }, { x: 1, y: 8, value: 700 }],
};

/** One pile, a few commands from where this seat starts. */
export function mapForSeat(seat: number, rules: Rules): SetMap {
  const start = startingCells(rules)[seat]!;
  const inward = (place: number, by: number): number => place + (place > 0 ? -by : by);
  const last = rules.size - 1;
  return {
    terrain: withTerrain({ stones: cells([6, last], [last, 6]) }),
    piles: cells([inward(start.x, 2), inward(start.y, 1)]),
  };
}

export function setupOn({ terrain, piles }: SetMap, rules: Rules): Setup {
  // One pile comes halfway between each update and the next, from the first update on.
  const first = Math.floor(1000 / rules.bulletSpeed + rules.updateMs / 2);
  const items = piles.map((pile, n) => (
    { at: first + n * rules.updateMs, lifetimeMs: LONG_MS, value: 1000, ...pile }
  ));
  // A game ends when no pile is left to come.
  const never = { x: 1, y: 1, at: rules.durationMs, lifetimeMs: 0, value: 0 };
  return { rules, terrain, items: [...items, never] };
}
