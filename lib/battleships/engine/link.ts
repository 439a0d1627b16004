import type { Transport } from "../../net/transport.ts";
import { formatBytes } from "../rules/fault_text.ts";
import { describeMessage, type Message } from "../rules/message.ts";
import {
  decodeFrame,
  type Dialect,
  encodeFrame,
  type Frame,
  LONGEST_FRAME,
  STANDARD_DIALECT,
} from "../rules/wire.ts";

const FRAMES_KEPT = 6;
const NO_BYTES: Uint8Array = new Uint8Array();

export interface LinkOptions extends Partial<Dialect> {
  /** Called with one line for each frame: its direction, bytes and meaning. */
  readonly trace?: (line: string) => void;
}

export interface LoggedFrame {
  readonly direction: "sent" | "received";
  readonly bytes: Uint8Array;
  /** Undefined if the bytes are not a valid frame. */
  readonly message?: Message;
}

/** A frame as one line. `sender` is the reader's name for whoever sent it. */
export function describeFrame(frame: LoggedFrame, sender: string = frame.direction): string {
  const meaning = frame.message ? describeMessage(frame.message) : "not a valid frame";
  return `${sender.padEnd(8)}  ${formatBytes(frame.bytes).padEnd(26)}  ${meaning}`;
}

/** Frames over a transport. It reads only when asked, so a flood waits in the peer's socket. */
export class Link {
  /** The last few frames in either direction, as evidence. */
  readonly recent: LoggedFrame[] = [];
  /** Once this is set, the messages of a rematch can be read. */
  isGameOver = false;
  readonly #trace: LinkOptions["trace"];
  #dialect: Dialect;
  #unread = NO_BYTES;
  #arrival: Promise<Frame | undefined> | undefined;
  #reading: Promise<boolean> | undefined;

  constructor(private readonly transport: Transport, options: LinkOptions = {}) {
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

  /** Bytes that have come, and have not yet made a frame. */
  get unread(): Uint8Array {
    return this.#unread;
  }

  send(message: Message): Promise<void> {
    const bytes = encodeFrame(message, this.#dialect);
    this.#log({ direction: "sent", bytes, message });
    return this.transport.write(bytes);
  }

  /** The next frame, the same one until `take` is called. Undefined if the peer has closed. */
  peek(): Promise<Frame | undefined> {
    this.#arrival ??= this.#readFrame();
    return this.#arrival;
  }

  /** Moves past the frame that `peek` gave, or past this many bytes that it could not read. */
  take(badBytes = 0): void {
    this.#arrival = undefined;
    if (badBytes > 0) this.#unread = this.#unread.subarray(badBytes);
  }

  /** Adds to `unread`. Gives false at the end of the stream. An abandoned wait loses nothing. */
  readMore(): Promise<boolean> {
    if (this.#reading) return this.#reading;
    // The transport reuses its buffer, so what is left in it is copied out first.
    if (this.#unread.length > 0) this.#unread = this.#unread.slice();
    this.#reading = this.transport.read().then((more) => {
      // `#reading` is kept at the end of the stream, so that every later call gives false too.
      if (!more) return false;
      this.#reading = undefined;
      this.#unread = this.#unread.length > 0 ? Uint8Array.of(...this.#unread, ...more) : more;
      return true;
    });
    return this.#reading;
  }

  close(cause?: unknown): void {
    this.transport.close(cause);
  }

  async #readFrame(): Promise<Frame | undefined> {
    let frame = this.#decode();
    while (!frame) {
      if (!await this.readMore()) return undefined;
      frame = this.#decode();
    }
    const { bytes, message, lengthByte } = frame;
    this.#unread = bytes.length === this.#unread.length
      ? NO_BYTES
      : this.#unread.subarray(bytes.length);
    if (lengthByte !== this.#dialect.lengthByte) this.#dialect = { ...this.#dialect, lengthByte };
    this.#log({ direction: "received", bytes, message });
    return frame;
  }

  #decode(): Frame | undefined {
    try {
      return decodeFrame(this.#unread, this.#dialect.firstCoordinate, this.isGameOver);
    } catch (error) {
      this.#log({ direction: "received", bytes: this.#unread.slice(0, LONGEST_FRAME) });
      throw error;
    }
  }

  #log(frame: LoggedFrame): void {
    if (this.recent.length === FRAMES_KEPT) this.recent.shift();
    this.recent.push(frame);
    this.#trace?.(describeFrame(frame));
  }
}
