import type { Cell } from "../rules/cell.ts";
import type { Fleet } from "../rules/fleet.ts";
import type { Answer } from "../rules/message.ts";
import type { GameEvent, GameView } from "../rules/view.ts";

/**
 * One side of one game of Battleships. The engine answers the opponent's shots, so a player never
 * sees a socket or the other fleet.
 *
 * A method may answer at once or with a promise. `signal` aborts when the game ends first, as when
 * the opponent leaves. If a method throws, the game is aborted.
 */
export interface Player<Ships = Fleet> {
  /** Called once, before anything else. */
  placeFleet(signal: AbortSignal): Ships | Promise<Ships>;
  /** Called on each of this player's turns. */
  chooseShot(view: GameView, signal: AbortSignal): Cell | Promise<Cell>;
  /** Told of each event, with the view after it. The last is always `end`. */
  observe?(event: GameEvent, view: GameView): void;
}

/**
 * Makes the player for a game. `opponent` is the other end's IP address, or a name in a game
 * without a network, so that what is learnt about one opponent can be kept for it.
 */
export type NewPlayer<Ships = Fleet> = (opponent: string) => Player<Ships>;

/** A fleet that the player keeps to itself. The engine can only ask it for answers. */
export class HiddenFleet {
  constructor(readonly answer: (cell: Cell) => Answer | Promise<Answer>) {}
}

export type AnyFleet = Fleet | HiddenFleet;

export type Observer = NonNullable<Player["observe"]>;

/** The same player, with some of its methods replaced. */
export function withChanges<Ships>(
  player: Player<Ships>,
  changes: Partial<Player<Ships>>,
): Player<Ships> {
  return {
    placeFleet: (signal) => player.placeFleet(signal),
    chooseShot: (view, signal) => player.chooseShot(view, signal),
    observe: (event, view) => player.observe?.(event, view),
    ...changes,
  };
}

/** The same player, with an observer that is told of each event too. */
export function withObserver<Ships>(player: Player<Ships>, observer: Observer): Player<Ships> {
  return withChanges(player, {
    observe(event, view) {
      player.observe?.(event, view);
      observer(event, view);
    },
  });
}
