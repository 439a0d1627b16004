import { Interrupted } from "../common/errors.ts";
import { Inbox } from "../common/inbox.ts";
import { canGiveTerminal } from "../programs/local_process.ts";
import type { AfterStop, HumanOperator } from "../programs/operate/human_operator.ts";
import type { Program } from "../programs/program.ts";
import { stderr } from "../terminal/output.ts";

/** All but the controls that move the cursor or set a colour, which cannot harm a terminal. */
// deno-lint-ignore no-control-regex
const UNSAFE = /\x1b(?!\[[\d;]*[A-HJKdm]|\[\?25[hl]|\(B)|[\0-\x06\x0e-\x1a\x1c-\x1f\x80-\x9f]/g;
const CTRL_C = "\x03";
const AFTER_STOP: Record<string, AfterStop> = { p: "again", s: "skip", h: "hang" };
const STOP_MENU = `You stopped the program. What now?
  p  Play this game again. Nothing is held against the program.
  s  Skip this role, because the program does not have it.
  h  Count it as a hang, because the program had stopped responding.
Type p, s or h:`;

/** The user of this terminal, to whom one program after another is handed. */
export class TerminalUser implements HumanOperator {
  readonly hasTerminal = Deno.stdin.isTerminal() && canGiveTerminal();
  readonly #signal: AbortSignal;
  /** What has been typed and not yet passed on. */
  readonly #typed = new Inbox<string>();
  #isReading = false;
  #handedOver: Promise<void> = Promise.resolve();

  constructor(signal: AbortSignal) {
    this.#signal = signal;
    addEventListener("unload", () => this.#setRaw(false));
  }

  takeOver(program: Program): void {
    program.onOutput = (text) => stderr.write(text.replace(UNSAFE, ""));
    this.#handedOver = this.#handedOver.then(() => this.#passKeysTo(program));
  }

  tell(text: string): void {
    stderr.line(`\n${text}\n`);
  }

  /** With nobody at a terminal to ask, the answer is no. */
  async confirm(question: string): Promise<boolean> {
    return Deno.stdin.isTerminal() && await this.#ask(`${question} [y/N]`) === "y";
  }

  async askAfterStop(): Promise<AfterStop> {
    if (!Deno.stdin.isTerminal()) return "hang";
    return AFTER_STOP[await this.#ask(STOP_MENU)] ?? this.askAfterStop();
  }

  /** Gives the first letter of the answer. */
  async #ask(question: string): Promise<string> {
    await this.#handedOver;
    this.#typed.drain();
    stderr.write(`\n${question} `);
    return (await this.#next(this.#signal)).trim().charAt(0).toLowerCase();
  }

  async #passKeysTo(program: Program): Promise<void> {
    const ended = new AbortController();
    program.exited.then(() => ended.abort());
    // The program's own terminal then does the echoing and editing.
    this.#setRaw(true);
    try {
      while (true) {
        const text = await this.#next(ended.signal);
        if (text.includes(CTRL_C)) await program.stopByHand();
        else program.type(text);
      }
    } catch {
      program.endInput();
    } finally {
      this.#setRaw(false);
    }
  }

  #next(signal: AbortSignal): Promise<string> {
    if (!this.#isReading) this.#readAll();
    return this.#typed.take(signal);
  }

  async #readAll(): Promise<void> {
    this.#isReading = true;
    for await (const text of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
      this.#typed.put(text);
    }
    this.#typed.end(new Interrupted());
  }

  #setRaw(isRaw: boolean): void {
    if (this.hasTerminal) Deno.stdin.setRaw(isRaw);
  }
}
