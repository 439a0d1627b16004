import type { Random } from "../../common/random.ts";
import { sleep } from "../../common/wait.ts";
import { type Entrant, Match, type MatchEvent } from "../../tank/match.ts";
import type { Scene } from "../../tank/scene.ts";
import type { Setup } from "../../tank/setup.ts";
import { Pilot } from "./pilot.ts";
import type { TankPlayer } from "./player.ts";

/** How often a game in real time looks for a person's key and redraws. */
export const POLL_MS = 20;

export interface LocalPlayer {
  readonly name: string;
  readonly player: TankPlayer;
}

export interface TankGameOptions {
  /** Decides the order in which local players act on the same update. */
  readonly random: Random;
  /** Seated when the game starts, after everyone who joined. */
  readonly bots?: readonly LocalPlayer[];
  readonly onEvent?: (event: MatchEvent) => void;
}

/** A match, with the players in this process that sit in it. */
export class TankGame {
  readonly match: Match;
  readonly #random: Random;
  readonly #locals: { entrant: Entrant; pilot: Pilot }[] = [];
  #now = 0;
  #clockStart: number | undefined;

  constructor(setup: Setup, { random, bots = [], onEvent }: TankGameOptions) {
    this.#random = random;
    this.match = new Match(setup, { reserves: bots.map((bot) => this.#entrantFor(bot)), onEvent });
  }

  /** Gives a local player the next seat. */
  seat(local: LocalPlayer): Entrant {
    const entrant = this.#entrantFor(local);
    this.match.join(entrant);
    return entrant;
  }

  /** Plays the whole game at once, without waiting on a clock. */
  simulate(): Scene {
    this.match.startNow();
    while (!this.match.isOver) this.#step(this.match.nextAt);
    return this.match.scene();
  }

  /** Plays the lobby and the game by the clock. `onFrame` is called often. */
  async run(signal: AbortSignal, onFrame?: () => void): Promise<Scene> {
    while (!this.match.isOver) {
      await sleep(Math.max(0, Math.min(POLL_MS, this.match.nextAt - this.#clock())), signal);
      this.catchUp();
      onFrame?.();
    }
    return this.match.scene();
  }

  /** Brings a game in real time up to the present, as it must be before any outside command. */
  catchUp(): void {
    this.#step(this.#clock());
  }

  #clock(): number {
    return Math.floor(performance.now() - (this.#clockStart ??= performance.now()) + 0.5);
  }

  #step(now: number): void {
    this.match.advance(this.#now = now);
    const orders = this.#locals.flatMap(({ entrant, pilot }) => {
      const command = pilot.poll(now);
      return command ? [{ entrant, command }] : [];
    });
    for (const { entrant, command } of this.#random.shuffled(orders)) {
      const refusal = this.match.command(entrant, command);
      if (refusal) entrant.deliver({ type: "refusal", refusal });
    }
  }

  #entrantFor({ name, player }: LocalPlayer): Entrant {
    const pilot = new Pilot(player);
    const entrant: Entrant = { name, deliver: (message) => pilot.hear(message, this.#now) };
    this.#locals.push({ entrant, pilot });
    return entrant;
  }
}
