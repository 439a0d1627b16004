import type { Follower } from "../../programs/operate/follower.ts";
import type { Operator } from "../../programs/operate/operator.ts";
import { Finished } from "../../common/errors.ts";
import type { Link } from "../engine/link.ts";
import { BOARD_SIZE, type Cell, indexOf } from "../rules/cell.ts";
import type { Message } from "../rules/message.ts";

/** A window may take this long to open, or a set-up to go on, on top of the time for a message. */
const OPENING_MS = 8000;
/** A program that asks nothing for this long during its set-up wants a shot from us first. */
const SET_UP_PAUSE_MS = { console: 400, window: 3000 };
/** A few cells are kept back, in case some are refused. */
const SPARE_CELLS = 3;

/** Tells a program's operator what the game wants of it, and allows for the time that takes. */
export class Hands {
  /** Whether its latest shot was entered more than once, so that a second may follow unasked. */
  hasRetried = false;
  readonly #operator: Operator<Follower>;
  readonly #link: Link;
  readonly #cells: Cell[] | undefined;
  #hasMoved = false;

  /** `cells` are where to aim, in order, if the program has no AI. */
  constructor(operator: Operator<Follower>, link: Link, cells: readonly Cell[] | undefined) {
    this.#operator = operator;
    this.#link = link;
    // The last row and column come last, since two digits or a miscount could upset it there.
    const isAtEdge = ({ x, y }: Cell): number => Number(Math.max(x, y) === BOARD_SIZE - 1);
    this.#cells = cells && [...new Map(cells.map((cell) => [indexOf(cell), cell])).values()]
      .sort((a, b) => isAtEdge(a) - isAtEdge(b));
    operator.responder.nextPoint = () => this.#cells?.shift();
  }

  get isSettingUp(): boolean {
    return this.#operator.responder.isSettingUp;
  }

  /** Gives whether the program spoke before `timeoutMs` passed with nothing left for us to do. */
  async awaitMessage(isShotDue: boolean, timeoutMs: number | undefined): Promise<boolean> {
    const operator = this.#operator;
    if (isShotDue && (this.#cells?.length ?? Infinity) <= SPARE_CELLS) throw new Finished();
    operator.responder.expect(isShotDue ? "move" : "wait");
    operator.nudge();
    const isOpening = !this.#hasMoved && (this.isSettingUp || operator.hasWindows);
    const speaking = Promise.race([this.#link.peek(), operator.hasGivenUp]);
    const limitMs = timeoutMs && timeoutMs + (isOpening ? OPENING_MS : 0);
    return await operator.waitWhileBusy(speaking, limitMs) && !operator.responder.stuck;
  }

  /** A person would not fire at a fleet that is still being placed. */
  async awaitSetUp(): Promise<void> {
    const operator = this.#operator;
    const pauseMs = SET_UP_PAUSE_MS[operator.hasWindows ? "window" : "console"];
    if (this.#hasMoved || !this.isSettingUp) return;
    await operator.waitWhileBusy(Promise.race([this.#link.peek(), operator.hasSetUp]), pauseMs);
  }

  hear({ type }: Message): void {
    const { responder } = this.#operator;
    this.#hasMoved ||= type !== "player";
    if (type === "fire") this.hasRetried = responder.tries > 1;
    responder.hear({ isMove: type === "fire" });
  }

  endGame(): void {
    this.#operator.responder.expect("end");
  }
}
