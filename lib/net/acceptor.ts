import { type ConnectionSlot, PROCESS_CAPACITY } from "./capacity.ts";
import { accept, closeQuietly, hostOf } from "./sockets.ts";
import { tcpTransport, type Transport } from "./transport.ts";

/** An overload is reported at most this often. */
const REPORT_GAP_MS = 60_000;

export interface Arrival {
  readonly connection: Deno.TcpConn;
  /** To be released when the connection is closed. */
  readonly slot: ConnectionSlot;
}

/** Takes connections on a port that anyone may reach, as far as the capacity allows. */
export class Acceptor {
  readonly #id = crypto.randomUUID();
  readonly #closing = new AbortController();
  readonly #uncount: () => void;
  #reportedAt = -Infinity;

  constructor(
    private readonly socket: Deno.TcpListener,
    private readonly onTrouble?: (message: string) => void,
  ) {
    this.#uncount = PROCESS_CAPACITY.addListener();
  }

  /** The next connection, or undefined once closed. It never rejects. */
  async next(): Promise<Arrival | undefined> {
    const connection = await accept(this.socket, this.onTrouble);
    if (!connection) return undefined;
    const host = hostOf(connection);
    const slot = await PROCESS_CAPACITY.admit(`${this.#id} ${host}`, {
      signal: this.#closing.signal,
      onFull: (cause) => this.#report(cause === "address" ? `${host} has` : "There are"),
    });
    if (!slot) return void closeQuietly(connection);
    slot.close = () => closeQuietly(connection);
    return { connection, slot };
  }

  /** The same, as a transport that looks after its own slot. */
  async nextTransport(): Promise<Transport | undefined> {
    const arrival = await this.next();
    if (!arrival) return undefined;
    const { connection, slot } = arrival;
    const transport = tcpTransport(connection);
    return {
      ...transport,
      async read(): Promise<Uint8Array | undefined> {
        const bytes = await transport.read();
        if (bytes) slot.noteHeard();
        return bytes;
      },
      keep: () => void (slot.isKept = true),
      close(): void {
        transport.close();
        slot.release();
      },
    };
  }

  /** Stops listening. The connections that it has given stay open. */
  close(): void {
    if (this.#closing.signal.aborted) return;
    this.#closing.abort();
    this.#uncount();
    closeQuietly(this.socket);
  }

  #report(subject: string): void {
    if (performance.now() - this.#reportedAt < REPORT_GAP_MS) return;
    this.#reportedAt = performance.now();
    this.onTrouble?.(
      `${subject} too many connections open. New ones on port ${this.socket.addr.port} wait, and ` +
        "idle ones are closed. A program may be reconnecting without closing.",
    );
  }
}
