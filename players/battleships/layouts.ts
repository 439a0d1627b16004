import { BOARD_SIZE, type Cell, isOnEdge } from "../../lib/battleships/rules/cell.ts";
import { randomLayout } from "../../lib/battleships/rules/fleet.ts";
import {
  cellsOf,
  DOCKYARD,
  placementsOf,
  type Ship,
  shipAt,
} from "../../lib/battleships/rules/ship.ts";
import type { Random } from "../../lib/common/random.ts";

/** How an opponent places its fleet. */
export type Layout = (random: Random) => readonly Ship[];

/** Uniform over the layouts whose ships are all `allowed`, and at least `gap` steps apart. */
export function layoutWhere(allowed: (ship: Ship) => boolean, gap = 1): Layout {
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
const isCorner = ({ x, y }: Cell): boolean => isEnd(x) && isEnd(y);

export const LAYOUTS: Record<string, Layout> = {
  Uniform: (random) => randomLayout(random, DOCKYARD),
  Apart: layoutWhere(() => true, 2),
  Rim: layoutWhere((ship) => cellsOf(ship).every(isOnEdge)),
  Corners: layoutWhere((ship) => ship.type !== "tug" || cellsOf(ship).some(isCorner)),
};
