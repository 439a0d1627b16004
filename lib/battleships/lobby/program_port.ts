import { RateLimit } from "../../common/rate_limit.ts";
import { LOOPBACK } from "../../net/address.ts";
import type { Listener } from "../../net/network.ts";
import type { Transport } from "../../net/transport.ts";
import type { ProgramPortState } from "../page/lobby/state.ts";
import type { Outcome } from "../rules/view.ts";
import { GAME_RATE } from "./limits.ts";

const FRAMES_KEPT = 30;

/** A browser and a program may each take either address for `localhost`. */
const isLocalhost = (address: string): boolean => address === LOOPBACK || address === "::1";

/** A visitor's own port, and the connection that is waiting there for a game. */
export class ProgramPort {
  /** The address of the last program that was turned away. */
  stranger: string | undefined;
  /** The latest frames of its game. */
  frames: string[] = [];
  readonly gameRate = new RateLimit(GAME_RATE);
  /** How its last game ended, with the diagnosis of any fault. */
  #report = (): string => "";
  #waiting: { readonly transport: Transport; onClose(): void } | undefined;

  constructor(
    private readonly listener: Listener,
    /** Only a program at this address may play under the visitor's name. */
    public address: string,
    /** The name of an AI, or `me` for the visitor, or `anyone` for other visitors. */
    public opponent: string,
    private readonly onChange: () => void,
  ) {
    this.#acceptAll();
  }

  get port(): number {
    return this.listener.port;
  }

  get isWaiting(): boolean {
    return this.#waiting !== undefined;
  }

  /** What its visitor is shown. */
  get state(): ProgramPortState {
    const { port, opponent, isWaiting, frames, stranger } = this;
    return { port, opponent, isWaiting, frames, report: this.#report(), stranger };
  }

  /** Takes programs from this address from now on, if it is the one that was turned away. */
  allow(address: string): void {
    if (address !== this.stranger) return;
    this.address = address;
    this.stranger = undefined;
  }

  /** Hands over the waiting connection. `onClose` is called if it closes having sent nothing. */
  take(onClose: () => void): Transport {
    const waiting = this.#waiting!;
    waiting.onClose = onClose;
    this.#waiting = undefined;
    this.frames = [];
    return waiting.transport;
  }

  trace(line: string): void {
    this.frames = [...this.frames.slice(1 - FRAMES_KEPT), line];
  }

  finish(outcome: () => Outcome): void {
    this.#report = () => {
      const { result, error } = outcome();
      return error ?? (result === "win" ? "It won." : "It lost, and kept every rule.");
    };
  }

  close(): void {
    this.#waiting?.transport.close();
    this.#waiting = undefined;
    this.listener.close();
  }

  async #acceptAll(): Promise<void> {
    for (let next = await this.listener.accept(); next; next = await this.listener.accept()) {
      if (next.peer === this.address || [next.peer, this.address].every(isLocalhost)) {
        this.#hold(next);
      } else {
        this.stranger = next.peer;
        next.close();
      }
      this.onChange();
    }
  }

  /** The newest connection takes the place of any other, as when a program has been restarted. */
  #hold(transport: Transport): void {
    this.#waiting?.transport.close();
    // Reading at once shows if it closes. The game is then given the result of that read.
    const reads = [transport.read()];
    const waiting = this.#waiting = {
      transport: { ...transport, read: () => reads.pop() ?? transport.read() },
      onClose: (): void => {
        if (this.#waiting !== waiting) return;
        transport.close();
        this.#waiting = undefined;
        this.#report = () => "It closed its connection before a game began.";
        this.onChange();
      },
    };
    reads[0]!.then((bytes) => bytes ?? waiting.onClose());
  }
}
