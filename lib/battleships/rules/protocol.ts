import { Failure } from "../../common/errors.ts";
import { withCommas } from "../../common/text.ts";
import { Audit } from "./audit.ts";
import { type Cell, formatCell, isOnBoard, sameCell } from "./cell.ts";
import { type Answer, describeMessage, isAnswer, type Message, type Role } from "./message.ts";
import { type Fault, PeerError } from "./peer_error.ts";

/** A game is aborted rather than let one side fire more shots than this. */
export const MAX_SHOTS = 1000;

/** One of the two ends of a game, as seen from ours. */
export type Side = "you" | "opponent";

/** What must happen next, and who must do it. */
export type State =
  | { readonly due: "player"; readonly from: Side }
  | { readonly due: "fire"; readonly from: Side }
  | { readonly due: "answer"; readonly from: Side; readonly cell: Cell }
  | { readonly due: "nothing"; readonly winner: Side };

export type ProtocolEvent =
  | { readonly type: "start"; readonly first: Side }
  | { readonly type: "shot"; readonly by: Side; readonly answer: Answer };

export function otherSide(side: Side): Side {
  return side === "you" ? "opponent" : "you";
}

/**
 * One end of one game, without I/O. Pass it every message, ours through `send` and the peer's
 * through `receive`. It holds no fleet, so a referee or a replay can follow a game with it too.
 *
 * ```text
 * player ──▶ fire ──▶ answer ──▶ nothing
 *              ▲────────┘ the defender fires next
 * ```
 *
 * A message that breaks a rule throws: a {@link PeerError} if it was theirs, and a plain
 * {@link Failure} if it was ours.
 */
export class Protocol {
  readonly #role: Role;
  readonly #audit = new Audit();
  readonly #shots: Record<Side, Answer[]> = { you: [], opponent: [] };
  #state: State;

  constructor(role: Role) {
    this.#role = role;
    this.#state = { due: "player", from: role === "server" ? "you" : "opponent" };
  }

  get state(): State {
    return this.#state;
  }

  /** The answers to this side's shots, oldest first. */
  shotsBy(side: Side): readonly Answer[] {
    return this.#shots[side];
  }

  send(message: Message): ProtocolEvent | undefined {
    return this.#advance("you", message);
  }

  receive(message: Message): ProtocolEvent | undefined {
    return this.#advance("opponent", message);
  }

  /** What the peer should send now, in words that follow "expected". */
  get expectation(): string {
    const state = this.#state;
    if (state.due === "nothing") return "nothing, as the game was over";
    if (state.from === "you") return "nothing, as it was our turn";
    return state.due === "answer"
      ? `the answer to FIRE ${formatCell(state.cell)}`
      : state.due.toUpperCase();
  }

  #advance(sender: Side, message: Message): ProtocolEvent | undefined {
    const state = this.#state;
    if (state.due !== "nothing" && state.from === sender) {
      if (state.due === "player" && message.type === "player") return this.#start(message.starts);
      if (state.due === "fire" && message.type === "fire") return this.#fire(sender, message.cell);
      if (state.due === "answer" && isAnswer(message)) {
        return this.#answer(sender, message, state.cell);
      }
    }
    if (message.type === "commit") {
      throw blame(sender, "fair-play", "plays with --fair. Use it at both ends, or at neither");
    }
    const problem = sender === "you" ? "out of turn" : `when we expected ${this.expectation}`;
    throw blame(sender, "out-of-turn", `sent ${describeMessage(message)} ${problem}`);
  }

  #start(starts: Role): ProtocolEvent {
    const first = starts === this.#role ? "you" : "opponent";
    this.#state = { due: "fire", from: first };
    return { type: "start", first };
  }

  #fire(attacker: Side, cell: Cell): undefined {
    if (!isOnBoard(cell)) {
      throw blame(attacker, "off-board", `fired off the board, at x=${cell.x}, y=${cell.y}`);
    }
    if (this.#shots[attacker].length === MAX_SHOTS) {
      throw blame(attacker, "endless", `fired ${withCommas(MAX_SHOTS)} shots without winning`);
    }
    this.#state = { due: "answer", from: otherSide(attacker), cell };
  }

  #answer(defender: Side, answer: Answer, target: Cell): ProtocolEvent {
    if (!sameCell(answer.cell, target)) {
      const isSwapped = answer.cell.x === target.y && answer.cell.y === target.x;
      const problem = `answered FIRE ${formatCell(target)} with ${describeMessage(answer)}. An ` +
        `answer repeats the shot's own x and y${isSwapped ? ", and these are swapped" : ""}`;
      throw blame(defender, "wrong-cell", problem);
    }
    if (defender === "opponent") this.#audit.check(answer);
    const attacker = otherSide(defender);
    this.#shots[attacker].push(answer);
    this.#state = answer.type === "destroyed"
      ? { due: "nothing", winner: attacker }
      : { due: "fire", from: defender };
    return { type: "shot", by: attacker, answer };
  }
}

function blame(side: Side, fault: Fault, deed: string): Failure {
  return side === "you"
    ? new Failure(`This side ${deed}.`)
    : new PeerError(fault, `The opponent ${deed}.`);
}
