import type { ReplayGame } from "../rules/playback.ts";
import type { Scene } from "../rules/scene.ts";

/** What the page is told. */
export type TankPageState = ArenaState | TankReplayState;

export interface ArenaState {
  readonly page: "arena";
  readonly scene: Scene;
  /** The address to join, in the lobby; or why another game could not start. */
  readonly notice: string;
  /** Whether the driver is being asked to play again. */
  readonly offersAgain?: boolean;
}

export interface TankReplayState {
  readonly page: "tank-replay";
  readonly games: readonly ReplayGame[];
}
