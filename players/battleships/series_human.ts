import { HumanPlayer } from "../../lib/battleships/engine/human_player.ts";
import type { Fleet } from "../../lib/battleships/rules/fleet.ts";
import type { Ship } from "../../lib/battleships/rules/ship.ts";
import { type GameEvent, type GameView, NO_GAME_YET } from "../../lib/battleships/rules/view.ts";
import { Failure, Finished } from "../../lib/common/errors.ts";
import { Pending } from "../../lib/common/pending.ts";
import type { PlayerContext } from "../local_player.ts";

/** A person who plays one game after another, whether in a browser or a terminal. */
export abstract class SeriesHuman extends HumanPlayer {
  readonly rematch = new Pending<boolean>();
  /** News from outside the game, such as the address to join. */
  notice = "";
  /** The game before this one, until its result has been seen. */
  previous: GameView | undefined;
  /** The fleet of a game that ended before a shot was answered. */
  startingShips: readonly Ship[] | undefined;
  /** Whether this is a rematch that has not begun. */
  mayFinish = false;

  constructor(protected readonly context: PlayerContext) {
    super();
  }

  override placeFleet(signal: AbortSignal): Promise<Fleet> {
    if (this.view.outcome) this.previous = this.view;
    return super.placeFleet(signal);
  }

  override observe(event: GameEvent, view: GameView): void {
    super.observe(event, view);
    const isUnplayed = view.shots.length + view.opponentShots.length === 0;
    if (view.outcome && view.ships.length > 0) {
      this.startingShips = isUnplayed ? view.ships : undefined;
    }
    if (view.first || view.outcome) {
      this.mayFinish = false;
      this.notice = "";
    }
    this.previous = undefined;
  }

  /** Gives false if none is on offer. */
  answerRematch(accept: boolean): boolean {
    if (!this.rematch.answer(accept)) return false;
    this.mayFinish = accept;
    if (accept) this.view = NO_GAME_YET;
    return true;
  }

  leave(): void {
    this.context.stop(this.mayFinish ? new Finished() : new Failure("You left the game."));
  }
}
