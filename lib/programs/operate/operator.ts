import { InputError } from "../../common/errors.ts";
import { printable } from "../../common/text.ts";
import { sleep, within } from "../../common/wait.ts";
import { crashIn } from "../crash.ts";
import type { ProgramState } from "../evidence.ts";
import { describeExit } from "../exit_status.ts";
import type { Program } from "../program.ts";
import { actionsIn, isTyped } from "./actions.ts";
import { isComplaint, isRefusalNotice } from "./guesses.ts";
import {
  printedWording,
  promptKey,
  type Question,
  type WindowView,
  windowWording,
} from "./question.ts";
import type { Responder } from "./responder.ts";
import type { Windows } from "./windows.ts";

/** How often a program is looked at while we wait for it, with answers ready and without. */
const POLL_MS = { eager: 15, idle: 100 };
/** With nothing printed, our last line may not have been read yet. */
const SILENT_QUESTION_MS = 100;
/** Where the system cannot tell us, output like this and then silence suggests a question. */
const PROMPT = /[?:>)\]] ?\r?\n?$/;
const PROMPT_SILENCE_MS = 700;
/** How long a click on a grid is given to change the picture, and any other to take effect. */
const EFFECT_MS = { grid: 700, other: 100 };

interface OperatorOptions<Brain> {
  readonly responder: Brain;
  /** Puts the host and the port into an answer. */
  readonly fillIn: (text: string) => string;
  /** Whether a person operates the program, so that we must not. */
  readonly isWatching?: boolean;
  readonly trace?: (line: string) => void;
}

/** Sits at a program's keyboard and windows while we wait for it, and answers what it asks. */
export class Operator<Brain extends Responder = Responder> {
  readonly program: Program;
  readonly responder: Brain;
  /** When it last answered, by `performance.now()`. */
  answeredAt = 0;
  readonly #windows: Windows | undefined;
  readonly #options: OperatorOptions<Brain>;
  readonly #setUp = Promise.withResolvers<void>();
  readonly #gaveUp = Promise.withResolvers<void>();
  #changedAt = performance.now();
  #windowKey = "";
  #waits = 0;
  #waitingSince = 0;
  #isAttending = false;
  #isOver = false;
  #wake = Promise.withResolvers<void>();

  constructor(program: Program, windows: Windows | undefined, options: OperatorOptions<Brain>) {
    const { responder, isWatching = false } = options;
    this.program = program;
    this.responder = responder;
    this.#windows = windows;
    this.#options = options;
    this.#isOver = isWatching;
    if (isWatching) return;
    program.onOutput = () => {
      this.#changedAt = performance.now();
      if (responder.isEager) this.#wake.resolve();
    };
    program.exited.then(() => {
      this.#isOver = true;
      this.#wake.resolve();
      return windows?.close();
    });
  }

  get hasGivenUp(): Promise<void> {
    return this.#gaveUp.promise;
  }

  get hasSetUp(): Promise<void> {
    return this.#setUp.promise;
  }

  get hasWindows(): boolean {
    return this.#windows?.exist ?? false;
  }

  /** Told that the game has moved on, so that the program may want something new. */
  nudge(): void {
    this.#changedAt = performance.now();
    if (this.responder.isEager) this.#wake.resolve();
  }

