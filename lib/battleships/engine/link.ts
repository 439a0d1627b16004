import { describeMessage, type Message } from "../rules/message.ts";
import { PeerError } from "../rules/peer_error.ts";
import {
  decodeFrame,
  type Dialect,
  encodeFrame,
  formatBytes,
  type Frame,
  LONGEST_FRAME,
  STANDARD_DIALECT,
} from "../rules/wire.ts";
import { seconds } from "../../common/text.ts";
import { within } from "../../common/wait.ts";
import type { Transport } from "../../net/transport.ts";

export interface LinkOptions extends Partial<Dialect> {
  /** Called with one line for each frame: its direction, bytes and meaning. */
  readonly trace?: (line: string) => void;
}

const NO_BYTES: Uint8Array = new Uint8Array();

/** Messages over a transport. It reads only when asked, so a flood waits in the peer's socket. */
export class Link {
  readonly #transport: Transport;
  readonly #trace: LinkOptions["trace"];
  #dialect: Dialect;
  #unread = NO_BYTES;
  #lastFrame = NO_BYTES;
  #arrival: Promise<Frame | undefined> | undefined;

  constructor(transport: Transport, options: LinkOptions = {}) {
    this.#transport = transport;
    this.#trace = options.trace;
    this.#dialect = {
      lengthByte: options.lengthByte ?? STANDARD_DIALECT.lengthByte,
      firstCoordinate: options.firstCoordinate ?? STANDARD_DIALECT.firstCoordinate,
    };
  }

  /** The dialect that we send in. Its length byte follows the peer's. */
  get dialect(): Dialect {
    return this.#dialect;
  }

  send(message: Message): Promise<void> {
    const bytes = encodeFrame(message, this.#dialect);
    this.#trace?.(traceLine("sent", bytes, describeMessage(message)));
    return this.#transport.write(bytes);
  }

  /** Settles when `receive` would, but leaves the message there. Undefined: the peer has closed. */
  peek(): Promise<Frame | undefined> {
    return this.#arrival ??= this.#readFrame();
  }

  /** The next message. `awaited` says what it should be, for the error if it does not come. */
  async receive(awaited: { readonly expectation: string }, timeoutMs?: number): Promise<Message> {
    const frame = await within(timeoutMs, this.peek(), () => {
      const silence = `The opponent sent ${this.#halfFrame("nothing", "only")} in ${
        seconds(timeoutMs!)
      }`;
      const hint = "Check that it sends every byte and flushes its output.";
      throw new PeerError(
        "timeout",
        `${silence}, when we expected ${awaited.expectation}. ${hint}`,
      );
    });
    if (!frame) {
      const when = this.#halfFrame("before the game was over", "in the middle of a frame, after");
      const expected = awaited.expectation.startsWith("nothing")
        ? ""
        : ` We expected ${awaited.expectation}.`;
      throw new PeerError("closed", `The opponent closed the connection ${when}.${expected}`);
    }
    this.#arrival = undefined;
    this.#lastFrame = frame.bytes;
    return frame.message;
  }

  /** Runs a check on the message just received, adding its bytes to any complaint. */
  vet<T>(check: () => T): T {
    try {
      return check();
    } catch (error) {
      if (error instanceof PeerError) {
        error.message += ` Its last frame was ${formatBytes(this.#lastFrame)}.`;
      }
      throw error;
    }
  }

  close(cause?: unknown): void {
    this.#transport.close(cause);
  }

  #halfFrame(without: string, before: string): string {
    return this.#unread.length === 0 ? without : `${before} the bytes ${formatBytes(this.#unread)}`;
  }

  async #readFrame(): Promise<Frame | undefined> {
    let frame: Frame | undefined;
    while (!(frame = this.#decode())) {
      // The transport reuses its buffer, so the start of a split frame is copied out first.
      const start = this.#unread = this.#unread.length > 0 ? this.#unread.slice() : NO_BYTES;
      const more = await this.#transport.read();
      if (!more) return undefined;
      this.#unread = start.length > 0 ? Uint8Array.of(...start, ...more) : more;
    }
    const size = frame.bytes.length;
    this.#unread = size === this.#unread.length ? NO_BYTES : this.#unread.subarray(size);
    if (frame.lengthByte !== this.#dialect.lengthByte) {
      this.#dialect = { ...this.#dialect, lengthByte: frame.lengthByte };
    }
    this.#trace?.(traceLine("received", frame.bytes, describeMessage(frame.message)));
    return frame;
  }

  #decode(): Frame | undefined {
    try {
      return decodeFrame(this.#unread, this.#dialect.firstCoordinate);
    } catch (error) {
      this.#trace?.(
        traceLine("received", this.#unread.subarray(0, LONGEST_FRAME), "not a valid frame"),
      );
      throw error;
    }
  }
}

function traceLine(direction: string, bytes: Uint8Array, meaning: string): string {
  return `${direction.padEnd(8)}  ${formatBytes(bytes).padEnd(26)}  ${meaning}`;
}
