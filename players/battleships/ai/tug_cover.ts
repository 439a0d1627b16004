import { CELLS } from "../../../lib/battleships/rules/cell.ts";
import type { Belief } from "./belief.ts";
import { SLOT_CELLS, TUG, WIDEST } from "./slots.ts";

/** A Tug's slot is left out when it is this much less likely than the likeliest. */
const UNLIKELY = 0.03;
const UNMATCHED = -1;

const COLOURS = CELLS.map(({ x, y }) => (x + y) % 2);
const CELLS_OF_COLOUR = [0, 1].map((colour) =>
  [...CELLS.keys()].filter((cell) => COLOURS[cell] === colour)
);

// The graph, four links to a cell, and its matching. The arrays are reused, since making new ones
// for each move would be slow.
const links = new Uint8Array(4 * CELLS.length);
const linkCounts = new Uint8Array(CELLS.length);
const partners = new Int8Array(CELLS.length);
const reached = new Uint8Array(CELLS.length);

/**
 * Two smallest sets of cells that meet every place where a Tug could hide, one leaning to each
 * colour of the checkerboard. A shot outside both brings the end of the hunt no closer.
 *
 * A Tug joins two cells of different colours, so these are minimum vertex covers of a bipartite
 * graph, which König's theorem gives from a maximum matching.
 */
export function tugCovers(belief: Belief): [number[], number[]] {
  linkTugSlots(belief);
  partners.fill(UNMATCHED);
  reached.fill(0);
  for (const cell of CELLS_OF_COLOUR[0]!) if (augment(cell)) reached.fill(0);
  return [coverLeaningTo(0), coverLeaningTo(1)];
}

function linkTugSlots({ groups, odds }: Belief): void {
  const tugs = groups.filter(({ kind }) => kind === TUG);
  let most = 0;
  for (const { free } of tugs) for (const id of free) if (odds[id]! > most) most = odds[id]!;
  linkCounts.fill(0);
  for (const { free } of tugs) {
    for (const id of free) {
      if (odds[id]! < UNLIKELY * most) continue;
      const bow = SLOT_CELLS[id * WIDEST]!, stern = SLOT_CELLS[id * WIDEST + 1]!;
      links[4 * bow + linkCounts[bow]!++] = stern;
      links[4 * stern + linkCounts[stern]!++] = bow;
    }
  }
}

/** Follows alternating paths from a cell, and grows the matching if one ends unmatched. */
function augment(cell: number): boolean {
  reached[cell] = 1;
  const end = 4 * cell + linkCounts[cell]!;
  // An unmatched neighbour is the usual case, and saves a search.
  for (let link = 4 * cell; link < end; link++) {
    if (partners[links[link]!] === UNMATCHED) return match(cell, links[link]!);
  }
  for (let link = 4 * cell; link < end; link++) {
    const other = links[link]!;
    if (reached[other]) continue;
    reached[other] = 1;
    if (augment(partners[other]!)) return match(cell, other);
  }
  return false;
}

function match(a: number, b: number): true {
  partners[a] = b;
  partners[b] = a;
  return true;
}

/** By cell, 1 if it is in the cover and otherwise 0. */
function coverLeaningTo(colour: number): number[] {
  reached.fill(0);
  for (const cell of CELLS_OF_COLOUR[colour]!) if (partners[cell] === UNMATCHED) augment(cell);
  return COLOURS.map((own, cell) => own === colour ? 1 - reached[cell]! : reached[cell]!);
}
