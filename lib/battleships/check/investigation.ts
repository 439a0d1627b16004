// Gathers the evidence about a fault, while the program is still there to be looked at.
import type { Findings } from "../../check/findings.ts";
import type { Subject, Visit } from "../../check/subject.ts";
import type { Fault } from "../rules/fault.ts";
import { describeExpected } from "../rules/fault_text.ts";
import type { CaseId } from "./cases.ts";
import { causeOf, type Clues } from "./causes.ts";
import { diagnose } from "./diagnosis.ts";
import { excuseFor } from "./excuses.ts";
import type { TestGame } from "./test_game.ts";

/** A fault, with all that is needed to report it. */
export interface Mistake extends Clues {
  readonly expected: string;
  readonly frames: string[];
  readonly cause: string | undefined;
  /** Present if it may be of our own making. */
  readonly excuse: string | undefined;
}

export async function investigate(
  seen: Fault,
  game: TestGame,
  visit: Visit,
  { findings, subject }: { findings: Findings<CaseId>; subject: Subject },
): Promise<Mistake> {
  const { protocol } = game.endpoint;
  const state = await visit.stateAtFault?.(seen.kind === "closed") ?? { output: [] };
  const { stoppedAfterMs: waitedMs } = state;
  // A program that a person stopped did not close the connection. At worst, it was silent.
  const fault: Fault = seen.kind === "closed" && waitedMs !== undefined
    ? { ...seen, kind: "timeout", waitedMs }
    : seen;
  const id = diagnose(fault, game, findings);
  const isRepeat = game.move?.probe?.includes("repeat") && game.question;
  const expected = isRepeat ? "PREVIOUS_COORD" : describeExpected(protocol.expected);
  const { frames } = game;
  // A person is asked about each mistake only once.
  const isConfirmed = subject.person && findings.failed(id) && waitedMs === undefined;
  const excuse = isConfirmed ? undefined : excuseFor({ id, fault, state, game }, subject);
  const isSilent = fault.kind === "timeout" && fault.partial.length === 0 && !protocol.winner;
  const wasReading = isSilent && !state.exit && !excuse && !visit.operator?.hasWindows &&
    await endsOnHangUp(game, visit);
  const clues = { id, fault, game, state, wasReading };
  return { ...clues, expected, frames, excuse, cause: causeOf(clues) };
}

/** Only a program that is reading from the connection notices that it has closed. */
async function endsOnHangUp({ endpoint }: TestGame, { stateAtFault }: Visit): Promise<boolean> {
  endpoint.close();
  return (await stateAtFault?.(true))?.exit !== undefined;
}
