import type { TankPlayer } from "../../lib/tank/engine/player.ts";
import type { Scene } from "../../lib/tank/rules/scene.ts";

/** Whoever drives one tank for a whole run of games. */
export interface LocalTankPlayer {
  readonly newPlayer: () => TankPlayer;
  /** Present when that is a person. */
  readonly display?: Display;
  /** Settles once the person can see the game, if that takes a while. */
  readonly ready?: Promise<void>;
  /** Leaves the result up until the person chooses. `problem` is why their last yes came to nothing. */
  readonly wantsAnother?: (problem?: string) => Promise<boolean>;
}

export interface Display {
  /** Whether it would draw over anything that is printed. */
  readonly isFullScreen?: boolean;
  show(scene: Scene): void;
  /** Shows something from outside the game, such as the address to join. */
  notify(text: string): void;
  close(reason?: string): void;
}
