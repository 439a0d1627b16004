import { BOARD_SIZE, CELLS } from "../rules/cell.ts";
import { DOCKYARD, totalLength } from "../rules/ship.ts";

/** The squares of a whole fleet. A game is at stage `n` for a side that has made `n` hits. */
export const STAGES = totalLength(DOCKYARD);

/** Where each run of counts begins, in the counts of one player's shots at another. */
export const AT = {
  /** By stage. */
  shots: 0,
  hits: STAGES,
  lastHits: 2 * STAGES,
  /** By cell, not counting repeats. */
  firedAt: 3 * STAGES,
  hitAt: 3 * STAGES + CELLS.length,
} as const;
const LENGTH = AT.hitAt + CELLS.length;

const A = "A".charCodeAt(0);
const ZERO = "0".charCodeAt(0);
const ONE = "1".charCodeAt(0);
const MISS = "m".charCodeAt(0);
const REPEAT = "r".charCodeAt(0);
const DESTROYED = "d".charCodeAt(0);

const ARRAYS_IN_BLOCK = 256;

/** Zeroed arrays cut from shared blocks, since a buffer each would double their cost. */
export function* byteArrays(): Generator<Uint8Array, never> {
  while (true) {
    const block = new Uint8Array(ARRAYS_IN_BLOCK * LENGTH);
    for (let at = 0; at < block.length; at += LENGTH) yield block.subarray(at, at + LENGTH);
  }
}

/** One player's shots at another, over all their games. */
export class ShotCounts {
  games = 0;
  /** Bytes while they are enough, since 500 entrants make a quarter of a million of these. */
  counts: Uint8Array | Uint32Array;
  #stage = 0;

  /** `bytes` is from {@link byteArrays}. */
  constructor(bytes: Uint8Array) {
    this.counts = bytes;
  }

  /**
   * Counts a game's moves for both seats. It reads the text in place, since `parseShots` is too
   * slow for a million games, and stops at anything that is not a move.
   */
  static addGame(moves: string, seats: readonly [ShotCounts, ShotCounts]): void {
    if (moves === "") return;
    for (const seat of seats) {
      seat.games++;
      seat.#stage = 0;
    }
    for (let at = 0, turn = 0; at < moves.length; turn ^= 1) {
      const isRowTen = moves.charCodeAt(at + 2) === ZERO;
      const x = moves.charCodeAt(at) - A;
      const y = isRowTen ? 9 : moves.charCodeAt(at + 1) - ONE;
      if (!(x >= 0 && x < BOARD_SIZE && y >= 0 && y < BOARD_SIZE)) return;
      at += isRowTen ? 3 : 2;
      seats[turn]!.#addShot(y * BOARD_SIZE + x, moves.charCodeAt(at));
      at = moves[at + 1] === "," ? at + 2 : moves.indexOf(",", at) + 1;
      if (at === 0) return;
    }
  }

  get hasShots(): boolean {
    return this.counts[AT.shots]! > 0;
  }

  #addShot(cell: number, answer: number): void {
    const stage = this.#stage;
    this.#count(AT.shots + stage);
    if (answer === REPEAT) return;
    this.#count(AT.firedAt + cell);
    if (answer === MISS) return;
    this.#count(AT.hitAt + cell);
    this.#count(AT.hits + stage);
    if (answer === DESTROYED) this.#count(AT.lastHits + stage);
    this.#stage = Math.min(stage + 1, STAGES - 1);
  }

  #count(index: number): void {
    const count = this.counts[index]! + 1;
    if (count === 256 && this.counts instanceof Uint8Array) {
      this.counts = Uint32Array.from(this.counts);
    }
    this.counts[index] = count;
  }
}
