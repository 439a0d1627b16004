import { Failure, Finished, messageOf } from "../../common/errors.ts";
import { Random } from "../../common/random.ts";
import type { Role } from "../../common/role.ts";
import { onAbort, within } from "../../common/wait.ts";
import type { Transport } from "../../net/transport.ts";
import { commitMessages, type Opening, openingMessages, SALT_BYTES } from "../rules/disclosure.ts";
import { ruleOf } from "../rules/fault.ts";
import { formatBytes } from "../rules/fault_text.ts";
import { Fleet } from "../rules/fleet.ts";
import { PeerError } from "../rules/peer_error.ts";
import type { Side } from "../rules/side.ts";
import { isUnplayed, type Outcome } from "../rules/view.ts";
import { Endpoint, type EndpointOptions } from "./endpoint.ts";
import type { AnyFleet, Player } from "./player.ts";
import { bothStay, type Stay } from "./rematch.ts";
import { Turns } from "./turns.ts";

const REVEAL_WAIT_MS = 1000;
/** How long a game's end is held back so that STAY goes out first: a review can be slow to make. */
const STAY_HEAD_START_MS = 50;
/** A server that closes this soon, having sent nothing, is probably busy with another player. */
const TURNED_AWAY_MS = 2000;
/** A peer needs no time to think before opening its commitment, so that wait always has a limit. */
const OPENING_WAIT_MS = 5000;

export interface GameOptions extends EndpointOptions {
  /** Decides, on the server, who fires first. */
  readonly random?: Random;
  /** The longest wait for each of the peer's messages. No limit by default. */
  readonly timeoutMs?: number;
  /** Whether the winner shows its fleet at the end. True by default. */
  readonly reveal?: boolean;
  /** Whether this game was only offered, so that the peer is free to leave before any shot. */
  readonly isRematch?: boolean;
  /** Offers to stay after the game. This is given the link, which it must close. */
  readonly onStay?: (stay: Stay) => void;
  readonly signal?: AbortSignal;
}

export const DECLINED: Outcome = {
  result: "aborted",
  error: "The rematch was called off.",
  wasDeclined: true,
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
  if (error instanceof Finished) return DECLINED;
  const remedy = error instanceof Failure && error.remedy;
  return { result: "aborted", error: messageOf(error), ...remedy && { remedy } };
}

class Game {
  readonly #turns: Turns;
  readonly #ended = new AbortController();
  readonly #startedAt = performance.now();

  constructor(
    player: Player<AnyFleet>,
    private readonly endpoint: Endpoint,
    private readonly options: GameOptions,
  ) {
    const { random = new Random(), timeoutMs } = options;
    const starts = random.pick<Role>(["server", "client"]);
    this.#turns = new Turns(player, endpoint, { starts, timeoutMs, signal: this.#ended.signal });
  }

  async run(): Promise<Outcome> {
    const { signal, reveal = true, onStay } = this.options;
    const forget = onAbort(signal, (reason) => this.#stop(reason));
    let outcome: Outcome;
    try {
      outcome = await this.#play();
    } catch (thrown) {
      const error = signal?.aborted ? signal.reason : thrown;
      this.#stop(error);
      if (!(error instanceof PeerError)) {
        this.#turns.tell({ type: "end", outcome: abortedBy(error) });
        throw error;
      }
      outcome = this.#outcomeOfFault(error);
    } finally {
      forget();
    }
    const { link, protocol: { winner } } = this.endpoint;
    if (onStay && reveal && outcome.result !== "aborted") {
      const isMutual = bothStay(this.endpoint, winner!);
      onStay({ link, isMutual });
      await within(STAY_HEAD_START_MS, isMutual, () => {});
    } else link.close();
    this.#turns.tell({ type: "end", outcome });
    return outcome;
  }

  async #play(): Promise<Outcome> {
    const fleet = await this.#turns.placeFleet();
    const ships = fleet instanceof Fleet ? fleet.ships : [];
    const { fair, role } = this.options;
    // Never seeded: a salt that could be guessed would give the fleet away.
    const salt = fair ? [...crypto.getRandomValues(new Uint8Array(SALT_BYTES))] : [];
    const opening = { ships, salt };
    if (fair) await this.endpoint.sendAll(commitMessages(opening, role));
    return this.#conclude(opening, await this.#turns.exchangeShots(fleet));
  }

  async #conclude(opening: Opening, winner: Side): Promise<Outcome> {
    const endpoint = this.endpoint;
    const { fair, reveal = true, timeoutMs = OPENING_WAIT_MS } = this.options;
    if (fair || (reveal && winner === "you")) await endpoint.sendAll(openingMessages(opening));
    if (fair) await endpoint.receiveOpening(timeoutMs);
    endpoint.link.isGameOver = true;
    if (!fair && reveal && winner === "opponent") await endpoint.receiveReveal(REVEAL_WAIT_MS);
    const { revealed } = endpoint.protocol;
    return {
      result: winner === "you" ? "win" : "loss",
      ...revealed && { revealed },
      ...fair && { fair },
    };
  }

  #outcomeOfFault(error: PeerError): Outcome {
    const { fault } = error;
    const hasLeftEarly = fault.kind === "closed" && isUnplayed(this.#turns.view);
    if (this.options.isRematch && hasLeftEarly) return DECLINED;
    const outcome = { ...abortedBy(error), fault: ruleOf(fault) };
    if (fault.kind === "closed" && this.#isJustConnected()) {
      return {
        ...outcome,
        wasTurnedAway: true,
        error: `${outcome.error} It may be busy with another player.`,
      };
    }
    const last = this.endpoint.link.recent.at(-1);
    const isAboutFrame = "answer" in fault || "message" in fault;
    if (!isAboutFrame || !last) return outcome;
    return { ...outcome, error: `${outcome.error} Its last frame was ${formatBytes(last.bytes)}.` };
  }

  #isJustConnected(): boolean {
    return this.options.role === "client" && this.endpoint.heard.length === 0 &&
      performance.now() - this.#startedAt < TURNED_AWAY_MS;
  }

  #stop(reason: unknown): void {
    this.#ended.abort(reason);
    this.endpoint.close(reason instanceof PeerError ? undefined : reason);
  }
}
