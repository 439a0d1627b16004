import { systemReason } from "../common/errors.ts";
import { quote } from "../common/text.ts";
import { LOCAL_NETWORK } from "../net/network.ts";
import { LocalProcess } from "./local_process.ts";
import type { Machine, Process } from "./machine.ts";
import { Watchdog } from "./watchdog.ts";

/** As a shell reports a command that it cannot run. */
const CANNOT_START = { code: 126, signal: null };

/** It has no number if it could not be started. */
export type NumberedProcess = Process & { readonly pid?: number };

export interface LocalMachine extends Machine {
  spawn(...args: Parameters<Machine["spawn"]>): NumberedProcess;
}

/** Runs programs with the user's own rights, and with `environment` in place of ours. */
export function localMachine(environment?: Readonly<Record<string, string>>): LocalMachine {
  const watchdog = new Watchdog();
  const running = new Set<Process>();
  return {
    ...LOCAL_NETWORK,
    isPrivate: false,
    spawn(command, onOutput) {
      watchdog.start();
      try {
        const process = new LocalProcess(command, { onOutput, watchdog, environment });
        running.add(process);
        process.stopped.then(() => running.delete(process));
        return process;
      } catch (error) {
        onOutput(
          `Cannot start ${quote(command.words[0]!, 200)}: ${systemReason(error)}.\n`,
          "stderr",
        );
        return neverStarted();
      }
    },
    async close() {
      await Promise.all([...running].map((process) => process.stop()));
      await watchdog.dismiss();
    },
  };
}

function neverStarted(): Process {
  return {
    exited: Promise.resolve(CANNOT_START),
    type() {},
    endInput() {},
    activity: () => Promise.resolve(undefined),
    stop: () => Promise.resolve(),
  };
}
