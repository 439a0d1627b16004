import type { Random } from "../../common/random.ts";
import { ahead, allCells, type Cell, DIRECTIONS, Grid, type Terrain } from "./grid.ts";
import type { Rules } from "./rules.ts";

/** A coin pile or a life pack. Only a pile has a value. */
export interface Item extends Cell {
  readonly lifetimeMs: number;
  readonly value?: number;
}

export interface ScheduledItem extends Item {
  readonly at: number;
}

/** Everything that is left to chance, decided before the game. */
export interface Setup {
  readonly rules: Rules;
  readonly terrain: Terrain;
  readonly items: readonly ScheduledItem[];
}

const LEAST_PILE = 700;
const GREATEST_PILE = 2000;
const ORIGINAL_WATER = 10;

export function generateSetup(rules: Rules, random: Random): Setup {
  const terrain = (rules.layout === "fair" ? fairTerrain : originalTerrain)(rules, random);
  const grid = new Grid(rules.size, terrain);
  const open = allCells(rules.size).filter((cell) => grid.at(cell) === "open");
  const piles = schedule(rules.pilesPerMinute, open, rules, random)
    .map((item) => ({ ...item, value: random.between(LEAST_PILE, GREATEST_PILE) }));
  const packs = schedule(rules.packsPerMinute, open, rules, random);
  return { rules, terrain, items: [...piles, ...packs].sort((a, b) => a.at - b.at) };
}

/** Where each seat starts. Every tank faces north. */
export function startingCells({ size, layout }: Rules): Cell[] {
  const last = size - 1;
  const middle = layout === "fair" ? Math.floor(size / 2) : 5;
  const corners = [[0, 0], [0, last], [last, 0], [last, last]] as const;
  return [...corners.map(([x, y]) => ({ x, y })), { x: middle, y: middle }];
}

/** The same from each corner, with every open cell in reach of every other. */
function fairTerrain(rules: Rules, random: Random): Terrain {
  const { size } = rules;
  const half = Math.floor(size / 2);
  const rotated = ({ x, y }: Cell): Cell => ({ x: size - 1 - y, y: x });
  const rotations = (
    cell: Cell,
  ): Cell[] => [cell, rotated(cell), rotated(rotated(cell)), rotated(rotated(rotated(cell)))];
  // One quarter, without the cells that would rotate onto a corner or the centre.
  const quarter = allCells(half).filter(({ x, y }) => x !== y);
  const each = Math.floor(size / 4);
  while (true) {
    const cells = random.shuffled(quarter);
    const take = (): Cell[] => cells.splice(0, each).flatMap(rotations);
    const terrain = { bricks: take(), stones: take(), water: take() };
    if (isConnected(new Grid(size, terrain))) return terrain;
  }
}

/** Floods the grid, which is left full of water. */
function isConnected(grid: Grid): boolean {
  const flooded: Cell[] = [{ x: 0, y: 0 }];
  for (const cell of flooded) {
    if (grid.at(cell) !== "open") continue;
    grid.set(cell, "water");
    flooded.push(...DIRECTIONS.map((direction) => ahead(cell, direction)));
  }
  return allCells(grid.size).every((cell) => grid.at(cell) !== "open");
}

function originalTerrain({ size }: Rules, random: Random): Terrain {
  const cells = random.shuffled(
    allCells(size).filter(({ x, y }) =>
      ![0, Math.floor(size / 2), size - 1, x, size - x].includes(y)
    ),
  );
  const bricks = cells.splice(0, random.between(Math.floor(size / 2), size));
  const stones = cells.splice(0, random.between(Math.max(8, bricks.length), size));
  return { bricks, stones, water: cells.splice(0, ORIGINAL_WATER) };
}

function schedule(
  perMinute: number,
  open: readonly Cell[],
  { layout, size, durationMs }: Rules,
  random: Random,
): ScheduledItem[] {
  const minutes = durationMs / 60_000;
  const count = Math.ceil(
    perMinute * (layout === "fair" || minutes < 1 ? minutes : Math.floor(minutes)),
  );
  const shortest = Math.floor(size / 4) * 1000;
  return Array.from({ length: count }, (_, k) => {
    if (layout === "original") {
      const longest = Math.max(shortest, Math.floor(durationMs / 10));
      const lifetimeMs = Math.min(durationMs, random.between(shortest, longest));
      const at = random.between(0, durationMs - lifetimeMs);
      return { ...open[k] ?? random.pick(open), at, lifetimeMs };
    }
    // Items are spread evenly in time. Even in a short game, some last for a trip across the map.
    const at = Math.floor((k + random.fraction()) * durationMs / count);
    const lifetime = random.between(shortest, Math.max(2000 * size, Math.floor(durationMs / 10)));
    return { ...random.pick(open), at, lifetimeMs: Math.min(lifetime, durationMs - at) };
  });
}
