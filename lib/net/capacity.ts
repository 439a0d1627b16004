// How many connections the servers of one process may hold, and which gives way to a newcomer.
import { spareDescriptors } from "../common/descriptors.ts";
import { ignoringErrors } from "../common/errors.ts";
import { sleep } from "../common/wait.ts";

const MAX_SOCKETS = 6144;
/** So many are always allowed, which spares a game for two from measuring the limit. */
const MIN_SOCKETS = 8;
/** Left for files, programs and the connections that we make. */
const RESERVE = { part: 1 / 8, least: 24 };
/** For one address on one port. It is large, since a whole class may be behind one address. */
const SHARE = 2 / 3;
const LISTENERS_PART = 1 / 3;
const RETRY_MS = 10;

// When a connection may be closed to make room. Until one may, the newcomer waits.
/** If it has never sent anything. */
const SILENT_MS = 2000;
/** If it has stopped sending. */
const QUIET_MS = 5000;
/** Whatever it does, so that nobody waits for ever. */
const BUSY_MS = 60_000;

/** What one connection takes of the capacity. */
export class ConnectionSlot {
  readonly since: number = performance.now();
  heardAt: number | undefined;
  /** A kept connection never gives way, so its owner must keep only a few. */
  isKept = false;
  /** Set by whoever has the connection. */
  close: () => void = () => {};

  constructor(readonly release: () => void) {}

  noteHeard(): void {
    this.heardAt = performance.now();
  }
}

export class Capacity {
  /** By port and address. */
  readonly #groups = new Map<string, Set<ConnectionSlot>>();
  #used = 0;
  #listeners = 0;
  #size: number | undefined;

  constructor(private readonly measure: () => number = allowedSockets) {}

  /** Listeners never give way, so too many would leave no room for connections. */
  get hasRoomToListen(): boolean {
    return this.#listeners + 1 <= this.#allowed() * LISTENERS_PART;
  }

  /** Counts a listener. Gives the function to call, once, when it has closed. */
  addListener(): () => void {
    this.#listeners++;
    this.#used++;
    return () => {
      this.#listeners--;
      this.#used--;
    };
  }

  /**
   * Waits until there is room for a connection that has just come, or gives undefined on an abort.
   * Room is made at the cost of its own group if that has its share, or else of the largest.
   */
  async admit(
    group: string,
    { signal, onFull }: { signal: AbortSignal; onFull: (cause: "address" | "all") => void },
  ): Promise<ConnectionSlot | undefined> {
    this.#used++;
    while (!signal.aborted) {
      const own = this.#groups.get(group) ?? new Set();
      const size = this.#allowed();
      const hasShare = own.size >= Math.floor(size * SHARE);
      if (!hasShare && this.#used <= size) return this.#add(group, own);
      onFull(hasShare ? "address" : "all");
      const idle = this.#idlest(hasShare ? [own] : this.#largest());
      idle?.close();
      idle?.release();
      // A socket that is being read is let go only on a later turn of the event loop.
      await sleep(idle ? 0 : RETRY_MS);
    }
    this.#used--;
  }

  #allowed(): number {
    return this.#used <= MIN_SOCKETS ? Infinity : this.#size ??= this.measure();
  }

  #add(group: string, slots: Set<ConnectionSlot>): ConnectionSlot {
    const slot: ConnectionSlot = new ConnectionSlot(() => {
      if (!slots.delete(slot)) return;
      this.#used--;
      if (slots.size === 0) this.#groups.delete(group);
    });
    this.#groups.set(group, slots.add(slot));
    return slot;
  }

  #largest(): Set<ConnectionSlot>[] {
    const groups = [...this.#groups.values()];
    const most = Math.max(...groups.map(({ size }) => size));
    return groups.filter(({ size }) => size === most);
  }

  /** One that has never sent anything comes first. While most are such, the others are spared. */
  #idlest(groups: readonly Set<ConnectionSlot>[]): ConnectionSlot | undefined {
    const now = performance.now();
    const slots = groups.flatMap((group) => [...group]).filter(({ isKept }) => !isKept);
    const silent = slots.find(({ heardAt }) => heardAt === undefined);
    if (silent && now - silent.since >= SILENT_MS) return silent;
    const heard = slots.filter(({ heardAt }) => heardAt !== undefined);
    if (heard.length < slots.length / 2) return undefined;
    return heard.filter(({ since, heardAt }) =>
      now - heardAt! >= QUIET_MS || now - since >= BUSY_MS
    )
      .sort((a, b) => a.heardAt! - b.heardAt!)[0];
  }
}

/** Every server draws on this one, since the limit on open files is the process's. */
export const PROCESS_CAPACITY: Capacity = new Capacity();

function allowedSockets(): number {
  const spare = spareOnLinux() ?? spareDescriptors(MAX_SOCKETS / (1 - RESERVE.part));
  const reserve = Math.max(RESERVE.least, Math.ceil(spare * RESERVE.part));
  return Math.max(MIN_SOCKETS, Math.min(MAX_SOCKETS, spare - reserve));
}

/** Quicker than trying, which also leaves other threads without a descriptor for a moment. */
function spareOnLinux(): number | undefined {
  return ignoringErrors(() => {
    const limit = /^Max open files +(\d+)/m.exec(Deno.readTextFileSync("/proc/self/limits"));
    return limit ? Number(limit[1]) - [...Deno.readDirSync("/proc/self/fd")].length : undefined;
  });
}
