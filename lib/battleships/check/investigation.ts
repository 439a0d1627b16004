// Gathers the evidence about a fault, while the program is still there to be looked at.
import type { Findings } from "../../check/findings.ts";
import type { Visit } from "../../check/subject.ts";
import { within } from "../../common/wait.ts";
import type { Fault } from "../rules/fault.ts";
import { describeExpected } from "../rules/fault_text.ts";
import type { CaseId } from "./cases.ts";
import { causeOf, type Clues } from "./causes.ts";
import { diagnose } from "./diagnosis.ts";
import type { TestGame } from "./test_game.ts";

const FLUSH_WAIT_MS = 500;

/** A fault, with all that is needed to report it. */
export interface Mistake extends Clues {
  readonly expected: string;
  readonly frames: string[];
  readonly cause: string | undefined;
}

export async function investigate(
  fault: Fault,
  game: TestGame,
  { stateAtFault }: Visit,
  findings: Findings<CaseId>,
): Promise<Mistake> {
  const { protocol } = game.endpoint;
  const id = diagnose(fault, game, findings);
  const isRepeat = game.move?.probe?.includes("repeat") && game.question;
  const expected = isRepeat ? "PREVIOUS_COORD" : describeExpected(protocol.expected);
  const { frames } = game;
  const state = await stateAtFault?.(fault.kind === "closed") ?? { output: [] };
  const wasUnflushed = fault.kind === "timeout" && !protocol.winner && await speaksOnClosing(game);
  const clues = { id, fault, game, state, wasUnflushed };
  return { ...clues, expected, frames, cause: causeOf(clues) };
}

/** Whether a frame that it had written was waiting in its own buffer, to be sent when it closes. */
async function speaksOnClosing({ transport, endpoint: { link } }: TestGame): Promise<boolean> {
  await transport.endWriting();
  const speaksAndCloses = async (): Promise<boolean> =>
    await link.peek().then(Boolean, () => false) && !await link.readMore();
  return await within(FLUSH_WAIT_MS, speaksAndCloses(), () => false);
}
