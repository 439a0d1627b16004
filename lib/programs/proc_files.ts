// What Linux shows of processes under /proc. Elsewhere these find nothing.

/** The numbers of `read`, and of the calls in which a thread waits on a socket. */
const CALLS = Deno.build.arch === "aarch64"
  ? { read: "63", socket: ["207", "73"] }
  : { read: "0", socket: ["45", "7"] };
const MOST_PROCESSES_SEEN = 64;

/** What a process and its descendants are doing. */
export interface Activity {
  /** Whether they are waiting to read their input, and for nothing else. */
  readonly isReadingInput: boolean;
  /** How long their threads have queued for a processor, in all. */
  readonly queuedMs: number;
}

export function activityOf(pid: number): Activity | undefined {
  const inputOf = (pid: number): string => orElse("", () => Deno.readLinkSync(`/proc/${pid}/fd/0`));
  if (read(`/proc/${pid}/schedstat`) === "") return undefined;
  const pids = [pid];
  let [isReading, isBusy, queuedMs] = [false, false, 0];
  for (const member of pids) {
    for (const thread of namesIn(`/proc/${member}/task`)) {
      const field = (name: string): string[] =>
        read(`/proc/${member}/task/${thread}/${name}`).match(/\S+/g) ?? [];
      const [call = "", descriptor] = field("syscall");
      if (call === CALLS.read && descriptor === "0x0") {
        isReading ||= inputOf(member) === inputOf(pid);
      } else isBusy ||= ["running", CALLS.read, ...CALLS.socket].includes(call);
      queuedMs += Number(field("schedstat")[1] ?? 0) / 1e6;
      if (pids.length < MOST_PROCESSES_SEEN) pids.push(...field("children").map(Number));
    }
  }
  return { isReadingInput: isReading && !isBusy, queuedMs };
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
