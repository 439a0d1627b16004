import { Failure } from "../../common/errors.ts";
import { otherRole, type Role } from "../../common/role.ts";
import { Consistency } from "./consistency.ts";
import { type Cell, isOnBoard, sameCell } from "./cell.ts";
import { checkRevealedFleet, DIGEST_BYTES, digestOf, SALT_BYTES } from "./disclosure.ts";
import type { Expected, Fault } from "./fault.ts";
import { describeFault } from "./fault_text.ts";
import { type Answer, isAnswer, type Message } from "./message.ts";
import { PeerError } from "./peer_error.ts";
import { DOCKYARD, type Ship } from "./ship.ts";
import { otherSide, type Side } from "./side.ts";

/** A game is aborted rather than let one side fire more shots than this. */
export const MAX_SHOTS = 1000;

/** What must happen next, and who must do it. */
export type State =
  | { readonly due: "commit" | "player" | "fire"; readonly from: Side }
  | { readonly due: "answer"; readonly from: Side; readonly cell: Cell }
  | { readonly due: "opening" | "reveal" | "nothing"; readonly winner: Side };

export type ProtocolEvent =
  | { readonly type: "start"; readonly first: Side }
  | { readonly type: "shot"; readonly by: Side; readonly answer: Answer };

/**
 * One end of one game, without I/O. Pass it every message, ours through `send` and the peer's
 * through `receive`. It holds no fleet, so a referee or a replay can follow a game with it too.
 *
 * ```text
 *            player ──▶ fire ──▶ answer ──▶ reveal ───▶ nothing
 *              ▲          ▲────────┘ │                    ▲
 * fair play: commit                  └────▶ opening ──────┘
 * ```
 *
 * Both sides send the frames of `commit`, `reveal` and `opening` at once, so those three states
 * follow the peer's frames, and ours need no turn. A peer is free to reveal nothing.
 *
 * A message that breaks a rule throws: a {@link PeerError} if it was theirs, and a plain
 * {@link Failure} if it was ours.
 */
export class Protocol {
  readonly #isFair: boolean;
  #consistency: Consistency | undefined = new Consistency();
  readonly #shots: Record<Side, Answer[]> = { you: [], opponent: [] };
  readonly #theirs = { digest: [] as number[], ships: [] as Ship[], salt: [] as number[] };
  readonly #ownDigest: number[] = [];
  #state: State;
  #first: Side | undefined;
  #revealed: readonly Ship[] | undefined;

  constructor(private readonly role: Role, { fair = false }: { fair?: boolean } = {}) {
    this.#isFair = fair;
    this.#state = fair ? { due: "commit", from: "opponent" } : this.#playerDue();
  }

  get state(): State {
    return this.#state;
  }

  /** Who fired first, or is to, once PLAYER has said. */
  get first(): Side | undefined {
    return this.#first;
  }

  get winner(): Side | undefined {
    return "winner" in this.#state ? this.#state.winner : undefined;
  }

  /** The peer's fleet, once it has shown all of it and that agrees with its answers. */
  get revealed(): readonly Ship[] | undefined {
    return this.#revealed;
  }

  /** What the peer should send now. */
  get expected(): Expected {
    const state = this.#state;
    if ("from" in state && state.from === "you") return { due: "silence" };
    return state.due === "answer" ? { due: "answer", cell: state.cell } : { due: state.due };
  }

  /** The answers to this side's shots, oldest first. */
  shotsBy(side: Side): readonly Answer[] {
    return this.#shots[side];
  }

  send(message: Message): ProtocolEvent | undefined {
    const isCommitting = message.type === "commit" && this.#isFair;
    if (isCommitting) this.#ownDigest.push(...message.bytes);
    const isShowing = (message.type === "reveal" || message.type === "salt") && this.winner;
    return isCommitting || isShowing ? undefined : this.#takeTurn("you", message);
  }

  receive(message: Message): ProtocolEvent | undefined {
    const { due } = this.#state;
    if (due === "commit") this.#receiveCommitment(message);
    else if (due === "opening") this.#receiveOpening(message);
    else if (due === "reveal") this.#receiveReveal(message);
    else return this.#takeTurn("opponent", message);
  }

