// Test games that stand at a chosen moment, with no program behind them.
import { Allowances } from "../../../../lib/battleships/check/allowances.ts";
import { CASE_IDS, type CaseId } from "../../../../lib/battleships/check/cases.ts";
import type { Plan, PlanContext } from "../../../../lib/battleships/check/plans.ts";
import { TestGame } from "../../../../lib/battleships/check/test_game.ts";
import { parseCell } from "../../../../lib/battleships/rules/cell.ts";
import { Defender } from "../../../../lib/battleships/rules/defender.ts";
import type { Fault } from "../../../../lib/battleships/rules/fault.ts";
import { STANDARD_DIALECT } from "../../../../lib/battleships/rules/wire.ts";
import { Findings } from "../../../../lib/check/findings.ts";
import { Random } from "../../../../lib/common/random.ts";
import { memoryTransports } from "../../../../lib/net/transport.ts";
import { answerOf } from "../rules/fixtures.ts";

const NOTHING = { expected: { due: "fire" }, partial: new Uint8Array() } as const;
export const CLOSED: Fault = { kind: "closed", ...NOTHING };
export const TIMEOUT: Fault = { kind: "timeout", ...NOTHING, waitedMs: 1000 };
export const EXTRA_SHOT: Fault = {
  kind: "out-of-turn",
  message: { type: "fire", cell: parseCell("C3") },
  expected: { due: "silence" },
};

export const answersOf = (text: string) => text.split(", ").filter(Boolean).map(answerOf);

export function findingsWith(passed: readonly CaseId[] = [], failed: readonly CaseId[] = []) {
  const findings = new Findings(CASE_IDS);
  findings.pass(...passed);
  for (const id of failed) findings.settle(id, { verdict: "fail", detail: "It went wrong." });
  return findings;
}

/** For a program that is known to count from 0. */
export function contextOf(findings = findingsWith()): PlanContext {
  const allowances = new Allowances(findings, STANDARD_DIALECT);
  allowances.hasShownOrigin = true;
  return { findings, allowances, firstCoordinate: 0, random: new Random(1), likelyCells: [] };
}

/**
 * `turns` has the answers to both sides' shots in turn, like `hit B2, miss A1`. The last may be
 * `fire C3`, a shot of ours with no answer yet.
 */
export function gameAfter(first: "we" | "it", turns: string, plan: Partial<Plan> = {}) {
  const [transport, far] = memoryTransports(["program", "checker"]);
  const starts = first === "we" ? "server" : "client";
  const game = new TestGame(
    transport,
    { defender: new Defender([]), nextMove: () => undefined, ...plan },
    {
      ...contextOf(),
      ...STANDARD_DIALECT,
      role: "server",
      starts,
      timeoutMs: 1000,
      signal: new AbortController().signal,
      handsFor: () => undefined,
      onFault: () => Promise.resolve(false),
    },
  );
  const { protocol } = game.endpoint;
  protocol.trustAnswers();
  protocol.send({ type: "player", starts });
  for (const [turn, text] of turns.split(", ").filter(Boolean).entries()) {
    const answer = answerOf(text);
    const fire = { type: "fire", cell: answer.cell } as const;
    if ((turn % 2 === 0) === (first === "we")) {
      protocol.send(fire);
      game.unanswered.push(fire);
      if (text.startsWith("fire")) break;
      protocol.receive(answer);
      game.unanswered = [];
    } else {
      protocol.receive(fire);
      protocol.send(answer);
      game.unanswered = [answer];
    }
  }
  return Object.assign(game, { far });
}
