import type { CheckOptions } from "../../check/checker.ts";
import { concludeCheck, obstacleTo } from "../../check/conclusion.ts";
import type { CheckResult } from "../../check/result.ts";
import type { Subject } from "../../check/subject.ts";
import { CASE_IDS, CASES } from "./cases.ts";
import { CheckRun } from "./check_run.ts";
import { playFirstGame, tryLockstep } from "./first_game.ts";
import { STAGES } from "./stages.ts";

const BLOCKERS = ["start.plays", "messages.commands", "join.request"] as const;

/** Checks a client. */
export async function check(subject: Subject, options: CheckOptions): Promise<CheckResult> {
  const run = new CheckRun(subject, options);
  const { findings } = run;
  const obstacle = await obstacleTo(async () => {
    if (!await playFirstGame(run)) {
      const blocker = BLOCKERS.find((id) => findings.failed(id));
      findings.block(CASE_IDS, `It depends on ${blocker}.`);
    }
    if (findings.lacks(...CASE_IDS)) await tryLockstep(run);
    for (const stage of STAGES) await stage(run);
  }, options.signal);
  return concludeCheck(CASES, { subject, options, findings, games: run.games, obstacle });
}
