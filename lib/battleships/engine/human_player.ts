import { InputError } from "../../common/errors.ts";
import { Pending } from "../../common/pending.ts";
import type { Cell } from "../rules/cell.ts";
import type { Fleet } from "../rules/fleet.ts";
import { shotRefusal } from "../rules/narration.ts";
import { type GameEvent, type GameView, NEW_GAME, NO_GAME_YET } from "../rules/view.ts";
import type { Player } from "./player.ts";

/** A person at a board. Their screen draws `view`, and calls `place` and `fire` for them. */
export class HumanPlayer implements Player {
  view = NO_GAME_YET;
  /** A shot that has been fired, and not yet answered. */
  pendingShot: Cell | undefined;
  readonly #fleet = new Pending<Fleet>();
  readonly #shot = new Pending<Cell>();

  /** Whether the game is waiting for this person. */
  get isDue(): boolean {
    return this.#fleet.isOpen || this.#shot.isOpen;
  }

  get isPlacing(): boolean {
    return this.#fleet.isOpen;
  }

  placeFleet(signal: AbortSignal): Promise<Fleet> {
    this.view = NEW_GAME;
    return this.#fleet.ask(signal);
  }

  chooseShot(_view: GameView, signal: AbortSignal): Promise<Cell> {
    return this.#shot.ask(signal);
  }

  observe(_event: GameEvent, view: GameView): void {
    if (view.shots.length > this.view.shots.length || view.outcome) this.pendingShot = undefined;
    this.view = view;
  }

  /** Throws an {@link InputError} that says why not. */
  place(fleet: Fleet): void {
    if (!this.#fleet.answer(fleet)) throw new InputError("A fleet cannot be placed now.");
  }

  /** Throws an {@link InputError} that says why not. */
  fire(cell: Cell): void {
    const refusal = shotRefusal(this.view, cell, this.pendingShot);
    if (refusal) throw new InputError(refusal);
    if (this.#shot.answer(cell)) this.pendingShot = cell;
  }
}
