/** Settles as `promise` does, or rejects with the signal's reason if that comes first. */
export function abortable<T>(promise: PromiseLike<T>, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const forget = onAbort(signal, reject);
    Promise.resolve(promise).then(resolve, reject).finally(forget);
  });
}

/** Calls `listener` when the signal aborts, or now if it has. Returns a function that cancels. */
export function onAbort(
  signal: AbortSignal | undefined,
  listener: (reason: unknown) => void,
): () => void {
  const notify = (): void => listener(signal?.reason);
  if (signal?.aborted) notify();
  else signal?.addEventListener("abort", notify, { once: true });
  return () => signal?.removeEventListener("abort", notify);
}

export async function sleep(milliseconds: number, signal?: AbortSignal): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  const timer = setTimeout(resolve, milliseconds);
  try {
    await abortable(promise, signal);
  } finally {
    clearTimeout(timer);
  }
}

/** Settles as `promise` does, or as `late` does once the time is up. No limit means wait. */
export function within<T, Late>(
  milliseconds: number | undefined,
  promise: Promise<T>,
  late: () => Late,
): Promise<T | Late> {
  if (milliseconds === undefined) return promise;
  return new Promise((resolve, reject) => {
    // The second timer lets bytes be read that came while this thread was busy.
    let timer = setTimeout(() => {
      timer = setTimeout(() => Promise.resolve().then(late).then(resolve, reject), 1);
    }, milliseconds);
    promise.finally(() => clearTimeout(timer)).then(resolve, reject);
  });
}

/** For long loops without I/O: awaiting the result now and then lets Ctrl-C be handled. */
export function periodicYield(signal?: AbortSignal): () => Promise<void> {
  let lastPause = performance.now();
  return async () => {
    signal?.throwIfAborted();
    if (performance.now() - lastPause < 100) return;
    // Not zero: a runtime whose timers are always due can go seconds without looking for signals.
    await sleep(1, signal);
    lastPause = performance.now();
  };
}
