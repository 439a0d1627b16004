import type { Random } from "../../common/random.ts";
import { periodicYield, sleep } from "../../common/wait.ts";
import { GameState, type Participant } from "../rules/game_state.ts";
import type { LoggedEvent } from "../rules/record.ts";
import type { Command } from "../rules/grid.ts";
import type { Refusal } from "../rules/message.ts";
import type { Scene } from "../rules/scene.ts";
import type { Setup } from "../rules/setup.ts";
import { Lockstep } from "./lockstep.ts";
import { Pilot } from "./pilot.ts";
import type { TankPlayer } from "./player.ts";

/** How often a game in real time looks for a person's key and redraws. */
export const POLL_MS = 20;

export interface NamedTankPlayer {
  readonly name: string;
  readonly player: TankPlayer;
}

export interface TankGameOptions {
  /** Decides the order in which local players act on the same update. */
  readonly random: Random;
  /** Seated when the game starts, after everyone who joined. */
  readonly bots?: readonly NamedTankPlayer[];
  /** Once the game starts, its time moves on as soon as the clients have answered each update. */
  readonly lockstep?: boolean;
  readonly onEvent?: (event: LoggedEvent) => void;
}

/** Runs a {@link GameState}, and the players of it that are in this process. */
export class TankGame {
  readonly state: GameState;
  readonly #random: Random;
  readonly #locals: { participant: Participant; pilot: Pilot }[] = [];
  readonly #lockstep: Lockstep | undefined;
  readonly #firesFreely: boolean;
  readonly #startListeners: (() => void)[] = [];
  #now = 0;
  #clockStart: number | undefined;

  constructor(setup: Setup, { random, bots = [], lockstep, onEvent }: TankGameOptions) {
    this.#lockstep = lockstep ? new Lockstep() : undefined;
    this.#firesFreely = setup.rules.rateLimit === "original";
    this.#random = random;
    this.state = new GameState(setup, {
      reserves: bots.map((bot) => this.#participantFor(bot)),
      onEvent,
    });
  }

  /** Gives a local player the next seat. */
  seat(local: NamedTankPlayer): Participant {
    const participant = this.#participantFor(local);
    this.state.join(participant);
    return participant;
  }

  onStart(listener: () => void): void {
    this.#startListeners.push(listener);
  }

  /** Plays the whole game at once, without waiting on a clock. */
  simulate(): Scene {
    this.state.startNow();
    while (!this.state.isOver) this.#step(this.state.nextAt);
    return this.state.scene();
  }

  /** Plays the lobby and the game by the clock. `onFrame` is called often. */
  async run(signal: AbortSignal, onFrame?: () => void): Promise<Scene> {
    const yieldToEvents = periodicYield(signal);
    while (!this.state.isOver) {
      await yieldToEvents();
      if (this.#isInLockstep) await this.#playUpdate(signal);
      else await sleep(Math.max(0, Math.min(POLL_MS, this.state.nextAt - this.#clock())), signal);
      this.catchUp();
      onFrame?.();
    }
    return this.state.scene();
  }

  /** Brings a game in real time up to the present, as it must be before any outside command. */
  catchUp(): void {
    if (!this.#isInLockstep) this.#step(this.#clock());
  }

  /** Carries out a client's command, or says why not. */
  command(client: Participant, command: Command): Refusal | undefined {
    this.#lockstep?.heard(client, command !== "shoot" || !this.#firesFreely);
    return this.state.command(client, command);
  }

  /** Refuses text that is not a command. In lockstep it still counts as the client's answer. */
  refuseText(client: Participant): Refusal {
    this.#lockstep?.heard(client, true);
    return this.state.refuse(client, "REQUEST_ERROR");
  }

  get #isInLockstep(): boolean {
    return this.#lockstep !== undefined && this.state.nextUpdateAt !== undefined;
  }

  async #playUpdate(signal: AbortSignal): Promise<void> {
    const { state } = this;
    const updateAt = state.nextUpdateAt!;
    while (!state.isOver && state.nextAt <= updateAt) this.#step(state.nextAt);
    const clients = state.living
      .filter((living) => !this.#locals.some(({ participant }) => participant === living));
    if (!state.isOver) await this.#lockstep!.awaitAnswers(clients, signal);
  }

  #clock(): number {
    this.#clockStart ??= performance.now();
    return Math.round(performance.now() - this.#clockStart);
  }

  #step(now: number): void {
    this.#now = now;
    this.state.advance(now);
    if (this.state.nextUpdateAt !== undefined) {
      for (const listener of this.#startListeners.splice(0)) listener();
    }
    const turns = this.#locals
      .map(({ participant, pilot }) => ({ participant, commands: pilot.poll(now) }))
      .filter(({ commands }) => commands.length > 0);
    for (const { participant, commands } of this.#random.shuffled(turns)) {
      for (const command of commands) {
        const refusal = this.state.command(participant, command);
        if (refusal) participant.deliver({ type: "refusal", refusal });
      }
    }
  }

  #participantFor({ name, player }: NamedTankPlayer): Participant {
    const pilot = new Pilot(player);
    const participant: Participant = { name, deliver: (message) => pilot.hear(message, this.#now) };
    this.#locals.push({ participant, pilot });
    return participant;
  }
}
