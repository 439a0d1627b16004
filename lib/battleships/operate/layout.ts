// Where we put a program's ships, without knowing how it counts or which way round it reads x and y.
import { type Cell, indexOf } from "../rules/cell.ts";
import type { Chart } from "../rules/chart.ts";

/** Where one ship starts, and the longest that fits there. */
export interface Berth extends Cell {
  readonly length: number;
}

/**
 * Shortest first. Ships here lie on the board and do not touch, whether each runs across or down,
 * whether the program counts from 0 or from 1, and whether it reads the row or the column first.
 */
export const BERTHS: readonly Berth[] = [
  { x: 1, y: 8, length: 2 },
  { x: 8, y: 1, length: 2 },
  { x: 7, y: 7, length: 3 },
  { x: 5, y: 5, length: 4 },
  { x: 3, y: 3, length: 4 },
  { x: 1, y: 1, length: 5 },
];

/** How far the layout moves on a program that counts from 1, in x, in y or in both. */
const SHIFTS = [0, -1].flatMap((x) => [0, -1].map((y) => ({ x, y })));

/** The cells at which ships are likeliest to be, for finding them quickly. */
export const LIKELY_CELLS: readonly Cell[] = SHIFTS.flatMap((shift) =>
  BERTHS.map(({ x, y }) => ({ x: x + shift.x, y: y + shift.y }))
);

/** Whether some reading of the layout explains every hit and miss. A berth may be empty. */
export function fitsLayout(chart: Chart): boolean {
  const struck = [...chart.find("hit"), ...chart.find("wreck")];
  return SHIFTS.some((shift) => {
    const explained = BERTHS.flatMap((berth) => {
      const start = { x: berth.x + shift.x, y: berth.y + shift.y };
      const readings = [{ x: 1, y: 0 }, { x: 0, y: 1 }].map((step) => {
        const cells = Array.from({ length: berth.length }, (_, n) => (
          { x: start.x + n * step.x, y: start.y + n * step.y }
        ));
        const water = cells.findIndex((cell) => chart.at(cell) === "miss");
        return cells.slice(0, water < 0 ? undefined : water).map(indexOf).filter((cell) =>
          struck.includes(cell)
        );
      });
      return readings.sort((a, b) => b.length - a.length)[0]!;
    });
    return explained.length === struck.length;
  });
}
