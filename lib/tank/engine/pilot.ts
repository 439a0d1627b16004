import type { Command } from "../rules/grid.ts";
import type { ServerMessage } from "../rules/message.ts";
import { isAlive, ownTank, type Scene } from "../rules/scene.ts";
import { Tracker } from "../rules/tracker.ts";
import type { TankPlayer } from "./player.ts";

/** The gap between commands, as a share of the update period. It is above the rate limit. */
const GAP_SHARE = 0.96;
/** No preset needs a longer gap than this, however slow its updates. */
const LONGEST_USUAL_GAP_MS = 1100;
/** An update within this share of the gap after a command may not yet show its effect. */
const TRANSIT_SHARE = 0.1;

/** Stands between a player and a server's messages: tracks the arena, and paces the commands. */
export class Pilot {
  readonly #tracker: Tracker;
  #commandAt = -Infinity;
  #updateAt = -Infinity;
  #wasAskedSinceUpdate = false;
  /** Grows with each TOO_QUICK, for a server with a longer limit than either preset. */
  #gapScale = 1;

  constructor(private readonly player: TankPlayer, size?: number) {
    this.#tracker = new Tracker(size);
  }

  get scene(): Scene {
    return this.#tracker.scene;
  }

  get updates(): number {
    return this.#tracker.updates;
  }

  hear(message: ServerMessage, now: number): void {
    this.#tracker.hear(message, now);
    if (message.type === "update") {
      this.#updateAt = now;
      this.#wasAskedSinceUpdate = false;
    } else if (message.type === "refusal" && message.refusal === "TOO_QUICK") {
      this.#commandAt = now;
      this.#gapScale = Math.min(10, this.#gapScale * 1.05);
    }
  }

  /** The commands to send now, in this order. It may be called at any time. */
  poll(now: number): readonly Command[] {
    const { scene, updates } = this.#tracker;
    const me = ownTank(scene);
    // Waits for two updates, which give the period. By then the original rules allow a command.
    if (scene.phase !== "playing" || updates < 2 || !me || !isAlive(me)) return [];
    const gap = Math.min(GAP_SHARE * scene.updateMs, LONGEST_USUAL_GAP_MS) * this.#gapScale;
    if (now < this.#commandAt + gap) return [];
    const isFresh = !this.#wasAskedSinceUpdate &&
      this.#updateAt > this.#commandAt + TRANSIT_SHARE * gap;
    if (!isFresh && !this.player.isPerson) return [];
    this.#wasAskedSinceUpdate = true;
    const commands = [this.player.nextCommand(scene, me) ?? []].flat();
    if (commands.length > 0) this.#commandAt = now;
    return scene.firesFreely ? commands : commands.slice(0, 1);
  }
}
