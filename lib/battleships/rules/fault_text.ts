import { listed, seconds, withCommas } from "../../common/text.ts";
import { BOARD_SIZE, formatCell } from "./cell.ts";
import type { AnswerFault, Expected, Fault, FrameFault } from "./fault.ts";
import { dockyardLimit, TUG_RULE } from "./fleet.ts";
import { describeMessage, MESSAGES } from "./message.ts";
import { covers, lengthOf, nameOf, SHIP_CLASSES } from "./ship.ts";

const MOST_ANSWERS_CITED = 12;
const MOST_BYTES_SHOWN = 12;
const OBJECT_STREAM_MAGIC = 0xac;

/** A fault in sentences. `who` is the reader's name for the side at fault, like "The program". */
export function describeFault(fault: Fault, who: string): string {
  if ("bytes" in fault) {
    return `${who} sent the bytes ${formatBytes(fault.bytes)}, but ${frameProblem(fault)}.`;
  }
  if ("answer" in fault) return describeAnswerFault(fault, who);
  switch (fault.kind) {
    case "out-of-turn":
      return `${who} sent ${describeMessage(fault.message)} ${whenExpected(fault.expected)}.`;
    case "shot-off-board":
      return `${who} fired off the board, at x=${fault.cell.x}, y=${fault.cell.y}.`;
    case "endless":
      return `${who} fired ${withCommas(fault.shots)} shots without winning.`;
    case "illegal-reveal":
      return `${who} revealed an illegal fleet. ${fault.problem}`;
    case "false-reveal":
      return `${who} answered ${describeMessage(fault.given)}, but the fleet that it revealed ` +
        `gives ${describeMessage(fault.truth)}.`;
    case "unexpected-commit":
      return `${who} sent COMMIT, which belongs to fair play.`;
    case "no-commit":
      return `${who} sent ${describeMessage(fault.message)} without committing to its fleet.`;
    case "not-opened":
      return `${who} did not open its commitment. ${describeFault(fault.cause, "It")}`;
    case "moved-ship":
      return `${who} showed a fleet that is not the one it committed to: it has moved a ship.`;
    case "closed":
      return describeClose(fault, who);
    case "timeout":
      return describeSilence(fault, who);
  }
}

/** In words that follow "expected". */
export function describeExpected(expected: Expected): string {
  switch (expected.due) {
    case "answer":
      return `the answer to FIRE ${formatCell(expected.cell)}`;
    case "opening":
      return "its fleet and its salt";
    case "silence":
      return "nothing, as it was our turn";
    case "reveal":
    case "nothing":
      return "the connection to close";
    default:
      return MESSAGES[expected.due].name;
  }
}

/** Bytes in decimal, as the protocol writes them. */
export function formatBytes(bytes: Uint8Array): string {
  const shown = bytes.subarray(0, MOST_BYTES_SHOWN).join(" ");
  return bytes.length > MOST_BYTES_SHOWN ? `${shown} …` : shown;
}

const isAfterEnd = ({ due }: Expected): boolean => due === "reveal" || due === "nothing";

function whenExpected(expected: Expected): string {
  return isAfterEnd(expected) ? "after the end" : `when we expected ${describeExpected(expected)}`;
}

function describeClose({ expected, partial }: Fault & { kind: "closed" }, who: string): string {
  const when = partial.length === 0
    ? "before the game was over"
    : `in the middle of a frame, after the bytes ${formatBytes(partial)}`;
  const wasDue = expected.due !== "silence" && !isAfterEnd(expected);
  return `${who} closed the connection ${when}.` +
    (wasDue ? ` We expected ${describeExpected(expected)}.` : "");
}

function describeSilence(fault: Fault & { kind: "timeout" }, who: string): string {
  const { expected, partial, waitedMs } = fault;
  if (isAfterEnd(expected)) {
    return `The connection was still open ${seconds(waitedMs)} after DESTROYED_FLEET.`;
  }
  const what = partial.length === 0 ? "nothing" : `only the bytes ${formatBytes(partial)}`;
  return `${who} sent ${what} in ${seconds(waitedMs)}, ${whenExpected(expected)}.`;
}

