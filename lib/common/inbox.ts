import { abortable } from "./wait.ts";

/** A queue with one reader, who can wait for the next item and give up without losing it. */
export class Inbox<T> {
  readonly #items: T[] = [];
  #ending: { reason: unknown } | undefined;
  #wake: (() => void) | undefined;

  get size(): number {
    return this.#items.length;
  }

  put(item: T): void {
    this.#items.push(item);
    this.#wake?.();
  }

  /** After the items already queued, every `take` rejects with `reason`. The first call counts. */
  end(reason: unknown): void {
    this.#ending ??= { reason };
    this.#wake?.();
  }

  /** Removes and returns what is queued, without waiting. */
  drain(): T[] {
    return this.#items.splice(0);
  }

  async take(signal?: AbortSignal): Promise<T> {
    signal?.throwIfAborted();
    while (this.#items.length === 0) {
      if (this.#ending) throw this.#ending.reason;
      const arrival = new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
      await (signal ? abortable(arrival, signal) : arrival);
    }
    return this.#items.shift()!;
  }
}
