import type { Dialect } from "../rules/wire.ts";
import { Failure } from "../../common/errors.ts";
import { CASE_IDS, CASES } from "./cases.ts";
import { type CheckOptions, Examination } from "./examination.ts";
import type { CheckResult } from "../../check/result.ts";
import { retryInOtherDialect } from "../engine/dialect_retry.ts";
import type { Subject } from "./subject.ts";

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

  const { findings } = await retryInOtherDialect(examine);
  const reason = findings.blocker
    ? `It depends on ${findings.blocker}.`
    : obstacle
    ? "The program did not come back for another game."
    : "No game gave the chance to try it.";
  const cases = CASE_IDS.filter((id) => options.cases.includes(id) || findings.failed(id))
    .map((id) => ({
      id,
      ...CASES[id],
      ...findings.get(id) ?? { verdict: "not run" as const, detail: reason },
    }));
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
