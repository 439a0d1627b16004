// What a program most likely meant by a wrong message, so that the game can go on.
import { type Cell, indexOf, sameCell } from "../rules/cell.ts";
import type { Chart } from "../rules/chart.ts";
import type { Fault } from "../rules/fault.ts";
import { hasTug } from "../rules/fleet.ts";
import { type Answer, MESSAGES } from "../rules/message.ts";
import { cellsOf, placementsThrough, remainingTypes, type Ship, shipAt } from "../rules/ship.ts";
import {
  encodeFrame,
  encodeShip,
  END_MESSAGE,
  FRAMING_BYTES,
  START_MESSAGE,
  TYPE_BY_CODE,
} from "../rules/wire.ts";

/** Where a wreck's five bytes start in its frame. */
const SHIP_OFFSET = 5;

/** What is known when a program answers a shot. */
export interface ShotInDoubt {
  /** Its answers before this one. */
  readonly chart: Chart;
  readonly target: Cell;
  readonly firstCoordinate: 0 | 1;
}

/** The size of the bad frame at the start of these bytes, if it can be told. */
export function sizeOfBadFrame(bytes: Uint8Array): number | undefined {
  if (bytes[0] !== START_MESSAGE || bytes.length < FRAMING_BYTES) return undefined;
  const type = TYPE_BY_CODE.get(bytes[2]!);
  const proper = type ? [MESSAGES[type].size + FRAMING_BYTES] : [];
  const endsThere = (size: number): boolean =>
    bytes.length === size || bytes[size] === START_MESSAGE;
  return [...proper, bytes[1]! + FRAMING_BYTES]
    .find((size) => bytes[size - 1] === END_MESSAGE && endsThere(size)) ??
    proper.flatMap((size) => [size - 1, size]).find(endsThere);
}

/** The five bytes in which a faulty answer named a ship, if it did. */
export function shipBytesOf(fault: Fault, { firstCoordinate }: ShotInDoubt): number[] | undefined {
  const frame = "answer" in fault
    ? encodeFrame(fault.answer, { lengthByte: "body", firstCoordinate })
    : "bytes" in fault && fault.bytes;
  const bytes = frame ? [...frame.subarray(SHIP_OFFSET, SHIP_OFFSET + 5)] : [];
  return bytes.length === 5 ? bytes : undefined;
}

/** The ship that this shot could have sunk, and whose bytes are most like those sent. */
export function likeliestWreck(sent: readonly number[], question: ShotInDoubt): Ship | undefined {
  const { chart, target, firstCoordinate } = question;
  const wrecks = remainingTypes(chart.wrecks).flatMap((type) =>
    placementsThrough(type, indexOf(target)).map((placement) => shipAt(type, placement))
  ).filter((ship) =>
    cellsOf(ship).every((cell) => sameCell(cell, target) || chart.at(cell) === "hit")
  );
  function likeness(ship: Ship): number {
    const [code, ...extent] = encodeShip(ship, firstCoordinate);
    const given = sent.slice(1);
    const hasSameValues = extent.toSorted().join() === given.toSorted().join();
    const inPlace = extent.filter((value, n) => value === given[n]).length;
    return 8 * Number(hasSameValues) + 4 * Number(code === sent[0]) + inPlace +
      cellsOf(ship).length / 10;
  }
  return wrecks.sort((a, b) => likeness(b) - likeness(a))[0];
}

/** Whether every hit is on a wreck, and those wrecks could be a whole fleet. */
export function looksBeaten(chart: Chart): boolean {
  return hasTug(chart.wrecks) && chart.find("hit").length === 0;
}

/** The answer to go on with, in place of a frame or a message that was refused. */
export function meantAnswer(fault: Fault, frame: Uint8Array, question: ShotInDoubt): Answer {
  const { chart, target: cell } = question;
  if (chart.at(cell) !== "unknown") return { type: "repeat", cell };
  const type = "answer" in fault ? fault.answer.type : TYPE_BY_CODE.get(frame[2]!);
  const isWreck = type === "sunk" || type === "destroyed" || frame.length > SHIP_OFFSET + 3;
  if (!isWreck) return { type: type === "hit" ? "hit" : "miss", cell };
  const sent = "answer" in fault
    ? shipBytesOf(fault, question)!
    : [...frame.subarray(SHIP_OFFSET, -1)];
  const ship = likeliestWreck(sent.slice(0, 5), question);
  if (type === "destroyed") {
    return { type, cell, ship: ship ?? shipAt("tug", placementsThrough("tug", indexOf(cell))[0]!) };
  }
  return ship ? { type: "sunk", cell, ship } : { type: "hit", cell };
}
