import { Failure, systemReason } from "../common/errors.ts";
import { printable, quote } from "../common/text.ts";
import { within } from "../common/wait.ts";
import type { CommandLine } from "./command_line.ts";
import type { ExitStatus } from "./exit_status.ts";

const IS_WINDOWS = Deno.build.os === "windows";
const TAIL_BYTES = 2048;
/** The time between asking a program to stop and making it. */
const GRACE_MS = 300;
/** How long a program that has dropped its connection is given to show that it has exited. */
const EXIT_WAIT_MS = 500;

/**
 * Waits for its input to close, then kills a process group. Its input is a pipe from us, so it
 * acts even if we are killed outright.
 */
const WATCHDOG = 'read _; kill -s KILL -- "-$0"';

/** Someone else's program, running with the user's rights, with everything that it starts. */
export class Program {
  readonly exited: Promise<ExitStatus>;
  readonly #child: Deno.ChildProcess;
  readonly #watchdog: Deno.ChildProcess | undefined;
  readonly #readers: ReadableStreamDefaultReader<Uint8Array>[];
  readonly #drained: Promise<unknown>;
  #tail: Uint8Array = new Uint8Array();
  #stopping: Promise<void> | undefined;

  constructor({ words: [program, ...args], cwd }: CommandLine) {
    try {
      const pipes = { stdin: "null", stdout: "piped", stderr: "piped" } as const;
      this.#child = new Deno.Command(program!, { args, cwd, ...pipes, detached: !IS_WINDOWS })
        .spawn();
    } catch (error) {
      throw new Failure(`Cannot start ${quote(program!, 200)}: ${systemReason(error)}.`);
    }
    this.#watchdog = IS_WINDOWS ? undefined : startWatchdog(this.#child.pid);
    this.exited = this.#child.status;
    this.#readers = [this.#child.stdout.getReader(), this.#child.stderr.getReader()];
    this.#drained = Promise.all(this.#readers.map((reader) => this.#keepTail(reader)));
  }

  /** The last lines that it wrote to either stream, safe to print. */
  get output(): string[] {
    const lines = new TextDecoder().decode(this.#tail).split(/\r?\n/).filter((line) => line.trim());
    return lines.slice(-12).map((line) => printable(line.replaceAll("\t", "  ")).slice(-200));
  }

  /** How it ended, if it has or does so very soon, with its output read to the end. */
  async exitSoon(): Promise<ExitStatus | undefined> {
    const exit = await within(EXIT_WAIT_MS, this.exited, () => undefined);
    if (exit) await within(EXIT_WAIT_MS, this.#drained, () => {});
    return exit;
  }

  /** Ends it and its descendants. */
  stop(): Promise<void> {
    return this.#stopping ??= this.#stop();
  }

  async #stop(): Promise<void> {
    const { pid } = this.#child;
    if (IS_WINDOWS) {
      // Windows soon gives an exited program's number to another.
      const isRunning = await within(0, this.exited, () => undefined) === undefined;
      if (isRunning) {
        await new Deno.Command("taskkill", { args: ["/PID", String(pid), "/T", "/F"] }).output();
      }
    } else {
      // SIGTERM comes first, so that a wrapper such as `docker run` can pass it on.
      signalGroup(pid, "SIGTERM");
      await within(GRACE_MS, this.exited, () => {});
      signalGroup(pid, "SIGKILL");
    }
    await this.#watchdog?.stdin.close().catch(() => {});
    await Promise.all([this.exited, this.#watchdog?.status]);
    await Promise.all(this.#readers.map((reader) => reader.cancel().catch(() => {})));
  }

  async #keepTail(reader: ReadableStreamDefaultReader<Uint8Array>): Promise<void> {
    for (let chunk; (chunk = (await reader.read().catch(() => undefined))?.value);) {
      this.#tail = Uint8Array.of(...this.#tail, ...chunk.subarray(-TAIL_BYTES)).subarray(
        -TAIL_BYTES,
      );
    }
  }
}

function startWatchdog(pid: number): Deno.ChildProcess {
  const pipes = { stdin: "piped", stdout: "null", stderr: "null" } as const;
  try {
    return new Deno.Command("/bin/sh", {
      args: ["-c", WATCHDOG, String(pid)],
      ...pipes,
      detached: true,
    }).spawn();
  } catch (error) {
    signalGroup(pid, "SIGKILL");
    throw new Failure(`Cannot start a process: ${systemReason(error)}.`);
  }
}

function signalGroup(pid: number, signal: Deno.Signal): void {
  try {
    Deno.kill(-pid, signal);
  } catch {
    // The whole group has already gone.
  }
}
