import { attempt, InputError } from "../../common/errors.ts";
import type { Cell } from "./cell.ts";
import { Draft } from "./draft.ts";
import { placementProblem } from "./fleet.ts";
import {
  covers,
  describeShip,
  type Direction,
  nameOf,
  type Ship,
  shipAt,
  type ShipType,
} from "./ship.ts";

/** Placing ships by pointing at cells, as both the page and the full-screen terminal do. */
export interface Placer {
  readonly draft: Draft;
  /** The ship that the next choice of a cell puts down. */
  readonly held: ShipType | undefined;
  readonly direction: Direction;
  /** What just happened, or why it could not. */
  readonly message: string;
}

export function newPlacer(draft = new Draft()): Placer {
  return { draft, held: draft.unplaced[0], direction: "across", message: "" };
}

export function withDraft(placer: Placer, draft: Draft, message: string): Placer {
  return { ...placer, draft, held: draft.unplaced[0], message };
}

export function rotated(placer: Placer): Placer {
  const direction = placer.direction === "across" ? "down" : "across";
  return { ...placer, direction, message: `Ships now go ${direction}.` };
}

export function holding(placer: Placer, type: ShipType): Placer {
  return { ...placer, held: type, message: `Choose a cell for the ${nameOf(type)}.` };
}

export function pickedUp(placer: Placer, ship: Ship): Placer {
  const draft = placer.draft.without(ship);
  const message = `Picked up the ${nameOf(ship.type)}. Choose a new cell, or leave it out.`;
  return { draft, held: ship.type, direction: ship.direction, message };
}

export function shipUnder({ draft }: Placer, cell: Cell): Ship | undefined {
  return draft.ships.find((ship) => covers(ship, cell));
}

/** The held ship as it would lie from this cell. None over a ship, which would be picked up. */
export function previewAt(placer: Placer, cell: Cell): { ship: Ship; fits: boolean } | undefined {
  if (!placer.held || shipUnder(placer, cell)) return undefined;
  const ship = shipAt(placer.held, { ...cell, direction: placer.direction });
  return { ship, fits: !placementProblem(placer.draft.ships, ship) };
}

/** Picks up the ship on this cell, or else puts the held ship there. */
export function chosen(placer: Placer, cell: Cell): Placer {
  const under = shipUnder(placer, cell);
  if (under) return pickedUp(placer, under);
  const ship = previewAt(placer, cell)?.ship;
  if (!ship) return { ...placer, message: "Choose a ship to move, or start the game." };
  const draft = attempt(() => placer.draft.with(ship));
  if (draft instanceof InputError) return { ...placer, message: draft.message };
  return withDraft(placer, draft, `Placed the ${describeShip(ship)}.`);
}
