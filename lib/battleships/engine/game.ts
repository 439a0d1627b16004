import { Defender } from "../rules/defender.ts";
import { Fleet } from "../rules/fleet.ts";
import type { Message, Role } from "../rules/message.ts";
import { PeerError } from "../rules/peer_error.ts";
import { Protocol, type ProtocolEvent, type Side } from "../rules/protocol.ts";
import { advance, type GameEvent, NEW_GAME, type Outcome } from "../rules/view.ts";
import { messageOf } from "../../common/errors.ts";
import { Random } from "../../common/random.ts";
import { abortable, onAbort } from "../../common/wait.ts";
import { FairPlay } from "./fair_play.ts";
import { Link, type LinkOptions } from "./link.ts";
import type { Player } from "./player.ts";
import { receiveReveal, sendReveal } from "./reveal.ts";
import type { Transport } from "../../net/transport.ts";

export interface GameOptions extends LinkOptions {
  readonly role: Role;
  /** Decides, on the server, who fires first. */
  readonly random?: Random;
  /** The longest wait for each of the peer's messages. No limit by default. */
  readonly timeoutMs?: number;
  /** Whether the winner shows its fleet at the end. True by default. */
  readonly reveal?: boolean;
  /** Whether both sides commit to their fleets first, and prove them at the end. */
  readonly fair?: boolean;
  /** Whether this game was only offered, so that the peer is free to leave before it starts. */
  readonly isRematch?: boolean;
  readonly signal?: AbortSignal;
}

export const DECLINED: Outcome = {
  result: "aborted",
  error: "The opponent has left, so there is no rematch.",
  fault: "closed",
};

/**
 * Plays one game and closes the transport. The peer's faults give an `aborted` outcome. Our own
 * (the player threw, the signal aborted) are told to the player in the same way, and then thrown.
 */
export function playGame(
  player: Player,
  transport: Transport,
  options: GameOptions,
): Promise<Outcome> {
  return new Game(player, new Link(transport, options), options).run();
}

class Game {
  readonly #player: Player;
  readonly #link: Link;
  readonly #options: GameOptions;
  readonly #protocol: Protocol;
  readonly #fairPlay: FairPlay | undefined;
  readonly #ended = new AbortController();
  #view = NEW_GAME;
  /** A PLAYER message can come while the fleet is still being placed. */
  #earlyStart: ProtocolEvent | undefined;

  constructor(player: Player, link: Link, options: GameOptions) {
    this.#player = player;
    this.#link = link;
    this.#options = options;
    this.#protocol = new Protocol(options.role);
    if (options.fair) this.#fairPlay = new FairPlay(link, options.role, options.timeoutMs);
  }

  async run(): Promise<Outcome> {
    const { signal } = this.#options;
    const forget = onAbort(signal, (reason) => this.#stop(reason));
    let outcome: Outcome;
    try {
      outcome = await this.#play();
    } catch (thrown) {
      const error = signal?.aborted ? signal.reason : thrown;
      this.#stop(error);
      if (!(error instanceof PeerError)) {
        this.#tell({ type: "end", outcome: { result: "aborted", error: messageOf(error) } });
        throw error;
      }
      const isDeclined = this.#options.isRematch && error.fault === "closed" && !this.#view.first;
      outcome = isDeclined
        ? DECLINED
        : { result: "aborted", error: error.message, fault: error.fault };
    } finally {
      forget();
    }
    this.#link.close();
    this.#tell({ type: "end", outcome });
    return outcome;
  }

  async #play(): Promise<Outcome> {
    const fleet = await this.#listenWhile(this.#player.placeFleet(this.#ended.signal));
    if (!(fleet instanceof Fleet)) throw new TypeError("placeFleet must give a Fleet.");
    this.#tell({ type: "placed", ships: fleet.ships });
    this.#tell(this.#earlyStart);
    await this.#fairPlay?.commit(fleet);
    return this.#conclude(fleet, await this.#exchangeShots(new Defender(fleet.ships)));
  }

  async #conclude(fleet: Fleet, winner: Side): Promise<Outcome> {
    if (this.#fairPlay) {
      const revealed = await this.#fairPlay.open(fleet, this.#view.shots);
      return { result: winner === "you" ? "win" : "loss", revealed, fair: true };
    }

    const reveals = this.#options.reveal ?? true;
    if (winner === "you") {
      if (reveals) await sendReveal(this.#link, fleet);
      return { result: "win" };
    }
    const revealed = reveals ? await receiveReveal(this.#link, this.#view.shots) : undefined;
    return revealed ? { result: "loss", revealed } : { result: "loss" };
  }

  async #exchangeShots(defender: Defender): Promise<Side> {
    while (true) {
      const state = this.#protocol.state;
      if (state.due === "nothing") return state.winner;
      if (state.from === "opponent") {
        this.#tell(await this.#receive());
      } else if (state.due === "player") {
        const starts = (this.#options.random ?? new Random()).pick<Role>(["server", "client"]);
        await this.#send({ type: "player", starts });
      } else if (state.due === "answer") {
        await this.#send(defender.answer(state.cell));
      } else {
        const shot = this.#player.chooseShot(this.#view, this.#ended.signal);
        await this.#send({ type: "fire", cell: await this.#listenWhile(shot) });
      }
    }
  }

  /** Waits for the player with an ear on the peer, so that its leaving is noticed at once. */
  async #listenWhile<T>(decision: T | Promise<T>): Promise<T> {
    if (!(decision instanceof Promise)) return decision;
    const decided = abortable(decision, this.#ended.signal).then(() => true);
    while (!await Promise.race([decided, this.#link.peek().then(() => false)])) {
      const event = await this.#receive();
      this.#earlyStart ??= event;
    }
    return decision;
  }

  async #receive(): Promise<ProtocolEvent | undefined> {
    if (this.#fairPlay?.awaitsCommitment) return this.#fairPlay.receiveCommitment();
    const message = await this.#link.receive(this.#protocol, this.#options.timeoutMs);
    return this.#link.vet(() => this.#protocol.receive(message));
  }

  async #send(message: Message): Promise<void> {
    const event = this.#protocol.send(message);
    await this.#link.send(message);
    this.#ended.signal.throwIfAborted();
    this.#tell(event);
  }

  #tell(event: GameEvent | undefined): void {
    if (!event) return;
    this.#view = advance(this.#view, event);
    this.#player.observe?.(event, this.#view);
  }

  #stop(reason: unknown): void {
    this.#ended.abort(reason);
    this.#link.close(reason instanceof PeerError ? undefined : reason);
  }
}
