import { CELLS } from "../rules/cell.ts";
import type { Chart } from "../rules/chart.ts";
import { hasTug } from "../rules/fleet.ts";
import { type Fault, type Rule, ruleOf } from "../rules/fault.ts";
import { MESSAGES } from "../rules/message.ts";
import { encodeFrame } from "../rules/wire.ts";
import type { TestGame } from "./test_game.ts";
import type { CaseId } from "./cases.ts";
import type { Findings } from "../../check/findings.ts";

/** Faults that name their case, whatever was going on. */
const PLAIN_FAULTS: Partial<Record<Rule, CaseId>> = {
  "start-marker": "framing.markers",
  "end-marker": "framing.markers",
  "length": "framing.length",
  "message-type": "framing.message-type",
  "starter": "start.player",
  "ship-type": "defending.wreck-type",
  "fleet": "defending.legal-fleet",
};

/** Decides which one case a fault is reported under, from the fault and what led up to it. */
export function diagnose(error: Fault, game: TestGame, findings: Findings<CaseId>): CaseId {
  const fault = ruleOf(error);
  const { state } = game.protocol;
  if ("winner" in state) {
    if (fault === "contradiction" || fault === "fleet") return "ending.reveal";
    if (state.winner === "you") return "ending.close-after-loss";
    const isLoneTug = game.plan.caseIfWon === "attacking.lone-tug" &&
      findings.passed("ending.close-after-win");
    return isLoneTug ? "attacking.lone-tug" : "ending.close-after-win";
  }
  const plain = PLAIN_FAULTS[fault];
  if (plain) return plain;
  if (state.due === "player") return "start.player";
  if (fault === "ship-extent") {
    return isLineOfHits(bytesOf(error), game) ? "defending.wreck-type" : "defending.wreck-extent";
  }
  if (fault === "contradiction") return contradictionCase(error, game);
  if (fault === "endless") return game.plan.caseIfWon ?? "attacking.touching";
  return state.due === "fire"
    ? missingShotCase(fault, game)
    : missingAnswerCase(error, game, findings);
}

function contradictionCase(error: Fault, { chart }: TestGame): CaseId {
  const answer = error.kind === "impossible" && error.answer;
  // If no ship can be afloat and every hit is on a wreck, the last wreck ended the game.
  if (answer) chart.add(answer);
  return answer && looksBeaten(chart) ? "ending.destroyed-fleet" : "defending.sinking";
}

function looksBeaten(chart: Chart): boolean {
  return hasTug(chart.wrecks) && chart.find("hit").length === 0;
}

function missingShotCase(fault: Rule, game: TestGame): CaseId {
  const last = game.protocol.shotsBy("you").at(-1);
  if (fault === "off-board") return "attacking.on-board";
  if (!last) return "start.program-first";
  if (last.type === "repeat" && game.move?.probe) return game.move.probe;
  if (last.type === "sunk" && fault === "closed" && looksBeaten(game.chart)) {
    return "ending.destroyed-fleet";
  }
  return fault === "closed" || last.type === "miss"
    ? game.plan.caseIfWon ?? "attacking.alternates"
    : "attacking.alternates";
}

function missingAnswerCase(
  error: Fault,
  game: TestGame,
  findings: Findings<CaseId>,
): CaseId {
  const [fault, bytes] = [ruleOf(error), bytesOf(error)];
  const isFirstShot = game.protocol.shotsBy("you").length === 0;
  if (fault === "out-of-turn") {
    return isFirstShot && game.protocol.first === "you"
      ? "start.checker-first"
      : "attacking.alternates";
  }
  if (fault === "off-board" && bytes?.[2] === MESSAGES.fire.code) return "attacking.on-board";
  if (game.move?.probe) return game.move.probe;
  if (fault === "repeat") return "defending.answers";
  const sentSunk = game.unanswered.some(({ type }) => type === "sunk");
  if (sentSunk && !findings.passed("attacking.sunk")) return "attacking.sunk";
  const sentMarker = game.unanswered.some((message) =>
    encodeFrame(message, game.link.dialect).subarray(3, -1).some((byte) => byte === 5 || byte === 6)
  );
  if (sentMarker && !findings.passed("framing.marker-coordinates")) {
    return "framing.marker-coordinates";
  }
  return (fault !== "wrong-cell" && game.plan.caseIfWon) || "defending.answers";
}

/** Whether a wreck's extent is a line of cells that were all hit: then its ship code is what is wrong. */
function isLineOfHits(frame: Uint8Array | undefined, { chart, link }: TestGame): boolean {
  const first = link.dialect.firstCoordinate;
  const [x, y, , left, right, top, bottom] = Array.from(
    frame?.subarray(3) ?? [],
    (byte) => byte - first,
  );
  if (bottom === undefined || (left === right) === (top === bottom)) return false;
  const cells = CELLS.filter((cell) =>
    cell.x >= left! && cell.x <= right! && cell.y >= top! && cell.y <= bottom
  );
  const others = cells.filter((cell) => cell.x !== x || cell.y !== y);
  return cells.length === right! - left! + bottom - top! + 1 &&
    others.length === cells.length - 1 &&
    others.every((cell) => chart.at(cell) === "hit");
}

function bytesOf(fault: Fault): Uint8Array | undefined {
  return "bytes" in fault ? fault.bytes : undefined;
}
