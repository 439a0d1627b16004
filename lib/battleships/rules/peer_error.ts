import { Failure, type Remedy } from "../../common/errors.ts";
import { BOARD_SIZE } from "./cell.ts";
import type { Fault } from "./fault.ts";
import { describeFault } from "./fault_text.ts";

/** The other side ended the game by its own fault. No other error can be a forfeit. */
export class PeerError extends Failure {
  constructor(readonly fault: Fault) {
    super(describeFault(fault, "The opponent"), remedyFor(fault));
  }
}

function remedyFor(fault: Fault): Remedy | undefined {
  if ("firstCoordinate" in fault && fault.value === BOARD_SIZE) return "count-from-one";
  if ("firstCoordinate" in fault && fault.value === 0) return "count-from-zero";
  const isAboutCommitting = fault.kind === "unexpected-commit" || fault.kind === "no-commit" ||
    ("expected" in fault && fault.expected.due === "commit");
  return isAboutCommitting ? "fair-play-at-both-ends" : undefined;
}

/** The peer's fault, as a value. Any other error is thrown again. */
export function faultOf(error: unknown): Fault {
  if (error instanceof PeerError) return error.fault;
  throw error;
}
