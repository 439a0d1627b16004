import { CELLS } from "../../../lib/battleships/rules/cell.ts";
import type { Belief } from "./belief.ts";
import { TUG } from "./slots.ts";

/** A Tug's slot is left out when it is this much less likely than the likeliest. */
const UNLIKELY = 0.03;
const UNMATCHED = -1;

const COLOURS = CELLS.map(({ x, y }) => (x + y) % 2);

/**
 * Two smallest sets of cells that meet every place where a Tug could hide, one leaning to each
 * colour of the checkerboard. A shot outside both brings the end of the hunt no closer.
 *
 * A Tug joins two cells of different colours, so these are minimum vertex covers of a bipartite
 * graph, which König's theorem gives from a maximum matching.
 */
export function tugCovers({ free, odds }: Belief): [Uint8Array, Uint8Array] {
  const tugs = free.filter(({ kind }) => kind === TUG);
  const least = UNLIKELY * tugs.reduce((most, { id }) => Math.max(most, odds[id]!), 0);
  const links = CELLS.map((): number[] => []);
  for (const { id, cells } of tugs) {
    if (odds[id]! < least) continue;
    links[cells[0]!]!.push(cells[1]!);
    links[cells[1]!]!.push(cells[0]!);
  }

  const partners = new Int8Array(CELLS.length).fill(UNMATCHED);
  const reached = new Uint8Array(CELLS.length);

  /** Follows alternating paths from a cell, and grows the matching if one ends unmatched. */
  function augment(cell: number): boolean {
    reached[cell] = 1;
    for (const other of links[cell]!) {
      if (reached[other]) continue;
      reached[other] = 1;
      if (partners[other] !== UNMATCHED && !augment(partners[other]!)) continue;
      partners[other] = cell;
      partners[cell] = other;
      return true;
    }
    return false;
  }

  function coverLeaningTo(colour: number): Uint8Array {
    reached.fill(0);
    const cover = new Uint8Array(CELLS.length);
    for (let cell = 0; cell < CELLS.length; cell++) {
      if (COLOURS[cell] === colour && partners[cell] === UNMATCHED) augment(cell);
    }
    for (let cell = 0; cell < CELLS.length; cell++) {
      cover[cell] = COLOURS[cell] === colour ? 1 - reached[cell]! : reached[cell]!;
    }
    return cover;
  }

  for (let cell = 0; cell < CELLS.length; cell++) {
    if (COLOURS[cell] === 0 && augment(cell)) reached.fill(0);
  }
  return [coverLeaningTo(0), coverLeaningTo(1)];
}
