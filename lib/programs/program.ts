import { printable } from "../common/text.ts";
import { within } from "../common/wait.ts";
import type { CommandLine } from "./command_line.ts";
import { crashIn } from "./crash.ts";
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
const KEYBOARD_POLL_MS = 100;
/** One question is often followed by another, so we look more often for a while. */
const QUESTIONS = { pollMs: 20, forMs: 1000 };
/** Where the system cannot tell us, output like this and then silence suggests a question. */
const PROMPT = /[?:>)\]] ?\r?\n?$/;
const PROMPT_SILENCE_MS = 700;

export interface ProgramOptions {
  /** Typed at once. */
  readonly input?: string;
  /** Given what it has printed since the last line was typed, gives the next line, if any. */
  readonly answer?: (prompt: string) => string | undefined;
}

/** Someone else's program: what it prints, what it asks, and how it ends. */
export class Program {
  readonly exited: Promise<ExitStatus>;
  readonly #process: Process;
  readonly #answer: ProgramOptions["answer"];
  /** Left out of its output, since a temporary folder's name means nothing to a reader. */
  readonly #cwd: string | undefined;
  #tail = "";
  #sinceTyping = "";
  #activeAt = performance.now();
  #typedAt = performance.now();
  #readingSince: number | undefined;
  #isInputOpen = true;
  #unansweredPrompt: string | undefined;

  constructor(machine: Machine, command: CommandLine, { input, answer }: ProgramOptions = {}) {
    this.#answer = answer;
    this.#cwd = command.cwd;
    this.#process = machine.spawn(command, (text) => {
      this.#tail = (this.#tail + text).slice(-TAIL_LENGTH);
      this.#sinceTyping = (this.#sinceTyping + text).slice(-TAIL_LENGTH);
      this.#activeAt = performance.now();
    });
    this.exited = this.#process.exited;
    if (input) this.#process.type(input);
  }

  /** What there is to say about it. `mayHaveExited` allows it a moment to show that it has. */
  async state({ mayHaveExited }: { mayHaveExited: boolean }): Promise<ProgramState> {
    const exit = await within(mayHaveExited ? EXIT_WAIT_MS : 0, this.exited, () => undefined);
    const activity = await this.#process.activity();
    const lines = linesOf(this.#cwd ? this.#tail.replaceAll(`${this.#cwd}/`, "") : this.#tail);
    return {
      exit,
      queuedMs: activity?.queuedMs,
      listeningOn: activity?.listeningOn,
      crash: crashIn(lines),
      unansweredPrompt: this.#unansweredPrompt,
      output: lines.slice(-LINES_SHOWN).map(shown),
    };
  }

  /**
   * Waits for something that only the program can bring about. If it is waiting for the keyboard
   * meanwhile, it gets an answer, or else the end of its input.
   */
  async waitFor<T>(deed: Promise<T>): Promise<T> {
    const done = deed.then(() => true, () => true);
    while (this.#isInputOpen && !await within(this.#pollMs(), done, () => false)) {
      await Promise.race([done, this.#attendToKeyboard()]);
    }
    return deed;
  }

  /** Gives it a moment to end by itself, and then stops it. */
  async finish(): Promise<void> {
    this.endInput();
    await within(FINISH_MS, this.exited, () => {});
    await this.stop();
  }

  endInput(): void {
    if (this.#isInputOpen) this.#process.endInput();
    this.#isInputOpen = false;
  }

  stop(): Promise<void> {
    this.#isInputOpen = false;
    return this.#process.stop();
  }

  async listeningOn(): Promise<readonly number[]> {
    return (await this.#process.activity())?.listeningOn ?? [];
  }

  /** Whether it goes on asking a question although its input has ended. */
  get isStuckAsking(): boolean {
    const prompt = this.#unansweredPrompt;
    return Boolean(prompt) && this.#sinceTyping.split(prompt!).length > 3;
  }

  #pollMs(): number {
    const mayAskSoon = this.#answer && performance.now() - this.#typedAt < QUESTIONS.forMs;
    return mayAskSoon || this.#readingSince !== undefined ? QUESTIONS.pollMs : KEYBOARD_POLL_MS;
  }

  async #attendToKeyboard(): Promise<void> {
    const isReading = (await this.#process.activity())?.isReadingInput;
    if (!this.#isInputOpen) return;
    const now = performance.now();
    const isSilent = now - this.#activeAt > PROMPT_SILENCE_MS;
    const prompt = this.#sinceTyping;
    if (!isReading) this.#readingSince = undefined;
    else {
      // Its question, or our last answer, may still be on the way.
      this.#readingSince ??= now;
      const quietMs = now - Math.max(this.#readingSince, this.#activeAt);
      if (quietMs < (prompt === "" ? KEYBOARD_POLL_MS : QUESTIONS.pollMs)) return;
    }
    if (!isReading && !(isSilent && PROMPT.test(prompt))) return;
    const line = this.#answer?.(prompt);
    if (line !== undefined) {
      this.#sinceTyping = "";
      this.#activeAt = performance.now();
      this.#typedAt = this.#activeAt;
      this.#readingSince = undefined;
      return this.#process.type(`${line}\n`);
    }
    const lastLine = shown(linesOf(prompt).at(-1) ?? "");
    if (isReading) this.#unansweredPrompt = lastLine;
    this.endInput();
    // A program that ends as soon as its input does was waiting for it.
    if (await within(KEYBOARD_POLL_MS * 2, this.exited, () => undefined)) {
      this.#unansweredPrompt = lastLine;
    }
  }
}

function linesOf(text: string): string[] {
  return text.split(/\r?\n/).filter((line) => line.trim());
}

function shown(line: string): string {
  const characters = [...line.replaceAll("\t", "  ").trimEnd()];
  return printable(characters.slice(0, LINE_LENGTH).join(""));
}