  /** Waits for something that only the program can bring about, and operates it meanwhile. */
  waitFor<T>(deed: Promise<T>): Promise<T> {
    this.#waitingSince = performance.now();
    this.#waits++;
    if (!this.#isAttending) this.#attendWhileWaiting();
    return deed.finally(() => this.#waits--);
  }

  /** The same, until `idleMs` pass with no answer given. Gives whether it came about. */
  async waitWhileBusy(deed: Promise<unknown>, idleMs: number | undefined): Promise<boolean> {
    const done = deed.then(() => true, () => true);
    const began = performance.now();
    const left = (): number | undefined =>
      idleMs && Math.max(0, Math.max(began, this.answeredAt) + idleMs - performance.now());
    do {
      if (await this.waitFor(within(left(), done, () => false))) return true;
    } while (left()! > 0);
    return false;
  }

  /** What there is to say about the program, and about our own part in that. */
  async state(options: { mayHaveExited: boolean }): Promise<ProgramState> {
    const { stuck, unproven } = this.responder;
    const state = await this.program.state(options);
    // An exception in earlier output counts only if the program has since exited with an error.
    const crash = crashIn(this.program.unread.split("\n")) ??
      (state.exit?.code ? state.crash : undefined);
    if (stuck || !unproven || !(crash ?? state.exit?.code)) return { ...state, stuck };
    const how = crash ? `stopped with ${crash.summary}` : describeExit(state.exit!);
    if (state.foundNoSuchHost) {
      return {
        ...state,
        stuck: `It ${how}, so it may have taken one of our answers for the host.`,
      };
    }
    const entered = printable(this.#options.fillIn(unproven));
    return { ...state, stuck: `It ${how} after we entered ${entered}.`, fatalAnswer: unproven };
  }

  async #attendWhileWaiting(): Promise<void> {
    this.#isAttending = true;
    while (this.#waits > 0 && !this.#isOver && !this.responder.stuck) {
      const pollMs = POLL_MS[this.responder.isEager || this.hasWindows ? "eager" : "idle"];
      await within(pollMs, this.#wake.promise, () => {});
      this.#wake = Promise.withResolvers();
      // A program that keeps the game moving by itself is not looked at, which takes time.
      const isSlow = performance.now() - this.#waitingSince >= pollMs;
      if (this.#waits > 0 && !this.#isOver && (isSlow || this.responder.isEager)) {
        await this.#attend().catch((error) => {
          // The program's own words, in a button's label, can spoil an answer that we put together.
          if (!(error instanceof InputError)) throw error;
          this.responder.stuck = "We could not put what it asks for into an answer.";
        });
      }
      if (!this.responder.isSettingUp) this.#setUp.resolve();
    }
    this.#isAttending = false;
    if (!this.responder.stuck) return;
    this.program.endInput();
    this.#gaveUp.resolve();
  }

  async #attend(): Promise<void> {
    const { unread } = this.program;
    const printed = { ...printedWording(unread), quietMs: this.#quietMs };
    if (unread !== "" && this.#type({ ...printed, awaits: "unknown" })) return;
    if (this.hasWindows && await this.#attendToWindows()) return;
    const isPrompted = unread !== "" && !this.hasWindows;
    if (this.#quietMs < (isPrompted ? POLL_MS.eager - 1 : SILENT_QUESTION_MS)) return;
    const awaits = await this.#whatItAwaits();
    // What it printed before it began to read may still have been on its way.
    if (awaits !== "unknown") await sleep(2);
    if (awaits !== "unknown" && this.program.unread === unread && this.#waits > 0) {
      this.#type({ ...printed, awaits, quietMs: this.#quietMs });
    }
  }

  get #quietMs(): number {
    return performance.now() - this.#changedAt;
  }

  async #whatItAwaits(): Promise<Question["awaits"]> {
    if (!this.program.takesInput) return "unknown";
    const activity = await this.program.activity();
    if (activity?.isReadingInput) {
      return activity.isBusy || this.hasWindows ? "answer-or-peer" : "answer";
    }
    const seemsToAsk = this.#quietMs > PROMPT_SILENCE_MS && PROMPT.test(this.program.unread);
    return seemsToAsk && !activity?.isBusy && !this.hasWindows ? "answer" : "unknown";
  }

  #type(question: Question): boolean {
    const answer = this.#answerTo(question);
    if (answer === undefined || !isTyped(answer)) return false;
    for (const [, line] of actionsIn(answer)) this.program.type(`${this.#options.fillIn(line!)}\n`);
    this.answeredAt = this.#changedAt = performance.now();
    return true;
  }

  async #attendToWindows(): Promise<boolean> {
    const view = await this.#look();
    if (!view || this.#waits === 0) return false;
    const { isSettingUp } = this.responder;
    const answer = this.#answerTo(this.#questionIn(view));
    if (answer === undefined) return false;
    this.program.unread = "";
    let isDone = true;
    for (const [verb, ...values] of actionsIn(answer)) {
      isDone &&= await this.#windows!.perform([verb, ...values.map(this.#options.fillIn)]);
    }
    if (isDone) this.answeredAt = performance.now();
    const isWatched = isDone && isSettingUp && !view.isDialog;
    if (!isDone || (isWatched && !await this.#tookEffect(answer, view))) this.responder.takeBack();
    this.#changedAt = performance.now();
    if (!isDone) await this.#windows!.look({ closely: true });
    return true;
  }

  /** A click on a grid must change the picture, and no answer may draw a short complaint. */
  async #tookEffect(answer: string, before: WindowView): Promise<boolean> {
    const isOnGrid = /^(double-)?click grid/.test(answer);
    const deadline = performance.now() + EFFECT_MS[isOnGrid ? "grid" : "other"];
    do {
      const after = await this.#windows!.look({ closely: true });
      const text = after?.lines.join(" ") ?? "";
      if (after?.isDialog) return !isRefusalNotice(after);
      const hasChanged = JSON.stringify(after) !== JSON.stringify(before);
      if (isOnGrid && hasChanged && (after?.picture !== before.picture || !isComplaint(text))) {
        return true;
      }
      await sleep(POLL_MS.eager);
    } while (performance.now() < deadline && !this.#isOver);
    return !isOnGrid;
  }

  async #look(): Promise<WindowView | undefined> {
    const view = await this.#windows!.look({ closely: this.responder.isSettingUp });
    const key = promptKey(JSON.stringify([view?.lines, view?.controls]));
    if (key !== this.#windowKey) this.#changedAt = performance.now();
    this.#windowKey = key;
    return view;
  }

  #questionIn(view: WindowView): Question {
    return { ...windowWording(view), awaits: "answer-or-peer", quietMs: this.#quietMs };
  }

  #answerTo(question: Question): string | undefined {
    const answer = this.responder.answer(question);
    if (answer) this.#options.trace?.(printable(`entered   ${question.prompt} => ${answer}`));
    return answer;
  }
}
