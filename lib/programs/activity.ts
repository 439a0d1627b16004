// What a program is waiting for, from the system call that each of its threads is in. Linux only.
import { ignoringErrors } from "../common/errors.ts";
import { listeningPorts, namesIn, procText } from "./proc_files.ts";

/** The numbers of the calls that wait on one file, and of those that wait on many. */
const CALLS = Deno.build.arch === "aarch64"
  ? { one: [63, 207, 212, 202, 242], select: [72], poll: [73], epoll: [22, 441] }
  : { one: [0, 45, 47, 43, 288], select: [23, 270], poll: [7, 271], epoll: [232, 281, 441] };
const MOST_PROCESSES_SEEN = 64;
const MOST_DESCRIPTORS_SEEN = 64;

/** What a process and its descendants are doing. */
export interface Activity {
  readonly isReadingInput: boolean;
  /** Whether they are also running, or waiting on a socket, and so may move on with no input. */
  readonly isBusy: boolean;
  /** How long their threads have queued for a processor, in all. */
  readonly queuedMs: number;
  /** The ports on which they are waiting for a connection. */
  readonly listeningOn?: readonly number[];
}

export function activityOf(pid: number): Activity | undefined {
  if (procText(`/proc/${pid}/schedstat`) === "") return undefined;
  // In a container, even root may not look into another user's process.
  if (ignoringErrors(() => Deno.readLinkSync(`/proc/${pid}/cwd`)) === undefined) return undefined;
  const pids = [pid];
  const awaited: string[] = [];
  let [isRunning, queuedMs] = [false, 0];
  for (const member of pids) {
    for (const thread of namesIn(`/proc/${member}/task`)) {
      const field = (name: string): string[] =>
        procText(`/proc/${member}/task/${thread}/${name}`).match(/\S+/g) ?? [];
      const call = field("syscall");
      isRunning ||= call[0] === "running";
      const numbers = call.map((word) => parseInt(word));
      awaited.push(...descriptorsIn(member, numbers).map((fd) => fileOf(member, fd)));
      queuedMs += Number(field("schedstat")[1] ?? 0) / 1e6;
      if (pids.length < MOST_PROCESSES_SEEN) pids.push(...field("children").map(Number));
    }
  }
  const keyboards = [fileOf(pid, 0), "/dev/tty"].filter(Boolean);
  const sockets = awaited.filter((file) => !keyboards.includes(file))
    .flatMap((file) => /^socket:\[(\d+)/.exec(file)?.[1] ?? []);
  return {
    isReadingInput: awaited.some((file) => keyboards.includes(file)),
    isBusy: isRunning || sockets.length > 0,
    queuedMs,
    listeningOn: listeningPorts(sockets),
  };
}

/** The files that a call is waiting to read. */
function descriptorsIn(
  pid: number,
  [call = -1, first = 0, second = 0]: readonly number[],
): number[] {
  if (CALLS.one.includes(call)) return [first];
  if (CALLS.epoll.includes(call)) {
    return procText(`/proc/${pid}/fdinfo/${first}`).match(/(?<=^tfd:\s+)\d+/gm)?.map(Number) ?? [];
  }
  if (CALLS.poll.includes(call)) {
    const entries = new Int32Array(
      memoryOf(pid, first, 8 * Math.min(second, MOST_DESCRIPTORS_SEEN)),
    );
    return [...entries].filter((_, n) => n % 2 === 0);
  }
  if (!CALLS.select.includes(call) || second === 0) return [];
  const bits = new Uint8Array(memoryOf(pid, second, MOST_DESCRIPTORS_SEEN / 8));
  return Array.from({ length: Math.min(first, MOST_DESCRIPTORS_SEEN) }, (_, fd) => fd)
    .filter((fd) => (bits[fd >> 3] ?? 0) & (1 << fd % 8));
}

function memoryOf(pid: number, address: number, length: number): ArrayBuffer {
  return ignoringErrors(() => {
    const bytes = new Uint8Array(length);
    const file = Deno.openSync(`/proc/${pid}/mem`);
    try {
      file.seekSync(address, Deno.SeekMode.Start);
      file.readSync(bytes);
      return bytes.buffer;
    } finally {
      file.close();
    }
  }) ?? new ArrayBuffer(0);
}

function fileOf(pid: number, descriptor: number): string {
  return ignoringErrors(() => Deno.readLinkSync(`/proc/${pid}/fd/${descriptor}`)) ?? "";
}
