/** Lets tasks run side by side, except that one may ask to have the machine to itself. */
export class Gate {
  readonly #running = new Set<Promise<unknown>>();
  /** Settles when every task that has asked to be alone has finished. */
  #reopened: Promise<unknown> = Promise.resolve();

  /** Whether two tasks have ever run at once. */
  hasBeenShared = false;

  together<T>(work: () => Promise<T>): Promise<T> {
    this.hasBeenShared ||= this.#running.size > 0;
    const task = this.#reopened.then(work);
    const ended = task.catch(() => {}).finally(() => this.#running.delete(ended));
    this.#running.add(ended);
    return task;
  }

  /** Must not be called from inside another of this gate's tasks. */
  alone<T>(work: () => Promise<T>): Promise<T> {
    const task = Promise.all([this.#reopened, ...this.#running]).then(work);
    this.#reopened = task.catch(() => {});
    return task;
  }
}
