import type { Command } from "../rules/grid.ts";
import type { Scene, TankState } from "../rules/scene.ts";

/** One tank's driver for one game. It knows only what the wire gives. */
export interface TankPlayer {
  /**
   * Asked once for each update, while the tank is alive and may act. Undefined does nothing. Where
   * `scene.firesFreely`, it may give several shots and then a turn; elsewhere only the first counts.
   * That is a guess until the server has answered a shot that was followed by another command.
   */
  nextCommand(scene: Scene, me: TankState): Command | readonly Command[] | undefined;
  /** A person's key should act as soon as it may, so a person is asked again between updates. */
  readonly isPerson?: boolean;
}
