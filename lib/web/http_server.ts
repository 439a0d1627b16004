// HTTP on connections that we accept ourselves. `Deno.serve` accepts without bound, and fails for
// good when the descriptors run out. `node:http` ignores `maxConnections` on the offline binary's
// runtime, and elsewhere turns newcomers away where we close an idle connection.
import { ignoringErrors } from "../common/errors.ts";
import { sleep, within } from "../common/wait.ts";
import { Acceptor, type Arrival } from "../net/acceptor.ts";
import { closeQuietly } from "../net/sockets.ts";

/** How long browsers get to hear that the server is closing. */
const SHUTDOWN_MS = 500;
/** The runtime sends the end of a response a moment after it has taken it. */
const FLUSH_MS = 20;

/** `ended` aborts when the request's connection does. */
type Handler = (request: Request, from: string, ended: AbortSignal) => Promise<Response>;

interface Exchange {
  readonly request: Request;
  respondWith(response: Response): Promise<void>;
}

interface HttpConnection {
  nextRequest(): Promise<Exchange | null>;
  close(): void;
}

/** Deno 2 has this function, but no longer declares it. */
const { serveHttp } = Deno as unknown as { serveHttp(connection: Deno.Conn): HttpConnection };

export class HttpServer {
  readonly #acceptor: Acceptor;
  readonly #connections = new Set<HttpConnection>();
  readonly #answers = new Set<Promise<void>>();

  constructor(socket: Deno.TcpListener, private readonly handle: Handler) {
    this.#acceptor = new Acceptor(socket);
    this.#acceptAll();
  }

  async close(): Promise<void> {
    this.#acceptor.close();
    await within(SHUTDOWN_MS, Promise.all(this.#answers), () => {});
    await sleep(FLUSH_MS);
    this.#connections.forEach(closeQuietly);
  }

  async #acceptAll(): Promise<void> {
    while (true) {
      const arrival = await this.#acceptor.next();
      if (!arrival) return;
      // Whatever goes wrong, such as bytes that are not HTTP, ends only this connection.
      this.#serve(arrival).catch(() => {}).finally(() => {
        arrival.slot.close();
        arrival.slot.release();
      });
    }
  }

  async #serve({ connection, slot }: Arrival): Promise<void> {
    ignoringErrors(() => connection.setNoDelay(true));
    const http = serveHttp(connection);
    const ended = new AbortController();
    slot.close = () => closeQuietly(http);
    this.#connections.add(http);
    try {
      for (let next = await http.nextRequest(); next; next = await http.nextRequest()) {
        slot.noteHeard();
        const answer: Promise<void> = this.#answer(next, connection, ended.signal)
          .catch(slot.close).finally(() => this.#answers.delete(answer));
        this.#answers.add(answer);
      }
    } finally {
      this.#connections.delete(http);
      ended.abort();
    }
  }

  async #answer(exchange: Exchange, connection: Deno.TcpConn, ended: AbortSignal): Promise<void> {
    let response: Response;
    try {
      response = await this.handle(exchange.request, connection.remoteAddr.hostname, ended);
    } catch {
      response = new Response("Bad request.", { status: 400 });
    }
    await exchange.respondWith(response);
  }
}
