import type { Chart } from "./chart.ts";
import { hasTug } from "./fleet.ts";
import {
  lengthOf,
  type Placement,
  placementsOf,
  placementsThrough,
  remainingTypes,
  type ShipType,
} from "./ship.ts";

/**
 * Finds ships afloat that complete a legal fleet for this chart: they cover every open hit, none
 * is wholly hit, there is at least one, and the fleet has a Tug. The search is exhaustive, so
 * undefined proves that the chart is impossible.
 */
export function findWitness(chart: Chart): Placement[] | undefined {
  const hits = chart.find("hit");
  const taken = chart.marks.map(() => false);
  const chosen: Placement[] = [];

  function complete(dockyard: readonly ShipType[], needsTug: boolean): boolean {
    const open = hits.filter((cell) => !taken[cell]);
    if (open.length === 0 && !needsTug && chosen.length > 0) return true;
    const room = dockyard.reduce((sum, type) => sum + lengthOf(type) - 1, 0);
    if (open.length > room) return false;

    return dockyard.some((type, position) => {
      // Cruiser and Destroyer are alike here, as are the Tugs: trying one of each is enough.
      if (position > 0 && lengthOf(dockyard[position - 1]!) === lengthOf(type)) return false;
      if (open.length === 0 && needsTug && type !== "tug") return false;
      const candidates = open.length > 0 ? placementsThrough(type, open[0]!) : placementsOf(type);
      const rest = dockyard.toSpliced(position, 1);
      return candidates.some((placement) => {
        const { cells } = placement;
        if (!chart.couldFloat(cells) || cells.some((cell) => taken[cell])) return false;
        for (const cell of cells) taken[cell] = true;
        chosen.push(placement);
        if (complete(rest, needsTug && type !== "tug")) return true;
        chosen.pop();
        for (const cell of cells) taken[cell] = false;
        return false;
      });
    });
  }

  return complete(remainingTypes(chart.wrecks), !hasTug(chart.wrecks)) ? chosen : undefined;
}