function frameProblem(fault: FrameFault): string {
  const [start, length, code, role] = fault.bytes;
  switch (fault.kind) {
    case "start-marker":
      return `a frame must start with 5 (START_MESSAGE), not ${start}${strangeStartHint(start!)}`;
    case "length": {
      const message = fault.type && MESSAGES[fault.type];
      const rule = message
        ? `the body of ${message.name} has ${message.size} bytes`
        : "a body has 1 to 8 bytes";
      return `the length byte is ${length}, and ${rule}${length === 0 ? WIDE_INTEGERS_HINT : ""}`;
    }
    case "message-type":
      return `${code} is not a message type. The third byte must be 7, or from 10 to 15`;
    case "end-marker": {
      const { name, size } = MESSAGES[fault.type];
      return `${name} must end with 6 (END_MESSAGE) after its ${size} body bytes, ` +
        `not ${fault.bytes.at(-1)}`;
    }
    case "starter":
      return `PLAYER must name 8 (CLIENT) or 9 (SERVER), not ${role}`;
    case "cell-off-board":
    case "extent-off-board": {
      const range = `${fault.firstCoordinate} to ${fault.firstCoordinate + BOARD_SIZE - 1}`;
      return `${fault.value} is off the board, whose coordinates are ${range}`;
    }
    case "ship-type":
      return `${fault.value} is not a ship. The codes are 16 (Tug) to 20 (Aircraft carrier)`;
    case "ship-shape":
      return `its extent is not the straight line of ${lengthOf(fault.ship)} cells that ship ` +
        `${SHIP_CLASSES[fault.ship].code} (${nameOf(fault.ship)}) covers. Check the ship's ` +
        "code, and that the extent is minX, maxX, minY, maxY with both ends counted";
  }
}

const WIDE_INTEGERS_HINT = ". This looks like four-byte integers, as from Java's writeInt: " +
  "send each value as one byte, with write or writeByte";

function strangeStartHint(byte: number): string {
  if (byte === 0) return WIDE_INTEGERS_HINT;
  if (byte === OBJECT_STREAM_MAGIC) {
    return ". This is how a Java object stream (ObjectOutputStream) opens: write plain bytes to " +
      "the socket's own OutputStream";
  }
  const isText = byte === 10 || byte === 13 || (byte >= 32 && byte < 127);
  return isText ? ". This looks like text: send raw bytes, with no digits or line endings" : "";
}

function describeAnswerFault(fault: AnswerFault, who: string): string {
  const { answer } = fault;
  const said = `${who} answered ${describeMessage(answer)}`;
  const cited = "cited" in fault && listed(fault.cited.map(describeMessage), MOST_ANSWERS_CITED);
  switch (fault.kind) {
    case "wrong-cell": {
      const isSwapped = answer.cell.x === fault.target.y && answer.cell.y === fault.target.x;
      return `${who} answered FIRE ${formatCell(fault.target)} with ${describeMessage(answer)}. ` +
        `An answer repeats the shot's own x and y${isSwapped ? ", and these are swapped" : ""}.`;
    }
    case "false-repeat":
      return `${said}, but that cell had not been shot before.`;
    case "missed-repeat":
      return `${said}, but it had already answered ${cited}. A repeated shot gets PREVIOUS_COORD.`;
    case "shot-off-wreck": {
      const isSwapped = "ship" in answer &&
        covers(answer.ship, { x: answer.cell.y, y: answer.cell.x });
      const hint = isSwapped ? " It would be with x and y swapped: x is the column." : "";
      return `${said}, but that shot is not on that ship.${hint}`;
    }
    case "extra-ship":
      return `${said}, after ${cited}. ${dockyardLimit(fault.answer.ship.type)}`;
    case "wreck-not-hit": {
      const cell = formatCell(fault.cell);
      if (fault.mark === "unknown") return `${said}, but ${cell} has not been shot.`;
      return fault.mark === "miss"
        ? `${said}, but it had answered MISS ${cell}.`
        : `${said}, but ${cell} is part of a ship that had already sunk.`;
    }
    case "hits-left":
      return `${said}, but no sunk ship accounts for ${cited}.`;
    case "no-tug":
      return `${said}, but no Tug has sunk. ${TUG_RULE}`;
    case "impossible":
      return `No legal fleet could give these answers together: ${cited}. A ship's last cell is ` +
        "answered SUNK, and the last ship's DESTROYED_FLEET.";
  }
}
