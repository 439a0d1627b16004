import type { Names } from "../rules/narration.ts";
import type { Cell } from "../rules/cell.ts";
import type { Review } from "../rules/review.ts";
import type { Ship } from "../rules/ship.ts";
import type { GameEvent, GameView } from "../rules/view.ts";

/** What the page is told. */
export type BattleshipsPageState = BoardState | ReplayState;

export interface BoardState {
  readonly page: "board";
  readonly view: GameView;
  readonly hint: readonly number[] | undefined;
  /** Of the game that is shown, once it is over. */
  readonly review?: Review;
  /** News from outside the game, such as the address to join. */
  readonly notice: string;
  /** Seeds the page's random layouts, so that a seeded run repeats them. New for each game. */
  readonly layoutSeed: string;
  readonly offersRematch: boolean;
  /** What leaving would mean, where results are kept. */
  readonly costOfLeaving?: string;
  /** The fleet to start placing from, when the last game ended before it began. */
  readonly startingShips?: readonly Ship[];
  /** A shot that has been fired, and not yet answered. */
  readonly pendingShot?: Cell;
  /** Whether a rematch has been accepted and has not begun, so that leaving costs nothing. */
  readonly mayFinish?: boolean;
  /** The game before this one in a series, until the person has seen its result. */
  readonly previous?: GameView;
}

export interface ReplayState {
  readonly page: "replay";
  readonly games: readonly {
    readonly title: string;
    /** Absent from a person's own game, which is told with "you" and "they". */
    readonly names?: Names;
    readonly events: readonly GameEvent[];
    readonly review?: Review;
    /** Why the game fails verification, if it does. */
    readonly problem?: string;
  }[];
}
