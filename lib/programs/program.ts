import { stripVTControlCharacters } from "node:util";
import { pausedMs } from "../common/pauses.ts";
import { printable } from "../common/text.ts";
import { within } from "../common/wait.ts";
import type { Activity } from "./activity.ts";
import type { CommandLine } from "./command_line.ts";
import { type Crash, crashIn, withShortTraces } from "./crash.ts";
import { CrashLog } from "./crash_log.ts";
import type { ProgramState } from "./evidence.ts";
import type { ExitStatus } from "./exit_status.ts";
import type { Machine, Process } from "./machine.ts";

const TAIL_LENGTH = 8192;
const LINES_SHOWN = 12;
const LINE_LENGTH = 200;
/** How long a program that has dropped its connection is given to show that it has exited. */
const EXIT_WAIT_MS = 500;
/** How long a program may take to finish by itself, as to save what it has learnt. */
const FINISH_MS = 1000;
/** Java says this of the setting by which we reach its windows. */
const OUR_NOISE = /^Picked up JAVA_TOOL_OPTIONS:.*\n|^.*Sharing is only supported for boot.*\n/gm;
/** A failed look-up, as C, Python, Java and Node put it. */
const NO_SUCH_HOST =
  /gaierror|UnknownHost|UnresolvedAddress|getaddrinfo|gethostbyname|ENOTFOUND|EAI_AGAIN|name or service not known|failure in name resolution|nodename nor servname|(no such|unknown) host/i;

/** Someone else's program: what it prints, what is typed into it, and how it ends. */
export class Program {
  readonly exited: Promise<ExitStatus>;
  /** What it has printed since it was last answered. */
  unread = "";
  takesInput = true;
  onOutput: (text: string) => void = () => {};
  readonly #process: Process;
  /** Left out of its output, since a temporary folder's name means nothing to a reader. */
  readonly #cwd: string | undefined;
  readonly #pausedMsAtStart = pausedMs();
  readonly #crashes = new CrashLog();
  #tail = "";
  #typedAt = performance.now();
  #stoppedAfterMs: number | undefined;

  constructor(machine: Machine, command: CommandLine) {
    this.#cwd = command.cwd;
    this.#process = machine.spawn(command, (output, from) => {
      const text = command.env?.JAVA_TOOL_OPTIONS ? output.replace(OUR_NOISE, "") : output;
      this.#crashes.add(this.#withoutFolder(text), from);
      this.#tail = withShortTraces(this.#tail + text).slice(-TAIL_LENGTH);
      this.unread = withShortTraces(this.unread + text).slice(-TAIL_LENGTH);
      this.onOutput(text);
    });
    this.exited = this.#process.exited;
  }

  type(text: string): void {
    this.unread = "";
    this.#typedAt = performance.now();
    this.#process.type(text);
  }

  activity(): Promise<Activity | undefined> {
    return this.#process.activity();
  }

  /** What there is to say about it. `mayHaveExited` allows it a moment to show that it has. */
  async state({ mayHaveExited }: { mayHaveExited: boolean }): Promise<ProgramState> {
    const exit = await within(mayHaveExited ? EXIT_WAIT_MS : 0, this.exited, () => undefined);
    const activity = await this.#process.activity();
    const lines = linesOf(this.#withoutFolder(this.#tail));
    const crash = crashIn(lines);
    return {
      // The status that our own signal gave it says nothing about it.
      ...this.#stoppedAfterMs === undefined ? { exit } : { stoppedAfterMs: this.#stoppedAfterMs },
      heldUpMs: activity && activity.queuedMs + pausedMs() - this.#pausedMsAtStart,
      listeningOn: activity?.listeningOn,
      crash,
      thrown: this.#crashes.list({ hasExited: exit !== undefined }),
      // It may follow a long line of prompts, whose end is left out of `output`.
      ...NO_SUCH_HOST.test(this.#tail) && { foundNoSuchHost: true },
      output: lastOf(lines, crash).map(shown),
    };
  }

  finish(): Promise<void> {
    this.endInput();
    return this.stopSoon();
  }

  /** Gives it a moment to end by itself, and then stops it. */
  async stopSoon(): Promise<void> {
    await within(FINISH_MS, this.exited, () => {});
    await this.stop();
  }

  endInput(): void {
    if (this.takesInput) this.#process.endInput();
    this.takesInput = false;
  }

  /** For a person who has pressed Ctrl-C. */
  stopByHand(): Promise<void> {
    this.#stoppedAfterMs ??= Math.ceil((performance.now() - this.#typedAt) / 1000) * 1000;
    return this.stop();
  }

  stop(): Promise<void> {
    this.takesInput = false;
    return this.#process.stop();
  }

  #withoutFolder(text: string): string {
    return this.#cwd ? text.replaceAll(`${this.#cwd}/`, "") : text;
  }
}

function linesOf(text: string): string[] {
  return text.split(/\r?\n/).filter((line) => line.trim());
}

/** The last lines. If the line that names the exception came before them, it is put first. */
function lastOf(lines: readonly string[], crash: Crash | undefined): string[] {
  // A frame can hold the name too, as NumberFormatException.forInputString does.
  const naming = crash
    ? lines.findLastIndex((line) => line.includes(crash.type) && !/^\s+at /.test(line))
    : -1;
  if (naming < 0 || naming >= lines.length - LINES_SHOWN) return lines.slice(-LINES_SHOWN);
  return [lines[naming]!, "...", ...lines.slice(2 - LINES_SHOWN)];
}

function shown(line: string): string {
  const characters = [...stripVTControlCharacters(line).replaceAll("\t", "  ").trimEnd()];
  return printable(characters.slice(0, LINE_LENGTH).join(""));
}
