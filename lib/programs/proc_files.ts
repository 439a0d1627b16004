// What Linux shows of processes under /proc. Elsewhere these find nothing.

/** The numbers of `read`, and of the calls in which a thread waits on a socket or on many files. */
const CALLS = Deno.build.arch === "aarch64"
  ? { read: "63", socket: ["207", "73"], accept: ["202", "242", "72", "73"], epoll: ["22"] }
  : {
    read: "0",
    socket: ["45", "7"],
    accept: ["43", "288", "23", "270", "7"],
    epoll: ["232", "281"],
  };
const NO_TIME_LIMIT = /^0xf{8,}$/;
const ESTABLISHED = "01";
const LISTENING = "0A";
/** FIN_WAIT1, FIN_WAIT2 and TIME_WAIT. */
const CLOSED_FIRST = ["04", "05", "06"];
const MOST_PROCESSES_SEEN = 64;

/** What a process and its descendants are doing. */
export interface Activity {
  /** Whether they are waiting to read their input, and for nothing else. */
  readonly isReadingInput: boolean;
  /** How long their threads have queued for a processor, in all. */
  readonly queuedMs: number;
  /** The ports on which they are waiting for a connection. */
  readonly listeningOn?: readonly number[];
}

export function activityOf(pid: number): Activity | undefined {
  const inputOf = (pid: number): string => orElse("", () => Deno.readLinkSync(`/proc/${pid}/fd/0`));
  if (read(`/proc/${pid}/schedstat`) === "") return undefined;
  const pids = [pid];
  let [isReading, isBusy, queuedMs] = [false, false, 0];
  const accepting = new Set<number>();
  for (const member of pids) {
    for (const thread of namesIn(`/proc/${member}/task`)) {
      const field = (name: string): string[] =>
        read(`/proc/${member}/task/${thread}/${name}`).match(/\S+/g) ?? [];
      const [call = "", descriptor, , , timeLimit = ""] = field("syscall");
      if ([...CALLS.accept, ...CALLS.epoll].includes(call)) accepting.add(member);
      const isIdleLoop = CALLS.epoll.includes(call) && NO_TIME_LIMIT.test(timeLimit);
      if (
        (call === CALLS.read && descriptor === "0x0") ||
        (isIdleLoop && watchesOnlyInput(member, Number(descriptor)))
      ) {
        isReading ||= inputOf(member) === inputOf(pid);
      } else isBusy ||= ["running", CALLS.read, ...CALLS.socket].includes(call);
      queuedMs += Number(field("schedstat")[1] ?? 0) / 1e6;
      if (pids.length < MOST_PROCESSES_SEEN) pids.push(...field("children").map(Number));
    }
  }
  const own = [...accepting].flatMap(socketsOf);
  const listeningOn = (own.length > 0 ? tcpSockets() : [])
    .filter(({ state, inode }) => state === LISTENING && own.includes(inode))
    .map(({ port }) => port);
  return { isReadingInput: isReading && !isBusy, queuedMs, listeningOn };
}

/** What kind of connection has this as its own port, if any. */
export function holderOf(port: number): "open" | "closed" | undefined {
  const states = tcpSockets().filter((socket) => socket.port === port).map(({ state }) => state);
  if (states.includes(ESTABLISHED)) return "open";
  return states.some((state) => CLOSED_FIRST.includes(state)) ? "closed" : undefined;
}

/** An event loop, as Node has, waits for its input without a call to `read`. */
function watchesOnlyInput(pid: number, epoll: number): boolean {
  return /^tfd:\s+0 /m.test(read(`/proc/${pid}/fdinfo/${epoll}`)) && socketsOf(pid).length === 0;
}

/** Their inodes, leaving out the standard streams. */
function socketsOf(pid: number): string[] {
  return namesIn(`/proc/${pid}/fd`).filter((name) => Number(name) > 2).flatMap((name) => {
    const target = orElse("", () => Deno.readLinkSync(`/proc/${pid}/fd/${name}`));
    return /^socket:\[(\d+)/.exec(target)?.[1] ?? [];
  });
}

function tcpSockets(): { port: number; state: string; inode: string }[] {
  return ["tcp", "tcp6"].flatMap((table) => read(`/proc/net/${table}`).split("\n").slice(1, -1))
    .map((line) => line.trim().split(/\s+/))
    .map((row) => ({ port: parseInt(row[1]!.slice(-4), 16), state: row[3]!, inode: row[9]! }));
}

/** The oldest child of a process's first thread. */
export function firstChildOf(pid: number): number | undefined {
  return read(`/proc/${pid}/task/${pid}/children`).match(/\d+/g)?.map(Number)[0];
}

/** Whether a signal or a debugger has halted it. */
export function isHalted(pid: number): boolean {
  return /^State:\s+t/im.test(read(`/proc/${pid}/status`));
}

export interface Usage {
  readonly pid: number;
  readonly threads: number;
  readonly memoryBytes: number;
}

/** Every process that we can see. */
export function usageOfAll(): Usage[] {
  return namesIn("/proc").filter((name) => /^\d+$/.test(name)).map((name) => {
    const status = read(`/proc/${name}/status`);
    const field = (key: string): number =>
      Number(new RegExp(`^${key}:\\s+(\\d+)`, "m").exec(status)?.[1] ?? 0);
    const memoryBytes = 1024 * (field("RssAnon") + field("RssShmem") + field("VmSwap"));
    return { pid: Number(name), threads: field("Threads"), memoryBytes };
  });
}

function read(path: string): string {
  return orElse("", () => Deno.readTextFileSync(path));
}

function namesIn(folder: string): string[] {
  return orElse([], () => [...Deno.readDirSync(folder)].map(({ name }) => name));
}

/** A process may end at any moment, and its files with it. */
function orElse<T>(missing: T, look: () => T): T {
  try {
    return look();
  } catch {
    return missing;
  }
}
