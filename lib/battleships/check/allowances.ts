import type { Findings } from "../../check/findings.ts";
import type { Role } from "../../common/role.ts";
import type { Cell } from "../rules/cell.ts";
import { namesZero } from "../rules/dialect_clues.ts";
import type { Message } from "../rules/message.ts";
import type { Dialect } from "../rules/wire.ts";
import { type CaseId, REPEAT_CASES } from "./cases.ts";
import type { Fault } from "../rules/fault.ts";

interface LastSent {
  readonly move?: { readonly cell: Cell };
  readonly markerSent?: number;
}

/** A program that has fired this often with no 10 is taken to count from 0. */
const SHOTS_TO_SHOW_ORIGIN = 30;
/** Keeps two frames in a row out of one read, so that only the case about that depends on it. */
const FRAME_GAP_MS = 8;
const TURN_CASES: readonly CaseId[] = [
  "start.program-first",
  "start.checker-first",
  "attacking.alternates",
  ...REPEAT_CASES,
];

/** What the checker has learnt to steer round, so that one mistake does not spoil the other cases. */
export class Allowances {
  /** Values that the program mistakes for a marker. */
  readonly markerValues = new Set<number>();
  /** Rows and columns at which it cannot be fired at. */
  readonly badEdges = new Set<number>();
  /** Whether firing at a cell twice would end the game. */
  cannotRepeat = false;
  /** Whether it has its own idea of whose turn it is. */
  hasTurnHabits = false;
  /** After each kind of event, whether it gives the turn to the wrong side. */
  readonly turnHabits = new Map<string, boolean>();
  /** Whether it is a server that does not say who starts as PLAYER should. */
  hasOwnOpening = false;
  /** What each of its wrong PLAYER frames has turned out to mean. */
  readonly starterByFrame = new Map<string, Role>();
  hasNamedZero = false;
  /** Whether a rehearsal has shown where it counts from. */
  hasShownOrigin = false;
  #shotsHeard = 0;
  readonly #findings: Findings<CaseId>;
  readonly #firstCoordinate: number;

  constructor(findings: Findings<CaseId>, { firstCoordinate }: Dialect) {
    this.#findings = findings;
    this.#firstCoordinate = firstCoordinate;
  }

  /** Whether it is safe to fire at the first row and column. */
  get knowsOrigin(): boolean {
    return this.#firstCoordinate === 1 || this.hasShownOrigin || this.hasNamedZero ||
      this.#shotsHeard >= SHOTS_TO_SHOW_ORIGIN;
  }

  get frameGapMs(): number {
    return this.#findings.passed("framing.joined") ? 0 : FRAME_GAP_MS;
  }

  hear(message: Message): void {
    this.hasNamedZero ||= namesZero(message);
    this.#shotsHeard += Number(message.type === "fire");
  }

  /** Learns from a mistake that ended a game. */
  steerRound(id: CaseId, fault: Fault, lastSent: LastSent): void {
    const { x = 0, y = 0 } = lastSent.move?.cell ?? {};
    const isAboutTurns = fault.kind === "timeout" || fault.kind === "out-of-turn";
    if (id === "framing.marker-coordinates") this.markerValues.add(lastSent.markerSent!);
    if (id === "start.player") this.hasOwnOpening = true;
    if (id === "defending.corners") this.badEdges.add(Math.max(x, y));
    if (id === "defending.repeat-water") this.cannotRepeat = true;
    if (isAboutTurns && TURN_CASES.includes(id)) this.hasTurnHabits = true;
  }

  mayFireAt({ x, y }: Cell): boolean {
    return this.#mayUse(x) && this.#mayUse(y);
  }

  #mayUse(value: number): boolean {
    return !this.badEdges.has(value) && !this.markerValues.has(value + this.#firstCoordinate) &&
      (value > 0 || this.knowsOrigin);
  }

  /** An answer repeats the program's own shot, so a value that it cannot read is changed there. */
  disguised(frame: Uint8Array): Uint8Array {
    if (this.markerValues.size === 0) return frame;
    const isInBody = (index: number): boolean => index > 2 && index < frame.length - 1;
    return frame.map((byte, index) => isInBody(index) && this.markerValues.has(byte) ? 4 : byte);
  }
}
