import { SILENCE_MS } from "../../web/heartbeat.ts";
import type { HumanPlayer } from "../engine/human_player.ts";

/** Placing takes this many moves' time. */
const PLACING_MOVES = 3;

interface Turn {
  readonly number: number;
  dueAt: number;
  /** When they were last known to be there, or else when the turn began. */
  heardAt: number;
}

/**
 * One person's time in one game. A turn's time starts when the clock is first looked at. Time for
 * which their page was silent comes out of `spareMs` instead, for as long as that lasts.
 */
export class MoveClock {
  #turn: Turn | undefined;

  constructor(
    private readonly person: HumanPlayer,
    private readonly moveMs: number,
    private spareMs: number,
    /** When their page last gave a sign of life. */
    private readonly heardAt: () => number,
  ) {}

  /** When they will have run out of time if nothing changes, or undefined if it is not their move. */
  dueAt(now: number, isAway: boolean): number | undefined {
    const turn = this.#turnAt(now);
    return turn && turn.dueAt + (isAway ? this.spareMs : 0);
  }

  /** A link that has just died is not yet known to be dead, so this waits for a sign of life. */
  hasRunOut(now: number): boolean {
    const turn = this.#turnAt(now);
    return turn !== undefined && (turn.heardAt >= turn.dueAt || now >= turn.dueAt + this.spareMs);
  }

  #turnAt(now: number): Turn | undefined {
    const { isDue, isPlacing, view } = this.person;
    if (!isDue) return undefined;
    const number = isPlacing ? -1 : view.shots.length;
    if (this.#turn?.number !== number) {
      const moves = isPlacing ? PLACING_MOVES : 1;
      this.#turn = { number, dueAt: now + moves * this.moveMs, heardAt: now };
    }
    const gapMs = Math.max(0, this.heardAt() - this.#turn.heardAt);
    const spentMs = gapMs > SILENCE_MS ? Math.min(this.spareMs, gapMs) : 0;
    this.spareMs -= spentMs;
    this.#turn.dueAt += spentMs;
    this.#turn.heardAt += gapMs;
    return this.#turn;
  }
}
