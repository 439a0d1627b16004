import { sentOffBoard } from "../rules/dialect_clues.ts";
import type { Role } from "../rules/message.ts";
import { type Dialect, STANDARD_DIALECT } from "../rules/wire.ts";
import { Failure } from "../../common/errors.ts";
import { CASE_IDS, type CaseId } from "./cases.ts";
import { type CheckOptions, Examination } from "./examination.ts";
import type { Finding } from "../../check/findings.ts";
import type { Subject } from "./subject.ts";

export interface CheckResult {
  /** The program's role. */
  readonly role: Role;
  readonly seed: number;
  readonly games: number;
  /** The cases asked for, and any other that failed on the way to them. */
  readonly cases: readonly (Finding & { readonly id: CaseId })[];
  /** Why the check could not be finished, if it could not. */
  readonly obstacle?: Failure;
}

/** Checks a program. A failure that another reading of an open point would explain is tried again. */
export async function check(subject: Subject, options: CheckOptions): Promise<CheckResult> {
  let games = 0;
  let obstacle: Failure | undefined;

  async function examine(dialect: Dialect): Promise<Examination> {
    const examination = new Examination(subject, dialect, options);
    try {
      await examination.run();
    } catch (error) {
      options.signal.throwIfAborted();
      if (!(error instanceof Failure)) throw error;
      obstacle = error;
    }
    games += examination.games.length;
    return examination;
  }

  let best = await examine(STANDARD_DIALECT);
  for (let latest = best, other; !obstacle && (other = latest.alibi);) {
    latest = await examine(other);
    if (explainsBetter(latest, best)) best = latest;
  }

  const { findings } = best;
  const reason = findings.blocker
    ? `It depends on ${findings.blocker}.`
    : obstacle
    ? "The program did not come back for another game."
    : "No game gave the chance to try it.";
  const cases = CASE_IDS.filter((id) => options.cases.includes(id) || findings.failed(id))
    .map((id) => ({ id, ...findings.get(id) ?? { verdict: "not run" as const, detail: reason } }));
  // A user who starts the program by hand is free to stop after any game.
  const isExcused = subject.isManual && games > 0;
  return {
    role: subject.role,
    seed: options.seed,
    games,
    cases,
    obstacle: isExcused ? undefined : obstacle,
  };
}

function explainsBetter(retry: Examination, first: Examination): boolean {
  const { findings, dialect, lastError } = retry;
  if (dialect.firstCoordinate === 0) return findings.passed("framing.markers");
  if (sentOffBoard(lastError, 0)) return false;
  return findings.passed("defending.corners") ||
    !findings.blocker && sentOffBoard(first.lastError, 10);
}
