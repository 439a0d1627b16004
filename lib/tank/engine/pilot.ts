import type { Command } from "../rules/grid.ts";
import type { ServerMessage } from "../rules/message.ts";
import { isAlive, ownTank, type Scene } from "../rules/scene.ts";
import { Tracker } from "../rules/tracker.ts";
import { Pace } from "./pace.ts";
import type { TankPlayer } from "./player.ts";

/** An update within this share of the gap after a command may not yet show its effect. */
const TRANSIT_SHARE = 0.1;

/** Stands between a player and a server's messages: tracks the arena, and paces the commands. */
export class Pilot {
  readonly #tracker: Tracker;
  readonly #pace = new Pace();
  #updateAt = -Infinity;
  #updatesSinceAsked = Infinity;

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
      this.#updatesSinceAsked++;
    } else if (message.type === "refusal" && message.refusal === "TOO_QUICK") {
      this.#pace.hearTooQuick(now);
    }
  }

  /** The commands to send now, in this order. It may be called at any time. */
  poll(now: number): readonly Command[] {
    const { scene, updates } = this.#tracker;
    const me = ownTank(scene);
    // Waits for two updates, which give the period. By then the original rules allow a command.
    if (scene.phase !== "playing" || updates < 2 || !me || !isAlive(me)) return [];
    const pace = this.#pace;
    const gap = pace.gapMs(scene.updateMs);
    if (now < pace.busyAt + gap) return [];
    const updatesPerTurn = Math.ceil(gap / scene.updateMs);
    const isFresh = this.#updatesSinceAsked >= updatesPerTurn &&
      this.#updateAt > pace.busyAt + TRANSIT_SHARE * gap;
    if (!isFresh && !this.player.isPerson) return [];
    this.#updatesSinceAsked = 0;
    pace.judgeVolley();
    const firesFreely = pace.firesFreely ?? scene.firesFreely ?? false;
    const turnMs = updatesPerTurn * scene.updateMs;
    const wanted = this.player.nextCommand({ ...scene, firesFreely, turnMs }, me) ?? [];
    return pace.send([wanted].flat(), now, scene.now, firesFreely);
  }
}
