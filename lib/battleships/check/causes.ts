// Why a program failed, said only where the evidence shows it.
import { plural } from "../../common/text.ts";
import { describeCause, type ProgramState } from "../../programs/evidence.ts";
import { CELLS, formatCell, indexOf } from "../rules/cell.ts";
import { Chart } from "../rules/chart.ts";
import type { Fault, FrameFault } from "../rules/fault.ts";
import { isAnswer, isHit, MESSAGES } from "../rules/message.ts";
import { cellsAround, describeShip, lengthOf } from "../rules/ship.ts";
import { encodeShip } from "../rules/wire.ts";
import type { CaseId } from "./cases.ts";
import { encodingOf } from "./encodings.ts";
import { likeliestWreck, shipBytesOf } from "./repairs.ts";
import type { TestGame } from "./test_game.ts";

export interface Clues {
  readonly id: CaseId;
  readonly fault: Fault;
  readonly game: TestGame;
  readonly state: ProgramState;
  /** Whether it was silent, and then ended as soon as we hung up. */
  readonly wasReading: boolean;
}

/** For a program that was found reading, and has sent nothing, whichever side started. */
export const UNFLUSHED_CAUSE =
  "No byte came from it in any game, and it went back to reading each " +
  "time. If it does write its frames, they are still in a buffer: flush after each one.";

export function causeOf(clues: Clues): string | undefined {
  const sentences = [causeInMessage(clues) ?? causeInSituation(clues), causeInEnding(clues)];
  return sentences.filter(Boolean).join(" ") || undefined;
}

function causeInEnding({ fault, game, state, wasReading }: Clues): string | undefined {
  if (fault.kind !== "closed" && fault.kind !== "timeout") return undefined;
  const { crash, exit } = state;
  if (crash) return describeCause(state);
  if (wasReading) return "It was waiting to read when it was its turn to send.";
  if (fault.kind === "timeout") return undefined;
  if (game.endpoint.heard.length === 0 && !exit?.code) return "It closed without playing.";
  return exit && `It ended, with exit status ${exit.code}, while the game was still going on.`;
}

function causeInMessage({ id, fault, game }: Clues): string | undefined {
  if (id === "defending.wreck-type" || id === "defending.wreck-extent") {
    return wreckCause(fault, game);
  }
  if ("bytes" in fault) return frameCause(fault, game);
  switch (fault.kind) {
    case "wrong-cell": {
      const { answer: { cell }, target } = fault;
      return cell.x === target.y && cell.y === target.x
        ? "It swaps x and y in its answers."
        : undefined;
    }
    case "missed-repeat":
      return `It answers ${MESSAGES[fault.answer.type].name} to a cell that was shot before, ` +
        `where PREVIOUS_COORD (${MESSAGES.repeat.code}) is due.`;
    case "false-repeat":
      return "It treats a cell as shot before when this was the first shot there.";
    case "wreck-not-hit":
      return fault.mark === "unknown"
        ? "It says that a ship has sunk before all of its cells are hit."
        : "It reports a ship on a cell that holds water or another ship.";
    case "impossible":
      if (id === "ending.destroyed-fleet") {
        return "It answers SUNK for its last ship, not DESTROYED_FLEET.";
      }
      return game.chart.wrecks.length === 0 && fault.cited.some(isHit)
        ? "It has never answered SUNK, though a ship must by now be wholly hit."
        : undefined;
    case "hits-left":
      return "It sends DESTROYED_FLEET while a ship that was hit has not been reported sunk.";
    case "endless":
      return endlessCause(id, game);
  }
}

function frameCause(fault: FrameFault, game: TestGame): string | undefined {
  const [, length, code] = fault.bytes;
  const encoding = encodingOf(fault.bytes);
  if (encoding) return `It writes ${encoding.description}.`;
  if (fault.kind === "length" && fault.type) {
    const { name, size } = MESSAGES[fault.type];
    return length === size - 1
      ? "Its length byte leaves the type byte out of the count."
      : `It gives ${name} a length of ${length}, where the body has ${size} bytes.`;
  }
  if (fault.kind === "message-type") return `It uses ${code} as a message's code.`;
  if (fault.kind !== "cell-off-board" || code !== MESSAGES.fire.code) return undefined;
  const { protocol, dialect: { firstCoordinate } } = game.endpoint;
  const [x = 0, y = 0] = Array.from(
    Int8Array.from(fault.bytes.subarray(3, 5)),
    (n) => n - firstCoordinate,
  );
  const beside = protocol.shotsBy("opponent").slice(-6)
    .findLast((shot) => isHit(shot) && Math.abs(shot.cell.x - x) + Math.abs(shot.cell.y - y) === 1);
  return beside &&
    `It follows up its hit on ${
      formatCell(beside.cell)
    } by firing at the next cell, which is past the edge.`;
}

