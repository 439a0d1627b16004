import type { Role } from "../../common/role.ts";
import { quote } from "../../common/text.ts";
import { isTyped } from "./actions.ts";
import { type Choice, commandsIn } from "./choices.ts";
import {
  AUTOMATIC,
  isCommandPrompt,
  isComplaint,
  isCorrection,
  isRefusalNotice,
  reflexTo,
  roleIn,
  typedGuesses,
  windowGuesses,
} from "./guesses.ts";
import { promptKey, type Question } from "./question.ts";
import type { Responder } from "./responder.ts";
import { type Attempt, type Guess, ranked } from "./search.ts";

const MOST_ANSWERS = 120;
/** A guess below this score is made only once the program has had time to move on by itself. */
const FAIR_SCORE = 3.4;
const PATIENCE_MS = 700;
const GIVE_UP_MS = 2500;
/** A second Tug is asked for as the first was, but a third time the answer has been refused. */
const MOST_REPEATS = 2;

/** A guess whose answer is a form, like `"{x:A}{y:0}"`, which the game fills in. */
export interface FormGuess extends Guess {
  /** Whether the program should first be given time to ask for something else. */
  readonly canWait?: boolean;
  /** Undefined if there is nothing left to fill it with. */
  fill?(): { answer: string; startsPoint: boolean } | undefined;
}

/** What a game knows of its own questions, such as how a ship may be placed. */
export interface Guide {
  /** Whether a move has come from the program. */
  readonly isPlaying: boolean;
  /** Told of each question, even one that is only dismissed. */
  read(question: Question): void;
  guessesFor(
    question: Question,
    known: Pick<Explorer, "commands" | "hasTakenAutomatic" | "isConnected">,
  ): FormGuess[];
  /** Gives a function that forgets all that is filled in from now on. */
  bookmark(): () => void;
}

/** One answer that was given. */
export interface Step {
  readonly prompt: string;
  readonly answer: string;
  /** The same before it was filled in. */
  readonly form: string;
  /** Whether it began to give a new place on the board. */
  readonly startsPoint: boolean;
}

interface LastAnswer {
  readonly question: Question;
  /** The decision that chose it. */
  readonly key: string;
  undo(): void;
}

/** Answers a program's questions by guessing, in one attempt, and keeps what it answered. */
export class Explorer implements Responder {
  readonly steps: Step[] = [];
  readonly isSettingUp = true;
  readonly isEager = true;
  readonly commands: Choice[] = [];
  /** Whether it has asked the program to do something by itself, such as to place its ships. */
  hasTakenAutomatic = false;
  isConnected = false;
  stuck: string | undefined;
  readonly #role: Role;
  readonly #attempt: Attempt;
  readonly #guide: Guide | undefined;
  /** The choices that have been made since the program last took a place on the board. */
  #made = new Set<string>();
  /** What has done nothing: alone, and after the words that the window then showed. */
  readonly #useless = new Set<string>();
  /** Until a message shows that it worked. */
  #last: LastAnswer | undefined;
  readonly #linesSeen = new Set<string>();
  #answers = 0;

  constructor(role: Role, attempt: Attempt, guide?: Guide) {
    this.#role = role;
    this.#attempt = attempt;
    this.#guide = guide;
  }

  get unproven(): string | undefined {
    return this.#last && this.steps.at(-1)?.answer;
  }

  /** How many different questions it has asked. A window or a bare prompt stands for several. */
  get questions(): number {
    const isOpen = ({ prompt, form }: Step): boolean => !isTyped(form) || isCommandPrompt([prompt]);
    return new Set(this.steps.map((step) => isOpen(step) ? step.form : promptKey(step.prompt)))
      .size;
  }

  /** Told of a connection or a message, which shows that the answers so far were taken. */
  hear(): void {
    this.#last = undefined;
    this.#useless.clear();
  }

