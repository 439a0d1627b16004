import { IS_WINDOWS } from "../common/system.ts";
import { infoOf } from "../common/text_file.ts";
import { sleep, within } from "../common/wait.ts";
import { type Activity, activityOf } from "./activity.ts";
import type { CommandLine } from "./command_line.ts";
import type { ExitStatus } from "./exit_status.ts";
import type { OutputListener, Process } from "./machine.ts";
import { firstChildOf } from "./proc_files.ts";
import type { Watchdog } from "./watchdog.ts";

/** The time between asking a program to stop and making it. */
const GRACE_MS = 500;
const POLL_MS = 10;
/**
 * How long a program's last output is waited for. A child that outlives it keeps that open. With no
 * such child the end is sure to come, though late on a busy machine.
 */
const DRAIN_MS = { outlived: 100, alone: 1000 };

/** Holds the program back until the watchdog knows of it. If we die first, it never starts. */
const GATE = ["/bin/sh", "-c", 'read -r _ && exec "$@"', "sh"];

/** The runtime cannot make a terminal, and this program of util-linux's can. */
const SCRIPT = "/usr/bin/script";

const ENVIRONMENT = {
  // Otherwise what Python printed to a pipe is lost when it is stopped, and prompts never show.
  PYTHONUNBUFFERED: "1",
  PYTHONIOENCODING: "utf-8",
};
const TERMINAL_ENVIRONMENT = { SHELL: "/bin/sh", TERM: "xterm" };

export interface LocalProcessOptions {
  readonly onOutput: OutputListener;
  readonly watchdog: Watchdog;
  /** Given in place of our own. */
  readonly environment?: Readonly<Record<string, string>>;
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
  readonly #hasTerminal: boolean;
  #unfinishedWrites = 0;
  #hasExited = false;
  #isStopping = false;

  constructor(command: CommandLine, { onOutput, watchdog, environment }: LocalProcessOptions) {
    const { cwd, terminal } = command;
    this.#hasTerminal = terminal !== undefined && canGiveTerminal();
    const words = this.#hasTerminal ? inTerminal(command) : command.words;
    const [program, ...args] = IS_WINDOWS ? words : [...GATE, ...words];
    const env = {
      ...environment,
      ...ENVIRONMENT,
      ...this.#hasTerminal && TERMINAL_ENVIRONMENT,
      ...command.env,
    };
    const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
    const options = {
      args,
      cwd,
      env,
      clearEnv: environment !== undefined,
      ...pipes,
      detached: !IS_WINDOWS,
    };
    this.#child = new Deno.Command(program!, options).spawn();
    this.#watchdog = watchdog;
    this.#input = this.#child.stdin.getWriter();
    this.#started = watchdog.watch(this.#child.pid).then(() => this.#write(IS_WINDOWS ? "" : "\n"));
    this.#readers = [this.#child.stdout.getReader(), this.#child.stderr.getReader()];
    const drained = Promise.all(
      (["stdout", "stderr"] as const).map((from, n) =>
        passOn(this.#readers[n]!, (text) => onOutput(text, from))
      ),
    );
    this.exited = this.#child.status.then(async ({ code, signal }) => {
      this.#hasExited = true;
      const mayBeOutlived = IS_WINDOWS || signalGroup(this.pid, "SIGCONT");
      await within(DRAIN_MS[mayBeOutlived ? "outlived" : "alone"], drained, () => {});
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
    this.#unfinishedWrites++;
    this.#started.then(() => this.#write(text)).then(() => this.#unfinishedWrites--);
  }

  endInput(): void {
    this.#started.then(() => this.#input.close()).catch(() => {});
  }

  async activity(): Promise<Activity | undefined> {
    // Until the program starts, its wrapper reads the keyboard, which would look like a question.
    await this.#started;
    const activity = this.#hasExited ? undefined : activityOf(this.#ownPid);
    // While our answer is on its way, the program is not asking for another.
    return activity && this.#unfinishedWrites > 0
      ? { ...activity, isReadingInput: false, isBusy: true }
      : activity;
  }

  /** In a terminal, the program is the child of what we started, with a group of its own. */
  get #ownPid(): number {
    return (this.#hasTerminal && !this.#hasExited && firstChildOf(this.pid)) || this.pid;
  }

  stop(): Promise<void> {
    if (!this.#isStopping) this.#stopped.resolve(this.#stop());
    this.#isStopping = true;
    return this.stopped;
  }

  async #write(text: string): Promise<void> {
    if (text !== "") await this.#input.write(new TextEncoder().encode(text)).catch(() => {});
  }

  async #stop(): Promise<void> {
    const { pid } = this.#child;
    if (this.#ownPid !== pid) await endGroup(this.#ownPid);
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

export function canGiveTerminal(): boolean {
  return Deno.build.os === "linux" && infoOf(SCRIPT) !== undefined;
}

function inTerminal({ words, terminal }: CommandLine): string[] {
  const quoted = words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
  const settings = `stty rows 50 cols 120 ${terminal === "echo" ? "echo" : "-echo"}`;
  return [SCRIPT, "-qefc", `${settings}; exec ${quoted}`, "/dev/null"];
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
