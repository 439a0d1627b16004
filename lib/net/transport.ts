import { ignoringErrors } from "../common/errors.ts";
import { Inbox } from "../common/inbox.ts";
import { closeQuietly, hostOf } from "./sockets.ts";

/** A two-way stream of bytes. */
export interface Transport {
  /** Who is at the other end: an IP address, or a name for a game in memory. */
  readonly peer: string;
  /** The next bytes, valid until the next read, or undefined once the stream has ended. */
  read(): Promise<Uint8Array | undefined>;
  /** Sends all of the bytes. A peer that has gone shows in `read`, after what it last sent. */
  write(bytes: Uint8Array): Promise<void>;
  /** Ends our half of the stream, where that can be done apart from closing. */
  endWriting?(): Promise<void>;
  /** Spares this connection when an overloaded server closes idle ones. */
  keep?(): void;
  /** `cause` is our own failure, for a peer in this process to report in place of "closed". */
  close(cause?: unknown): void;
}

const READ_BUFFER_BYTES = 512;

export function tcpTransport(connection: Deno.TcpConn): Transport {
  // Otherwise an answer followed at once by a shot stalls for 40 ms.
  // It fails if the peer has already gone, which the first read will say.
  ignoringErrors(() => connection.setNoDelay(true));
  return streamTransport(connection, hostOf(connection));
}

export function streamTransport(connection: Deno.Conn, peer: string): Transport {
  const buffer = new Uint8Array(READ_BUFFER_BYTES);
  return {
    peer,
    read: () =>
      connection.read(buffer).then(
        (count) => count === null ? undefined : buffer.subarray(0, count),
        () => undefined,
      ),
    async write(bytes) {
      try {
        let sent = await connection.write(bytes);
        while (sent < bytes.length) sent += await connection.write(bytes.subarray(sent));
      } catch {
        // Left for `read` to report.
      }
    },
    endWriting: () => connection.closeWrite().catch(() => {}),
    close: () => closeQuietly(connection),
  };
}

/** Two ends of a stream in memory. Each is given the name of its peer. */
export function memoryTransports(peers: [string, string]): [Transport, Transport] {
  type Stream = Inbox<Uint8Array | undefined>;
  const end = (peer: string, incoming: Stream, outgoing: Stream): Transport => ({
    peer,
    read: () => incoming.take(),
    write: (bytes) => Promise.resolve(outgoing.put(bytes)),
    close(cause) {
      if (cause === undefined) outgoing.put(undefined);
      else outgoing.end(cause);
      incoming.put(undefined);
    },
  });
  const [east, west]: [Stream, Stream] = [new Inbox(), new Inbox()];
  return [end(peers[0], west, east), end(peers[1], east, west)];
}

/** Stands in for a connection that has not come yet, so that a person can place meanwhile. */
export function pendingTransport(arrival: Promise<Transport | undefined>): Transport {
  const { promise, resolve } = Promise.withResolvers<Transport | undefined>();
  arrival.then(resolve);
  return {
    peer: "the next to connect",
    read: async () => await (await promise)?.read(),
    write: async (bytes) => await (await promise)?.write(bytes),
    endWriting: async () => await (await promise)?.endWriting?.(),
    close() {
      resolve(undefined);
      arrival.then((transport) => transport?.close());
    },
  };
}
