import type { Cell } from "../../lib/battleships/rules/cell.ts";
import type { Fleet } from "../../lib/battleships/rules/fleet.ts";
import { shotRefusal } from "../../lib/battleships/rules/narration.ts";
import type { Ship } from "../../lib/battleships/rules/ship.ts";
import { type GameView, NEW_GAME, NO_GAME_YET } from "../../lib/battleships/rules/view.ts";
import { Failure, Finished, InputError } from "../../lib/common/errors.ts";
import type { SeatContext } from "../seat.ts";
import { Pending } from "../../lib/common/pending.ts";

/** Where a person at a board stands over a run of games, whether in a browser or a terminal. */
export class Sitting {
  readonly fleet = new Pending<Fleet>();
  readonly shot = new Pending<Cell>();
  readonly rematch = new Pending<boolean>();
  view = NO_GAME_YET;
  /** News from outside the game, such as the address to join. */
  notice = "";
  /** A shot that has been fired, and not yet answered. */
  pendingShot: Cell | undefined;
  /** The game before this one in a series, until its result has been seen. */
  previous: GameView | undefined;
  /** The fleet of a game that ended before a shot was answered. */
  startingShips: readonly Ship[] | undefined;
  /** Whether this is a rematch that has not begun. */
  mayFinish = false;
  readonly #stop: SeatContext["stop"];

  constructor({ stop }: SeatContext) {
    this.#stop = stop;
  }

  beginPlacing(): void {
    if (this.view.outcome) this.previous = this.view;
    this.view = NEW_GAME;
  }

  observe(view: GameView): void {
    const isUnplayed = view.shots.length + view.opponentShots.length === 0;
    if (view.shots.length > this.view.shots.length || view.outcome) this.pendingShot = undefined;
    if (view.outcome && view.ships.length > 0) {
      this.startingShips = isUnplayed ? view.ships : undefined;
    }
    if (view.first || view.outcome) {
      this.mayFinish = false;
      this.notice = "";
    }
    this.previous = undefined;
    this.view = view;
  }

  /** Throws an {@link InputError} that says why not. */
  fire(cell: Cell): void {
    const refusal = shotRefusal(this.view, cell, this.pendingShot);
    if (refusal) throw new InputError(refusal);
    if (this.shot.answer(cell)) this.pendingShot = cell;
  }

  /** Gives false if none is on offer. */
  answerRematch(accept: boolean): boolean {
    if (!this.rematch.answer(accept)) return false;
    this.mayFinish = accept;
    if (accept) this.view = NO_GAME_YET;
    return true;
  }

  leave(): void {
    this.#stop(this.mayFinish ? new Finished() : new Failure("You left the game."));
  }
}
