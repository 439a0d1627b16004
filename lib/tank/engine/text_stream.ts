import type { Transport } from "../../net/transport.ts";

/** Text from a transport, read as one character for each byte and buffered up to a limit. */
export class TextStream {
  #reading: Promise<void> | undefined;
  /** What has come and has not been taken. */
  unread = "";
  hasEnded = false;

  constructor(private readonly transport: Transport, private readonly limit: number) {}

  /** Whether the peer has sent more than the limit without ending a message. */
  get hasOverflowed(): boolean {
    return this.unread.length > this.limit && !this.unread.slice(0, this.limit).includes("#");
  }

  /** Waits for more text or the end. A wait that is abandoned loses nothing. */
  more(): Promise<void> {
    this.#reading ??= this.transport.read().then((bytes) => {
      this.#reading = undefined;
      if (bytes) this.unread += String.fromCharCode(...bytes);
      else this.hasEnded = true;
    });
    return this.#reading;
  }

  /** Waits until there is a whole message, the stream has ended, or it has overflowed. */
  async untilMessage(): Promise<void> {
    while (!this.unread.includes("#") && !this.hasEnded && !this.hasOverflowed) await this.more();
  }

  async untilEnd(): Promise<void> {
    while (!this.hasEnded && this.unread.length <= this.limit) await this.more();
  }

  /** The next message, with its `#`. Undefined at the end, or on overflow. */
  async next(): Promise<string | undefined> {
    await this.untilMessage();
    const end = this.unread.indexOf("#") + 1;
    if (end === 0 || this.hasOverflowed) return undefined;
    const message = this.unread.slice(0, end);
    this.unread = this.unread.slice(end);
    return message;
  }
}

export function writeText(transport: Transport, text: string): Promise<void> {
  return transport.write(new TextEncoder().encode(text));
}
