// Calls functions that run in another thread.
import { type PackedError, packError, unpackError } from "./packed_error.ts";

type Functions = Record<string, (...args: never[]) => unknown>;

interface Call {
  readonly id: number;
  readonly name: string;
  readonly args: never[];
}

interface Answer {
  readonly id: number;
  readonly result?: unknown;
  readonly error?: PackedError;
}

/** A thread whose module calls {@link serveCalls} with `Api`. */
export class Remote<Api extends Functions> {
  readonly #worker: Worker;
  readonly #waiting = new Map<number, PromiseWithResolvers<unknown>>();
  #calls = 0;
  #failure: Error | undefined;

  constructor(module: URL) {
    this.#worker = new Worker(module, { type: "module" });
    this.#worker.onmessage = ({ data: { id, result, error } }: MessageEvent<Answer>) => {
      if (error) this.#waiting.get(id)?.reject(unpackError(error));
      else this.#waiting.get(id)?.resolve(result);
      this.#waiting.delete(id);
    };
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#failure = new Error(event.message);
      for (const { reject } of this.#waiting.values()) reject(this.#failure);
    };
  }

  /** Calls begin in the order that they are made. */
  call<Name extends keyof Api & string>(
    name: Name,
    ...args: Parameters<Api[Name]>
  ): Promise<Awaited<ReturnType<Api[Name]>>> {
    if (this.#failure) return Promise.reject(this.#failure);
    const [id, answer] = [++this.#calls, Promise.withResolvers<unknown>()];
    this.#waiting.set(id, answer);
    this.#worker.postMessage({ id, name, args });
    return answer.promise as Promise<Awaited<ReturnType<Api[Name]>>>;
  }

  /** Calls that are under way are never answered. */
  close(): void {
    this.#worker.terminate();
  }
}

/** The other thread's side of a {@link Remote}. */
export function serveCalls(api: Functions): void {
  const scope = self as unknown as Pick<Worker, "onmessage" | "postMessage">;
  scope.onmessage = async ({ data: { id, name, args } }: MessageEvent<Call>) => {
    try {
      scope.postMessage({ id, result: await api[name]!(...args) });
    } catch (error) {
      scope.postMessage({ id, error: packError(error) });
    }
  };
}
