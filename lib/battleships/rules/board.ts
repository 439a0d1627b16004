import { type Cell, CELLS, sameCell } from "./cell.ts";
import { Chart, type Mark } from "./chart.ts";
import type { Side } from "./side.ts";
import { covers, type Ship } from "./ship.ts";
import type { GameView } from "./view.ts";

export interface Square {
  readonly cell: Cell;
  readonly mark: Mark;
  /** The ship here, if the viewer knows of one. */
  readonly ship: Ship | undefined;
  readonly isLastShot: boolean;
}

/** One side's waters as the viewer knows them, ready to draw. */
export interface Board {
  /** Row by row. */
  readonly squares: readonly Square[];
  readonly ships: readonly Ship[];
  readonly wrecks: readonly Ship[];
}

export function boardOf(view: GameView, owner: Side): Board {
  const incoming = owner === "you" ? view.opponentShots : view.shots;
  const chart = new Chart(incoming);
  const known = owner === "you" ? view.ships : view.outcome?.revealed ?? [];
  const ships = known.length > 0 ? known : chart.wrecks;
  const last = incoming.at(-1)?.cell;
  const squares = CELLS.map((cell) => ({
    cell,
    mark: chart.at(cell),
    ship: ships.find((ship) => covers(ship, cell)),
    isLastShot: last !== undefined && sameCell(cell, last),
  }));
  return { squares, ships, wrecks: chart.wrecks };
}
