import { BOARD_SIZE, type Cell } from "./cell.ts";
import { Draft } from "./draft.ts";
import { placementProblem } from "./fleet.ts";
import {
  cellsOf,
  covers,
  describeShip,
  type Direction,
  DOCKYARD,
  nameOf,
  remainingTypes,
  sameShip,
  type Ship,
  shipAt,
  type ShipType,
  sternOf,
} from "./ship.ts";

/** Placing ships by pointing at cells, as both the page and the full-screen terminal do. */
export interface Placer {
  readonly draft: Draft;
  /** The ship from the dockyard that the next choice of a cell puts down. */
  readonly held: ShipType | undefined;
  readonly direction: Direction;
  /** A placed ship to move or turn instead. It stays in the draft, so it cannot get lost. */
  readonly selected?: Ship;
  /** What just happened, or why it could not. */
  readonly message: string;
}

export interface Preview {
  readonly ship: Ship;
  readonly fits: boolean;
}

export function newPlacer(draft = new Draft()): Placer {
  return { draft, held: draft.unplaced[0], direction: "across", message: "" };
}

export function withDraft(placer: Placer, draft: Draft, message: string): Placer {
  return { ...placer, draft, held: draft.unplaced[0], selected: undefined, message };
}

/** Takes back the last edit. A ship that this takes off the board is in hand again. */
export function undone(placer: Placer): Placer {
  const draft = placer.draft.previous;
  if (!draft) return { ...placer, message: "There is nothing to undo." };
  const [returned] = remainingTypes(draft.ships, placer.draft.ships.map(({ type }) => type));
  const held = returned ?? draft.unplaced.find((type) => type === placer.held);
  return { ...withDraft(placer, draft, "Undone."), held };
}

/** Turns the selected ship where it lies, or else the ships still to come. */
export function rotated(placer: Placer): Placer {
  if (placer.selected) return turned(placer, placer.selected);
  const direction = otherThan(placer.direction);
  return { ...placer, direction, message: `Ships now go ${direction}.` };
}

function otherThan(direction: Direction): Direction {
  return direction === "across" ? "down" : "across";
}

/** Tries each of the ship's cells as the pivot, and each of the turned ship's cells on it. */
function turned(placer: Placer, ship: Ship): Placer {
  const direction = otherThan(ship.direction);
  const cells = cellsOf(ship);
  const selected = cells
    .flatMap((pivot) => cells.map((_, part) => shipOver({ ...ship, direction }, part, pivot)))
    .find((candidate) => !problemWith(placer, candidate));
  if (!selected) return { ...placer, message: `The ${nameOf(ship.type)} has no room to turn.` };
  const draft = placer.draft.moved(ship, selected);
  return { ...placer, draft, selected, message: `Turned the ${describeShip(selected)}.` };
}

/** The ship moved so that its cell number `part` is on `cell`, or as near as the board allows. */
export function shipOver(ship: Ship, part: number, cell: Cell): Ship {
  const { x, y } = ship.direction === "across"
    ? { x: cell.x - part, y: cell.y }
    : { x: cell.x, y: cell.y - part };
  const extent = sternOf({ ...ship, x: 0, y: 0 });
  const limit = (value: number, span: number): number =>
    Math.max(0, Math.min(value, BOARD_SIZE - 1 - span));
  return { ...ship, x: limit(x, extent.x), y: limit(y, extent.y) };
}

export function holding(placer: Placer, type: ShipType): Placer {
  return { ...placer, held: type, selected: undefined, message: "" };
}

export function selecting(placer: Placer, ship: Ship): Placer {
  return { ...placer, selected: ship, message: `Selected the ${describeShip(ship)}.` };
}

/** Leaves the selected ship where it lies. */
export function released(placer: Placer): Placer {
  if (!placer.selected) return placer;
  return { ...placer, selected: undefined, message: `Left the ${describeShip(placer.selected)}.` };
}

/** Takes a ship off the board, and does not offer it again. */
export function removed(placer: Placer, ship: Ship): Placer {
  const message = `The ${nameOf(ship.type)} is back in the dockyard.`;
  return { ...placer, draft: placer.draft.without(ship), selected: undefined, message };
}

/** Takes a ship off the board and into the hand. */
export function pickedUp(placer: Placer, ship: Ship): Placer {
  const message = `Picked up the ${nameOf(ship.type)}. Choose a new cell, or leave it out.`;
  return { ...removed(placer, ship), held: ship.type, direction: ship.direction, message };
}

export function shipUnder({ draft }: Placer, cell: Cell): Ship | undefined {
  return draft.ships.find((ship) => covers(ship, cell));
}

function problemWith({ draft, selected }: Placer, ship: Ship): string | undefined {
  return placementProblem(draft.ships.filter((other) => other !== selected), ship);
}

export function previewOf(placer: Placer, ship: Ship): Preview {
  return { ship, fits: !problemWith(placer, ship) };
}

/** The selected or held ship as it would lie from this cell. None over a ship. */
export function previewAt(placer: Placer, cell: Cell): Preview | undefined {
  const type = placer.selected?.type ?? placer.held;
  if (!type || shipUnder(placer, cell)) return undefined;
  const { direction } = placer.selected ?? placer;
  return previewOf(placer, shipAt(type, { ...cell, direction }));
}

/** Moves the selected ship to lie as `ship` does, or else adds `ship` from the dockyard. */
export function putDown(placer: Placer, ship: Ship): Placer {
  const { selected } = placer;
  const problem = problemWith(placer, ship);
  if (problem) return { ...placer, message: problem };
  if (selected && sameShip(selected, ship)) return released(placer);
  if (selected) {
    const draft = placer.draft.moved(selected, ship);
    return { ...placer, draft, selected: undefined, message: `Placed the ${describeShip(ship)}.` };
  }
  const draft = placer.draft.with(ship);
  // Only onwards through the dockyard, so that a skipped ship stays skipped.
  const held = draft.unplaced.find((type) => DOCKYARD.indexOf(type) >= DOCKYARD.indexOf(ship.type));
  return { ...placer, draft, held, message: `Placed the ${describeShip(ship)}.` };
}

/** Selects the ship on this cell, or turns it if it is selected. On water, puts a ship down. */
export function chosen(placer: Placer, cell: Cell): Placer {
  const under = shipUnder(placer, cell);
  if (under) return under === placer.selected ? turned(placer, under) : selecting(placer, under);
  const ship = previewAt(placer, cell)?.ship;
  if (!ship) return { ...placer, message: "Choose a ship to move, or start the game." };
  return putDown(placer, ship);
}
