import type { VisitorState } from "../../lib/battleships/page/lobby/state.ts";
import { within } from "../../lib/common/wait.ts";
import { SIGN_OF_LIFE_MS } from "../../lib/web/heartbeat.ts";
import { newSecret } from "../../lib/web/secrets.ts";

/** Far longer than any wait takes on a busy machine. It only keeps a failure from hanging. */
const PATIENCE_MS = 120_000;

/** One of the lobby's pages as a browser would use it, without the browser. */
export class LobbyClient<State = VisitorState> {
  state: State | undefined;
  /** Called for each state as it comes. */
  onState = (_state: State): void => {};
  readonly #leaving = new AbortController();
  #changed = Promise.withResolvers<void>();

  /** With a `viewer` name, it gives signs of life as a browser must. */
  constructor(readonly url: string, private readonly viewer?: string) {
    this.#listen().catch(() => {});
  }

  /** Comes in at the door. Throws with the lobby's reason if it is refused. */
  static async enter(door: string, name: string, viewer?: string): Promise<LobbyClient> {
    const secret = newSecret();
    const refusal = await post(door, { type: "enter", name, secret });
    if (refusal) throw new Error(refusal);
    return new LobbyClient(new URL(`../${secret}/`, door).href, viewer);
  }

  /** Gives the lobby's reason if it refuses, and otherwise nothing. */
  send(message: object): Promise<string> {
    return post(this.url, message);
  }

  /** Waits until `find` gives something for the latest state. */
  until<T>(find: (state: State) => T | undefined | false): Promise<T> {
    return within(PATIENCE_MS, this.#find(find), () => {
      const state = JSON.stringify(this.state);
      throw new Error(`Waited ${PATIENCE_MS / 1000} s for ${find}. The last state was ${state}`);
    });
  }

  leave(): void {
    this.#leaving.abort();
  }

  async #find<T>(find: (state: State) => T | undefined | false): Promise<T> {
    while (true) {
      const found = this.state && find(this.state);
      if (found) return found;
      await this.#changed.promise;
    }
  }

  async #listen(): Promise<void> {
    const query = this.viewer ? `?viewer=${this.viewer}` : "";
    const { body } = await fetch(`${this.url}events${query}`, { signal: this.#leaving.signal });
    let [unread, signedAt] = ["", performance.now()];
    for await (const text of body!.pipeThrough(new TextDecoderStream())) {
      if (this.viewer && performance.now() - signedAt >= SIGN_OF_LIFE_MS) {
        signedAt = performance.now();
        fetch(`${this.url}alive${query}`, { method: "POST" }).catch(() => {});
      }
      const events = (unread + text).split("\n\n");
      unread = events.pop()!;
      for (const event of events.filter((event) => event.includes("event: state\n"))) {
        this.state = JSON.parse(event.slice(event.indexOf("data: ") + "data: ".length));
        this.onState(this.state!);
        this.#changed.resolve();
        this.#changed = Promise.withResolvers();
      }
    }
  }
}

async function post(page: string, message: object): Promise<string> {
  const response = await fetch(`${page}messages`, {
    method: "POST",
    body: JSON.stringify(message),
  });
  return response.text();
}
