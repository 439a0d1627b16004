import type { Cell } from "../battleships/cell.ts";
import type { Message, Role } from "../battleships/message.ts";
import { type Dialect, STANDARD_DIALECT } from "../battleships/wire.ts";
import { Failure } from "../common/errors.ts";
import { CASE_IDS, type CaseId } from "./cases.ts";
import { type CheckOptions, Examination } from "./examination.ts";
import type { Finding } from "./findings.ts";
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
    games += examination.bouts.length;
    return examination;
  }

  let best = await examine(STANDARD_DIALECT);
  if (subject.role === "client" && mayNeedFrameLengths(best)) {
    const retry = await examine({ ...best.dialect, lengthByte: "frame" });
    if (heardIn(retry).length > 0) best = retry;
  }
  if (!obstacle && mayCountFromOne(best)) {
    const retry = await examine({ ...best.dialect, firstCoordinate: 1 });
    const isBetter = retry.findings.passed("defending.corners") && !sentOffBoard(retry, 0);
    if (isBetter || (sentOffBoard(best, 10) && !retry.findings.blocker)) best = retry;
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

function heardIn({ bouts }: Examination): Message[] {
  return bouts.flatMap(({ heard }) => heard);
}

/** A client that counts whole frames may choke on our PLAYER before it has said anything. */
function mayNeedFrameLengths(examination: Examination): boolean {
  const fault = examination.lastError?.fault;
  return (fault === "closed" || fault === "timeout") && heardIn(examination).length === 0;
}

function mayCountFromOne(examination: Examination): boolean {
  const hasZero = ({ x, y }: Cell): boolean => x === 0 || y === 0;
  const usesZero = heardIn(examination).some((message) =>
    message.type === "fire" ? hasZero(message.cell) : "ship" in message && hasZero(message.ship)
  );
  const bout = examination.bouts.at(-1);
  if (!examination.findings.blocker || usesZero || !bout) return false;
  const targets = [...bout.protocol.shotsBy("you"), ...bout.move ? [bout.move] : []];
  return sentOffBoard(examination, 10) || targets.some(({ cell }) => hasZero(cell));
}

function sentOffBoard({ lastError }: Examination, coordinate: number): boolean {
  const isAboutCells = lastError?.fault === "off-board" || lastError?.fault === "ship-extent";
  return isAboutCells && (lastError.bytes?.subarray(3, -1).includes(coordinate) ?? false);
}
