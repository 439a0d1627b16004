// Decides which one case a fault is reported under, from the fault and what led up to it.
import type { Findings } from "../../check/findings.ts";
import { isOnEdge, sameCell } from "../rules/cell.ts";
import type { Fault } from "../rules/fault.ts";
import { isAnswer, isHit, MESSAGES } from "../rules/message.ts";
import { lengthOf, SHIP_CLASSES, SHIP_TYPES } from "../rules/ship.ts";
import { type CaseId, REPEAT_CASES } from "./cases.ts";
import { couldSink } from "./plans.ts";
import { likeliestWreck, looksBeaten, shipBytesOf } from "./repairs.ts";
import type { TestGame } from "./test_game.ts";

/** Faults that name their case, whatever was going on. */
const PLAIN_FAULTS: Partial<Record<Fault["kind"], CaseId>> = {
  "start-marker": "framing.markers",
  "end-marker": "framing.markers",
  "length": "framing.length",
  "message-type": "framing.message-type",
  "starter": "start.player",
  "extra-ship": "defending.legal-fleet",
  "no-tug": "defending.legal-fleet",
  "hits-left": "defending.sinking",
};

export function diagnose(fault: Fault, game: TestGame, findings: Findings<CaseId>): CaseId {
  const { state } = game.endpoint.protocol;
  const { focus } = game.plan;
  if ("winner" in state) {
    if (state.winner === "you") return "ending.close-after-loss";
    const isLoneTug = focus === "attacking.lone-tug" && findings.passed("ending.close-after-win");
    return isLoneTug ? focus : "ending.close-after-win";
  }
  const plain = PLAIN_FAULTS[fault.kind];
  if (plain) return plain;
  if (state.due === "player" || state.due === "commit") return "start.player";
  if (fault.kind === "endless") return focus ?? "attacking.finishes";
  if (fault.kind === "cell-off-board" && fault.bytes[2] === MESSAGES.fire.code) {
    return "attacking.on-board";
  }
  return state.due === "fire"
    ? missingShotCase(fault, game, findings)
    : answerCase(fault, game, findings);
}

function missingShotCase(fault: Fault, game: TestGame, findings: Findings<CaseId>): CaseId {
  const { protocol } = game.endpoint;
  const last = protocol.shotsBy("you").at(-1);
  if (!last) return protocol.first === "opponent" ? "start.program-first" : "attacking.alternates";
  const { probe } = game.move ?? {};
  if (last.type === "repeat" && probe && !findings.passed(probe)) return probe;
  const hasGivenUp = (fault.kind === "closed" && looksBeaten(game.chart)) ||
    (fault.kind === "out-of-turn" && fault.message.type === "destroyed");
  if (last.type === "sunk" && hasGivenUp) return "ending.destroyed-fleet";
  const hasFired = protocol.shotsBy("opponent").length > 0;
  const expectsAnother = isHit(last) && fault.kind === "timeout" && !game.plan.focus;
  const isUntried = !findings.passed("attacking.alternates");
  if (!hasFired || expectsAnother || isUntried || fault.kind === "out-of-turn") {
    return "attacking.alternates";
  }
  // After a hit on an edge, it may have crashed while aiming at a cell that is off the board.
  const told = protocol.shotsBy("opponent").at(-1)!;
  if (fault.kind === "closed" && told.type === "hit" && isOnEdge(told.cell) && aims(findings)) {
    return "attacking.on-board";
  }
  if (last.type === "sunk" && !game.plan.focus) return "defending.sinking";
  return game.plan.focus ?? "attacking.finishes";
}

function answerCase(fault: Fault, game: TestGame, findings: Findings<CaseId>): CaseId {
  const { protocol } = game.endpoint;
  const question = game.question!;
  const { chart, target } = question;
  if (fault.kind === "out-of-turn") {
    const isFirst = protocol.shotsBy("you").length === 0 && protocol.first === "you";
    return isFirst ? "start.checker-first" : "attacking.alternates";
  }
  const mark = chart.at(target);
  if (mark !== "unknown" && "answer" in fault && fault.kind !== "wrong-cell") {
    return REPEAT_CASES[["miss", "hit", "wreck"].indexOf(mark)]!;
  }
  if (fault.kind === "impossible") {
    chart.add(fault.answer);
    return fault.answer.type === "sunk" && looksBeaten(chart)
      ? "ending.destroyed-fleet"
      : "defending.sinking";
  }
  if (
    ["ship-type", "ship-shape", "extent-off-board", "shot-off-wreck", "wreck-not-hit"].includes(
      fault.kind,
    )
  ) {
    const sent = shipBytesOf(fault, question)!;
    const wreck = likeliestWreck(sent, question);
    const named = SHIP_TYPES.find((type) => SHIP_CLASSES[type].code === sent[0]);
    if (!named) return "defending.wreck-type";
    if (wreck && lengthOf(wreck.type) === lengthOf(named)) return "defending.wreck-extent";
    return fault.kind === "ship-shape" && wreck ? "defending.wreck-type" : "defending.sinking";
  }
  return unreadCase(fault, game, findings);
}

/** It has not answered, or not about our shot. Either of our last two frames could be why. */
function unreadCase(fault: Fault, game: TestGame, findings: Findings<CaseId>): CaseId {
  const { chart, target } = game.question!;
  const { probe } = game.move ?? {};
  const { focus } = game.plan;
  const isSwapped = fault.kind === "wrong-cell" &&
    sameCell(fault.answer.cell, { x: target.y, y: target.x });
  if (isSwapped || (fault.kind === "wrong-cell" && !findings.passed("defending.answers"))) {
    return "defending.answers";
  }
  // On a busy machine, two frames can reach it together whatever gap we leave.
  if (findings.failed("framing.joined") && game.unanswered.length > 1) return "framing.joined";
  if (probe === "framing.joined" || probe === "framing.split") return probe;
  if (
    game.markerSent && !findings.passed("framing.marker-coordinates") &&
    fault.kind !== "false-repeat"
  ) {
    return "framing.marker-coordinates";
  }
  const told = game.unanswered.find(isAnswer);
  if (told && told.type !== "miss" && fault.kind !== "false-repeat") {
    const own = told.type === "sunk" ? "attacking.sunk" : "attacking.answers";
    if (findings.passed(own) && isOnEdge(told.cell) && aims(findings)) return "attacking.on-board";
    return focus && findings.passed(own) && focus !== "attacking.finishes" ? focus : own;
  }
  if (probe && !findings.passed(probe)) return probe;
  return couldSink(chart, target) && fault.kind === "closed"
    ? "defending.sinking"
    : "defending.answers";
}

/** Whether the program chooses its own shots. */
function aims(findings: Findings<CaseId>): boolean {
  return findings.get("attacking.on-board")?.verdict !== "not run";
}
