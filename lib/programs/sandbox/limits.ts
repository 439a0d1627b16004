import { onAbort } from "../../common/wait.ts";
import { firstChildOf, isHalted, usageOfAll } from "../proc_files.ts";

const MAX_MEMORY_GB = 2;
/** Each process counts as at least one. */
export const MAX_THREADS = 512;
const WATCH_MS = 100;
/** The sandbox's own first process, which it cannot do without. */
const INIT_PID = 1;

/**
 * From inside a sandbox, kills all else in it whenever the total is past a limit. Resource limits
 * would not do alone: they are for one process at a time, and root is exempt from some.
 */
export function enforceLimits(onKill: (notice: string) => void): void {
  // Anywhere else, "all else" would be everything that the user runs.
  if (Deno.pid !== INIT_PID + 1) throw new Error("Only a sandbox may start its agent.");
  setInterval(() => {
    const others = usageOfAll().filter(({ pid }) => pid !== Deno.pid && pid !== INIT_PID);
    const total = (field: "threads" | "memoryBytes"): number =>
      others.reduce((sum, usage) => sum + usage[field], 0);
    const excess = total("memoryBytes") > MAX_MEMORY_GB * 2 ** 30
      ? `${MAX_MEMORY_GB} GB of memory`
      : total("threads") > MAX_THREADS && `${MAX_THREADS} processes and threads`;
    if (!excess) return;
    onKill(`The sandbox stopped it for using more than ${excess}.`);
    // In a PID namespace, -1 is every process there but the first and the caller.
    Deno.kill(-1, "SIGKILL");
  }, WATCH_MS);
}

/** From outside, notices if a program has halted the agent, which then enforces nothing. */
export function superviseAgent(
  bwrapPid: number,
  { onFailure, signal }: { onFailure: () => void; signal: AbortSignal },
): void {
  const init = firstChildOf(bwrapPid);
  const agent = init && firstChildOf(init);
  if (!agent) return;
  const timer = setInterval(() => isHalted(agent) && onFailure(), WATCH_MS);
  onAbort(signal, () => clearInterval(timer));
}
