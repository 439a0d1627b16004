import { Failure } from "../common/errors.ts";
import { onAbort, within } from "../common/wait.ts";
import { encodeEvent, encodeState } from "./events.ts";
import { HEARTBEAT_MS, NO_SIGN_MS } from "./heartbeat.ts";

const USUAL_VIEWERS = 64;
/** The second stops nginx from holding events back. */
const STREAM_HEADERS = { "content-type": "text/event-stream", "x-accel-buffering": "no" };
const HEARTBEAT = encodeEvent("heartbeat", null);

interface Viewer {
  /** By `performance.now()`, for one that gives signs of life. */
  heardAt?: number;
  wake(): void;
  /** Puts off the time at which it is taken for gone. */
  renew(): void;
  drop(reason: unknown): void;
}

/**
 * Streams the latest state to each viewer as server-sent events. Nothing is queued: one that
 * falls behind skips to the present, so it cannot slow the game or use up memory.
 */
export class Feed {
  readonly #viewers = new Map<string | symbol, Viewer>();
  readonly #firstViewer = Promise.withResolvers<void>();
  #state: (() => object) | undefined;
  #stateEvent: Uint8Array[] | undefined;
  #closedEvent: Uint8Array | undefined;

  constructor(private readonly maxViewers = USUAL_VIEWERS) {}

  get isWatched(): boolean {
    return this.#viewers.size > 0;
  }

  /** How long it is since a viewer was known to be there. */
  get silentMs(): number {
    const now = performance.now();
    return Math.min(...Array.from(this.#viewers.values(), ({ heardAt = now }) => now - heardAt));
  }

  get firstViewer(): Promise<void> {
    return this.#firstViewer.promise;
  }

  /** A function is called only if and when a viewer is ready for what it gives. */
  publish(state: object | (() => object)): void {
    if (this.#closedEvent) return;
    this.#state = () => typeof state === "function" ? state() : state;
    this.#stateEvent = undefined;
    for (const { wake } of this.#viewers.values()) wake();
  }

  /** Ends every stream, after the latest state. With no reason, the pages try to connect again. */
  close(reason: string | undefined): void {
    this.#closedEvent = reason === undefined ? HEARTBEAT : encodeEvent("closed", reason);
    for (const { wake } of this.#viewers.values()) wake();
  }

  noteSignOfLife(name: string): void {
    this.#viewers.get(name)?.renew();
  }

  /**
   * `signal` aborts when the viewer has gone. A viewer that gives a `name` must keep giving signs of
   * life under it, or its stream is ended.
   */
  subscribe(signal?: AbortSignal, name?: string): Response {
    const id = name ?? Symbol();
    this.#viewers.get(id)?.drop(new Failure("The page has connected again."));
    if (this.#viewers.size >= this.maxViewers) {
      return new Response("Too many viewers.", { status: 503 });
    }
    let change = Promise.withResolvers<void>();
    let sent: object | undefined;
    let stream: ReadableStreamDefaultController<Uint8Array>;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const isHere = (): boolean => this.#viewers.get(id) === viewer;
    const leave = (): void => {
      if (isHere()) this.#viewers.delete(id);
      clearTimeout(timer);
      viewer.wake();
    };
    const viewer: Viewer = {
      wake: () => change.resolve(),
      renew() {
        viewer.heardAt = performance.now();
        clearTimeout(timer);
        timer = setTimeout(() => viewer.drop(new Failure("The page is silent.")), NO_SIGN_MS);
      },
      drop(reason) {
        leave();
        stream.error(reason);
      },
    };
    this.#viewers.set(id, viewer);
    this.#firstViewer.resolve();
    if (name !== undefined) viewer.renew();

    const body = new ReadableStream<Uint8Array>({
      start(controller) {
        stream = controller;
        onAbort(signal, viewer.drop);
      },
      pull: async (controller) => {
        if (sent === this.#state && !this.#closedEvent) {
          change = Promise.withResolvers();
          await within(HEARTBEAT_MS, change.promise, () => {});
        }
        if (!isHere()) return;
        if (sent !== this.#state) {
          sent = this.#state;
          this.#stateEvent ??= encodeState(this.#state!());
          for (const piece of this.#stateEvent) controller.enqueue(piece);
        } else if (this.#closedEvent) {
          controller.enqueue(this.#closedEvent);
          controller.close();
          leave();
        } else {
          controller.enqueue(HEARTBEAT);
        }
      },
      cancel: leave,
    }, { highWaterMark: 0 });
    return new Response(body, { headers: STREAM_HEADERS });
  }
}
