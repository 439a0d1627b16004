import type { CheckOptions } from "../../check/checker.ts";
import { concludeCheck, obstacleTo } from "../../check/conclusion.ts";
import type { Finding, Findings } from "../../check/findings.ts";
import type { CheckResult, Obstacle } from "../../check/result.ts";
import type { Subject } from "../../check/subject.ts";
import { retryInOtherDialect } from "../engine/dialect_retry.ts";
import { isMute } from "../rules/dialect_clues.ts";
import { formatBytes } from "../rules/fault_text.ts";
import { describeDialect, type Dialect, STANDARD_DIALECT } from "../rules/wire.ts";
import { CASE_IDS, type CaseId, CASES, FLEET_CASES } from "./cases.ts";
import { ENCODINGS, replyIn } from "./encodings.ts";
import { CheckRun } from "./check_run.ts";

/** Checks a program in one role. */
export async function check(subject: Subject, options: CheckOptions): Promise<CheckResult> {
  const attempts: CheckRun[] = [];
  let obstacle: Obstacle | undefined;

  async function runIn(dialect: Dialect): Promise<CheckRun> {
    const run = new CheckRun(subject, dialect, options);
    attempts.push(run);
    obstacle ??= await obstacleTo(() => run.playStages(), options.signal);
    // A run with no games has no faults either, so its dialect would seem to fit best.
    return run.games > 0 ? run : attempts[0]!;
  }

  let run =
    await (subject.dialect ? runIn(subject.dialect as Dialect) : retryInOtherDialect(runIn));
  obstacle ??= await obstacleTo(async () => {
    const explained = isMute(run) && !subject.person && await tryOtherEncodings(subject, options);
    run = explained || run;
    run.isDialectSettled = true;
    if (!explained) await run.playStages();
  }, options.signal);
  noteOpenPoints(run);
  blockUntried(run);
  if (run.fleets.sound > run.fleets.faulty) run.findings.markOccasional(FLEET_CASES);
  const games = attempts.reduce((sum, { games }) => sum + games, 0);
  return concludeCheck(CASES, { ...run, games, obstacle });
}

/** For a client that never says a word. If it speaks another encoding, that is its one failure. */
async function tryOtherEncodings(
  subject: Subject,
  options: CheckOptions,
): Promise<CheckRun | undefined> {
  for (const encoding of ENCODINGS) {
    const reply = await options.gate.run(() => subject.visit((visit) => replyIn(encoding, visit)));
    if (!reply) continue;
    const run = new CheckRun(subject, STANDARD_DIALECT, options);
    run.findings.settle("framing.markers", {
      verdict: "fail",
      detail:
        "The program cannot read a frame of single bytes. Sent one in another form, it replied " +
        `with the bytes ${formatBytes(reply)}.`,
      evidence: {
        expected: "FIRE",
        frames: [],
        output: [],
        cause: `It reads and writes ${encoding.description}.`,
      },
    });
    return run;
  }
}

function noteOpenPoints({ findings, dialect, allowances, subject }: CheckRun): void {
  if (subject.role === "client") {
    findings.settle("start.random", {
      verdict: "not run",
      detail: "It applies only to a server.",
      isOpenPoint: true,
    });
  }
  if (!hasSpoken(findings)) return;
  const noteOrPass = (part: Partial<Dialect>): Finding => {
    const [detail] = describeDialect({ ...STANDARD_DIALECT, ...part });
    return detail ? { verdict: "note", detail } : { verdict: "pass" };
  };
  const { lengthByte, firstCoordinate } = dialect;
  findings.settle("framing.length-form", noteOrPass({ lengthByte }));
  if (allowances.knowsOrigin) {
    findings.settle("framing.first-coordinate", noteOrPass({ firstCoordinate }));
  }
}

/** Whether it has sent a good frame. Either case can fail later, but one mistake does not fail both. */
function hasSpoken(findings: Findings<CaseId>): boolean {
  return findings.passed("start.player") || findings.passed("framing.markers");
}

/** Names the failure that kept each case from being tried. */
function blockUntried({ findings, blockers }: CheckRun): void {
  const silence = hasSpoken(findings) ? undefined : CASE_IDS.find((id) => findings.failed(id));
  for (const id of CASE_IDS) {
    const blocker = blockers.get(id) ?? silence;
    if (blocker) findings.block([id], `It depends on ${blocker}.`);
  }
}