/** Ways to get `minX, maxX, minY, maxY` wrong. */
const EXTENT_SLIPS: [string, (extent: number[]) => (number | undefined)[]][] = [
  [
    "It sends minX, minY, maxX, maxY, so the middle two are swapped.",
    ([a, b, c, d]) => [a, c, b, d],
  ],
  ["It sends the y values before the x values.", ([a, b, c, d]) => [c, d, a, b]],
  ["It sends each maximum before its minimum.", ([a, b, c, d]) => [b, a, d, c]],
  ["Its maximums are one too large.", ([a, b, c, d]) => [a, b! + 1, c, d! + 1]],
  [
    "The far end of the ship is one cell too far.",
    ([a, b, c, d]) => a === b ? [a, b, c, d! + 1] : [a, b! + 1, c, d],
  ],
  ["Its extents count from 1, where its shots count from 0.", (extent) => extent.map((n) => n + 1)],
];

function wreckCause(fault: Fault, { question }: TestGame): string | undefined {
  const sent = question && shipBytesOf(fault, question);
  const wreck = sent && likeliestWreck(sent, question);
  if (!wreck) return undefined;
  const right = encodeShip(wreck, question.firstCoordinate);
  const slip = sent[0] === lengthOf(wreck.type)
    ? "It sends the ship's length in place of its code."
    : EXTENT_SLIPS.find(([, change]) => change(right.slice(1)).join() === sent.slice(1).join())
      ?.[0];
  const comparison = `For the ${describeShip(wreck)} it sent ${sent.join(" ")}, and not ${
    right.join(" ")
  }.`;
  return sent.slice(1).join() === right.slice(1).join() && sent[0] !== lengthOf(wreck.type)
    ? `It sends the wrong code for a ship of ${lengthOf(wreck.type)} cells. ${comparison}`
    : [slip, comparison].filter(Boolean).join(" ");
}

function endlessCause(id: CaseId, game: TestGame): string {
  const shots = game.endpoint.protocol.shotsBy("opponent");
  const tried = [...new Set(shots.map(({ cell }) => indexOf(cell)))].map((index) => CELLS[index]!);
  if (tried.length === 1) return `It fires at ${formatCell(tried[0]!)} every time.`;
  return skippedBesideWrecks(id, game) ??
    `It keeps firing at the same ${plural(tried.length, "cell")}, and never at the others.`;
}

/** Whether it has tried every cell but those next to a wreck. */
function skippedBesideWrecks(id: CaseId, game: TestGame): string | undefined {
  const chart = new Chart(game.endpoint.protocol.shotsBy("opponent"));
  const beside = new Set(chart.wrecks.flatMap(cellsAround));
  const untried = CELLS.filter((cell) => chart.at(cell) === "unknown");
  if (id !== "attacking.touching" || !untried.every((cell) => beside.has(cell))) return undefined;
  return "It fired at every cell but those next to a wreck. Ships may touch.";
}

/** A case that changes one thing is itself the evidence. */
function causeInSituation({ id, fault, game, state }: Clues): string | undefined {
  const { protocol } = game.endpoint;
  const told = game.unanswered.find(isAnswer);
  const said = protocol.shotsBy("you").at(-1);
  const firesOn = fault.kind === "out-of-turn" && fault.message.type === "fire";
  switch (id) {
    case "framing.joined":
      return "It went wrong when two frames came in one read, having read them one at a time.";
    case "framing.split":
      return "It went wrong when a frame came a byte at a time, having read whole ones.";
    case "framing.marker-coordinates":
      return `It went wrong at a frame with ${game.markerSent} as a coordinate, which is also a marker's value.`;
    case "attacking.answers":
    case "attacking.sunk":
      return told && `It went wrong straight after it was answered ${MESSAGES[told.type].name}.`;
    case "start.player":
      return firesOn ? "It fires without first sending PLAYER." : undefined;
    case "start.checker-first":
      return firesOn ? "It fires first even when PLAYER names the other side." : undefined;
    case "attacking.alternates":
      if (firesOn && told) {
        return `It fires again after ${MESSAGES[told.type].name}, without waiting for its turn.`;
      }
      return fault.kind === "timeout" && said && isHit(said)
        ? `It does not take its turn after answering ${MESSAGES[said.type].name}.`
        : undefined;
    case "attacking.lone-tug":
      return protocol.winner &&
        "It closes after sinking six ships, but not when DESTROYED_FLEET comes sooner.";
    case "ending.close-after-loss":
      return firesOn ? "It goes on to fire after its own fleet is destroyed." : undefined;
    case "ending.destroyed-fleet":
      if (fault.kind === "out-of-turn") {
        return "It answers SUNK for its last ship, and then DESTROYED_FLEET. Send only the second.";
      }
      // Only a program that leaves calmly shows that it thought the game was over.
      return state.crash || state.exit?.code
        ? undefined
        : "It answers SUNK for its last ship, not DESTROYED_FLEET.";
    default:
      return skippedBesideWrecks(id, game);
  }
}
