// Where a search for layouts that hold `ai` up tends to put its ships.
import { BOARD_SIZE, formatCell } from "../../../lib/battleships/rules/cell.ts";
import { type Slot, SLOTS, SLOTS_OF_KIND } from "./slots.ts";

/** By place, how many ships the searches have put there. */
export type Finds = Readonly<Record<string, number>>;

/** The weights start from this many imagined ships of each kind, placed uniformly. */
const UNIFORM_SHIPS = 20;

/**
 * Names a slot by its length, and by where its bow is once the board is turned and mirrored to lay
 * it across, as near to A1 as it goes. So one ship found counts for all eight ways round.
 */
export function placeOf({ ship, cells, left, right, top, bottom }: Slot): string {
  const gapAcross = Math.min(left, BOARD_SIZE - 1 - right);
  const gapDown = Math.min(top, BOARD_SIZE - 1 - bottom);
  const [x, y] = ship.direction === "across" ? [gapAcross, gapDown] : [gapDown, gapAcross];
  return `${cells.length} ${formatCell({ x, y })}`;
}

/** Shares each place's finds equally among its slots. */
export function searchedWeight(finds: Finds): (slot: Slot) => number {
  const places = SLOTS.map(placeOf);
  const sizes = new Map<string, number>();
  for (const place of places) sizes.set(place, (sizes.get(place) ?? 0) + 1);
  return ({ id, kind }) => {
    const place = places[id]!;
    return (finds[place] ?? 0) / sizes.get(place)! + UNIFORM_SHIPS / SLOTS_OF_KIND[kind]!.length;
  };
}
