import { Inbox } from "../common/inbox.ts";
import { within } from "../common/wait.ts";
import type { Listener } from "../net/network.ts";
import type { Transport } from "../net/transport.ts";

const MOST_SPARES = 3;
/** How long a client that has closed without a word is given to connect again. */
const RECONNECT_MS = 2000;

type News = { readonly from: Transport; readonly bytes: Uint8Array | undefined };

/**
 * A client's connection, where the client may open others just to try the port. Until it speaks,
 * everything is sent on each of them. The first on which it speaks is the game's.
 */
export class ClientConnection implements Transport {
  readonly peer: string;
  readonly #listener: Listener;
  readonly #opened: Transport[] = [];
  readonly #written: Uint8Array[] = [];
  readonly #news = new Inbox<News>();
  readonly #choosing = new AbortController();
  readonly #exited: Promise<unknown>;
  #closedCount = 0;
  #chosen: Transport | undefined;

  /** `exited` settles when no further connection can come. */
  constructor(first: Transport, listener: Listener, exited: Promise<unknown>) {
    this.peer = first.peer;
    this.#listener = listener;
    this.#exited = exited;
    this.#adopt(first);
    this.#adoptOthers();
  }

  /** How many connections it opened before the game besides the one that it played on. */
  get spares(): number {
    return this.#chosen ? this.#opened.length - 1 : 0;
  }

  read(): Promise<Uint8Array | undefined> {
    return this.#chosen ? this.#chosen.read() : this.#readFirst();
  }

  async write(bytes: Uint8Array): Promise<void> {
    if (this.#chosen) {
      // The game is not over, so a connection that has come by now is not for the next one.
      this.#listener.dropWaiting();
      return await this.#chosen.write(bytes);
    }
    this.#written.push(bytes);
    await Promise.all(this.#opened.map((transport) => transport.write(bytes)));
  }

  close(): void {
    for (const transport of this.release()) transport.close();
  }

  /** Ends its use, and gives every connection that it opened for the caller to close. */
  release(): readonly Transport[] {
    this.#choosing.abort();
    this.#news.end(undefined);
    return this.#opened;
  }

  async #readFirst(): Promise<Uint8Array | undefined> {
    const next = (): Promise<News | undefined> => this.#news.take().catch(() => undefined);
    let arrival = next();
    while (true) {
      const count = this.#opened.length;
      const news = this.#closedCount < count ? await arrival : await within(
        count > MOST_SPARES ? 0 : RECONNECT_MS,
        Promise.race([arrival, this.#exited.then(() => undefined)]),
        () => undefined,
      );
      if (news?.bytes) return this.#choose(news);
      if (!news && this.#opened.length === count) return undefined;
      if (!news) continue;
      this.#closedCount++;
      arrival = next();
    }
  }

  #choose({ from, bytes }: News): Uint8Array | undefined {
    this.#chosen = from;
    this.#choosing.abort();
    return bytes;
  }

  #adopt(transport: Transport): void {
    this.#opened.push(transport);
    for (const bytes of this.#written) transport.write(bytes);
    transport.read().then((bytes) => {
      // At once, or the connection for its next game could be adopted while we are slow to read.
      if (bytes) this.#choosing.abort();
      this.#news.put({ from: transport, bytes });
    });
  }

  async #adoptOthers(): Promise<void> {
    while (this.#opened.length <= MOST_SPARES) {
      const transport = await this.#listener.accept(this.#choosing.signal);
      if (!transport) return;
      this.#adopt(transport);
    }
  }
}
