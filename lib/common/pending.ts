import { abortable } from "./wait.ts";

/** A question that the engine has asked a person, and that a key or a click will answer. */
export class Pending<T> {
  #resolve: ((answer: T) => void) | undefined;

  get isOpen(): boolean {
    return this.#resolve !== undefined;
  }

  ask(signal: AbortSignal): Promise<T> {
    const { promise, resolve } = Promise.withResolvers<T>();
    this.#resolve = resolve;
    return abortable(promise, signal).finally(() => {
      if (this.#resolve === resolve) this.#resolve = undefined;
    });
  }

  /** Gives false if nothing is being asked. */
  answer(value: T): boolean {
    const resolve = this.#resolve;
    this.#resolve = undefined;
    resolve?.(value);
    return resolve !== undefined;
  }
}
