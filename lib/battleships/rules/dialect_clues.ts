import { type Cell, CELLS } from "./cell.ts";
import type { Fault } from "./fault.ts";
import type { Message } from "./message.ts";
import type { Dialect } from "./wire.ts";

/** What passed between us and a peer in one game, and the fault that ended it, if one did. */
export interface Exchange {
  readonly dialect: Dialect;
  readonly sent: readonly Message[];
  readonly heard: readonly Message[];
  readonly fault: Fault | undefined;
}

/** Cells that are on the board however the peer counts. */
export const SAFE_CELLS: readonly Cell[] = CELLS.filter(({ x, y }) => x > 0 && y > 0);

/** A client that reads the length another way may fail on our PLAYER before it says anything. */
export function isMute({ sent, heard, fault }: Exchange): boolean {
  return heard.length === 0 && sent.length > 0 &&
    (fault?.kind === "closed" || fault?.kind === "timeout");
}

/** Whether the fault was this very value, used as a coordinate. */
export function sentOffBoard(fault: Fault | undefined, coordinate: number): boolean {
  return fault !== undefined && "firstCoordinate" in fault && fault.value === coordinate;
}

/** Whether a message names the first row or column. An answer's cell just repeats our shot. */
export function namesZero(message: Message): boolean {
  if (message.type === "fire") return message.cell.x === 0 || message.cell.y === 0;
  return "ship" in message && (message.ship.x === 0 || message.ship.y === 0);
}
