import { Inbox } from "../../lib/common/inbox.ts";
import { accept, closeQuietly } from "../../lib/net/sockets.ts";
import { ON_LOOPBACK, start } from "./program.ts";
import { inTime } from "./tools.ts";

/** Five updates a second, with no rate limit to trip over on a busy machine. */
export const QUICK_RULES = ["updateMs=200", "commandGapMs=0"].flatMap((rule) => ["--rule", rule]);

/** A seed whose first two maps have water east of the first start and north of the second. */
export const WATER_BESIDE_STARTS = ["--seed", "657"];

export const startTankServer = (...args: string[]) =>
  start("tank", "serve", ...ON_LOOPBACK, ...args);

const encode = (text: string) => new TextEncoder().encode(text);
const dial = (port: number) => Deno.connect({ hostname: "127.0.0.1", port });

class Listening {
  readonly inbox = new Inbox<string>();

  next() {
    return inTime(this.inbox.take(), () => "a message");
  }

  /** Skips ahead to the next message that matches. */
  hears(pattern: RegExp) {
    const skipped: string[] = [];
    const skip = async () => {
      while (true) {
        const message = await this.inbox.take();
        if (pattern.test(message)) return message;
        skipped.push(message);
      }
    };
    return inTime(skip(), () => `${pattern}. The last messages:\n${skipped.slice(-10).join("\n")}`);
  }
}

/** One lasting connection, as a person would hold with nc. */
export class DocumentedPeer extends Listening {
  constructor(readonly connection: Deno.TcpConn) {
    super();
    this.#read().catch(() => {}).finally(() => this.inbox.end(new Error("The connection closed.")));
  }

  static async connect(port: number) {
    return new DocumentedPeer(await dial(port));
  }

  async #read() {
    let rest = "";
    const buffer = new Uint8Array(4096);
    for (let count; (count = await this.connection.read(buffer));) {
      const messages = (rest + new TextDecoder().decode(buffer.subarray(0, count))).split("#");
      rest = messages.pop()!;
      for (const message of messages) this.inbox.put(`${message}#`);
    }
  }

  send(text: string) {
    return this.connection.write(encode(text));
  }

  close() {
    closeQuietly(this.connection);
  }
}

/** One message a connection, read to the end of the stream: the original client or server. */
export class OriginalPeer extends Listening {
  readonly #listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  readonly port = this.#listener.addr.port;

  constructor() {
    super();
    this.#accept();
  }

  async #accept() {
    for (let connection; (connection = await accept(this.#listener));) {
      this.inbox.put(await new Response(connection.readable).text());
    }
  }

  async send(port: number, text: string) {
    const connection = await dial(port);
    connection.setNoDelay(true);
    for (const character of text) await connection.write(encode(character));
    connection.close();
  }

  close() {
    closeQuietly(this.#listener);
  }
}
