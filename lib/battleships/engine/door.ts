import { Inbox } from "../../common/inbox.ts";
import { abortable } from "../../common/wait.ts";
import type { Transport } from "../../net/transport.ts";

export interface GuestNews {
  /** `awaited`: a rematch is being kept for this guest. */
  readonly type: "joined" | "left" | "awaited" | "turned-away";
  readonly peer: string;
}

/** Lets a person's guests in, one at a time, so that the person can place a fleet meanwhile. */
export class Door {
  readonly #nextClient: () => Promise<Transport | undefined>;
  readonly #onNews: (news: GuestNews) => void;
  readonly #waiting = new Inbox<Transport>();
  #isWatched = false;
  /** Whose game it is, while one is on or a rematch may follow. */
  #guest: string | undefined;
  #isPlaying = false;

  constructor(nextClient: () => Promise<Transport | undefined>, onNews: (news: GuestNews) => void) {
    this.#nextClient = nextClient;
    this.#onNews = onNews;
  }

  /** From now on, whoever comes during a game or for another's rematch is turned away at once. */
  async turnAwayOthers(): Promise<void> {
    this.#isWatched = true;
    for (let client = await this.#nextClient(); client; client = await this.#nextClient()) {
      const { peer } = client;
      if (this.#isPlaying || this.#waiting.size > 0 || peer !== (this.#guest ?? peer)) {
        client.close();
        this.#onNews({ type: "turned-away", peer });
      } else this.#waiting.put(client);
    }
    for (const client of this.#waiting.drain()) client.close();
    this.#waiting.end(undefined);
  }

  /** The last shot has been fired, or the game was broken off, which frees the seat for anyone. */
  endGame({ wasFinished }: { wasFinished: boolean }): void {
    this.#isPlaying = false;
    if (!wasFinished) this.#guest = undefined;
  }

  /**
   * Stands in for the next guest's connection. One who leaves before a byte has passed is replaced
   * by the next, unless that was the answer to a rematch.
   */
  nextGuest(onArrival: () => void): Transport {
    const closed = new AbortController();
    const rematchWith = this.#isWatched ? this.#guest : undefined;
    if (rematchWith && this.#waiting.size === 0) {
      this.#onNews({ type: "awaited", peer: rematchWith });
    }
    const admit = (): Promise<Transport | undefined> =>
      this.#admit(closed.signal).finally(onArrival);
    let guest = admit();
    let hasBegun = false;
    return {
      peer: "the next to connect",
      read: async () => {
        for (let client = await guest; client; client = await guest) {
          const bytes = await client.read();
          hasBegun ||= bytes !== undefined;
          if (hasBegun || rematchWith || closed.signal.aborted) return bytes;
          client.close();
          this.endGame({ wasFinished: false });
          this.#onNews({ type: "left", peer: client.peer });
          guest = admit();
        }
      },
      async write(bytes) {
        const client = await guest;
        hasBegun = true;
        await client?.write(bytes);
      },
      close() {
        closed.abort();
        guest.then((client) => client?.close());
      },
    };
  }

  async #admit(signal: AbortSignal): Promise<Transport | undefined> {
    const arrival = this.#isWatched ? this.#waiting.take(signal) : this.#nextClient();
    const client = await abortable(arrival, signal).catch(() => undefined);
    if (!client) return undefined;
    this.#guest = client.peer;
    this.#isPlaying = true;
    this.#onNews({ type: "joined", peer: client.peer });
    return client;
  }
}
