import { InputError, systemReason } from "../common/errors.ts";
import { within } from "../common/wait.ts";
import { formatAddress, LOOPBACK } from "../net/address.ts";
import { reachableAt } from "../net/sockets.ts";
import type { PageApp } from "./app.ts";
import { Feed } from "./feed.ts";
import { parsePageMessage } from "./messages.ts";
import { respond, type ServedPage } from "./routes.ts";

/** How long browsers get to hear that the server is closing. */
const SHUTDOWN_MS = 500;

export interface WebServerOptions {
  /** Loopback by default. */
  readonly host?: string;
  /** A free one by default. */
  readonly port?: number;
}

export interface Page<State> {
  /** Includes the secret path, so whoever has it can use the page. */
  readonly url: string;
  /** Settles when a browser first shows the page. */
  readonly opened: Promise<void>;
  /** Each state must be complete, so that a reload or a missed one loses nothing. */
  publish(state: State): void;
  /** Tells the page's viewers why it ends, and stops serving it. Other pages carry on. */
  close(reason?: string): void;
}

/** Serves any number of pages on one port, which it takes when the first page is added. */
export class WebServer {
  readonly #options: WebServerOptions;
  readonly #pages = new Set<ServedPage>();
  #listener: Listener | undefined;

  constructor(options: WebServerOptions = {}) {
    this.#options = options;
  }

  /** `onMessage` throws an {@link InputError} to refuse. Without it, the page can only watch. */
  addPage<State extends object, Message>(
    { script, style, messages }: PageApp<State, Message>,
    onMessage: (message: Message) => void = refuseAll,
  ): Page<State> {
    this.#listener ??= listen(this.#pages, this.#options);
    const token = crypto.randomUUID().replaceAll("-", "");
    const feed = new Feed();
    const receive = (text: string): void => onMessage(parsePageMessage(text, messages));
    const page: ServedPage = { token, script, style, feed, receive };
    this.#pages.add(page);
    return {
      url: `${this.#listener.origin}/${token}/`,
      opened: feed.firstViewer,
      publish: (state) => feed.publish(state),
      close: (reason) => this.#closePage(page, reason),
    };
  }

  /** Closes the pages that are still open, and gives back the port. */
  async close(reason?: string): Promise<void> {
    for (const page of this.#pages) this.#closePage(page, reason);
    const http = this.#listener?.http;
    this.#listener = undefined;
    if (http) await within(SHUTDOWN_MS, http.shutdown(), () => http.unref());
  }

  #closePage(page: ServedPage, reason = ""): void {
    if (this.#pages.delete(page)) page.feed.close(reason);
  }
}

interface Listener {
  readonly http: Deno.HttpServer;
  readonly origin: string;
}

function listen(
  pages: ReadonlySet<ServedPage>,
  { host = LOOPBACK, port = 0 }: WebServerOptions,
): Listener {
  const hostnames = ["localhost", LOOPBACK, "::1"];
  let http: Deno.HttpServer;
  try {
    http = Deno.serve({
      hostname: host,
      port,
      onListen(address) {
        port = address.port;
      },
      onError: () => new Response("Bad request.", { status: 400 }),
    }, (request) => respond(request, { hostnames, pages }));
  } catch (error) {
    throw new InputError(
      `Cannot serve the page on ${formatAddress({ host, port })}: ${systemReason(error)}.`,
      "other-page-address",
    );
  }
  const addresses = reachableAt({ hostname: host, port });
  hostnames.push(...addresses.map((address) => address.host.toLowerCase()));
  return { http, origin: `http://${formatAddress(addresses[0]!)}` };
}

function refuseAll(): never {
  throw new InputError("This page is only for watching.");
}
