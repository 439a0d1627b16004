import { BOARD_SIZE, type Cell } from "../../lib/battleships/rules/cell.ts";
import { randomLayout } from "../../lib/battleships/rules/fleet.ts";
import {
  cellsOf,
  DOCKYARD,
  placementsOf,
  type Ship,
  shipAt,
  type ShipType,
} from "../../lib/battleships/rules/ship.ts";
import type { Random } from "../../lib/common/random.ts";

/** How an opponent places its fleet. */
export type Layout = (random: Random) => readonly Ship[];

export const CLASSIC: readonly ShipType[] = ["carrier", "cruiser", "submarine", "submarine", "tug"];

/** Uniform over the layouts whose ships are all `allowed`, and at least `gap` steps apart. */
function layoutWhere(allowed: (ship: Ship) => boolean, gap = 1): Layout {
  const choices = DOCKYARD.map((type) =>
    placementsOf(type).map((placement) => shipAt(type, placement)).filter(allowed)
  );
  const areClear = (a: Ship, b: Ship): boolean =>
    cellsOf(a).every((p) =>
      cellsOf(b).every((q) => Math.abs(p.x - q.x) + Math.abs(p.y - q.y) >= gap)
    );
  return (random) => {
    let ships: Ship[] = [];
    while (ships.length < choices.length) {
      const ship = random.pick(choices[ships.length]!);
      ships = ships.every((other) => areClear(ship, other)) ? [...ships, ship] : [];
    }
    return ships;
  };
}

const isEnd = (coordinate: number): boolean => coordinate === 0 || coordinate === BOARD_SIZE - 1;
const isOnRim = ({ x, y }: Cell): boolean => isEnd(x) || isEnd(y);
const isCorner = ({ x, y }: Cell): boolean => isEnd(x) && isEnd(y);

const uniform: Layout = (random) => randomLayout(random, DOCKYARD);

export const LAYOUTS: Record<string, Layout> = {
  Uniform: uniform,
  Apart: layoutWhere(() => true, 2),
  Rim: layoutWhere((ship) => cellsOf(ship).every(isOnRim)),
  Corners: layoutWhere((ship) => ship.type !== "tug" || cellsOf(ship).some(isCorner)),
};

const inLeftPart = layoutWhere((ship) => cellsOf(ship).every(({ x }) => x < 6));
const inBottomPart = layoutWhere((ship) => ship.y >= 4);

function takingTurns(layouts: readonly Layout[], gamesEach: number): Layout {
  let games = 0;
  return (random) => layouts[Math.floor(games++ / gamesEach) % layouts.length]!(random);
}

function fixed(random: Random): Layout {
  const ships = uniform(random);
  return () => ships;
}

/** Opponents for a whole match, with habits that no stock style describes. */
export const HABITS: Record<string, (random: Random) => Layout> = {
  "Left six columns": () => inLeftPart,
  "Long ships down, the rest across": () =>
    layoutWhere((ship) => (ship.direction === "down") === (cellsOf(ship).length > 3)),
  "One layout": fixed,
  "Five layouts in turn": (random) =>
    takingTurns(Array.from({ length: 5 }, () => fixed(random)), 1),
  "Left, then bottom after 50 games": () => takingTurns([inLeftPart, inBottomPart], 50),
};
