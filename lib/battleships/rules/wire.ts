import { BOARD_SIZE, type Cell } from "./cell.ts";
import type { FrameFault } from "./fault.ts";
import { type Message, MESSAGES } from "./message.ts";
import { PeerError } from "./peer_error.ts";
import { lengthOf, type Ship, SHIP_CLASSES, SHIP_TYPES, sternOf } from "./ship.ts";

export const DEFAULT_PORT = 3333;

export const START_MESSAGE = 5;
export const END_MESSAGE = 6;
export const ROLE_CODES = { client: 8, server: 9 };
/** The start marker, the length byte and the end marker. */
export const FRAMING_BYTES = 3;
const LONGEST_BODY = 8;
export const LONGEST_FRAME = LONGEST_BODY + FRAMING_BYTES;

const TYPE_AFTER_GAME = new Map<number, Message["type"]>(
  Object.entries(MESSAGES).map(([type, { code }]) => [code, type as Message["type"]]),
);

/** During a game, the codes of a rematch are as unknown as any other wrong byte. */
export const TYPE_BY_CODE = new Map(
  [...TYPE_AFTER_GAME].filter(([, type]) => type !== "stay" && type !== "rematch"),
);

/** The two points that implementations of the protocol read differently. */
export interface Dialect {
  /** What the length byte counts. */
  readonly lengthByte: "body" | "body+end" | "frame";
  /** The number of the first row and column on the wire. */
  readonly firstCoordinate: 0 | 1;
}

export const STANDARD_DIALECT: Dialect = { lengthByte: "body", firstCoordinate: 0 };

/** What each reading of the length byte counts besides the body. */
const EXTRA_LENGTH = { "body": 0, "body+end": 1, "frame": FRAMING_BYTES };

export const LENGTH_FORMS = Object.keys(EXTRA_LENGTH) as readonly Dialect["lengthByte"][];

/** A sentence for each way in which a dialect differs from the standard one. */
export function describeDialect({ lengthByte, firstCoordinate }: Dialect): string[] {
  const counted = lengthByte === "frame" ? "the whole frame" : "the end marker too";
  return [
    ...lengthByte === "body" ? [] : [`Its length byte counts ${counted}.`],
    ...firstCoordinate === 0 ? [] : ["It counts from 1."],
  ];
}

export interface Frame {
  readonly message: Message;
  readonly bytes: Uint8Array;
  readonly lengthByte: Dialect["lengthByte"];
}

export function encodeFrame(message: Message, dialect = STANDARD_DIALECT): Uint8Array {
  const { code, size } = MESSAGES[message.type];
  const first = dialect.firstCoordinate;
  const bytes = [START_MESSAGE, size + EXTRA_LENGTH[dialect.lengthByte], code];
  if ("starts" in message) bytes.push(ROLE_CODES[message.starts]);
  if ("cell" in message) bytes.push(message.cell.x + first, message.cell.y + first);
  if ("ship" in message) bytes.push(...encodeShip(message.ship, first));
  if ("bytes" in message) bytes.push(...message.bytes);
  bytes.push(END_MESSAGE);
  return new Uint8Array(bytes);
}

/** `ship, minX, maxX, minY, maxY`. */
export function encodeShip(ship: Ship, first = 0): number[] {
  const stern = sternOf(ship);
  const extent = [ship.x, stern.x, ship.y, stern.y].map((value) => value + first);
  return [SHIP_CLASSES[ship.type].code, ...extent];
}

/**
 * Reads the frame at the start of `bytes`. Gives undefined while it is incomplete, and throws a
 * {@link PeerError} at the first byte that cannot be right. Frames are cut by their type's size,
 * never at a marker: 5 and 6 are coordinates too.
 */
export function decodeFrame(
  bytes: Uint8Array,
  firstCoordinate = 0,
  isGameOver = false,
): Frame | undefined {
  const start = bytes[0], length = bytes[1], code = bytes[2];
  if (start === undefined) return undefined;
  if (start !== START_MESSAGE) throw refused({ kind: "start-marker", bytes });
  if (length === undefined) return undefined;
  if (length === 0 || length > LONGEST_FRAME) throw refused({ kind: "length", bytes });
  if (code === undefined) return undefined;
  const type = (isGameOver ? TYPE_AFTER_GAME : TYPE_BY_CODE).get(code);
  if (!type) throw refused({ kind: "message-type", bytes });
  const { size } = MESSAGES[type];
  const frameSize = size + FRAMING_BYTES;
  const lengthByte = LENGTH_FORMS.find((form) => length === size + EXTRA_LENGTH[form]);
  if (!lengthByte) throw refused({ kind: "length", bytes, type });
  if (bytes.length < frameSize) return undefined;
  const frame = bytes.slice(0, frameSize);
  if (frame[frameSize - 1] !== END_MESSAGE) {
    throw refused({ kind: "end-marker", bytes: frame, type });
  }
  const message = decodeBody(type, frame, firstCoordinate);
  return { message, bytes: frame, lengthByte };
}

function decodeBody(type: Message["type"], frame: Uint8Array, first: number): Message {
  switch (type) {
    case "player":
      if (frame[3] === ROLE_CODES.client) return { type, starts: "client" };
      if (frame[3] === ROLE_CODES.server) return { type, starts: "server" };
      throw refused({ kind: "starter", bytes: frame });
    case "sunk":
    case "destroyed":
      return { type, cell: decodeCell(frame, first), ship: decodeShip(frame, 5, first) };
    case "reveal":
      return { type, ship: decodeShip(frame, 3, first) };
    case "commit":
    case "salt":
      return { type, bytes: [...frame.subarray(3, -1)] };
    case "stay":
    case "rematch":
      return { type };
    default:
      return { type, cell: decodeCell(frame, first) };
  }
}

function decodeCell(frame: Uint8Array, first: number): Cell {
  return {
    x: decodeCoordinate(frame, 3, first, "cell-off-board"),
    y: decodeCoordinate(frame, 4, first, "cell-off-board"),
  };
}

function decodeCoordinate(
  bytes: Uint8Array,
  offset: number,
  firstCoordinate: number,
  kind: "cell-off-board" | "extent-off-board",
): number {
  const value = bytes[offset]!;
  const coordinate = value - firstCoordinate;
  if (coordinate >= 0 && coordinate < BOARD_SIZE) return coordinate;
  throw refused({ kind, bytes, value, firstCoordinate });
}

function decodeShip(bytes: Uint8Array, offset: number, first: number): Ship {
  const value = bytes[offset]!;
  const type = SHIP_TYPES.find((candidate) => SHIP_CLASSES[candidate].code === value);
  if (!type) throw refused({ kind: "ship-type", bytes, value });
  const field = (n: number): number =>
    decodeCoordinate(bytes, offset + n, first, "extent-off-board");
  const x = field(1), y = field(3);
  const width = field(2) - x + 1, height = field(4) - y + 1;
  const length = lengthOf(type);
  if (width === length && height === 1) return { type, x, y, direction: "across" };
  if (width === 1 && height === length) return { type, x, y, direction: "down" };
  throw refused({ kind: "ship-shape", bytes, ship: type });
}

/** The bytes are copied, since they may lie in a buffer that is used again. */
function refused(fault: FrameFault): PeerError {
  return new PeerError({ ...fault, bytes: fault.bytes.slice() });
}
