// Gathers the evidence about a fault, while the program is still there to be looked at.
import type { Findings } from "../../check/findings.ts";
import type { Visit } from "../../check/subject.ts";
import type { Fault } from "../rules/fault.ts";
import { describeExpected } from "../rules/fault_text.ts";
import type { CaseId } from "./cases.ts";
import { causeOf, type Clues } from "./causes.ts";
import { diagnose } from "./diagnosis.ts";
import type { TestGame } from "./test_game.ts";

/** A fault, with all that is needed to report it. */
export interface Mistake extends Clues {
  readonly expected: string;
  readonly frames: string[];
  readonly cause: string | undefined;
}

export async function investigate(
  fault: Fault,
  game: TestGame,
  visit: Visit,
  findings: Findings<CaseId>,
): Promise<Mistake> {
  const { protocol } = game.endpoint;
  const id = diagnose(fault, game, findings);
  const isRepeat = game.move?.probe?.includes("repeat") && game.question;
  const expected = isRepeat ? "PREVIOUS_COORD" : describeExpected(protocol.expected);
  const { frames } = game;
  const state = await visit.stateAtFault?.(fault.kind === "closed") ?? { output: [] };
  const isSilent = fault.kind === "timeout" && fault.partial.length === 0 && !protocol.winner;
  const wasReading = isSilent && !state.exit && await endsOnHangUp(game, visit);
  const clues = { id, fault, game, state, wasReading };
  return { ...clues, expected, frames, cause: causeOf(clues) };
}

/** Only a program that is reading from the connection notices that it has closed. */
async function endsOnHangUp({ endpoint }: TestGame, { stateAtFault }: Visit): Promise<boolean> {
  endpoint.close();
  return (await stateAtFault?.(true))?.exit !== undefined;
}
