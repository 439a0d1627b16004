import type { Random } from "../../common/random.ts";
import { sleep } from "../../common/wait.ts";
import { GameState, type LoggedEvent, type Participant } from "../rules/game_state.ts";
import type { Scene } from "../rules/scene.ts";
import type { Setup } from "../rules/setup.ts";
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
  readonly onEvent?: (event: LoggedEvent) => void;
}

/** Runs a {@link GameState}, and the players of it that are in this process. */
export class TankGame {
  readonly state: GameState;
  readonly #random: Random;
  readonly #locals: { participant: Participant; pilot: Pilot }[] = [];
  #now = 0;
  #clockStart: number | undefined;

  constructor(setup: Setup, { random, bots = [], onEvent }: TankGameOptions) {
    this.#random = random;
    this.state = new GameState(setup, {
      reserves: bots.map((bot) => this.#participantFor(bot)),
      onEvent,
    });
  }

  /** Gives a local player the next seat. */
  seat(local: LocalPlayer): Participant {
    const participant = this.#participantFor(local);
    this.state.join(participant);
    return participant;
  }

  /** Plays the whole game at once, without waiting on a clock. */
  simulate(): Scene {
    this.state.startNow();
    while (!this.state.isOver) this.#step(this.state.nextAt);
    return this.state.scene();
  }

  /** Plays the lobby and the game by the clock. `onFrame` is called often. */
  async run(signal: AbortSignal, onFrame?: () => void): Promise<Scene> {
    while (!this.state.isOver) {
      await sleep(Math.max(0, Math.min(POLL_MS, this.state.nextAt - this.#clock())), signal);
      this.catchUp();
      onFrame?.();
    }
    return this.state.scene();
  }

  /** Brings a game in real time up to the present, as it must be before any outside command. */
  catchUp(): void {
    this.#step(this.#clock());
  }

  #clock(): number {
    this.#clockStart ??= performance.now();
    return Math.round(performance.now() - this.#clockStart);
  }

  #step(now: number): void {
    this.#now = now;
    this.state.advance(now);
    const commands = this.#locals.flatMap(({ participant, pilot }) => {
      const command = pilot.poll(now);
      return command ? [{ participant, command }] : [];
    });
    for (const { participant, command } of this.#random.shuffled(commands)) {
      const refusal = this.state.command(participant, command);
      if (refusal) participant.deliver({ type: "refusal", refusal });
    }
  }

  #participantFor({ name, player }: LocalPlayer): Participant {
    const pilot = new Pilot(player);
    const participant: Participant = { name, deliver: (message) => pilot.hear(message, this.#now) };
    this.#locals.push({ participant, pilot });
    return participant;
  }
}
