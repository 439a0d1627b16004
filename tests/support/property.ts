import * as fc from "fast-check";
import { CELLS } from "../../lib/battleships/rules/cell.ts";
import { Fleet, placementProblem, randomLayout } from "../../lib/battleships/rules/fleet.ts";
import {
  placementsOf,
  type Ship,
  shipAt,
  type ShipType,
} from "../../lib/battleships/rules/ship.ts";
import { Random } from "../../lib/common/random.ts";

fc.configureGlobal({ seed: 20261225 });

export { fc };

/** The 32 selections from the dockyard that have a Tug. */
export const ALL_FLEETS: ShipType[][] = Array.from({ length: 32 }, (_, bits) => [
  ...(["carrier", "destroyer", "cruiser", "submarine", "tug"] as const)
    .filter((_, bit) => bits & (1 << bit)),
  "tug",
]);

/** Packs the ships into a 6×6 corner, so that most of them touch. */
function crowdedLayout(random: Random, types: ShipType[]) {
  const ships: Ship[] = [];
  for (const type of types) {
    const fitting = random.shuffled(placementsOf(type)).map((placement) => shipAt(type, placement))
      .filter((ship) => !placementProblem(ships, ship));
    ships.push(fitting.find(({ x, y }) => x < 4 && y < 4) ?? fitting[0]!);
  }
  return ships;
}

export const anyCell = fc.constantFrom(...CELLS);

export const anyFleetOf = (types: ShipType[]) =>
  fc.tuple(fc.nat(), fc.constantFrom(randomLayout, crowdedLayout))
    .map(([seed, layout]) => Fleet.of(layout(new Random(seed), types)));

export const anyFleet = fc.constantFrom(...ALL_FLEETS).chain(anyFleetOf);

export const anyShip = anyFleet.map((fleet) => fleet.ships[0]!);

/** Every cell once, with some repeats among them. */
export const anyBarrage = fc.nat().map((seed) => {
  const random = new Random(seed);
  return random.shuffled([...CELLS, ...CELLS.filter(() => random.below(10) === 0)]);
});
