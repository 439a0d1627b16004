import { Finished } from "../../common/errors.ts";
import type { Role } from "../../common/role.ts";
import { abortable } from "../../common/wait.ts";
import { Defender } from "../rules/defender.ts";
import { Fleet } from "../rules/fleet.ts";
import type { Message } from "../rules/message.ts";
import type { ProtocolEvent } from "../rules/protocol.ts";
import type { Side } from "../rules/side.ts";
import { advance, type GameEvent, type GameView, NEW_GAME } from "../rules/view.ts";
import type { Endpoint, Received } from "./endpoint.ts";
import { type AnyFleet, HiddenFleet, type Player } from "./player.ts";

/** An endpoint, or a checker's stand-in for one, which may pass over a wrong message. */
type Messenger = Pick<Endpoint, "protocol" | "link" | "send"> & {
  receive(timeoutMs?: number): Promise<Partial<Received>>;
};

export interface TurnOptions {
  /** Who is to fire first, if we are the server. */
  readonly starts: Role;
  /** The longest wait for each of the peer's messages. */
  readonly timeoutMs: number | undefined;
  readonly signal: AbortSignal;
}

/** Asks a player for each message that is due from us, and tells it of each event. */
export class Turns {
  #view = NEW_GAME;
  /** A PLAYER message can come while the fleet is still being placed. */
  #earlyStart: ProtocolEvent | undefined;

  constructor(
    private readonly player: Player<AnyFleet>,
    private readonly endpoint: Messenger,
    private readonly options: TurnOptions,
  ) {}

  get view(): GameView {
    return this.#view;
  }

  async placeFleet(): Promise<AnyFleet> {
    const fleet = await this.#listenWhile(this.player.placeFleet(this.options.signal));
    if (fleet instanceof Fleet) this.tell({ type: "placed", ships: fleet.ships });
    else if (!(fleet instanceof HiddenFleet)) throw new TypeError("placeFleet must give a Fleet.");
    this.tell(this.#earlyStart);
    return fleet;
  }

  /** Gives the winner. Throws a `PeerError` if the peer breaks a rule. */
  async exchangeShots(fleet: AnyFleet): Promise<Side> {
    const { starts, signal } = this.options;
    const defender = fleet instanceof Fleet ? new Defender(fleet.ships) : fleet;
    while (true) {
      const { state } = this.endpoint.protocol;
      if ("winner" in state) return state.winner;
      if (state.from === "opponent") this.tell(await this.#receive());
      else if (state.due === "player") await this.#send({ type: "player", starts });
      else if (state.due === "answer") {
        await this.#send(await this.#listenWhile(defender.answer(state.cell)));
      } else {
        const cell = await this.#listenWhile(this.player.chooseShot(this.#view, signal));
        await this.#send({ type: "fire", cell });
      }
    }
  }

  /** Plays until the game ends, or the player throws {@link Finished}. */
  async playUntilFinished(): Promise<void> {
    try {
      await this.exchangeShots(await this.placeFleet());
    } catch (error) {
      if (!(error instanceof Finished)) throw error;
    }
  }

  tell(event: GameEvent | undefined): void {
    if (!event) return;
    this.#view = advance(this.#view, event);
    this.player.observe?.(event, this.#view);
  }

  /** Waits for the player while reading from the peer, so that its leaving is noticed at once. */
  async #listenWhile<T>(decision: T | Promise<T>): Promise<T> {
    if (!(decision instanceof Promise)) return decision;
    const decided = abortable(decision, this.options.signal).then(() => true);
    while (!await Promise.race([decided, this.endpoint.link.peek().then(() => false)])) {
      const event = await this.#receive();
      this.#earlyStart ??= event;
    }
    return decision;
  }

  async #receive(): Promise<ProtocolEvent | undefined> {
    return (await this.endpoint.receive(this.options.timeoutMs)).event;
  }

  async #send(message: Message): Promise<void> {
    const event = await this.endpoint.send(message);
    this.options.signal.throwIfAborted();
    this.tell(event);
  }
}