  answer(question: Question): string | undefined {
    if (question.awaits === "unknown" || this.stuck) return undefined;
    if (this.#wasRefused(question)) return this.#giveUp(question);
    this.#guide?.read(question);
    if (!question.window) this.#learnCommands(question.lines);
    for (const line of question.lines) this.#linesSeen.add(promptKey(line));
    const answer = reflexTo(question) ?? this.#guess(question);
    if (answer === undefined) return undefined;
    return ++this.#answers > MOST_ANSWERS ? this.#giveUp(question) : answer;
  }

  takeBack(): void {
    if (!this.#last) return;
    const { form, prompt } = this.steps.pop()!;
    this.#useless.add(promptKey(prompt) + form).add(form);
    this.#attempt.dismiss(this.#last.key);
    this.#last.undo();
    this.#last = undefined;
  }

  /** A command that is mentioned again, in other words, must not pass for one that is still untried. */
  #learnCommands(lines: readonly string[]): void {
    const usageOf = ({ key, parameters }: Choice): string => `${key} ${parameters}`;
    const known = new Set(this.commands.map(usageOf));
    this.commands.push(...commandsIn(lines).filter((command) => !known.has(usageOf(command))));
  }

  #guess(question: Question): string | undefined {
    const { prompt, awaits, quietMs } = question;
    const guesses = this.#guessesFor(question);
    const [best] = guesses;
    const mayMoveOn = awaits !== "answer" && quietMs < (best ? PATIENCE_MS : GIVE_UP_MS);
    if (mayMoveOn && (!best || best.score < FAIR_SCORE || best.canWait)) return undefined;
    if (!best) return this.#giveUp(question);

    const key = `${best.topic ?? promptKey(prompt)} ${best.answer}`;
    // In a window every long shot is tried in the end, so their order is not worth a new start.
    const isLongShot = question.window?.isDialog === false && best.score < FAIR_SCORE;
    const complaint = this.#attempt.complaints.get(key);
    if (complaint) this.#learnCommands(complaint);
    const options = complaint ? this.#guessesFor({ ...question, complaint }) : guesses;
    const form = isLongShot ? best.answer : this.#attempt.choose(key, options);
    const guess: FormGuess = options.find(({ answer }) => answer === form) ?? best;
    const undo = this.#guide?.bookmark() ?? (() => {});
    const filled = guess.fill ? guess.fill() : { answer: guess.answer, startsPoint: false };
    const repeats = this.steps.slice(-MOST_REPEATS)
      .filter((step) => step.prompt === prompt && step.answer === filled?.answer);
    if (!filled || (this.#last && repeats.length === MOST_REPEATS)) return this.#giveUp(question);

    if (filled.startsPoint) {
      const isLasting = (words: string): boolean => AUTOMATIC.test(words) || /^fill /.test(words);
      this.#made = new Set([...this.#made].filter(isLasting));
    }
    if (guess.once) this.#made.add(guess.once);
    // A button that should connect, and has not, may be waiting for ships. All of them come first.
    if (question.window && !this.isConnected && guess.once && roleIn(guess.once)) {
      this.#useless.add(guess.answer);
    }
    this.hasTakenAutomatic ||= AUTOMATIC.test(guess.once ?? "");
    this.steps.push({ prompt, form: guess.answer, ...filled });
    this.#last = { question, key, undo };
    return filled.answer;
  }

  #guessesFor(question: Question): FormGuess[] {
    const situation = { role: this.#role, isConnected: this.isConnected, commands: this.commands };
    const { window, prompt } = question;
    const general = window ? windowGuesses(window, situation) : typedGuesses(question, situation);
    const demotion = this.#guide?.isPlaying && !window?.isDialog ? 5 : 0;
    return ranked<FormGuess>([
      ...this.#guide?.guessesFor(question, this) ?? [],
      ...general.map((guess) => ({ ...guess, score: guess.score - demotion })),
    ].flatMap((guess: FormGuess) => {
      if (guess.once && this.#made.has(guess.once)) return [];
      // A button that was refused may work once more has been placed, and all else is done.
      if (guess.once && this.#useless.has(guess.answer)) {
        return [{ ...guess, score: Math.min(guess.score, FAIR_SCORE) }];
      }
      return this.#useless.has(promptKey(prompt) + guess.answer) ? [] : [guess];
    }));
  }

  /** Whether it complains in new words, and then asks what it has asked before, or only complains. */
  #wasRefused(question: Question): boolean {
    const last = this.#last;
    const { lines, prompt, window } = question;
    if (!last) return false;
    if (window?.isDialog === false) return this.#wasCorrected(last, lines);
    // Outside a dialog, a refused answer is taken back and the attempt goes on.
    if (last.question.window?.isDialog === false) return false;
    const complaint = this.#unseen(lines.slice(0, 2));
    const isAskedAgain = lines.length === 1 || this.#linesSeen.has(promptKey(prompt));
    const isRefusal = window && reflexTo(question)
      ? isRefusalNotice(window)
      : complaint.some(isComplaint) && isAskedAgain;
    if (!isRefusal) return false;
    last.undo();
    this.#learnCommands(complaint);
    this.#made.clear();
    const informed = { ...last.question, complaint };
    this.#attempt.reconsider(last.key, complaint, this.#guessesFor(informed));
    return true;
  }

  /** Whether a window now explains a better way to fill in a field: "Bad cell, try like B7". */
  #wasCorrected({ question, key, undo }: LastAnswer, lines: readonly string[]): boolean {
    const complaint = this.#unseen(lines).filter(isCorrection);
    const { form, startsPoint } = this.steps.at(-1)!;
    const isOpenToChange = this.#attempt.decisions.some((decision) => decision.key === key);
    if (complaint.length === 0 || !startsPoint || !isOpenToChange) return false;
    const redo = this.#guide?.bookmark();
    undo();
    const [before, informed] = [
      this.#guessesFor(question),
      this.#guessesFor({ ...question, complaint }),
    ];
    redo?.();
    const better = informed[0]?.answer;
    if (better === form || better === before[0]?.answer) return false;
    this.#attempt.reconsider(key, complaint, informed);
    return true;
  }

  #unseen(lines: readonly string[]): string[] {
    return lines.filter((line) => !this.#linesSeen.has(promptKey(line)));
  }

  #giveUp({ prompt, window }: Question): undefined {
    const where = prompt === "" ? "" : ` ${window ? "that says" : "after"} ${quote(prompt, 100)}`;
    this.stuck = window
      ? `We could not work out what to do in its window${where}.`
      : `We could not work out what to type${where || " at its first question"}.`;
  }
}
