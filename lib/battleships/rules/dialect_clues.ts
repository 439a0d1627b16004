import { BOARD_SIZE } from "./cell.ts";
import type { Fault } from "./fault.ts";
import type { Message } from "./message.ts";
import type { Dialect } from "./wire.ts";

/** What passed between us and a peer before its fault. */
export interface Exchange {
  readonly dialect: Dialect;
  readonly sent: readonly Message[];
  readonly heard: readonly Message[];
}

/** Another reading of an open point that could explain a peer's fault, if there is one. */
export function otherDialect(
  fault: Fault,
  { dialect, sent, heard }: Exchange,
): Dialect | undefined {
  // A client that counts whole frames may choke on our PLAYER before it has said anything.
  const isMute = heard.length === 0 && sent.length > 0 &&
    (fault.kind === "closed" || fault.kind === "timeout");
  if (isMute && dialect.lengthByte === "body") return { ...dialect, lengthByte: "frame" };
  if (dialect.firstCoordinate === 1 || heard.some(namesZero)) return undefined;
  if (sentOffBoard(fault, BOARD_SIZE) || sent.some(namesZero)) {
    return { ...dialect, firstCoordinate: 1 };
  }
}

/** Whether the fault was this very value, used as a coordinate. */
export function sentOffBoard(fault: Fault | undefined, coordinate: number): boolean {
  return fault !== undefined && "firstCoordinate" in fault && fault.value === coordinate;
}

/** An answer's own cell is only an echo, so it does not count. */
function namesZero(message: Message): boolean {
  if (message.type === "fire") return message.cell.x === 0 || message.cell.y === 0;
  return "ship" in message && (message.ship.x === 0 || message.ship.y === 0);
}
