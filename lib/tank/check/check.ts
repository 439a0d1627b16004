import type { CheckOptions } from "../../check/checker.ts";
import type { Finding } from "../../check/findings.ts";
import { type CheckResult, type Obstacle, obstacleFrom } from "../../check/result.ts";
import type { Subject } from "../../check/subject.ts";
import { CASE_IDS, CASES } from "./cases.ts";
import { Examination } from "./examination.ts";
import { playFirstGame, tryLockstep } from "./first_game.ts";
import { STAGES } from "./stages.ts";

/** Checks a client. */
export async function check(subject: Subject, options: CheckOptions): Promise<CheckResult> {
  const examination = new Examination(subject, options);
  const { findings } = examination;
  let obstacle: Obstacle | undefined;
  try {
    if (!await playFirstGame(examination)) {
      const blocker = CASE_IDS.findLast((id) => findings.failed(id));
      findings.block(CASE_IDS, `It depends on ${blocker}.`);
    }
    if (findings.lacks(...CASE_IDS)) await tryLockstep(examination);
    for (const stage of STAGES) await stage(examination);
  } catch (error) {
    options.signal.throwIfAborted();
    obstacle = obstacleFrom(error);
  }
  const unsettled: Finding = obstacle
    ? { verdict: "not run", detail: "The program did not come back.", isBlocked: true }
    : { verdict: "not run", detail: "No game gave the chance to try it." };
  const { games } = examination;
  return {
    role: subject.role,
    seed: options.seed,
    games,
    cases: CASE_IDS.filter((id) => findings.wants(id) || findings.failed(id))
      .map((id) => ({ id, ...CASES[id], ...findings.get(id) ?? unsettled })),
    // A user who starts the program by hand is free to stop after any game.
    obstacle: subject.isManual && games > 0 ? undefined : obstacle,
  };
}
