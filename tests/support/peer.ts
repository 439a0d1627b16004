import assert from "node:assert/strict";
import { CELLS, formatCell, parseCell } from "../../lib/battleships/rules/cell.ts";
import { closeQuietly } from "../../lib/net/sockets.ts";
import { Fleet, type GameEvent, type Player } from "../../lib/mod.ts";
import { inTime } from "./tools.ts";

export const EVERY_CELL = CELLS.map(formatCell);

export const bytes = (text: string) => Uint8Array.from(text.split(" ").filter(Boolean), Number);

/** The other end of a real socket, driven byte by byte. */
export class RawPeer {
  constructor(readonly connection: Deno.TcpConn) {
    connection.setNoDelay(true);
  }

  static async connect(port: number) {
    return new RawPeer(await Deno.connect({ hostname: "127.0.0.1", port }));
  }

  /** Listens on a free port for one connection. */
  static listen() {
    const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
    const accepted = inTime(listener.accept(), () => `a connection to port ${listener.addr.port}`)
      .then((connection) => new RawPeer(connection));
    return { port: listener.addr.port, accepted: accepted.finally(() => listener.close()) };
  }

  async send(text: string) {
    await this.connection.write(bytes(text));
  }

  /** Up to `count` bytes; fewer if the stream ends. */
  async read(count: number) {
    const buffer = new Uint8Array(count);
    let filled = 0;
    const received = () => buffer.subarray(0, filled).join(" ");
    while (filled < count) {
      const reading = this.connection.read(buffer.subarray(filled)).catch(() => null);
      const got = await inTime(reading, () => `${count} bytes, and got "${received()}"`);
      if (got === null) break;
      filled += got;
    }
    return received();
  }

  async expect(text: string) {
    assert.equal(await this.read(bytes(text).length), text);
  }

  close() {
    closeQuietly(this.connection);
  }
}

/** A player with set ships and shots, who keeps every event. */
export function puppet(ships: string[], shots = EVERY_CELL): Player & { events: GameEvent[] } {
  const events: GameEvent[] = [];
  return {
    events,
    placeFleet: () => Fleet.of(ships),
    chooseShot: (view) => parseCell(shots[view.shots.length % shots.length]!),
    observe: (event) => events.push(event),
  };
}

export function outcomeOf({ events }: { events: GameEvent[] }) {
  const last = events.at(-1);
  assert.equal(last?.type, "end");
  return last.outcome;
}
