import type { TankPlayer } from "../../lib/tank/engine/player.ts";
import type { Command } from "../../lib/tank/rules/grid.ts";

/**
 * A person's keys. The latest press is kept until the tank may act, and older ones are dropped.
 * A key that stays down acts again only while it is known to be down.
 */
export class Controls implements TankPlayer {
  readonly isPerson = true;
  #pressed: Command | undefined;
  #held: { readonly command: Command; readonly until: number } | undefined;

  constructor(private readonly clock = () => performance.now()) {}

  /** The press that has yet to act. */
  get pressed(): Command | undefined {
    return this.#pressed;
  }

  press(command: Command): void {
    this.#pressed = command;
    this.release();
  }

  /** Counts a key as down for this long, so that a release that never comes does no harm. */
  hold(command: Command, milliseconds: number): void {
    this.#held = { command, until: this.clock() + milliseconds };
  }

  release(): void {
    this.#held = undefined;
  }

  /** Forgets every key. */
  clear(): void {
    this.#pressed = undefined;
    this.release();
  }

  nextCommand(): Command | undefined {
    const held = this.#held && this.clock() < this.#held.until ? this.#held.command : undefined;
    const command = this.#pressed ?? held;
    this.clear();
    return command;
  }
}
