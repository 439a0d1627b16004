import type { Command } from "commander";
import { Interrupted } from "../common/errors.ts";
import { IS_WINDOWS } from "../common/system.ts";

/** One run of the program, as each command sees it. */
export interface Run {
  /** Aborts when the program must stop, as on Ctrl-C. */
  readonly signal: AbortSignal;
  readonly stop: (reason: unknown) => void;
  /** A command that has already said what went wrong sets this instead of throwing. */
  exitStatus: number;
  /** The command being run, once the arguments have been read. */
  command?: Command;
}

/**
 * Signals are caught only once a command asks for `signal`. Any other command has nothing to tidy
 * up, and may be in a long read that would keep a listener from running, so Ctrl-C just ends it.
 */
export function newRun(): Run {
  const controller = new AbortController();
  const stop = (reason: unknown): void => controller.abort(reason);
  let isListening = false;
  return {
    get signal(): AbortSignal {
      if (!isListening) stopOnSignals(stop);
      isListening = true;
      return controller.signal;
    },
    stop,
    exitStatus: 0,
  };
}

/** The first signal lets the command tidy up; a second does not wait for it. */
function stopOnSignals(stop: Run["stop"]): void {
  // Without a terminal, a hang-up is left alone, so that nohup still works.
  const hangUp = Deno.stdout.isTerminal() || Deno.stderr.isTerminal() ? { SIGHUP: 129 } : {};
  const statuses = IS_WINDOWS
    ? { SIGINT: 130, SIGBREAK: 130 }
    : { SIGINT: 130, SIGTERM: 143, ...hangUp };
  for (const [name, status] of Object.entries(statuses)) {
    let count = 0;
    Deno.addSignalListener(name as Deno.Signal, () => {
      count++;
      if (count > 1) Deno.exit(status);
      stop(new Interrupted(status));
    });
  }
}
