// What Linux shows of processes under /proc. Elsewhere these find nothing.
import { ignoringErrors } from "../common/errors.ts";

const ESTABLISHED = "01";
const LISTENING = "0A";
/** FIN_WAIT1, FIN_WAIT2 and TIME_WAIT. */
const CLOSED_FIRST = ["04", "05", "06"];

/** What kind of connection has this as its own port, if any. */
export function holderOf(port: number): "open" | "closed" | undefined {
  const states = tcpSockets().filter((socket) => socket.port === port).map(({ state }) => state);
  if (states.includes(ESTABLISHED)) return "open";
  return states.some((state) => CLOSED_FIRST.includes(state)) ? "closed" : undefined;
}

/** The ports of those of these sockets that are listening. */
export function listeningPorts(inodes: readonly string[]): number[] {
  return (inodes.length > 0 ? tcpSockets() : [])
    .filter(({ state, inode }) => state === LISTENING && inodes.includes(inode))
    .map(({ port }) => port);
}

function tcpSockets(): { port: number; state: string; inode: string }[] {
  return ["tcp", "tcp6"].flatMap((table) => procText(`/proc/net/${table}`).split("\n").slice(1, -1))
    .map((line) => line.trim().split(/\s+/))
    .filter((row) => row.length >= 10)
    .map((row) => ({ port: parseInt(row[1]!.slice(-4), 16), state: row[3]!, inode: row[9]! }));
}

/** The oldest child of a process's first thread. */
export function firstChildOf(pid: number): number | undefined {
  return procText(`/proc/${pid}/task/${pid}/children`).match(/\d+/g)?.map(Number)[0];
}

/** Whether a signal or a debugger has halted it. */
export function isHalted(pid: number): boolean {
  return /^State:\s+t/im.test(procText(`/proc/${pid}/status`));
}

export interface Usage {
  readonly pid: number;
  readonly threads: number;
  readonly memoryBytes: number;
}

/** Every process that we can see. */
export function usageOfAll(): Usage[] {
  return namesIn("/proc").filter((name) => /^\d+$/.test(name)).map((name) => {
    const status = procText(`/proc/${name}/status`);
    const field = (key: string): number =>
      Number(new RegExp(`^${key}:\\s+(\\d+)`, "m").exec(status)?.[1] ?? 0);
    const memoryBytes = 1024 * (field("RssAnon") + field("RssShmem") + field("VmSwap"));
    return { pid: Number(name), threads: field("Threads"), memoryBytes };
  });
}

export function procText(path: string): string {
  return ignoringErrors(() => Deno.readTextFileSync(path)) ?? "";
}

export function namesIn(folder: string): string[] {
  return ignoringErrors(() => [...Deno.readDirSync(folder)].map(({ name }) => name)) ?? [];
}
