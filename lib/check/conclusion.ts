import { Failure } from "../common/errors.ts";
import { CannotTest, NoShow } from "../programs/evidence.ts";
import type { CheckOptions } from "./checker.ts";
import type { Case, Finding, Findings } from "./findings.ts";
import type { CheckResult, Obstacle } from "./result.ts";
import type { Subject } from "./subject.ts";

/** How far a check has got. */
export interface CheckProgress<Id extends string> {
  readonly subject: Subject;
  readonly options: CheckOptions;
  readonly findings: Findings<Id>;
  readonly games: number;
  /** Why it stopped early, if it did. */
  readonly obstacle: Obstacle | undefined;
}

/** Plays test games, and gives what stopped them, if that is the program's doing or the user's. */
export async function obstacleTo(
  play: () => Promise<void>,
  signal: AbortSignal,
): Promise<Obstacle | undefined> {
  try {
    await play();
  } catch (error) {
    signal.throwIfAborted();
    if (!(error instanceof Failure) || error instanceof CannotTest) throw error;
    return { message: error.message, output: error instanceof NoShow ? error.state.output : [] };
  }
}

/** Gives a verdict to each case that was asked for, and to any other that failed on the way. */
export function concludeCheck<Id extends string>(
  cases: Readonly<Record<Id, Case>>,
  { subject, options, findings, games, obstacle }: CheckProgress<Id>,
): CheckResult {
  const unsettled: Finding = obstacle
    ? {
      verdict: "not run",
      detail: "The program did not come back for another game.",
      isBlocked: true,
    }
    : { verdict: "not run", detail: "No game gave the chance to try it." };
  const ids = (Object.keys(cases) as Id[]).filter((id) =>
    findings.wants(id) || findings.failed(id)
  );
  return {
    role: subject.role,
    seed: options.seed,
    games,
    cases: ids.map((id) => ({ id, ...cases[id], ...findings.get(id) ?? unsettled })),
    // A user who starts the program by hand is free to stop after any game.
    obstacle: subject.isManual && games > 0 ? undefined : obstacle,
  };
}
