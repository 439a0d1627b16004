import { type Cell, indexOf } from "./cell.ts";
import type { Answer } from "./message.ts";
import { cellsOf, covers, type Ship } from "./ship.ts";

/** Answers shots at a set of ships, truthfully. */
export class Defender {
  readonly #shot: Set<number>;

  /** `shot` has the indexes of the cells that have been shot already. */
  constructor(private readonly ships: readonly Ship[], shot: Iterable<number> = []) {
    this.#shot = new Set(shot);
  }

  answer(cell: Cell): Answer {
    if (this.#shot.has(indexOf(cell))) return { type: "repeat", cell };
    this.#shot.add(indexOf(cell));
    const ship = this.ships.find((candidate) => covers(candidate, cell));
    if (!ship) return { type: "miss", cell };
    if (this.#isAfloat(ship)) return { type: "hit", cell };
    return {
      type: this.ships.some((other) => this.#isAfloat(other)) ? "sunk" : "destroyed",
      cell,
      ship,
    };
  }

  #isAfloat(ship: Ship): boolean {
    return cellsOf(ship).some((cell) => !this.#shot.has(indexOf(cell)));
  }
}
