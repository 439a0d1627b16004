import type { GameEvent, GameView } from "../rules/view.ts";

/** What the page is told. */
export type BattleshipsPageState = BoardState | ReplayState;

export interface BoardState {
  readonly page: "board";
  readonly view: GameView;
  readonly hint: readonly number[] | undefined;
  /** Shown until the game starts: the address to join. */
  readonly notice: string;
  /** Seeds the page's random layouts, so that a seeded run repeats them. New for each game. */
  readonly layoutSeed: string;
  readonly offersRematch: boolean;
}

export interface ReplayState {
  readonly page: "replay";
  readonly games: readonly {
    readonly title: string;
    readonly events: readonly GameEvent[];
    /** Why the game fails verification, if it does. */
    readonly problem?: string;
  }[];
}
