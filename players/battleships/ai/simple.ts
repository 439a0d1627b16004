import { CELLS, neighbours } from "../../../lib/battleships/rules/cell.ts";
import type { Chart } from "../../../lib/battleships/rules/chart.ts";
import {
  DOCKYARD,
  placementsOf,
  remainingTypes,
  type ShipType,
} from "../../../lib/battleships/rules/ship.ts";
import type { Random } from "../../../lib/common/random.ts";

/** Chooses the index of an untried cell. */
export type Shooter = (chart: Chart, random: Random, dockyard?: readonly ShipType[]) => number;

export const shootAtRandom: Shooter = (chart, random) => random.pick(chart.find("unknown"));

/** Fires next to an open hit if there is one, and otherwise on a checkerboard. */
export const shootByHunting: Shooter = (chart, random) => {
  const untried = chart.find("unknown");
  const besideHit = untried.filter((index) =>
    neighbours(CELLS[index]!).some((cell) => chart.at(cell) === "hit")
  );
  const checkerboard = untried.filter((index) => (CELLS[index]!.x + CELLS[index]!.y) % 2 === 0);
  return random.pick([besideHit, checkerboard].find((cells) => cells.length > 0) ?? untried);
};

/** A placement counts this many times more for each open hit that it would explain. */
const HIT_WEIGHT = 100;

/** Fires where the most placements of the unsunk ships cross. */
export const shootByDensity: Shooter = (chart, random, dockyard = DOCKYARD) => {
  const density = new Float64Array(CELLS.length);
  for (const type of remainingTypes(chart.wrecks, dockyard)) {
    for (const { cells } of placementsOf(type)) {
      if (!chart.couldFloat(cells)) continue;
      let weight = 1;
      for (const cell of cells) if (chart.marks[cell] === "hit") weight *= HIT_WEIGHT;
      for (const cell of cells) density[cell]! += weight;
    }
  }
  const untried = chart.find("unknown");
  const highest = Math.max(...untried.map((cell) => density[cell]!));
  return random.pick(untried.filter((cell) => density[cell] === highest));
};
