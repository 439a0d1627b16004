import { HumanPlayer } from "../../lib/battleships/engine/human_player.ts";
import type { Fleet } from "../../lib/battleships/rules/fleet.ts";
import { AWAITING_REMATCH, REMATCH_REFUSED } from "../../lib/battleships/rules/narration.ts";
import type { Ship } from "../../lib/battleships/rules/ship.ts";
import { type GameEvent, type GameView, isUnplayed } from "../../lib/battleships/rules/view.ts";
import { Failure, Finished } from "../../lib/common/errors.ts";
import { Pending } from "../../lib/common/pending.ts";
import type { PlayerContext } from "../local_player.ts";

class LeftGame extends Failure {
  constructor() {
    super("You left the game.");
  }
}

/** A person who plays one game after another, whether in a browser or a terminal. */
export abstract class SeriesHuman extends HumanPlayer {
  readonly rematch = new Pending<boolean>();
  /** News from outside the game, such as the address to join. */
  notice = "";
  /** The game before this one, until its result has been seen. */
  previous: GameView | undefined;
  /** The fleet of a game that ended before a shot was answered. */
  startingShips: readonly Ship[] | undefined;
  /** Whether this person has accepted a rematch that has not begun. */
  mayFinish = false;
  /** The last game that counted, which is shown again if its rematch is called off. */
  #lastResult: GameView | undefined;
  #hasFinished = false;

  constructor(protected readonly context: PlayerContext) {
    super();
  }

  override placeFleet(signal: AbortSignal): Promise<Fleet> {
    if (this.view.outcome && !this.mayFinish) this.previous = this.view;
    if (this.notice === AWAITING_REMATCH) this.notice = "";
    return super.placeFleet(signal);
  }

  override observe(event: GameEvent, view: GameView): void {
    super.observe(event, this.#shown(view));
    if (view.outcome) this.#lastResult = this.view;
    if (view.outcome && view.ships.length > 0) {
      this.startingShips = isUnplayed(view) ? view.ships : undefined;
    }
    if (view.first || view.outcome) {
      this.mayFinish = false;
      this.notice = "";
    }
    this.previous = undefined;
  }

  /** Whether the program is stopping because another person on this machine has left. */
  protected get isLeftAlone(): boolean {
    return this.context.signal.reason instanceof LeftGame && !this.#hasFinished;
  }

  #shown(view: GameView): GameView {
    const { outcome } = view;
    if (outcome?.wasDeclined) return this.#lastResult ?? view;
    return outcome && this.isLeftAlone
      ? { ...view, outcome: { ...outcome, fault: "closed" } }
      : view;
  }

  /** Gives false if none is on offer. */
  answerRematch(accept: boolean): boolean {
    if (!this.rematch.answer(accept)) return false;
    this.mayFinish = accept;
    this.#hasFinished = !accept;
    if (accept) this.notice = AWAITING_REMATCH;
    return true;
  }

  tellNoRematch(): void {
    this.rematch.answer(false);
    this.mayFinish = false;
    this.notice = this.#hasFinished ? "No rematch." : REMATCH_REFUSED;
  }

  leave(): void {
    this.#hasFinished = true;
    this.context.stop(this.mayFinish ? new Finished() : new LeftGame());
  }
}
