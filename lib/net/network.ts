import { lookup } from "node:dns/promises";
import { ignoringErrors } from "../common/errors.ts";
import { Inbox } from "../common/inbox.ts";
import { within } from "../common/wait.ts";
import { Acceptor } from "./acceptor.ts";
import { isLoopback, LOOPBACK } from "./address.ts";
import { accept, closeQuietly, dial, listen } from "./sockets.ts";
import { tcpTransport, type Transport } from "./transport.ts";

/** Past this many connections that nobody has taken, new ones are closed. */
const MAX_WAITING = 64;
const LOOKUP_LIMIT_MS = 1000;

export interface Listener {
  readonly port: number;
  /** The next connection, or undefined once closed. An aborted wait loses none. */
  accept(signal?: AbortSignal): Promise<Transport | undefined>;
  /** Closes the connections that have come and have not been taken. */
  dropWaiting(): void;
  /** Settles once the port is free. */
  close(): Promise<void>;
}

export interface Reach {
  /** Whether to use the machine's own name as well, where that is not a loopback address. */
  readonly usesOwnName?: boolean;
}

/** The ports of one machine, for talking to programs on it. */
export interface Network {
  /** 0 picks a free port. Throws a `PortInUse`. */
  listen(port: number, reach?: Reach): Promise<Listener>;
  /** Undefined if nothing listens there. */
  connect(port: number, reach?: Reach): Promise<Transport | undefined>;
}

/** A listener that is handed its connections. */
export class QueuedListener implements Listener {
  readonly #waiting = new Inbox<Transport>();
  #isClosed = false;

  constructor(readonly port: number, private readonly onClose: () => void | Promise<void>) {}

  offer(transport: Transport): void {
    if (this.#isClosed || this.#waiting.size >= MAX_WAITING) transport.close();
    else this.#waiting.put(transport);
  }

  accept(signal?: AbortSignal): Promise<Transport | undefined> {
    return this.#waiting.take(signal).catch(() => undefined);
  }

  dropWaiting(): void {
    for (const transport of this.#waiting.drain()) transport.close();
  }

  async close(): Promise<void> {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.dropWaiting();
    this.#waiting.end(undefined);
    await this.onClose();
  }
}

/** A socket as a listener, for a server that anyone may reach. */
export function listenerOn(
  socket: Deno.TcpListener,
  onTrouble?: (message: string) => void,
): Listener {
  const acceptor = new Acceptor(socket, onTrouble);
  const listener = new QueuedListener(socket.addr.port, () => acceptor.close());
  acceptAll(() => acceptor.nextTransport(), (transport) => listener.offer(transport));
  return listener;
}

export const LOCAL_NETWORK: Network = {
  async listen(port, reach) {
    const hosts = await localHosts(reach);
    // Outside Linux, binding one address can succeed though the port is taken, so all are tried.
    if (port !== 0 && Deno.build.os !== "linux") listen(undefined, port).close();
    const sockets = [listen(LOOPBACK, port)];
    const listener = new QueuedListener(sockets[0]!.addr.port, async () => {
      sockets.forEach(closeQuietly);
      // A closed socket still answers on its port until its last accept has been called off.
      await Promise.all(accepting);
    });
    for (const hostname of hosts.slice(1)) {
      // IPv6 may be off, or the machine's name may lead to an address that it does not have.
      ignoringErrors(() => sockets.push(Deno.listen({ hostname, port: listener.port })));
    }
    const accepting = sockets.map((socket) =>
      acceptAll(() => accept(socket), (connection) => offerIfLocal(connection, listener))
    );
    return listener;
  },

  async connect(port, reach) {
    for (const hostname of await localHosts(reach)) {
      const connection = await dial(hostname, port).catch(() => undefined);
      // Dialling a free port again and again can in the end connect a socket to itself.
      if (connection?.localAddr.port === port) connection.close();
      else if (connection) return tcpTransport(connection);
    }
  },
};

async function acceptAll<T>(
  next: () => Promise<T | undefined>,
  take: (connection: T) => void,
): Promise<void> {
  for (let connection = await next(); connection; connection = await next()) take(connection);
}

function offerIfLocal(connection: Deno.TcpConn, listener: QueuedListener): void {
  const from = connection.remoteAddr.hostname;
  const isLocal = isLoopback(from) || from === connection.localAddr.hostname;
  if (isLocal) listener.offer(tcpTransport(connection));
  else connection.close();
}

let ownAddresses: Promise<string[]> | undefined;

/** What `localhost` and the machine's own name may mean to a program, 127.0.0.1 first. */
async function localHosts({ usesOwnName }: Reach = {}): Promise<string[]> {
  ownAddresses ??= lookUpOwnName();
  const own = (await ownAddresses).filter((host) => usesOwnName || isLoopback(host));
  return [...new Set([LOOPBACK, "::1", ...own])];
}

async function lookUpOwnName(): Promise<string[]> {
  const lookingUp = lookup(Deno.hostname(), { all: true, family: 4 }).catch(() => []);
  const assigned = Deno.networkInterfaces().map(({ address }) => address);
  return (await within(LOOKUP_LIMIT_MS, lookingUp, () => [])).map(({ address }) => address)
    .filter((address) => isLoopback(address) || assigned.includes(address));
}
