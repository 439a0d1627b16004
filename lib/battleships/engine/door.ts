import { Inbox } from "../../common/inbox.ts";
import { abortable } from "../../common/wait.ts";
import type { Transport } from "../../net/transport.ts";

export interface GuestNews {
  /** `awaited` means that we are waiting for this guest to come back for a rematch. */
  readonly type: "joined" | "left" | "awaited" | "turned-away";
  readonly peer: string;
}

/** Lets a person's guests in, one at a time, so that the person can place a fleet meanwhile. */
export class Door {
  readonly #waiting = new Inbox<Transport>();
  #isWatched = false;
  /** The current guest's address, while their game is on or a rematch may follow. */
  #guest: string | undefined;
  #isPlaying = false;

  constructor(
    private readonly nextClient: () => Promise<Transport | undefined>,
    private readonly onNews: (news: GuestNews) => void,
  ) {}

  /** From now on, turns away anyone who connects during a game, or while a rematch is awaited. */
  async turnAwayOthers(): Promise<void> {
    this.#isWatched = true;
    for (let client = await this.nextClient(); client; client = await this.nextClient()) {
      const { peer } = client;
      if (this.#isPlaying || this.#waiting.size > 0 || peer !== (this.#guest ?? peer)) {
        client.close();
        this.onNews({ type: "turned-away", peer });
      } else this.#waiting.put(client);
    }
    for (const client of this.#waiting.drain()) client.close();
    this.#waiting.end(undefined);
  }

  /** Ends the game. A finished one keeps the seat for a rematch; any other frees it for anyone. */
  endGame({ wasFinished }: { wasFinished: boolean }): void {
    this.#isPlaying = false;
    if (!wasFinished) this.#guest = undefined;
  }

  /**
   * A transport for the next guest, who may not have connected yet. One who leaves before any byte
   * is sent is replaced by the next one, unless leaving was their way to decline a rematch.
   */
  nextGuest(onArrival: () => void): Transport {
    const closed = new AbortController();
    const rematchWith = this.#isWatched ? this.#guest : undefined;
    if (rematchWith && this.#waiting.size === 0) {
      this.onNews({ type: "awaited", peer: rematchWith });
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
          this.onNews({ type: "left", peer: client.peer });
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
    const arrival = this.#isWatched ? this.#waiting.take(signal) : this.nextClient();
    const client = await abortable(arrival, signal).catch(() => undefined);
    if (!client) return undefined;
    this.#guest = client.peer;
    this.#isPlaying = true;
    this.onNews({ type: "joined", peer: client.peer });
    return client;
  }
}
