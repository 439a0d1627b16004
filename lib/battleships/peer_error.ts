import { Failure } from "../common/errors.ts";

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
  constructor(readonly fault: Fault, message: string) {
    super(message);
  }
}
