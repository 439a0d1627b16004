import type { TankPlayer } from "../../lib/tank/engine/player.ts";
import type { Command } from "../../lib/tank/rules/grid.ts";

/** A person's latest key, kept until the tank may act. Older ones are dropped, not queued. */
export class Controls implements TankPlayer {
  readonly isPerson = true;
  wanted: Command | undefined;

  nextCommand(): Command | undefined {
    const command = this.wanted;
    this.wanted = undefined;
    return command;
  }
}
