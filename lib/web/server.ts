import { InputError, systemReason } from "../common/errors.ts";
import { formatAddress, LOOPBACK } from "../net/address.ts";
import { reachableAt } from "../net/sockets.ts";
import type { PageApp } from "./app.ts";
import { Feed } from "./feed.ts";
import { HttpServer } from "./http_server.ts";
import { parsePageMessage } from "./messages.ts";
import { respond, type ServedPage } from "./routes.ts";
import { keyOf, newSecret } from "./secrets.ts";

export interface WebServerOptions {
  /** Loopback by default. */
  readonly host?: string;
  /** A free one by default. */
  readonly port?: number;
  /** Where a reverse proxy offers the pages, with no slash at its end. */
  readonly publicUrl?: string;
}

export interface PageOptions {
  /** A new one by default. */
  readonly secret?: string;
  /** In place of a secret that is not known here. The page then has no `url`. */
  readonly key?: string;
  /** How many browsers may have it open at once. */
  readonly viewers?: number;
}

export interface Page<State> {
  /** Includes the secret path, so whoever has it can use the page. */
  readonly url: string;
  /** Settles when a browser first shows the page. */
  readonly opened: Promise<void>;
  /** Each state must be complete, so that a reload or a missed one loses nothing. */
  publish(state: State | (() => State)): void;
  /** Whether a browser has it open and gives signs of life. It is false during a reload. */
  isWatched(): boolean;
  /** How long it is since the last of those signs. It is infinite while no browser has it open. */
  silentMs(): number;
  /** Tells the page's viewers why it ends, and stops serving it. Other pages carry on. */
  close(reason?: string): void;
}

/** Serves any number of pages on one port, which it takes when the first page is added. */
export class WebServer {
  readonly #pages = new Map<string, ServedPage>();
  #listener: Listener | undefined;

  constructor(private readonly options: WebServerOptions = {}) {}

  /** `onMessage` throws an {@link InputError} to refuse. Without it, the page can only watch. */
  addPage<State extends object, Message>(
    { script, style, messages }: PageApp<State, Message>,
    onMessage: (message: Message, from: string) => void = refuseAll,
    { secret = newSecret(), key = keyOf(secret), viewers }: PageOptions = {},
  ): Page<State> {
    this.#listener ??= listen(this.#pages, this.options);
    const feed = new Feed(viewers);
    const receive = (text: string, from: string): void =>
      onMessage(parsePageMessage(text, messages), from);
    this.#pages.set(key, { script, style, feed, receive });
    return {
      url: `${this.options.publicUrl ?? this.#listener.origin}/${secret}/`,
      opened: feed.firstViewer,
      publish: (state) => feed.publish(state),
      isWatched: () => feed.isWatched,
      silentMs: () => feed.silentMs,
      close: (reason = "") => this.#closePage(key, reason),
    };
  }

  /** Once a page has been added. */
  get port(): number {
    return this.#listener!.port;
  }

  has(key: string): boolean {
    return this.#pages.has(key);
  }

  /** Closes the pages that are still open, and gives back the port. */
  async close({ mayReturn = false } = {}): Promise<void> {
    for (const key of this.#pages.keys()) this.#closePage(key, mayReturn ? undefined : "");
    const http = this.#listener?.http;
    this.#listener = undefined;
    await http?.close();
  }

  #closePage(key: string, reason: string | undefined): void {
    this.#pages.get(key)?.feed.close(reason);
    this.#pages.delete(key);
  }
}

interface Listener {
  readonly http: HttpServer;
  readonly origin: string;
  readonly port: number;
}

function listen(
  pages: ReadonlyMap<string, ServedPage>,
  { host = LOOPBACK, port = 0, publicUrl }: WebServerOptions,
): Listener {
  const proxy = publicUrl === undefined ? undefined : new URL(publicUrl);
  const hostnames = ["localhost", LOOPBACK, "::1", ...proxy ? [proxy.hostname] : []];
  const site = { hostnames, proxyOrigin: proxy?.origin, pages };
  let socket: Deno.TcpListener;
  try {
    socket = Deno.listen({ hostname: host, port });
  } catch (error) {
    throw new InputError(
      `Cannot serve the page on ${formatAddress({ host, port })}: ${systemReason(error)}.`,
      "other-page-address",
    );
  }
  port = socket.addr.port;
  const http = new HttpServer(
    socket,
    (request, from, ended) => respond(request, from, site, ended),
  );
  const addresses = reachableAt({ hostname: host, port });
  hostnames.push(...addresses.map((address) => address.host.toLowerCase()));
  return { http, port, origin: `http://${formatAddress(addresses[0]!)}` };
}

function refuseAll(): never {
  throw new InputError("This page is only for watching.");
}
