import { InputError } from "../../common/errors.ts";
import { quote } from "../../common/text.ts";
import { wordsOf } from "../../common/words.ts";
import { type Cell, CELLS, cellsIn, formatCell, indexOf, isOnBoard, sameCell } from "./cell.ts";

export const SHIP_CLASSES = {
  tug: { name: "Tug", code: 16, length: 2 },
  submarine: { name: "Submarine", code: 17, length: 3 },
  cruiser: { name: "Cruiser", code: 18, length: 4 },
  destroyer: { name: "Destroyer", code: 19, length: 4 },
  carrier: { name: "Aircraft carrier", code: 20, length: 5 },
} as const;

export type ShipType = "tug" | "submarine" | "cruiser" | "destroyer" | "carrier";
export type Direction = "across" | "down";

export const SHIP_TYPES = Object.keys(SHIP_CLASSES) as readonly ShipType[];

/** The ships that a fleet is chosen from, longest first. */
export const DOCKYARD: readonly ShipType[] = [
  "carrier",
  "destroyer",
  "cruiser",
  "submarine",
  "tug",
  "tug",
];

/** A ship on the board. `x` and `y` are its top-left cell. */
export interface Ship extends Cell {
  readonly type: ShipType;
  readonly direction: Direction;
}

/** One way to lay a ship of some length on an empty board. */
export interface Placement extends Cell {
  readonly direction: Direction;
  /** The indexes of the cells that it covers. */
  readonly cells: readonly number[];
}

export function lengthOf(type: ShipType): number {
  return SHIP_CLASSES[type].length;
}

export function totalLength(types: readonly ShipType[]): number {
  return types.reduce((cells, type) => cells + lengthOf(type), 0);
}

export function nameOf(type: ShipType): string {
  return SHIP_CLASSES[type].name;
}

/** The cells under a ship, from its top left. They may run off the board. */
export function cellsOf(ship: Ship): Cell[] {
  return line(ship, ship.direction, lengthOf(ship.type));
}

/** A ship's bottom-right cell. */
export function sternOf(ship: Ship): Cell {
  return cellsOf(ship).at(-1)!;
}

/** The cells under a ship, and those that touch it, even at a corner. */
export function cellsAround(ship: Ship): Cell[] {
  const stern = sternOf(ship);
  return CELLS.filter(({ x, y }) =>
    x >= ship.x - 1 && x <= stern.x + 1 && y >= ship.y - 1 && y <= stern.y + 1
  );
}

export function covers(ship: Ship, { x, y }: Cell): boolean {
  const [along, aside] = ship.direction === "across"
    ? [x - ship.x, y - ship.y]
    : [y - ship.y, x - ship.x];
  return aside === 0 && along >= 0 && along < lengthOf(ship.type);
}

export function sameShip(a: Ship, b: Ship): boolean {
  return a.type === b.type && a.direction === b.direction && sameCell(a, b);
}

export function shipAt(type: ShipType, { x, y, direction }: Omit<Ship, "type">): Ship {
  return { type, x, y, direction };
}

/** What is left of `dockyard` once these ships are taken from it. */
export function remainingTypes(taken: readonly Ship[], dockyard = DOCKYARD): ShipType[] {
  const remaining = [...dockyard];
  for (const { type } of taken) {
    if (remaining.includes(type)) remaining.splice(remaining.indexOf(type), 1);
  }
  return remaining;
}

const placementsByLength: Placement[][] = [];

/** Every placement of a ship of this type. Types of one length share one list. */
export function placementsOf(type: ShipType): readonly Placement[] {
  const length = lengthOf(type);
  placementsByLength[length] ??= (["across", "down"] as const).flatMap((direction) =>
    CELLS.flatMap(({ x, y }) => {
      const cells = line({ x, y }, direction, length);
      return cells.every(isOnBoard) ? [{ x, y, direction, cells: cells.map(indexOf) }] : [];
    })
  );
  return placementsByLength[length];
}

const crossingsByLength: Placement[][][] = [];

/** The placements of this type that cover the cell with this index. */
export function placementsThrough(type: ShipType, cell: number): readonly Placement[] {
  const length = lengthOf(type);
  crossingsByLength[length] ??= CELLS.map((_, index) =>
    placementsOf(type).filter(({ cells }) => cells.includes(index))
  );
  return crossingsByLength[length][cell]!;
}

function line({ x, y }: Cell, direction: Direction, length: number): Cell[] {
  const cells: Cell[] = [];
  for (let step = 0; step < length; step++) {
    cells.push(direction === "across" ? { x: x + step, y } : { x, y: y + step });
  }
  return cells;
}

/** For a sentence: `Tug at F7–G7`. */
export function describeShip(ship: Ship): string {
  return `${nameOf(ship.type)} at ${formatCell(ship)}–${formatCell(sternOf(ship))}`;
}

/** As a move file has it: `tug F7 across`. */
export function formatShip(ship: Ship): string {
  return `${ship.type} ${formatCell(ship)} ${ship.direction}`;
}

const TYPE_WORDS = new Map<string, ShipType>([
  ...SHIP_TYPES.map((type) => [type, type] as const),
  ["tugboat", "tug"],
  ["sub", "submarine"],
  ["aircraftcarrier", "carrier"],
]);
const ACROSS = /^(across|horizontal(ly)?|right|a|h)$/;
const DOWN = /^(down|vertical(ly)?|d|v)$/;

/** Splits a leading ship name, short or in full, from the words after it. */
export function takeShipType(words: readonly string[]): [ShipType, string[]] | undefined {
  for (const count of [2, 1]) {
    const type = TYPE_WORDS.get(words.slice(0, count).join("").replace(/[_-]/g, ""));
    if (type) return [type, words.slice(count)];
  }
}

export function parseShip(text: string): Ship {
  return shipIn(wordsOf(text));
}

/** Reads a name, a top-left cell and a direction. The ship is sure to lie on the board. */
export function shipIn(words: readonly string[]): Ship {
  const [type, rest] = takeShipType(words) ?? [];
  if (!type || !rest) {
    throw new InputError(
      `${quote(words[0] ?? "")} is not a ship. The ships are ${SHIP_TYPES.join(", ")}.`,
    );
  }
  const last = rest.pop() ?? "";
  const direction = ACROSS.test(last) ? "across" : DOWN.test(last) ? "down" : undefined;
  const [cell, ...others] = direction ? cellsIn(rest) : [];
  if (!direction || !cell || others.length > 0) {
    throw new InputError(
      `The ${nameOf(type)} needs one cell and then across or down, like "${type} A1 across".`,
    );
  }
  const ship = shipAt(type, { ...cell, direction });
  const overhang = overhangOf(ship);
  if (overhang) throw new InputError(overhang);
  return ship;
}

/** Says so if the ship does not lie wholly on the board. */
export function overhangOf(ship: Ship): string | undefined {
  if (!isOnBoard(ship)) return `The ${nameOf(ship.type)} starts off the board.`;
  if (isOnBoard(sternOf(ship))) return undefined;
  return `The ${nameOf(ship.type)} is ${lengthOf(ship.type)} long, so from ${formatCell(ship)} ` +
    `${ship.direction} it runs off the board.`;
}
