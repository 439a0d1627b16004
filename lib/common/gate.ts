/** Runs tasks side by side, and runs one again alone if the others may have spoilt its result. */
export class Gate {
  readonly #running = new Set<Promise<unknown>>();
  /** Settles when every task that is to run alone has finished. */
  #reopened: Promise<unknown> = Promise.resolve();

  /**
   * Runs `attempt` beside the others. If it calls `doubt`, what it gives or throws is dropped, and
   * it is run once more, alone and with no `doubt` to call. Tasks must not be nested.
   */
  async run<T>(attempt: (doubt?: () => void) => Promise<T>): Promise<T> {
    let isInDoubt = false;
    const first = this.#reopened.then(() => attempt(() => void (isInDoubt = true)));
    const ended = first.catch(() => {});
    this.#running.add(ended);
    await ended;
    this.#running.delete(ended);
    if (!isInDoubt) return first;
    const second = Promise.all([this.#reopened, ...this.#running]).then(() => attempt());
    this.#reopened = second.catch(() => {});
    return second;
  }
}
