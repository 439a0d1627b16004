import { type Cell, CELLS, indexOf } from "./cell.ts";
import type { Answer } from "./message.ts";
import { cellsOf, type Ship } from "./ship.ts";

/** `hit` is on a ship still afloat; once that ship sinks, its cells are `wreck`. */
export type Mark = "unknown" | "miss" | "hit" | "wreck";

/** What the answers so far say about one board. */
export class Chart {
  /** By cell index. */
  readonly marks: Mark[] = CELLS.map(() => "unknown");
  readonly wrecks: Ship[] = [];

  constructor(answers: readonly Answer[] = []) {
    for (const answer of answers) this.add(answer);
  }

  add(answer: Answer): void {
    if ("ship" in answer) {
      this.wrecks.push(answer.ship);
      for (const cell of cellsOf(answer.ship)) this.marks[indexOf(cell)] = "wreck";
    } else if (answer.type !== "repeat") {
      this.marks[indexOf(answer.cell)] = answer.type;
    }
  }

  at(cell: Cell): Mark {
    return this.marks[indexOf(cell)]!;
  }

  /** The indexes of the cells with this mark. */
  find(mark: Mark): number[] {
    const found: number[] = [];
    for (let index = 0; index < this.marks.length; index++) {
      if (this.marks[index] === mark) found.push(index);
    }
    return found;
  }

  /** Whether a ship that has not sunk could lie on these cells. */
  couldFloat(cells: readonly number[]): boolean {
    let isWhole = false;
    for (const index of cells) {
      const mark = this.marks[index];
      if (mark === "unknown") isWhole = true;
      else if (mark !== "hit") return false;
    }
    return isWhole;
  }
}

/** The cells that none of these answers is about, row by row. */
export function untriedCells(answers: readonly Answer[]): Cell[] {
  return new Chart(answers).find("unknown").map((index) => CELLS[index]!);
}
