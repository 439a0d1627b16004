import type { Question } from "./question.ts";

/** Decides what to answer: by guessing, or from a recipe. */
export interface Responder {
  /** Undefined waits. */
  answer(question: Question): string | undefined;
  /** Told that the last answer did nothing, or was refused. */
  takeBack(): void;
  /** Whether each click should be watched, to see that it did something. That is slow. */
  readonly isSettingUp: boolean;
  /** Whether it has answers waiting, so that the program should be attended to at once. */
  readonly isEager: boolean;
  /** The last answer, if it was a move or a guess and no message has come since. */
  readonly unproven: string | undefined;
  /** Why it has given up, as a sentence. */
  stuck: string | undefined;
}
