import type { HumanPlayer } from "../engine/human_player.ts";

/** Placing takes this many moves' time. */
const PLACING_MOVES = 3;
/** The clock waits for someone who is away, for this many moves' time in a game. */
const SPARE_MOVES = 2;

/** One person's time in one game. A turn's time starts when the clock is first looked at. */
export class MoveClock {
  #turn: { readonly number: number; dueAt: number; seenAt: number } | undefined;
  #spareMs: number;

  constructor(
    private readonly person: HumanPlayer,
    private readonly moveMs: number,
    private readonly isAway: () => boolean,
  ) {
    this.#spareMs = SPARE_MOVES * moveMs;
  }

  /** When they will have run out of time if nothing changes, or undefined if it is not their move. */
  dueAt(now: number): number | undefined {
    const { isDue, isPlacing, view } = this.person;
    if (!isDue) return undefined;
    const number = isPlacing ? -1 : view.shots.length;
    if (this.#turn?.number !== number) {
      const moves = isPlacing ? PLACING_MOVES : 1;
      this.#turn = { number, dueAt: now + moves * this.moveMs, seenAt: now };
    }
    const isAway = this.isAway();
    const spentMs = isAway ? Math.min(this.#spareMs, now - this.#turn.seenAt) : 0;
    this.#spareMs -= spentMs;
    this.#turn.dueAt += spentMs;
    this.#turn.seenAt = now;
    return this.#turn.dueAt + (isAway ? this.#spareMs : 0);
  }
}
