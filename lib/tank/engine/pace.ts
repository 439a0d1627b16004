import type { Command } from "../rules/grid.ts";

/** The usual gap between commands, as a share of the update period. It is above the rate limit. */
const GAP_SHARE = 0.96;
/** No preset needs a longer gap than this, however slow its updates. */
const LONGEST_USUAL_GAP_MS = 1100;
/** No rules can need a longer gap than this. */
const LONGEST_GAP_MS = 11_000;
/** What the gap is multiplied by after a refusal, and when it is time to try a shorter one. */
const GAP_CHANGE = { longer: 1.1, shorter: 0.85 };
/** Each recent refusal doubles the turns for which a longer gap is kept, up to this many times. */
const MOST_STRIKES = 7;
const STRIKES_FORGIVEN_EACH_TURN = 0.02;
/** A refused volley is tried again after this many turns, as its commands may have come out of order. */
const SECOND_TRY_TURNS = 5;

/** The commands that were sent together, and how the server has answered them. */
interface Turn {
  readonly sent: number;
  /** The time since the turn or refusal before. */
  readonly waitedMs: number;
  /** Whether it was expected that all would be accepted. */
  readonly wasFree: boolean;
  refused: number;
}

/** Learns from TOO_QUICK how soon a server takes another command, and whether it limits shots. */
export class Pace {
  /** When the last turn was sent or refused. */
  busyAt = -Infinity;
  /** Undefined until a volley has shown it. */
  firesFreely: boolean | undefined;
  #turn: Turn | undefined;
  #learntGapMs = 0;
  #strikes = 0;
  #turnsToShorterGap = 0;
  #turnsToVolley = 0;

  gapMs(updateMs: number): number {
    return Math.max(this.#learntGapMs, Math.min(GAP_SHARE * updateMs, LONGEST_USUAL_GAP_MS));
  }

  hearTooQuick(now: number): void {
    this.busyAt = now;
    const turn = this.#turn;
    // If only the later commands of a turn are refused, the turn itself came in good time.
    if (!turn || ++turn.refused !== turn.sent) return;
    this.#learntGapMs = Math.min(LONGEST_GAP_MS, turn.waitedMs * GAP_CHANGE.longer);
    this.#strikes = Math.min(MOST_STRIKES, this.#strikes + 1);
    this.#turnsToShorterGap = 2 ** this.#strikes - 2;
  }

  /** Call once the server has had time to answer. Success has no answer, so it is seen only then. */
  judgeVolley(): void {
    const turn = this.#turn;
    if (!turn || turn.sent === 1) return;
    if (turn.refused === 0) this.firesFreely = true;
    if (turn.refused !== turn.sent - 1) return;
    this.firesFreely = false;
    this.#turnsToVolley = turn.wasFree ? SECOND_TRY_TURNS : Infinity;
  }

  /** The commands that are worth sending now. `age` is how long the game has lasted. */
  send(wanted: readonly Command[], now: number, age: number, isFree: boolean): Command[] {
    const commands = isFree ? [...wanted] : this.#limited(wanted);
    if (commands.length === 0) return commands;
    const waitedMs = Math.min(now - this.busyAt, age);
    this.#turn = { sent: commands.length, waitedMs, wasFree: isFree, refused: 0 };
    this.busyAt = now;
    this.#strikes = Math.max(0, this.#strikes - STRIKES_FORGIVEN_EACH_TURN);
    if (this.#turnsToShorterGap <= 0) this.#learntGapMs *= GAP_CHANGE.shorter;
    this.#turnsToShorterGap--;
    this.#turnsToVolley--;
    return commands;
  }

  /** One command, or two when it is time to find out whether shots are limited. */
  #limited([first, second]: readonly Command[]): Command[] {
    if (!first) return [];
    // A player that has been told of a limit asks for single shots, so the second try adds one.
    const extra = second ?? (this.firesFreely === false ? "shoot" : undefined);
    return first === "shoot" && extra && this.#turnsToVolley <= 0 ? [first, extra] : [first];
  }
}
