import { CELLS } from "../battleships/cell.ts";
import type { Chart } from "../battleships/chart.ts";
import { hasTug } from "../battleships/fleet.ts";
import type { Fault, PeerError } from "../battleships/peer_error.ts";
import { MESSAGES } from "../battleships/message.ts";
import { encodeFrame } from "../battleships/wire.ts";
import type { Bout } from "./bout.ts";
import type { CaseId } from "./cases.ts";
import type { Findings } from "./findings.ts";

/** Faults that name their case, whatever was going on. */
const PLAIN_FAULTS: Partial<Record<Fault, CaseId>> = {
  "start-marker": "framing.markers",
  "end-marker": "framing.markers",
  "length": "framing.length",
  "message-type": "framing.message-type",
  "starter": "start.player",
  "ship-type": "defending.wreck-type",
  "fleet": "defending.legal-fleet",
};

/** Decides which one case a fault is reported under, from the fault and what led up to it. */
export function diagnose(error: PeerError, bout: Bout, findings: Findings): CaseId {
  const { fault } = error;
  const { state } = bout.protocol;
  if (state.due === "nothing") {
    if (fault === "contradiction" || fault === "fleet") return "ending.reveal";
    if (state.winner === "you") return "ending.close-after-loss";
    const isLoneTug = bout.plan.ordeal === "attacking.lone-tug" &&
      findings.passed("ending.close-after-win");
    return isLoneTug ? "attacking.lone-tug" : "ending.close-after-win";
  }
  const plain = PLAIN_FAULTS[fault];
  if (plain) return plain;
  if (state.due === "player") return "start.player";
  if (fault === "ship-extent") {
    return isLineOfHits(error.bytes, bout) ? "defending.wreck-type" : "defending.wreck-extent";
  }
  if (fault === "contradiction") return contradictionCase(error, bout);
  if (fault === "endless") return bout.plan.ordeal ?? "attacking.touching";
  return state.due === "fire"
    ? missingShotCase(fault, bout)
    : missingAnswerCase(error, bout, findings);
}

function contradictionCase({ answer }: PeerError, { chart }: Bout): CaseId {
  // If no ship can be afloat and every hit is on a wreck, the last wreck ended the game.
  if (answer) chart.add(answer);
  return answer && looksBeaten(chart) ? "ending.destroyed-fleet" : "defending.sinking";
}

function looksBeaten(chart: Chart): boolean {
  return hasTug(chart.wrecks) && chart.find("hit").length === 0;
}

function missingShotCase(fault: Fault, bout: Bout): CaseId {
  const last = bout.protocol.shotsBy("you").at(-1);
  if (fault === "off-board") return "attacking.on-board";
  if (!last) return "start.program-first";
  if (last.type === "repeat" && bout.move?.probe) return bout.move.probe;
  if (last.type === "sunk" && fault === "closed" && looksBeaten(bout.chart)) {
    return "ending.destroyed-fleet";
  }
  return fault === "closed" || last.type === "miss"
    ? bout.plan.ordeal ?? "attacking.alternates"
    : "attacking.alternates";
}

function missingAnswerCase({ fault, bytes }: PeerError, bout: Bout, findings: Findings): CaseId {
  const isFirstShot = bout.protocol.shotsBy("you").length === 0;
  if (fault === "out-of-turn") {
    return isFirstShot && bout.first === "you" ? "start.checker-first" : "attacking.alternates";
  }
  if (fault === "off-board" && bytes?.[2] === MESSAGES.fire.code) return "attacking.on-board";
  if (bout.move?.probe) return bout.move.probe;
  if (fault === "repeat") return "defending.answers";
  const sentSunk = bout.unanswered.some(({ type }) => type === "sunk");
  if (sentSunk && !findings.passed("attacking.sunk")) return "attacking.sunk";
  const sentMarker = bout.unanswered.some((message) =>
    encodeFrame(message, bout.link.dialect).subarray(3, -1).some((byte) => byte === 5 || byte === 6)
  );
  if (sentMarker && !findings.passed("framing.marker-coordinates")) {
    return "framing.marker-coordinates";
  }
  return (fault !== "wrong-cell" && bout.plan.ordeal) || "defending.answers";
}

/** Whether a wreck's extent is a line of cells that were all hit: then its ship code is what is wrong. */
function isLineOfHits(frame: Uint8Array | undefined, { chart, link }: Bout): boolean {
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
