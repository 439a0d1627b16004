import { BOARD_SIZE, type Cell } from "./cell.ts";
import type { Message } from "./message.ts";
import type { PeerError } from "./peer_error.ts";
import type { Dialect } from "./wire.ts";

/** What passed between us and a peer before its fault. */
export interface Exchange {
  readonly dialect: Dialect;
  readonly sent: readonly Message[];
  readonly heard: readonly Message[];
}

/** Another reading of an open point that could explain a peer's fault, if there is one. */
export function otherDialect(
  error: PeerError,
  { dialect, sent, heard }: Exchange,
): Dialect | undefined {
  // A client that counts whole frames may choke on our PLAYER before it has said anything.
  const isMute = heard.length === 0 && sent.length > 0 &&
    (error.fault === "closed" || error.fault === "timeout");
  if (isMute && dialect.lengthByte === "body") return { ...dialect, lengthByte: "frame" };
  if (dialect.firstCoordinate === 1 || heard.some(namesZero)) return undefined;
  if (sentOffBoard(error, BOARD_SIZE) || sent.some(namesZero)) {
    return { ...dialect, firstCoordinate: 1 };
  }
}

/** Whether the fault was this very value, used as a coordinate. */
export function sentOffBoard(error: PeerError | undefined, coordinate: number): boolean {
  const isAboutCells = error?.fault === "off-board" || error?.fault === "ship-extent";
  return isAboutCells && (error.bytes?.subarray(3, -1).includes(coordinate) ?? false);
}

/** An answer's own cell is only an echo, so it does not count. */
function namesZero(message: Message): boolean {
  const cell: Cell | undefined = message.type === "fire"
    ? message.cell
    : "ship" in message
    ? message.ship
    : undefined;
  return cell?.x === 0 || cell?.y === 0;
}