  /** Notes that the peer has closed. Like STAY, that shows that it has no more ships to reveal. */
  receiveClose(): void {
    if (this.#state.due === "reveal") this.#conclude();
  }

  /** For a checker that plays on past a fault: takes the peer's answers on trust from now on. */
  trustAnswers(): void {
    this.#consistency = undefined;
  }

  /** For a checker that plays on past a fault: gives the shot that is due to the other side. */
  passTurn(): void {
    const state = this.#state;
    if (state.due === "fire") this.#state = { due: "fire", from: otherSide(state.from) };
  }

  #takeTurn(sender: Side, message: Message): ProtocolEvent | undefined {
    const state = this.#state;
    if ("from" in state && state.from === sender) {
      if (state.due === "player" && message.type === "player") return this.#start(message.starts);
      if (state.due === "fire" && message.type === "fire") return this.#fire(sender, message.cell);
      if (state.due === "answer" && isAnswer(message)) {
        return this.#answer(sender, message, state.cell);
      }
    }
    throw this.#outOfTurn(sender, message);
  }

  #outOfTurn(sender: Side, message: Message): Failure {
    return message.type === "commit" && !this.#isFair
      ? blame(sender, { kind: "unexpected-commit" })
      : blame(sender, { kind: "out-of-turn", message, expected: this.expected });
  }

  #playerDue(): State {
    return { due: "player", from: this.role === "server" ? "you" : "opponent" };
  }

  #start(starts: Role): ProtocolEvent {
    const first = starts === this.role ? "you" : "opponent";
    this.#first = first;
    this.#state = { due: "fire", from: first };
    return { type: "start", first };
  }

  #fire(attacker: Side, cell: Cell): undefined {
    if (!isOnBoard(cell)) throw blame(attacker, { kind: "shot-off-board", cell });
    if (this.#shots[attacker].length === MAX_SHOTS) {
      throw blame(attacker, { kind: "endless", shots: MAX_SHOTS });
    }
    this.#state = { due: "answer", from: otherSide(attacker), cell };
  }

  #answer(defender: Side, answer: Answer, target: Cell): ProtocolEvent {
    if (!sameCell(answer.cell, target)) {
      throw blame(defender, { kind: "wrong-cell", answer, target });
    }
    if (defender === "opponent") this.#consistency?.check(answer);
    const attacker = otherSide(defender);
    this.#shots[attacker].push(answer);
    this.#state = answer.type === "destroyed"
      ? { due: this.#isFair ? "opening" : "reveal", winner: attacker }
      : { due: "fire", from: defender };
    return { type: "shot", by: attacker, answer };
  }

  #receiveCommitment(message: Message): void {
    if (message.type !== "commit") throw new PeerError({ kind: "no-commit", message });
    this.#theirs.digest.push(...message.bytes);
    if (this.#theirs.digest.length === DIGEST_BYTES) this.#state = this.#playerDue();
  }

  #receiveReveal(message: Message): void {
    if (message.type === "stay") return this.#conclude();
    this.#receiveShip(message);
    if (this.#theirs.ships.length === DOCKYARD.length) this.#conclude();
  }

  #receiveOpening(message: Message): void {
    if (message.type !== "salt") return this.#receiveShip(message);
    const theirs = this.#theirs;
    theirs.salt.push(...message.bytes);
    if (theirs.salt.length < SALT_BYTES) return;
    // With a referee between, the peer may have hashed our own role. Only an exact copy is refused.
    const isCopy = theirs.digest.join() === this.#ownDigest.join();
    const roles = [otherRole(this.role), ...isCopy ? [] : [this.role]];
    if (!roles.some((role) => digestOf(theirs, role).join() === theirs.digest.join())) {
      throw new PeerError({ kind: "moved-ship" });
    }
    this.#conclude();
  }

  #receiveShip(message: Message): void {
    const { ships } = this.#theirs;
    if (message.type !== "reveal" || ships.length === DOCKYARD.length) {
      throw this.#outOfTurn("opponent", message);
    }
    ships.push(message.ship);
  }

  #conclude(): void {
    const { ships } = this.#theirs;
    if (this.#isFair || ships.length > 0) {
      checkRevealedFleet(ships, this.#shots.you);
      this.#revealed = ships;
    }
    this.#state = { due: "nothing", winner: this.winner! };
  }
}

function blame(side: Side, fault: Fault): Failure {
  return side === "you" ? new Failure(describeFault(fault, "This side")) : new PeerError(fault);
}
