/** From 0 at the top left; `x` runs east and `y` south. */
export interface Cell {
  readonly x: number;
  readonly y: number;
}

/** North, east, south and west, as the wire numbers them. */
export type Direction = 0 | 1 | 2 | 3;

export interface Pose extends Cell {
  readonly direction: Direction;
}

export const DIRECTIONS: readonly Direction[] = [0, 1, 2, 3];

/** A move turns the tank to its direction, or steps if the tank already faces that way. */
export const MOVES = ["up", "right", "down", "left"] as const;
export const COMMANDS = [...MOVES, "shoot"] as const;
export type Command = typeof COMMANDS[number];

const EAST = [0, 1, 0, -1];
const SOUTH = [-1, 0, 1, 0];

export function ahead({ x, y }: Cell, direction: Direction, steps = 1): Cell {
  return { x: x + EAST[direction]! * steps, y: y + SOUTH[direction]! * steps };
}

export function sameCell(a: Cell, b: Cell): boolean {
  return a.x === b.x && a.y === b.y;
}

export function distance(a: Cell, b: Cell): number {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
}

function isInside({ x, y }: Cell, size: number): boolean {
  return x >= 0 && y >= 0 && x < size && y < size;
}

/** Every cell, column by column. */
export function allCells(size: number): Cell[] {
  return Array.from({ length: size * size }, (_, n) => ({ x: Math.floor(n / size), y: n % size }));
}

export interface Terrain {
  readonly bricks: readonly Cell[];
  readonly stones: readonly Cell[];
  readonly water: readonly Cell[];
}

/** A brick is gone once its damage reaches this. */
export const BRICK_STRENGTH = 4;

export interface Brick extends Cell {
  readonly damage: number;
}

export type Ground = "open" | "brick" | "stone" | "water" | "outside";

/** What stands on each cell of a map. */
export class Grid {
  readonly #ground: Ground[];

  constructor(readonly size: number, terrain: Terrain) {
    this.#ground = Array<Ground>(size * size).fill("open");
    for (const cell of terrain.stones) this.set(cell, "stone");
    for (const cell of terrain.water) this.set(cell, "water");
    for (const cell of terrain.bricks) {
      if (!("damage" in cell && cell.damage === BRICK_STRENGTH)) this.set(cell, "brick");
    }
  }

  at(cell: Cell): Ground {
    return isInside(cell, this.size) ? this.#ground[cell.y * this.size + cell.x]! : "outside";
  }

  set(cell: Cell, ground: Ground): void {
    if (isInside(cell, this.size)) this.#ground[cell.y * this.size + cell.x] = ground;
  }

  stopsBullets(cell: Cell): boolean {
    const ground = this.at(cell);
    return ground !== "open" && ground !== "water";
  }
}
