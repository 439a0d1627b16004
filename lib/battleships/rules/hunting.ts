// A plain way to shoot and to place ships, for the opponents that tests and audits use.
import type { Random } from "../../common/random.ts";
import { type Cell, indexOf, isOnBoard, neighbours } from "./cell.ts";
import type { Chart } from "./chart.ts";
import { cellsAround, DOCKYARD, placementsOf, type Ship, shipAt } from "./ship.ts";

/** The first of these cells that is next to a hit, best in line with two, or else the first untried. */
export function huntAndFollowUp(chart: Chart, order: readonly Cell[]): Cell | undefined {
  const isHit = (cell: Cell): boolean => isOnBoard(cell) && chart.at(cell) === "hit";
  const extendsLine = (cell: Cell): boolean =>
    neighbours(cell).some((next) =>
      isHit(next) && isHit({ x: 2 * next.x - cell.x, y: 2 * next.y - cell.y })
    );
  const untried = order.filter((cell) => chart.at(cell) === "unknown");
  const beside = chart.marks.includes("hit")
    ? untried.filter((cell) => neighbours(cell).some(isHit))
    : [];
  return beside.find(extendsLine) ?? beside[0] ?? untried[0];
}

/** Some programs cannot cope with ships that touch, which is not what an audit is about. */
export function spacedLayout(random: Random): Ship[] {
  const ships: Ship[] = [];
  for (const type of DOCKYARD) {
    const taken = new Set(ships.flatMap(cellsAround).map(indexOf));
    const free = placementsOf(type).filter(({ cells }) => !cells.some((cell) => taken.has(cell)));
    ships.push(shipAt(type, random.pick(free)));
  }
  return ships;
}
