import { Failure } from "../common/errors.ts";
import { printable, seconds } from "../common/text.ts";
import type { Crash } from "./crash.ts";
import type { Thrown } from "./crash_log.ts";
import { describeExit, type ExitStatus } from "./exit_status.ts";
import type { Problem } from "./problem.ts";

/** A time-out is in doubt if the program was held up for this share of the limit. */
const HELD_UP_SHARE = 0.15;
const PORT_TAKEN = /address (already )?in use|EADDRINUSE|only one usage of each socket/i;

/** What could be seen of a program when something went wrong. */
export interface ProgramState {
  /** Undefined while it runs. */
  readonly exit?: ExitStatus;
  /** The exception in its last lines of output. */
  readonly crash?: Crash;
  /** Each kind of exception that it has printed since it started, the latest last. */
  readonly thrown?: readonly Thrown[];
  /** Present, in place of `exit`, if a person stopped it: how long after they last typed. */
  readonly stoppedAfterMs?: number;
  /** How long it has queued for a processor, or we were suspended. Only Linux can tell. */
  readonly heldUpMs?: number;
  /** Present if our own answers, or the lack of one, may be why it went wrong: a sentence. */
  readonly stuck?: string;
  /** Our last answer before it stopped, with `{host}` and `{port}` not filled in. */
  readonly fatalAnswer?: string;
  /** Present if it said that it could not look up a host's name. */
  readonly foundNoSuchHost?: true;
  /** The ports on which it is waiting for a connection, if the system says. */
  readonly listeningOn?: readonly number[];
  /** The last lines that it wrote to either stream, safe to print. */
  readonly output: readonly string[];
}

/**
 * Whether a time-out after `waitedMs` may be the machine's fault. Marks and tournaments
 * count such a time-out only if it happens again while nothing else is being played.
 */
export function wasHeldUp(
  { waitedMs, state }: { waitedMs?: number; state: ProgramState },
): boolean {
  if (waitedMs === undefined || describeCause(state) !== undefined) return false;
  return (state.heldUpMs ?? Infinity) > HELD_UP_SHARE * waitedMs;
}

/** Why it stopped, as a sentence, if its state shows that. */
export function describeCause({ crash, stuck }: ProgramState): string | undefined {
  // An exception that follows may be only its reaction to the end of its input.
  return stuck ?? (crash && `It stopped with ${printable(crash.summary)}.`);
}

/** Sentences to follow an account of what it did wrong. Each starts with a space. */
export function describeState(state: ProgramState): string {
  const exit = state.exit && !state.stuck && `It ${describeExit(state.exit)}.`;
  return [exit, describeCause(state)].map((sentence) => sentence ? ` ${sentence}` : "").join("");
}

/** We or this machine could not do our part, which says nothing about the program. */
export class CannotTest extends Failure {
  readonly problem: Problem;

  constructor(
    reason: string,
    output: readonly string[],
    kind: "needs-a-person" | "missing-tool" = "needs-a-person",
  ) {
    super(reason);
    this.problem = { kind, reason, output };
  }
}

/** A person chose not to play a program in one role. */
export class RoleSkipped extends CannotTest {
  constructor() {
    super("It was skipped, so nothing was tested.", []);
  }
}

/** A program was started but never came to play. That is its own fault, not ours. */
export class NoShow extends Failure {
  /** `deed` is what it did not do. `waitedMs` is present if it ran out of time. */
  constructor(readonly deed: string, readonly state: ProgramState, readonly waitedMs?: number) {
    super(describeNoShow(deed, state, waitedMs));
  }
}

function describeNoShow(deed: string, state: ProgramState, waitedMs: number | undefined): string {
  const hasQuit = state.exit && !state.stuck;
  const what = hasQuit
    ? `${describeExit(state.exit!)} and did not ${deed}`
    : `did not ${deed}${waitedMs === undefined ? "" : ` within ${seconds(waitedMs)}`}`;
  const [port] = state.listeningOn ?? [];
  return [
    `The program ${what}.`,
    port && `It was listening on port ${port}.`,
    describeCause(state),
  ].filter(Boolean).join(" ");
}

/** Whether it said that it could not have the port that it wanted to listen on. */
export function foundPortTaken({ output, crash }: ProgramState): boolean {
  return [...output, crash?.message ?? ""].some((line) => PORT_TAKEN.test(line));
}
