import type { Network } from "../net/network.ts";
import type { CommandLine } from "./command_line.ts";
import type { ExitStatus } from "./exit_status.ts";
import type { Activity } from "./activity.ts";

export type Stream = "stdout" | "stderr";
export type OutputListener = (text: string, from: Stream) => void;

/** A running process, with everything that it starts. */
export interface Process {
  /** Settles once it has ended and its last output has been passed on. */
  readonly exited: Promise<ExitStatus>;
  type(text: string): void;
  endInput(): void;
  /** Undefined if it has ended, or the system cannot tell. */
  activity(): Promise<Activity | undefined>;
  /** Asks it and its descendants to end, and then makes them. */
  stop(): Promise<void>;
}

/** Where other people's programs run: this machine itself, or a sandbox on it. */
export interface Machine extends Network {
  /** Whether its ports are its own, so that no other program can have or reach them. */
  readonly isPrivate: boolean;
  /** A command that cannot be started gives a process that says why, and exits. */
  spawn(command: CommandLine, onOutput: OutputListener): Process;
  /** Ends whatever still runs. */
  close(): Promise<void>;
}

/** The same machine, but each command is changed before it is started. */
export function rewriting(
  machine: Machine,
  change: (command: CommandLine) => CommandLine,
): Machine {
  return {
    isPrivate: machine.isPrivate,
    spawn: (command, onOutput) => machine.spawn(change(command), onOutput),
    listen: (...args) => machine.listen(...args),
    connect: (...args) => machine.connect(...args),
    close: () => machine.close(),
  };
}
