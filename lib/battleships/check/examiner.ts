import { Findings } from "../../check/findings.ts";
import type { Subject, Visit } from "../../check/subject.ts";
import type { CheckOptions } from "../../check/checker.ts";
import { Random } from "../../common/random.ts";
import { plural } from "../../common/text.ts";
import { onAbort, within } from "../../common/wait.ts";
import { describeExit } from "../../programs/exit_status.ts";
import { NoShow, type ProgramState } from "../../programs/evidence.ts";
import { BOARD_SIZE } from "../rules/cell.ts";
import { type Exchange, sentOffBoard } from "../rules/dialect_clues.ts";
import type { Fault } from "../rules/fault.ts";
import { describeExpected, describeFault } from "../rules/fault_text.ts";
import { type Message, otherRole, type Role } from "../rules/message.ts";
import { PeerError } from "../rules/peer_error.ts";
import { DOCKYARD } from "../rules/ship.ts";
import type { Dialect } from "../rules/wire.ts";
import { Allowances } from "./allowances.ts";
import { CASE_IDS, type CaseId, REPEAT_CASES } from "./cases.ts";
import { causeOf, type Clues } from "./causes.ts";
import { diagnose } from "./diagnosis.ts";
import { judgeEnding } from "./ending.ts";
import type { Plan, PlanContext } from "./plans.ts";
import { TestGame } from "./test_game.ts";

const FLUSH_WAIT_MS = 300;
/** One mistake in a fleet can show under either. */
const FLEET_CASES: CaseId[] = ["defending.sinking", "defending.legal-fleet"];
const TURN_CASES: readonly CaseId[] = [
  "start.program-first",
  "start.checker-first",
  "attacking.alternates",
  ...REPEAT_CASES,
];

export interface GameRequest {
  readonly plan: (context: PlanContext) => Plan;
  /** Who starts, if it matters and is ours to choose. */
  readonly starts?: Role;
  /** Called if the plan ends before the game does. */
  readonly afterwards?: (game: TestGame) => Promise<void>;
}

export interface PlayedGame {
  readonly game: TestGame;
  /** The case whose failure cut it short, if one did. */
  readonly blocker?: CaseId;
}

/** A fault, with all that is needed to report it. */
interface Mistake extends Clues {
  readonly expected: string;
  readonly frames: string[];
  readonly cause: string | undefined;
}

interface VisitEnd {
  readonly game: TestGame;
  /** The mistake that ended the game, which has not yet been recorded. */
  readonly fatal?: Mistake;
  /** The case of the first mistake that was played past. */
  readonly firstCase?: CaseId;
}

/** Plays test games in one dialect, and records each fault under its case. */
export class Examiner implements Exchange {
  readonly findings: Findings<CaseId>;
  readonly allowances: Allowances;
  readonly heard: Message[] = [];
  sent: readonly Message[] = [];
  /** The fault that cut the latest game short. */
  fault: Fault | undefined;
  games = 0;
  /** Until this is set, a coordinate that another dialect could explain ends the game. */
  isDialectSettled = false;
  /** The case under which each exception was first reported. */
  readonly #crashes = new Map<string, CaseId>();
  #vagueMistake: Mistake | undefined;

  constructor(readonly subject: Subject, public dialect: Dialect, readonly options: CheckOptions) {
    this.findings = new Findings(options.cases as CaseId[]);
    this.allowances = new Allowances(this.findings, dialect);
  }

  /** Throws a `Failure` if the program does not come. */
  async play(request: GameRequest): Promise<PlayedGame> {
    const { gate } = this.options;
    const number = this.games;
    const playOnce = (): Promise<VisitEnd> =>
      this.subject.visit((visit) => this.#playVisit(visit, request, number));
    let played = await gate.together(playOnce).catch((error) => {
      if (error instanceof NoShow && error.waitedMs !== undefined && this.games > 0) {
        return undefined;
      }
      throw error;
    });
    if (!played || this.#deservesRetry(played.fatal)) played = await gate.alone(playOnce);
    this.options.signal.throwIfAborted();
    const { game, fatal, firstCase } = played;
    this.fault = fatal?.fault;
    // After one fault, the program may be in a state that no correct game would have led to.
    const blocker = fatal && (firstCase ?? this.#record(fatal));
    if (fatal && !firstCase) this.#steerRound(fatal);
    return { game, blocker };
  }

  /** Reports answers that fit no fleet, unless a plainer fault has since explained them. */
  settleVagueMistake(): void {
    const mistake = this.#vagueMistake;
    if (mistake && !this.findings.failed(...FLEET_CASES)) this.#fail(mistake);
  }

  isInDoubt(fault: Fault | undefined): boolean {
    if (this.isDialectSettled) return false;
    return this.dialect.firstCoordinate === 1
      ? sentOffBoard(fault, 0)
      : sentOffBoard(fault, BOARD_SIZE) && !this.allowances.hasNamedZero;
  }

  async #playVisit(
    visit: Visit,
    { plan, starts, afterwards }: GameRequest,
    number: number,
  ): Promise<VisitEnd> {
    const { findings, allowances, dialect } = this;
    const { seed, signal, timeoutMs, trace } = this.options;
    const random = new Random(seed).fork(number);
    let firstCase: CaseId | undefined;
    const context = { findings, allowances, random, firstCoordinate: dialect.firstCoordinate };
    const game = new TestGame(visit.transport, plan(context), {
      ...{ ...dialect, findings, allowances, timeoutMs, trace },
      role: otherRole(this.subject.role),
      starts: starts ?? (number % 2 === 0 ? "client" : "server"),
      onFault: async (fault, game) => {
        if (this.isInDoubt(fault)) return false;
        // Repairs that went wrong must not be taken for further mistakes in its fleet.
        const isSequel = firstCase !== undefined && fault.kind !== "cell-off-board" &&
          !("bytes" in fault) &&
          fault.kind !== "missed-repeat";
        if (!isSequel) {
          const id = this.#record(await this.#investigate(fault, game, visit));
          firstCase ??= id;
        }
        return true;
      },
    });
    this.games++;
    const forget = onAbort(signal, () => game.endpoint.close());
    try {
      await game.play();
      if (game.endpoint.protocol.winner) await judgeEnding(game, findings, timeoutMs);
      else await afterwards?.(game);
      return { game, firstCase };
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof PeerError)) throw error;
      return { game, firstCase, fatal: await this.#investigate(error.fault, game, visit) };
    } finally {
      forget();
      game.endpoint.close();
      this.#takeIn(game, visit);
    }
  }

  #takeIn({ endpoint }: TestGame, { spares }: Visit): void {
    this.heard.push(...endpoint.heard.slice(0, 100));
    this.sent = endpoint.sent;
    this.dialect = endpoint.dialect;
    if (endpoint.heard.length === 0) return;
    const count = spares?.() ?? 0;
    const detail =
      `It opens ${plural(count, "spare connection")} before the one that it plays on. ` +
      "A server that accepts only once would take that for the game.";
    this.findings.settle(
      "start.connection",
      count > 0 ? { verdict: "note", detail } : { verdict: "pass" },
    );
  }

