import { type Cell, indexOf } from "./cell.ts";
import type { Answer } from "./message.ts";
import { cellsOf, covers, type Ship } from "./ship.ts";

/** Answers shots at a set of ships, truthfully. */
export class Defender {
  readonly #ships: readonly Ship[];
  readonly #shot = new Set<number>();
  #afloat: number;

  constructor(ships: readonly Ship[]) {
    this.#ships = ships;
    this.#afloat = ships.length;
  }

  answer(cell: Cell): Answer {
    if (this.#shot.has(indexOf(cell))) return { type: "repeat", cell };
    this.#shot.add(indexOf(cell));
    const ship = this.#ships.find((candidate) => covers(candidate, cell));
    if (!ship) return { type: "miss", cell };
    if (cellsOf(ship).some((part) => !this.#shot.has(indexOf(part)))) return { type: "hit", cell };
    return { type: --this.#afloat > 0 ? "sunk" : "destroyed", cell, ship };
  }
}
