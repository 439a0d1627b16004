import { Failure } from "../common/errors.ts";
import { listed, printable, quote, seconds } from "../common/text.ts";
import type { Crash } from "./crash.ts";
import { describeExit, type ExitStatus } from "./exit_status.ts";

const MOST_LINES_QUOTED = 4;
const PORT_TAKEN = /address (already )?in use|EADDRINUSE|only one usage of each socket/i;

/** What could be seen of a program when something went wrong. */
export interface ProgramState {
  /** Undefined while it runs. */
  readonly exit?: ExitStatus;
  readonly crash?: Crash;
  /** How long it has queued for a processor, if it runs and the system says. */
  readonly queuedMs?: number;
  /** Present if it waited for the keyboard with nothing to type: its last line then, or "". */
  readonly unansweredPrompt?: string;
  /** What was typed as a guess at its questions, and so may be why it failed. */
  readonly guessedInput?: readonly string[];
  /** The ports on which it is waiting for a connection, if the system says. */
  readonly listeningOn?: readonly number[];
  /** The last lines that it wrote to either stream, safe to print. */
  readonly output: readonly string[];
}

/** Why it stopped, as a sentence, if its state shows that. */
export function describeCause({ crash, unansweredPrompt }: ProgramState): string | undefined {
  // An exception that follows is only its reaction to the end of its input.
  if (unansweredPrompt !== undefined) {
    const question = unansweredPrompt && `, after printing "${unansweredPrompt}"`;
    return `It was waiting for the keyboard${question}.`;
  }
  return crash && `It stopped with ${printable(crash.summary)}.`;
}

/** Sentences to follow an account of what it did wrong. Each starts with a space. */
export function describeState(state: ProgramState): string {
  const exit = state.exit && state.unansweredPrompt === undefined &&
    `It ${describeExit(state.exit)}.`;
  return [exit, describeCause(state)].flatMap((sentence) => sentence ? ` ${sentence}` : []).join(
    "",
  );
}

/** A program was started but never came to play. That is its own fault, not ours. */
export class NoShow extends Failure {
  /** `deed` is what it did not do. `waitedMs` is present if it ran out of time. */
  constructor(readonly deed: string, readonly state: ProgramState, readonly waitedMs?: number) {
    super(describeNoShow(deed, state, waitedMs));
  }
}

function describeNoShow(deed: string, state: ProgramState, waitedMs: number | undefined): string {
  const hasQuit = state.exit && state.unansweredPrompt === undefined;
  const what = hasQuit
    ? `${describeExit(state.exit!)} and did not ${deed}`
    : `did not ${deed}${waitedMs === undefined ? "" : ` within ${seconds(waitedMs)}`}`;
  const [port] = state.listeningOn ?? [];
  const guessed = state.guessedInput?.map((line) => quote(line)) ?? [];
  return [
    `The program ${what}.`,
    port && `It was listening on port ${port}.`,
    guessed.length > 0 && `Its questions were answered with ${listed(guessed, MOST_LINES_QUOTED)}.`,
    describeCause(state),
  ].filter(Boolean).join(" ");
}

/** Whether it said that it could not have the port that it wanted to listen on. */
export function foundPortTaken({ output, crash }: ProgramState): boolean {
  return [...output, crash?.message ?? ""].some((line) => PORT_TAKEN.test(line));
}
