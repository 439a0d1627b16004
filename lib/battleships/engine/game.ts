import { Defender } from "../rules/defender.ts";
import { Fleet } from "../rules/fleet.ts";
import type { Message, Role } from "../rules/message.ts";
import { PeerError } from "../rules/peer_error.ts";
import type { ProtocolEvent } from "../rules/protocol.ts";
import type { Side } from "../rules/side.ts";
import { advance, type GameEvent, NEW_GAME, type Outcome } from "../rules/view.ts";
import { Failure, messageOf } from "../../common/errors.ts";
import { Random } from "../../common/random.ts";
import { abortable, onAbort } from "../../common/wait.ts";
import { Endpoint, type EndpointOptions } from "./endpoint.ts";
import { commitMessages, type Opening, openingMessages, SALT_BYTES } from "../rules/disclosure.ts";
import { ruleOf } from "../rules/fault.ts";
import { formatBytes } from "../rules/fault_text.ts";
import { type AnyFleet, HiddenFleet, type Player } from "./player.ts";
import type { Transport } from "../../net/transport.ts";

const REVEAL_WAIT_MS = 1000;
/** A server that closes this soon, without a word, has refused us and not left a game. */
const TURNED_AWAY_MS = 2000;
/** An opening needs no thought, so it has a limit even in a game that has none. */
const OPENING_WAIT_MS = 5000;

export interface GameOptions extends EndpointOptions {
  /** Decides, on the server, who fires first. */
  readonly random?: Random;
  /** The longest wait for each of the peer's messages. No limit by default. */
  readonly timeoutMs?: number;
  /** Whether the winner shows its fleet at the end. True by default. */
  readonly reveal?: boolean;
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
  player: Player<AnyFleet>,
  transport: Transport,
  options: GameOptions,
): Promise<Outcome> {
  return new Game(player, new Endpoint(transport, options), options).run();
}

function abortedBy(error: unknown): Outcome {
  const remedy = error instanceof Failure && error.remedy;
  return { result: "aborted", error: messageOf(error), ...remedy && { remedy } };
}

class Game {
  readonly #player: Player<AnyFleet>;
  readonly #endpoint: Endpoint;
  readonly #options: GameOptions;
  readonly #ended = new AbortController();
  readonly #startedAt = performance.now();
  #view = NEW_GAME;
  /** A PLAYER message can come while the fleet is still being placed. */
  #earlyStart: ProtocolEvent | undefined;

  constructor(player: Player<AnyFleet>, endpoint: Endpoint, options: GameOptions) {
    this.#player = player;
    this.#endpoint = endpoint;
    this.#options = options;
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
        this.#tell({ type: "end", outcome: abortedBy(error) });
        throw error;
      }
      outcome = this.#outcomeOfFault(error);
    } finally {
      forget();
    }
    this.#endpoint.close();
    this.#tell({ type: "end", outcome });
    return outcome;
  }

  async #play(): Promise<Outcome> {
    const fleet = await this.#listenWhile(this.#player.placeFleet(this.#ended.signal));
    const isHidden = fleet instanceof HiddenFleet;
    if (!isHidden && !(fleet instanceof Fleet)) {
      throw new TypeError("placeFleet must give a Fleet.");
    }
    const ships = isHidden ? [] : fleet.ships;
    if (!isHidden) this.#tell({ type: "placed", ships });
    this.#tell(this.#earlyStart);
    const { fair, role } = this.#options;
    // Never seeded: a salt that could be guessed would give the fleet away.
    const salt = fair ? [...crypto.getRandomValues(new Uint8Array(SALT_BYTES))] : [];
    const opening = { ships, salt };
    if (fair) await this.#endpoint.sendAll(commitMessages(opening, role));
    return this.#conclude(
      opening,
      await this.#exchangeShots(isHidden ? fleet : new Defender(ships)),
    );
  }

  async #conclude(opening: Opening, winner: Side): Promise<Outcome> {
    const endpoint = this.#endpoint;
    const { fair, reveal = true, timeoutMs = OPENING_WAIT_MS } = this.#options;
    if (fair || (reveal && winner === "you")) await endpoint.sendAll(openingMessages(opening));
    if (fair) await endpoint.receiveOpening(timeoutMs);
    else if (reveal && winner === "opponent") await endpoint.receiveReveal(REVEAL_WAIT_MS);
    const { revealed } = endpoint.protocol;
    return {
      result: winner === "you" ? "win" : "loss",
      ...revealed && { revealed },
      ...fair && { fair },
    };
  }

  #outcomeOfFault(error: PeerError): Outcome {
    const { fault } = error;
    if (this.#options.isRematch && fault.kind === "closed" && !this.#view.first) return DECLINED;
    const outcome = { ...abortedBy(error), fault: ruleOf(fault) };
    if (fault.kind === "closed" && this.#isJustConnected()) {
      return {
        ...outcome,
        wasTurnedAway: true,
        error: `${outcome.error} It may be busy with another player.`,
      };
    }
    const last = this.#endpoint.link.recent.at(-1);
    const isAboutFrame = "answer" in fault || "message" in fault;
    if (!isAboutFrame || !last) return outcome;
    return { ...outcome, error: `${outcome.error} Its last frame was ${formatBytes(last.bytes)}.` };
  }

  #isJustConnected(): boolean {
    return this.#options.role === "client" && this.#endpoint.heard.length === 0 &&
      performance.now() - this.#startedAt < TURNED_AWAY_MS;
  }

  async #exchangeShots(defender: Defender | HiddenFleet): Promise<Side> {
    while (true) {
      const state = this.#endpoint.protocol.state;
      if ("winner" in state) return state.winner;
      if (state.from === "opponent") {
        this.#tell(await this.#receive());
      } else if (state.due === "player") {
        const starts = (this.#options.random ?? new Random()).pick<Role>(["server", "client"]);
        await this.#send({ type: "player", starts });
      } else if (state.due === "answer") {
        await this.#send(await this.#listenWhile(defender.answer(state.cell)));
      } else {
        const shot = this.#player.chooseShot(this.#view, this.#ended.signal);
        await this.#send({ type: "fire", cell: await this.#listenWhile(shot) });
      }
    }
  }

  /** Waits for the player while reading from the peer, so that its leaving is noticed at once. */
  async #listenWhile<T>(decision: T | Promise<T>): Promise<T> {
    if (!(decision instanceof Promise)) return decision;
    const decided = abortable(decision, this.#ended.signal).then(() => true);
    while (!await Promise.race([decided, this.#endpoint.link.peek().then(() => false)])) {
      const event = await this.#receive();
      this.#earlyStart ??= event;
    }
    return decision;
  }

  async #receive(): Promise<ProtocolEvent | undefined> {
    return (await this.#endpoint.receive(this.#options.timeoutMs)).event;
  }

  async #send(message: Message): Promise<void> {
    const event = await this.#endpoint.send(message);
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
    this.#endpoint.close(reason instanceof PeerError ? undefined : reason);
  }
}
