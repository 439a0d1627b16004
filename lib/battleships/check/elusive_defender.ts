import { type Cell, CELLS, indexOf } from "../rules/cell.ts";
import { Defender } from "../rules/defender.ts";
import type { Answer } from "../rules/message.ts";
import { cellsOf, covers, placementsOf, type Ship, shipAt } from "../rules/ship.ts";
import type { Random } from "../../common/random.ts";

/**
 * Moves a ship out of the way whenever that contradicts nothing, so its answers are always those
 * of some fixed fleet. The checker needs this to outlast a strong attacker.
 */
export class ElusiveDefender {
  readonly #ships: Ship[];
  readonly #random: Random;
  readonly #shots: Cell[] = [];

  constructor(ships: readonly Ship[], random: Random) {
    this.#ships = [...ships];
    this.#random = random;
  }

  answer(cell: Cell): Answer {
    const struck = this.#ships.findIndex((ship) => covers(ship, cell));
    if (struck >= 0) this.#ships[struck] = this.#refuge(this.#ships[struck]!, cell);
    const defender = new Defender(this.#ships);
    for (const earlier of this.#shots) defender.answer(earlier);
    this.#shots.push(cell);
    return defender.answer(cell);
  }

  /** A place with the same hits, clear of the new shot, the misses and the other ships' sides. */
  #refuge(ship: Ship, target: Cell): Ship {
    const shot = new Set(this.#shots.map(indexOf));
    const hits = cellsOf(ship).map(indexOf).filter((cell) => shot.has(cell));
    const others = this.#ships.filter((other) => other !== ship).flatMap(cellsOf);
    const isFree = CELLS.map(({ x, y }, cell) =>
      cell !== indexOf(target) && !shot.has(cell) &&
      others.every((other) => Math.abs(other.x - x) + Math.abs(other.y - y) > 1)
    );
    const places = placementsOf(ship.type).filter(({ cells }) =>
      hits.every((cell) => cells.includes(cell)) &&
      cells.every((cell) => isFree[cell] || hits.includes(cell))
    );
    return places.length > 0 ? shipAt(ship.type, this.#random.pick(places)) : ship;
  }
}
