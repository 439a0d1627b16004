import { listed, plural } from "../../common/text.ts";

/** What one tank did in a game. Only a server knows it. */
export interface Tally {
  piles: number;
  shots: number;
  /** On tanks. */
  hits: number;
  kills: number;
  /** By their names on the wire. */
  refusals: Partial<Record<string, number>>;
}

/** The refusals that a seated tank can earn. */
export const TANK_REFUSALS = [
  "REQUEST_ERROR",
  "TOO_QUICK",
  "OBSTACLE",
  "INVALID_CELL",
  "CELL_OCCUPIED",
  "PITFALL",
  "DEAD",
] as const;

export function newTally(): Tally {
  return { piles: 0, shots: 0, hits: 0, kills: 0, refusals: {} };
}

/** `3 piles, 12 shots, 4 hits and 1 kill. Refused: 2 TOO_QUICK.` */
export function narrateTally({ piles, shots, hits, kills, refusals }: Tally): string {
  const deeds = Object.entries({ pile: piles, shot: shots, hit: hits, kill: kills })
    .map(([noun, count]) => plural(count, noun));
  const refused = TANK_REFUSALS.filter((refusal) => refusals[refusal])
    .map((refusal) => `${refusals[refusal]} ${refusal}`);
  return `${listed(deeds)}.${refused.length > 0 ? ` Refused: ${refused.join(", ")}.` : ""}`;
}
