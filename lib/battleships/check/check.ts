import type { CheckOptions } from "../../check/checker.ts";
import type { Finding, Findings } from "../../check/findings.ts";
import { type CheckResult, type Obstacle, obstacleFrom } from "../../check/result.ts";
import type { Subject } from "../../check/subject.ts";
import { retryInOtherDialect } from "../engine/dialect_retry.ts";
import { isMute } from "../rules/dialect_clues.ts";
import { formatBytes } from "../rules/fault_text.ts";
import { describeDialect, type Dialect, STANDARD_DIALECT } from "../rules/wire.ts";
import { CASE_IDS, type CaseId, CASES } from "./cases.ts";
import { ENCODINGS, replyIn } from "./encodings.ts";
import { Examination } from "./examination.ts";

/** Checks a program in one role. */
export async function check(subject: Subject, options: CheckOptions): Promise<CheckResult> {
  const attempts: Examination[] = [];
  let obstacle: Obstacle | undefined;

  async function unlessObstructed(work: () => Promise<void>): Promise<void> {
    try {
      if (!obstacle) await work();
    } catch (error) {
      options.signal.throwIfAborted();
      obstacle = obstacleFrom(error);
    }
  }

  async function examineIn(dialect: Dialect): Promise<Examination> {
    const examination = new Examination(subject, dialect, options);
    attempts.push(examination);
    await unlessObstructed(() => examination.run());
    // An attempt that never began must not look better than the one before it.
    return examination.games > 0 ? examination : attempts[0]!;
  }

  let examination = await retryInOtherDialect(examineIn);
  await unlessObstructed(async () => {
    const explained = isMute(examination) && await tryOtherEncodings(subject, options);
    examination = explained || examination;
    examination.isDialectSettled = true;
    if (!explained) await examination.run();
  });
  noteOpenPoints(examination);

  const games = attempts.reduce((sum, { games }) => sum + games, 0);
  const { findings } = examination;
  const cases = CASE_IDS.filter((id) => findings.wants(id) || findings.failed(id)).map((id) => (
    { id, ...CASES[id], ...findings.get(id) ?? unsettled(id, examination, obstacle) }
  ));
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

/** For a client that never says a word. If it speaks another encoding, that is its one failure. */
async function tryOtherEncodings(
  subject: Subject,
  options: CheckOptions,
): Promise<Examination | undefined> {
  for (const encoding of ENCODINGS) {
    const reply = await options.gate.together(() =>
      subject.visit((visit) => replyIn(encoding, visit))
    );
    if (!reply) continue;
    const examination = new Examination(subject, STANDARD_DIALECT, options);
    examination.findings.settle("framing.markers", {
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
    return examination;
  }
}

function noteOpenPoints({ findings, dialect, allowances, subject }: Examination): void {
  if (subject.role === "client") {
    findings.settle("start.random", { verdict: "not run", detail: "It applies only to a server." });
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

function unsettled(id: CaseId, examination: Examination, obstacle: Obstacle | undefined): Finding {
  const { findings, blockers } = examination;
  const firstFailure = CASE_IDS.find((other) => findings.failed(other));
  const blocker = blockers.get(id) ?? (hasSpoken(findings) ? undefined : firstFailure);
  const detail = blocker
    ? `It depends on ${blocker}.`
    : obstacle && "The program did not come back for another game.";
  return detail
    ? { verdict: "not run", detail, isBlocked: true }
    : { verdict: "not run", detail: "No game gave the chance to try it." };
}
