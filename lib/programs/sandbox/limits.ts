import { onAbort } from "../../common/wait.ts";
import type { CommandLine } from "../command_line.ts";
import { firstChildOf, isHalted, usageOfAll } from "../proc_files.ts";

const MAX_MEMORY_GB = 2;
/** Each process counts as at least one. */
export const MAX_THREADS = 512;
const MAX_FILE_MB = 64;
/** What a program may add to each folder that it can write to. */
export const MAX_FOLDER_MB = 128;
const WATCH_MS = 100;
/** The sandbox's own first process, which it cannot do without. */
const INIT_PID = 1;

/** Wraps a command so that no file that it writes can grow past the limit. */
export function withFileLimit(command: CommandLine): CommandLine {
  const script = `ulimit -f ${MAX_FILE_MB * 2048} 2>/dev/null; exec "$@"`;
  // .NET would otherwise keep its code in a vast empty file, and fail to start.
  const env = { DOTNET_EnableWriteXorExecute: "0", ...command.env };
  return { ...command, env, words: ["/bin/sh", "-c", script, "sh", ...command.words] };
}

/**
 * From inside a sandbox, kills all else in it whenever the total is past a limit. Resource limits
 * would not do alone: they are for one process at a time, and root is exempt from some.
 */
export function enforceLimits(onKill: (notice: string) => void): void {
  // Outside a sandbox, this would kill all of the user's processes.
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
