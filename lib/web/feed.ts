import { onAbort, within } from "../common/wait.ts";
import { HEARTBEAT_MS } from "./heartbeat.ts";

const USUAL_VIEWERS = 64;
const HEARTBEAT = encodeEvent("heartbeat", null);

/**
 * Streams the latest state to each viewer as server-sent events. Nothing is queued: one that
 * falls behind skips to the present, so it cannot slow the game or use up memory.
 */
export class Feed {
  readonly #viewers = new Set<() => void>();
  readonly #firstViewer = Promise.withResolvers<void>();
  #state: (() => object) | undefined;
  #stateEvent: Uint8Array | undefined;
  #closedEvent: Uint8Array | undefined;

  constructor(private readonly maxViewers = USUAL_VIEWERS) {}

  get isWatched(): boolean {
    return this.#viewers.size > 0;
  }

  get firstViewer(): Promise<void> {
    return this.#firstViewer.promise;
  }

  /** A function is called only if and when a viewer is ready for what it gives. */
  publish(state: object | (() => object)): void {
    this.#state = () => typeof state === "function" ? state() : state;
    this.#stateEvent = undefined;
    for (const wake of this.#viewers) wake();
  }

  /** Ends every stream, after the latest state. With no reason, the pages try to connect again. */
  close(reason: string | undefined): void {
    this.#closedEvent = reason === undefined ? HEARTBEAT : encodeEvent("closed", reason);
    for (const wake of this.#viewers) wake();
  }

  /** `signal` aborts when the viewer has gone. */
  subscribe(signal?: AbortSignal): Response {
    if (this.#viewers.size >= this.maxViewers) {
      return new Response("Too many viewers.", { status: 503 });
    }
    let change = Promise.withResolvers<void>();
    let sent: object | undefined;
    const wake = (): void => change.resolve();
    this.#viewers.add(wake);
    this.#firstViewer.resolve();
    const leave = (): void => {
      this.#viewers.delete(wake);
      wake();
    };

    const body = new ReadableStream<Uint8Array>({
      start: (controller) =>
        void onAbort(signal, (reason) => {
          leave();
          controller.error(reason);
        }),
      pull: async (controller) => {
        if (sent === this.#state && !this.#closedEvent) {
          change = Promise.withResolvers();
          await within(HEARTBEAT_MS, change.promise, () => {});
        }
        if (!this.#viewers.has(wake)) return;
        if (sent !== this.#state) {
          sent = this.#state;
          this.#stateEvent ??= encodeEvent("state", this.#state!());
          controller.enqueue(this.#stateEvent);
        } else if (this.#closedEvent) {
          controller.enqueue(this.#closedEvent);
          controller.close();
        } else {
          controller.enqueue(HEARTBEAT);
        }
      },
      cancel: leave,
    }, { highWaterMark: 0 });
    return new Response(body, { headers: { "content-type": "text/event-stream" } });
  }
}

function encodeEvent(name: string, data: unknown): Uint8Array {
  return new TextEncoder().encode(`retry: 500\nevent: ${name}\ndata: ${JSON.stringify(data)}\n\n`);
}