  async #investigate(fault: Fault, game: TestGame, { stateAtFault }: Visit): Promise<Mistake> {
    const { protocol } = game.endpoint;
    const id = diagnose(fault, game, this.findings);
    const isRepeat = game.move?.probe?.includes("repeat") && game.question;
    const expected = isRepeat ? "PREVIOUS_COORD" : describeExpected(protocol.expected);
    const { frames } = game;
    const state: ProgramState = await stateAtFault?.(fault.kind === "closed") ?? { output: [] };
    const wasUnflushed = fault.kind === "timeout" && !protocol.winner &&
      await speaksOnClosing(game);
    const clues = { id, fault, game, state, wasUnflushed };
    return { ...clues, expected, frames, cause: causeOf(clues) };
  }

  /** A time-out may be the machine's fault. A wrong guess at the dialect is not worth the wait. */
  #deservesRetry(mistake: Mistake | undefined): boolean {
    if (mistake?.fault.kind !== "timeout" || this.subject.isManual) return false;
    const isGuess = this.heard.length === 0 && this.dialect.lengthByte !== "body";
    return !isGuess && !this.findings.failed(mistake.id) &&
      mistake.state.unansweredPrompt === undefined;
  }

  /** Gives the case that stands for the mistake, which may be one that has already failed. */
  #record(mistake: Mistake): CaseId {
    const { id, fault, state } = mistake;
    const { findings } = this;
    const fleetCase = FLEET_CASES.find((other) => findings.failed(other));
    if (fleetCase && FLEET_CASES.includes(id)) return fleetCase;
    if (fault.kind === "impossible" && mistake.game.chart.wrecks.length < DOCKYARD.length - 1) {
      this.#vagueMistake ??= mistake;
      return id;
    }
    const signature = state.unansweredPrompt === undefined
      ? state.crash?.place && state.crash.summary
      : "keyboard";
    // A program that has never spoken is failing in one way, whatever it was asked.
    const isMute = !findings.passed("framing.markers");
    const earlier = CASE_IDS.find((other) => isMute && findings.failed(other)) ??
      (signature && this.#crashes.get(signature));
    if (earlier) return earlier;
    if (signature) this.#crashes.set(signature, id);
    const sibling = REPEAT_CASES.find((other) => findings.failed(other));
    if (sibling && REPEAT_CASES.some((other) => other === id)) {
      findings.block([id], `It goes wrong here too. See ${sibling}.`);
      return sibling;
    }
    this.#fail(mistake);
    return id;
  }

  #fail({ id, fault, state, expected, frames, cause }: Mistake): void {
    const exit = state.exit && state.unansweredPrompt === undefined &&
      ` It ${describeExit(state.exit)}.`;
    const detail = describeFault(fault, "The program") + (exit || "");
    this.findings.settle(id, {
      verdict: "fail",
      detail,
      evidence: { expected, frames, cause, output: state.output },
    });
  }

  #steerRound({ id, fault, game }: Mistake): void {
    const { allowances } = this;
    const { x, y } = game.move?.cell ?? {};
    const isAboutTurns = fault.kind === "timeout" || fault.kind === "out-of-turn";
    if (id === "framing.marker-coordinates") allowances.markerValues.add(game.markerSent!);
    if (id === "defending.corners") allowances.badEdges.add(Math.max(x ?? 0, y ?? 0));
    if (id === "defending.repeat-water") allowances.cannotRepeat = true;
    if (isAboutTurns && TURN_CASES.includes(id)) allowances.hasTurnHabits = true;
  }
}

/** Whether a frame that it had written was waiting in its own buffer, to be sent when it closes. */
async function speaksOnClosing({ transport, endpoint }: TestGame): Promise<boolean> {
  await transport.endWriting();
  const speaking = endpoint.link.peek().then(Boolean, () => false);
  return await within(FLUSH_WAIT_MS, speaking, () => false) &&
    (await endpoint.link.readMore()) === false;
}
