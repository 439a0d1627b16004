import { sleep } from "./wait.ts";

/** Sockets are read again after this much work. */
const SLICE_MS = 4;

/**
 * Runs work in the order that it was asked for, in slices. Left to itself, a busy runtime keeps
 * serving the connections that it has just served, and others wait for seconds.
 */
export class WorkQueue {
  readonly #queue: (() => void)[] = [];
  #isRunning = false;

  run<T>(work: () => T | Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.#queue.push(() => {
        try {
          resolve(work());
        } catch (error) {
          reject(error);
        }
      });
      if (!this.#isRunning) this.#runAll();
    });
  }

  async #runAll(): Promise<void> {
    this.#isRunning = true;
    while (this.#queue.length > 0) {
      await sleep(0);
      const deadline = performance.now() + SLICE_MS;
      while (this.#queue.length > 0 && performance.now() < deadline) this.#queue.shift()!();
    }
    this.#isRunning = false;
  }
}
