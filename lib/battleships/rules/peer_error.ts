import { Failure } from "../../common/errors.ts";
import type { Answer } from "./message.ts";

/** The rule that a peer broke. */
export type Fault =
  | "start-marker"
  | "length"
  | "message-type"
  | "end-marker"
  | "off-board"
  | "starter"
  | "ship-type"
  | "ship-extent"
  | "fleet"
  | "out-of-turn"
  | "wrong-cell"
  | "repeat"
  | "contradiction"
  | "fair-play"
  | "endless"
  | "closed"
  | "timeout";

/** The other side ended the game by its own fault. No other error can be a forfeit. */
export class PeerError extends Failure {
  /** The bytes at fault, when they could not be decoded. */
  bytes?: Uint8Array;
  /** The answer at fault, when it left no legal fleet. */
  answer?: Answer;

  constructor(readonly fault: Fault, message: string) {
    super(message);
  }
}
