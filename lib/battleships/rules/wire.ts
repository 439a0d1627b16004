import { BOARD_SIZE, type Cell } from "./cell.ts";
import { type Message, MESSAGES } from "./message.ts";
import { type Fault, PeerError } from "./peer_error.ts";
import { lengthOf, nameOf, type Ship, SHIP_CLASSES, SHIP_TYPES, sternOf } from "./ship.ts";

export const DEFAULT_PORT = 3333;

const START_MESSAGE = 5;
const END_MESSAGE = 6;
export const ROLE_CODES = { client: 8, server: 9 };
/** The start marker, the length byte and the end marker. */
const FRAMING_BYTES = 3;
const LONGEST_BODY = 8;
export const LONGEST_FRAME = LONGEST_BODY + FRAMING_BYTES;

const TYPE_BY_CODE = new Map<number, Message["type"]>(
  Object.entries(MESSAGES).map(([type, { code }]) => [code, type as Message["type"]]),
);

/** The two points that implementations of the protocol read differently. */
export interface Dialect {
  /** What the length byte counts. */
  readonly lengthByte: "body" | "frame";
  /** The number of the first row and column on the wire. */
  readonly firstCoordinate: 0 | 1;
}

export const STANDARD_DIALECT: Dialect = { lengthByte: "body", firstCoordinate: 0 };

export interface Frame {
  readonly message: Message;
  readonly bytes: Uint8Array;
  readonly lengthByte: Dialect["lengthByte"];
}

export function encodeFrame(message: Message, dialect = STANDARD_DIALECT): Uint8Array {
  const { code, size } = MESSAGES[message.type];
  const first = dialect.firstCoordinate;
  const bytes = [START_MESSAGE, dialect.lengthByte === "body" ? size : size + FRAMING_BYTES, code];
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
export function decodeFrame(bytes: Uint8Array, firstCoordinate = 0): Frame | undefined {
  const start = bytes[0], length = bytes[1], code = bytes[2];
  if (start === undefined) return undefined;
  if (start !== START_MESSAGE) {
    const problem = `a frame must start with 5 (START_MESSAGE), not ${start}`;
    throw badBytes("start-marker", bytes, problem + strangeStartHint(start));
  }
  if (length === undefined) return undefined;
  if (length === 0 || length > LONGEST_FRAME) {
    const problem = `the length byte is ${length}, and a body has 1 to 8 bytes`;
    throw badBytes("length", bytes, problem + (length === 0 ? WIDE_INTEGERS_HINT : ""));
  }
  if (code === undefined) return undefined;
  const type = TYPE_BY_CODE.get(code);
  if (!type) {
    const problem = `${code} is not a message type. The third byte must be 7, or from 10 to 15`;
    throw badBytes("message-type", bytes, problem);
  }
  const { name, size } = MESSAGES[type];
  const frameSize = size + FRAMING_BYTES;
  if (length !== size && length !== frameSize) {
    const problem = `the length byte is ${length}, and the body of ${name} has ${size} bytes`;
    throw badBytes("length", bytes, problem);
  }
  if (bytes.length < frameSize) return undefined;
  const frame = bytes.slice(0, frameSize);
  if (frame[frameSize - 1] !== END_MESSAGE) {
    const problem = `${name} must end with 6 (END_MESSAGE) after its ${size} body bytes, ` +
      `not ${frame[frameSize - 1]}`;
    throw badBytes("end-marker", frame, problem);
  }
  const message = decodeBody(type, frame, firstCoordinate);
  return { message, bytes: frame, lengthByte: length === size ? "body" : "frame" };
}

function decodeBody(type: Message["type"], frame: Uint8Array, first: number): Message {
  switch (type) {
    case "player":
      if (frame[3] === ROLE_CODES.client) return { type, starts: "client" };
      if (frame[3] === ROLE_CODES.server) return { type, starts: "server" };
      throw badBytes(
        "starter",
        frame,
        `PLAYER must name 8 (CLIENT) or 9 (SERVER), not ${frame[3]}`,
      );
    case "sunk":
    case "destroyed":
      return { type, cell: decodeCell(frame, 3, first), ship: decodeShip(frame, 5, first) };
    case "reveal":
      return { type, ship: decodeShip(frame, 3, first) };
    case "commit":
    case "salt":
      return { type, bytes: [...frame.subarray(3, -1)] };
    default:
      return { type, cell: decodeCell(frame, 3, first) };
  }
}

function decodeCell(frame: Uint8Array, offset: number, first: number): Cell {
  return {
    x: decodeCoordinate(frame, offset, first, "off-board"),
    y: decodeCoordinate(frame, offset + 1, first, "off-board"),
  };
}

function decodeCoordinate(frame: Uint8Array, offset: number, first: number, fault: Fault): number {
  const value = frame[offset]!;
  if (value >= first && value < first + BOARD_SIZE) return value - first;
  const hint = value === BOARD_SIZE
    ? ". If it counts from 1, play it with --first-coordinate 1"
    : value === 0
    ? ". It seems to count from 0, so leave out --first-coordinate 1"
    : "";
  const range = `${first} to ${first + BOARD_SIZE - 1}`;
  throw badBytes(fault, frame, `${value} is off the board, whose coordinates are ${range}${hint}`);
}

function decodeShip(frame: Uint8Array, offset: number, first: number): Ship {
  const type = SHIP_TYPES.find((candidate) => SHIP_CLASSES[candidate].code === frame[offset]);
  if (!type) {
    const problem = `${
      frame[offset]
    } is not a ship. The codes are 16 (Tug) to 20 (Aircraft carrier)`;
    throw badBytes("ship-type", frame, problem);
  }
  const field = (n: number): number => decodeCoordinate(frame, offset + n, first, "ship-extent");
  const x = field(1), y = field(3);
  const width = field(2) - x + 1, height = field(4) - y + 1;
  const length = lengthOf(type);
  if (width === length && height === 1) return { type, x, y, direction: "across" };
  if (width === 1 && height === length) return { type, x, y, direction: "down" };
  const problem = `its extent is not the straight line of ${length} cells that ship ` +
    `${frame[offset]} (${nameOf(type)}) covers. Check the ship's code, and that the ` +
    `extent is minX, maxX, minY, maxY with both ends counted`;
  throw badBytes("ship-extent", frame, problem);
}

const WIDE_INTEGERS_HINT = ". This looks like four-byte integers, as from Java's writeInt: " +
  "send each value as one byte, with write or writeByte";

function strangeStartHint(byte: number): string {
  if (byte === 0) return WIDE_INTEGERS_HINT;
  if (byte === 0xac) {
    return ". This is how a Java object stream (ObjectOutputStream) opens: write plain bytes to " +
      "the socket's own OutputStream";
  }
  const isText = byte === 10 || byte === 13 || (byte >= 32 && byte < 127);
  return isText ? ". This looks like text: send raw bytes, with no digits or line endings" : "";
}

function badBytes(fault: Fault, bytes: Uint8Array, problem: string): PeerError {
  const message = `The opponent sent the bytes ${formatBytes(bytes)}, but ${problem}.`;
  return Object.assign(new PeerError(fault, message), { bytes: bytes.slice() });
}

/** Bytes in decimal, as the protocol writes them. */
export function formatBytes(bytes: Uint8Array): string {
  return bytes.subarray(0, 12).join(" ") + (bytes.length > 12 ? " …" : "");
}
