import { InputError } from "../../common/errors.ts";
import { Random } from "../../common/random.ts";
import { type Cell, formatCell } from "./cell.ts";
import {
  cellsOf,
  covers,
  describeShip,
  DOCKYARD,
  nameOf,
  overhangOf,
  parseShip,
  placementsOf,
  remainingTypes,
  type Ship,
  shipAt,
  type ShipType,
} from "./ship.ts";

export const TUG_RULE = "A fleet must have at least one Tug.";

/** A legal fleet on the board. There is no way to make an illegal one. */
export class Fleet {
  readonly #ships: readonly Ship[];

  private constructor(ships: readonly Ship[]) {
    ships.forEach((ship, count) => {
      const problem = placementProblem(ships.slice(0, count), ship);
      if (problem) throw new InputError(problem);
    });
    if (!hasTug(ships)) throw new InputError(`This fleet has no Tug. ${TUG_RULE}`);
    this.#ships = Object.freeze(ships.map((ship) => Object.freeze(shipAt(ship.type, ship))));
  }

  /**
   * Checks ships, given as objects or as move-file lines. Throws if they break a rule.
   *
   * ```ts
   * import assert from "node:assert/strict";
   * import { Fleet } from "./fleet.ts";
   *
   * assert.equal(Fleet.of(["tug A1 across", "carrier J2 down"]).ships.length, 2);
   * assert.throws(() => Fleet.of(["carrier J2 down"]), /no Tug/);
   * ```
   */
  static of(ships: readonly (Ship | string)[]): Fleet {
    return new Fleet(ships.map((ship) => typeof ship === "string" ? parseShip(ship) : ship));
  }

  /** All six ships, with every layout equally likely. The same seed gives the same layout. */
  static random(seed?: number): Fleet {
    return randomFleet(new Random(seed));
  }

  get ships(): readonly Ship[] {
    return this.#ships;
  }

  /** The ship on this cell, if any. */
  shipAt(cell: Cell): Ship | undefined {
    return this.#ships.find((ship) => covers(ship, cell));
  }
}

export function hasTug(ships: readonly Ship[]): boolean {
  return ships.some(({ type }) => type === "tug");
}

/** Why `ship` cannot join the ships already placed, or undefined if it can. */
export function placementProblem(placed: readonly Ship[], ship: Ship): string | undefined {
  if (!remainingTypes(placed).includes(ship.type)) return dockyardLimit(ship.type);
  const overhang = overhangOf(ship);
  if (overhang) return overhang;
  for (const cell of cellsOf(ship)) {
    const other = placed.find((candidate) => covers(candidate, cell));
    if (other) {
      return `The ${describeShip(ship)} overlaps the ${describeShip(other)}, on ${
        formatCell(cell)
      }.`;
    }
  }
}

export function dockyardLimit(type: ShipType): string {
  return `The dockyard has only ${type === "tug" ? "two Tugs" : `one ${nameOf(type)}`}.`;
}

export function randomFleet(random: Random, types = DOCKYARD): Fleet {
  return Fleet.of(randomLayout(random, types));
}

/** Starts again on any overlap, since retrying only the last ship would favour some layouts. */
export function randomLayout(random: Random, types: readonly ShipType[]): Ship[] {
  while (true) {
    const placements = types.map((type) => random.pick(placementsOf(type)));
    const cells = placements.flatMap((placement) => placement.cells);
    if (new Set(cells).size === cells.length) {
      return placements.map((placement, i) => shipAt(types[i]!, placement));
    }
  }
}
