import { IS_WINDOWS } from "../common/system.ts";
import { sleep, within } from "../common/wait.ts";
import type { CommandLine } from "./command_line.ts";
import type { ExitStatus } from "./exit_status.ts";
import type { Process } from "./machine.ts";
import { type Activity, activityOf } from "./proc_files.ts";
import type { Watchdog } from "./watchdog.ts";

/** The time between asking a program to stop and making it. */
const GRACE_MS = 500;
const POLL_MS = 10;
/** A child that outlives the program keeps its output open, so the end is not waited for long. */
const DRAIN_MS = 100;

/** Holds the program back until the watchdog knows of it. If we die first, it never starts. */
const GATE = ["/bin/sh", "-c", 'read -r _ && exec "$@"', "sh"];

const ENVIRONMENT = {
  // Otherwise what Python printed to a pipe is lost when it is stopped, and prompts never show.
  PYTHONUNBUFFERED: "1",
  PYTHONIOENCODING: "utf-8",
};

export interface LocalProcessOptions {
  readonly onOutput: (text: string) => void;
  readonly watchdog: Watchdog;
}

/** A process on this machine, in a process group of its own. */
export class LocalProcess implements Process {
  readonly exited: Promise<ExitStatus>;
  readonly #stopped = Promise.withResolvers<void>();
  readonly #child: Deno.ChildProcess;
  readonly #watchdog: Watchdog;
  readonly #input: WritableStreamDefaultWriter<Uint8Array>;
  readonly #readers: ReadableStreamDefaultReader<Uint8Array>[];
  /** Input waits behind the line that opens the gate. */
  readonly #started: Promise<void>;
  #hasExited = false;
  #isStopping = false;

  constructor({ words, cwd }: CommandLine, { onOutput, watchdog }: LocalProcessOptions) {
    const [program, ...args] = IS_WINDOWS ? words : [...GATE, ...words];
    const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
    const options = { args, cwd, env: ENVIRONMENT, ...pipes, detached: !IS_WINDOWS };
    this.#child = new Deno.Command(program!, options).spawn();
    this.#watchdog = watchdog;
    this.#input = this.#child.stdin.getWriter();
    this.#started = watchdog.watch(this.#child.pid).then(() => this.#write(IS_WINDOWS ? "" : "\n"));
    this.#readers = [this.#child.stdout.getReader(), this.#child.stderr.getReader()];
    const drained = Promise.all(this.#readers.map((reader) => passOn(reader, onOutput)));
    this.exited = this.#child.status.then(async ({ code, signal }) => {
      this.#hasExited = true;
      await within(DRAIN_MS, drained, () => {});
      return { code, signal };
    });
  }

  get pid(): number {
    return this.#child.pid;
  }

  get stopped(): Promise<void> {
    return this.#stopped.promise;
  }

  type(text: string): void {
    this.#started.then(() => this.#write(text));
  }

  endInput(): void {
    this.#started.then(() => this.#input.close()).catch(() => {});
  }

  activity(): Promise<Activity | undefined> {
    return Promise.resolve(this.#hasExited ? undefined : activityOf(this.#child.pid));
  }

  stop(): Promise<void> {
    if (!this.#isStopping) this.#stopped.resolve(this.#stop());
    this.#isStopping = true;
    return this.stopped;
  }

  #write(text: string): void {
    if (text !== "") this.#input.write(new TextEncoder().encode(text)).catch(() => {});
  }

  async #stop(): Promise<void> {
    const { pid } = this.#child;
    if (!IS_WINDOWS) await endGroup(pid);
    // Windows soon gives an exited program's number to another.
    else if (!this.#hasExited) {
      await new Deno.Command("taskkill", { args: ["/PID", String(pid), "/T", "/F"] }).output();
    }
    this.endInput();
    await Promise.all([this.exited, this.#watchdog.forget(pid)]);
    await Promise.all(this.#readers.map((reader) => reader.cancel().catch(() => {})));
  }
}

async function passOn(
  reader: ReadableStreamDefaultReader<Uint8Array>,
  onOutput: (text: string) => void,
): Promise<void> {
  const decoder = new TextDecoder();
  while (true) {
    const chunk = await reader.read().then(({ value }) => value, () => undefined);
    if (!chunk) return;
    onOutput(decoder.decode(chunk, { stream: true }));
  }
}

/** SIGTERM comes first, so that a wrapper such as `docker run` can pass it on. */
async function endGroup(pid: number): Promise<void> {
  const deadline = performance.now() + GRACE_MS;
  let isAlive = signalGroup(pid, "SIGTERM");
  while (isAlive && performance.now() < deadline) {
    await sleep(POLL_MS);
    isAlive = signalGroup(pid, "SIGCONT");
  }
  if (isAlive) signalGroup(pid, "SIGKILL");
}

/** Gives false if the whole group has gone. */
function signalGroup(pid: number, signal: Deno.Signal): boolean {
  try {
    Deno.kill(-pid, signal);
    return true;
  } catch {
    return false;
  }
}
