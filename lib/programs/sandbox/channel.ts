// How we talk to the agent inside a sandbox. Each connection opens with one request, as a line of
// JSON. After `connect` or `accept` has succeeded, it carries that connection's own bytes.
import type { Transport } from "../../net/transport.ts";
import type { CommandLine } from "../command_line.ts";

const MAX_LINE_BYTES = 1024 * 1024;
const NEWLINE = 10;

export type Request =
  | { readonly type: "spawn"; readonly command: CommandLine }
  | { readonly type: "listen" | "connect"; readonly port: number }
  | { readonly type: "accept"; readonly id: number };

/** What follows `spawn`, from us. The end of the stream stops the process. */
export type Order =
  | { readonly type: "input"; readonly text: string }
  | { readonly type: "end-input" | "activity" };

/** Lines of JSON over a transport. */
export class Channel {
  readonly #transport: Transport;
  #unread: Uint8Array = new Uint8Array();
  #sending: Promise<void> = Promise.resolve();

  constructor(transport: Transport) {
    this.#transport = transport;
  }

  send(value: unknown): Promise<void> {
    const line = new TextEncoder().encode(`${JSON.stringify(value)}\n`);
    this.#sending = this.#sending.then(() => this.#transport.write(line));
    return this.#sending;
  }

  /** Undefined at the end of the stream, or if what comes is not a line of JSON. */
  async receive(): Promise<unknown> {
    while (!this.#unread.includes(NEWLINE)) {
      const more = this.#unread.length < MAX_LINE_BYTES && await this.#transport.read();
      if (!more) return undefined;
      const joined = new Uint8Array(this.#unread.length + more.length);
      joined.set(this.#unread);
      joined.set(more, this.#unread.length);
      this.#unread = joined;
    }
    const line = this.#unread.subarray(0, this.#unread.indexOf(NEWLINE));
    this.#unread = this.#unread.subarray(line.length + 1);
    try {
      return JSON.parse(new TextDecoder().decode(line));
    } catch {
      return undefined;
    }
  }

  /** The plain stream, from the first byte after the last line. */
  rest(): Transport {
    const early = this.#unread.length > 0 ? [this.#unread] : [];
    const transport = this.#transport;
    return {
      ...transport,
      read: () => early.length > 0 ? Promise.resolve(early.pop()) : transport.read(),
    };
  }

  /** Settles once all that was sent has gone. */
  sent(): Promise<void> {
    return this.#sending;
  }

  async end(): Promise<void> {
    await this.#sending;
    await this.#transport.endWriting?.();
  }

  close(): void {
    this.#transport.close();
  }
}
