import { Inbox } from "../../common/inbox.ts";
import { abortable, within } from "../../common/wait.ts";
import type { Transport } from "../../net/transport.ts";

/** How long a guest who has accepted a rematch has to connect for it. */
export const RETURN_WAIT_MS = 30_000;

export interface GuestNews {
  readonly type: "joined" | "left" | "awaited" | "turned-away";
  readonly peer: string;
}

/** Lets a person's guests in, one at a time, so that the person can place a fleet meanwhile. */
export class Door {
  readonly #waiting = new Inbox<Transport>();
  #isWatched = false;
  /** The current guest's address, while their game is on or a rematch may follow. */
  #guest: string | undefined;
  /** The address of a guest whose game broke off, until we have said that the seat is free. */
  #dropped: string | undefined;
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
    if (wasFinished) return;
    this.#dropped = this.#guest;
    this.#guest = undefined;
  }

  /**
   * Waits for the guest whose seat is kept, if there is one. Gives false if they promised to come,
   * and do not. Any other may take as long as it likes: it may be a program that is being mended.
   */
  async isGuestBack(isPromised: boolean, signal?: AbortSignal): Promise<boolean> {
    if (!this.#isWatched || !this.#guest || this.#waiting.size > 0) return true;
    if (!isPromised) this.onNews({ type: "awaited", peer: this.#guest });
    const arrival = this.#waiting.take(signal).then((client) => this.#waiting.put(client));
    const limitMs = isPromised ? RETURN_WAIT_MS : undefined;
    return await within(limitMs, abortable(arrival, signal).then(() => true), () => false);
  }

  /**
   * A transport for the next guest, who may not have connected yet. One who leaves before any byte
   * is sent is replaced by the next one, unless leaving was their way to decline a rematch.
   */
  nextGuest(onArrival: () => void): Transport {
    const closed = new AbortController();
    const rematchWith = this.#isWatched ? this.#guest : undefined;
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
    if (this.#dropped) this.onNews({ type: "left", peer: this.#dropped });
    this.#dropped = undefined;
    const arrival = this.#isWatched ? this.#waiting.take(signal) : this.nextClient();
    const client = await abortable(arrival, signal).catch(() => undefined);
    if (!client) return undefined;
    this.#guest = client.peer;
    this.#isPlaying = true;
    this.onNews({ type: "joined", peer: client.peer });
    return client;
  }
}
