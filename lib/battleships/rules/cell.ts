import { InputError } from "../../common/errors.ts";
import { quote } from "../../common/text.ts";
import { wordsOf } from "../../common/words.ts";

export const BOARD_SIZE = 10;
export const COLUMN_LETTERS = "ABCDEFGHIJ";

/** A square of the board. `A1`, at the top left, is `{ x: 0, y: 0 }`; `B7` is `{ x: 1, y: 6 }`. */
export interface Cell {
  readonly x: number;
  readonly y: number;
}

/** Every cell, row by row, so that `CELLS[indexOf(cell)]` is that cell. */
export const CELLS: readonly Cell[] = Array.from(
  { length: BOARD_SIZE ** 2 },
  (_, index) => Object.freeze({ x: index % BOARD_SIZE, y: Math.floor(index / BOARD_SIZE) }),
);

export function indexOf({ x, y }: Cell): number {
  return y * BOARD_SIZE + x;
}

export function isOnBoard({ x, y }: Cell): boolean {
  return Number.isInteger(x) && Number.isInteger(y) &&
    x >= 0 && x < BOARD_SIZE && y >= 0 && y < BOARD_SIZE;
}

export function isOnEdge({ x, y }: Cell): boolean {
  return x % (BOARD_SIZE - 1) === 0 || y % (BOARD_SIZE - 1) === 0;
}

export function sameCell(a: Cell, b: Cell): boolean {
  return a.x === b.x && a.y === b.y;
}

/** The cells that share a side with this one. */
export function neighbours({ x, y }: Cell): Cell[] {
  return [{ x, y: y - 1 }, { x: x + 1, y }, { x, y: y + 1 }, { x: x - 1, y }].filter(isOnBoard);
}

/** A cell's name, such as `B7`. */
export function formatCell({ x, y }: Cell): string {
  return `${COLUMN_LETTERS[x]}${y + 1}`;
}

/** Reads one cell as people type it: `B7`, `b 7`, `B,7` or `7b`. */
export function parseCell(text: string): Cell {
  const cells = cellsIn(wordsOf(text));
  if (cells.length !== 1) throw new InputError("Give one cell, like B7.");
  return cells[0]!;
}

/** Reads a run of cells. A cell's letter and number may be two words. */
export function cellsIn(words: readonly string[]): Cell[] {
  const cells: Cell[] = [];
  for (let i = 0; i < words.length; i++) {
    const word = words[i]!;
    const next = words[i + 1] ?? "";
    const isSplit = /^([a-z] \d+|\d+ [a-z])$/.test(`${word} ${next}`);
    cells.push(cellNamed(isSplit ? word + next : word));
    if (isSplit) i++;
  }
  return cells;
}

function cellNamed(name: string): Cell {
  const parts = /^(?:([a-z])-?(\d+)|(\d+)-?([a-z]))$/.exec(name);
  if (!parts) {
    throw new InputError(`${quote(name)} is not a cell. Write a letter and a number, like B7.`);
  }
  const cell = {
    x: COLUMN_LETTERS.indexOf((parts[1] ?? parts[4]!).toUpperCase()),
    y: Number(parts[2] ?? parts[3]) - 1,
  };
  if (!isOnBoard(cell)) {
    throw new InputError(
      `${quote(name.toUpperCase())} is off the board. Columns are A to J, and rows 1 to 10.`,
    );
  }
  return cell;
}
