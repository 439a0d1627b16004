import type { GameEvent, GameView } from "../battleships/rules/view.ts";
import type { TankEvent } from "../tank/rules/playback.ts";
import type { Scene } from "../tank/rules/scene.ts";

/** What the page is told. Each state is complete, so a reload or a missed one loses nothing. */
export type PageState = BoardState | ReplayState | ArenaState | TankReplayState;

export interface ArenaState {
  readonly page: "arena";
  readonly scene: Scene;
  /** Shown in the lobby: the address to join. */
  readonly notice: string;
}

export interface TankReplayState {
  readonly page: "tank-replay";
  readonly events: readonly TankEvent[];
}

export interface BoardState {
  readonly page: "board";
  readonly view: GameView;
  readonly hint: readonly number[] | undefined;
  /** Shown until the game starts: the address to join. */
  readonly notice: string;
  /** Seeds the page's random layouts, so that `--seed` fixes them too. New for each game. */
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
