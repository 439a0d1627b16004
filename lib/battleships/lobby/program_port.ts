import { isLoopback } from "../../net/address.ts";
import type { Listener } from "../../net/network.ts";
import type { Transport } from "../../net/transport.ts";

const FRAMES_KEPT = 30;

/** A visitor's own port, and the connection that is waiting there for a game. */
export class ProgramPort {
  /** Only a program at this address may play under the visitor's name. */
  address: string;
  /** The last other address to try. */
  stranger: string | undefined;
  /** The latest frames of its game. */
  frames: string[] = [];
  /** How its last game ended, with the diagnosis of any fault. */
  report = "";
  readonly #listener: Listener;
  readonly #onChange: () => void;
  #waiting: Transport | undefined;

  constructor(listener: Listener, address: string, onChange: () => void) {
    this.#listener = listener;
    this.address = address;
    this.#onChange = onChange;
    this.#acceptAll();
  }

  get port(): number {
    return this.#listener.port;
  }

  get isWaiting(): boolean {
    return this.#waiting !== undefined;
  }

  /** Hands over the waiting connection, for a game. */
  take(): Transport {
    const transport = this.#waiting!;
    this.#waiting = undefined;
    this.frames = [];
    return transport;
  }

  trace(line: string): void {
    this.frames = [...this.frames.slice(1 - FRAMES_KEPT), line];
  }

  close(): void {
    this.#waiting?.close();
    this.#waiting = undefined;
    this.#listener.close();
  }

  async #acceptAll(): Promise<void> {
    for (let next = await this.#listener.accept(); next; next = await this.#listener.accept()) {
      if (next.peer === this.address || [next.peer, this.address].every(isLoopback)) {
        this.#hold(next);
      } else {
        this.stranger = next.peer;
        next.close();
      }
      this.#onChange();
    }
  }

  /** The newest connection takes the place of any other, as when a program has been restarted. */
  #hold(transport: Transport): void {
    this.#waiting?.close();
    const reads = [transport.read()];
    const held = { ...transport, read: () => reads.pop() ?? transport.read() };
    this.#waiting = held;
    reads[0]!.then((bytes) => {
      if (bytes || this.#waiting !== held) return;
      transport.close();
      this.#waiting = undefined;
      this.report = "It closed its connection before a game began.";
      this.#onChange();
    });
  }
}
