import { Failure } from "./errors.ts";
import { type PackedError, packError, unpackError } from "./packed_error.ts";
import { Inbox } from "./inbox.ts";
import { onAbort } from "./wait.ts";

type Request<Job> = { readonly job: Job } | { readonly cancel: true };
type Reply<Result> = { readonly result: Result } | {
  readonly done: true;
  readonly error?: PackedError;
};

export interface PoolOptions<Result> {
  /** How many threads to use at most. */
  readonly size: number;
  /** Called for each result that a job emits, as it comes. */
  readonly onResult: (result: Result) => void;
  readonly signal?: AbortSignal;
}

/**
 * Shares jobs among threads, each running a module that calls {@link serveJobs}. On a failure or an
 * abort, running jobs are cancelled and allowed to tidy up before this rejects.
 */
export async function runJobs<Job, Result>(
  module: URL,
  jobs: Iterable<Job>,
  { size, onResult, signal }: PoolOptions<Result>,
): Promise<void> {
  const queue = jobs[Symbol.iterator]();
  const stopping = new AbortController();
  const forget = onAbort(signal, (reason) => stopping.abort(reason));

  async function work(): Promise<void> {
    let next = queue.next();
    if (next.done) return;
    const worker = new Worker(module, { type: "module" });
    const replies = new Inbox<Reply<Result>>();
    worker.onmessage = ({ data }) => replies.put(data);
    worker.onerror = (event) => {
      event.preventDefault();
      replies.put({ done: true, error: packError(event.error ?? new Error(event.message)) });
    };
    const forgetWorker = onAbort(stopping.signal, () => worker.postMessage({ cancel: true }));
    for (; !next.done && !stopping.signal.aborted; next = queue.next()) {
      worker.postMessage({ job: next.value });
      await receiveAll(replies);
    }
    forgetWorker();
    worker.terminate();
  }

  async function receiveAll(replies: Inbox<Reply<Result>>): Promise<void> {
    let reply = await replies.take();
    for (; "result" in reply; reply = await replies.take()) {
      try {
        if (!stopping.signal.aborted) onResult(reply.result);
      } catch (error) {
        stopping.abort(error);
      }
    }
    if (reply.error !== undefined) stopping.abort(unpackError(reply.error));
  }

  await Promise.all(Array.from({ length: size }, work));
  forget();
  stopping.signal.throwIfAborted();
}

export type JobHandler<Job, Result> = (
  job: Job,
  emit: (result: Result) => void,
  signal: AbortSignal,
) => void | Promise<void>;

/** The worker's side of {@link runJobs}. */
export function serveJobs<Job, Result>(handle: JobHandler<Job, Result>): void {
  const scope = self as unknown as Pick<Worker, "onmessage" | "postMessage">;
  const cancelled = new AbortController();
  scope.onmessage = async ({ data }: MessageEvent<Request<Job>>) => {
    if ("cancel" in data) return cancelled.abort(new Failure("Cancelled."));
    try {
      await handle(data.job, (result) => scope.postMessage({ result }), cancelled.signal);
      scope.postMessage({ done: true });
    } catch (error) {
      scope.postMessage({ done: true, error: packError(error) });
    }
  };
}
