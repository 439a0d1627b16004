import type { ReplayGame } from "../rules/playback.ts";
import type { Scene } from "../rules/scene.ts";

/** What the page is told. */
export type TankPageState = ArenaState | TankReplayState;

export interface ArenaState {
  readonly page: "arena";
  readonly scene: Scene;
  /** Shown in the lobby: the address to join. */
  readonly notice: string;
}

export interface TankReplayState {
  readonly page: "tank-replay";
  readonly games: readonly ReplayGame[];
}
