import { Findings } from "../../check/findings.ts";
import type { Subject, Visit } from "../../check/subject.ts";
import type { CheckOptions } from "../../check/checker.ts";
import { Random } from "../../common/random.ts";
import { plural } from "../../common/text.ts";
import { onAbort } from "../../common/wait.ts";
import { NoShow } from "../../programs/evidence.ts";
import { BOARD_SIZE } from "../rules/cell.ts";
import { type Exchange, sentOffBoard } from "../rules/dialect_clues.ts";
import type { Fault } from "../rules/fault.ts";
import { type Message, otherRole, type Role } from "../rules/message.ts";
import { PeerError } from "../rules/peer_error.ts";
import type { Side } from "../rules/side.ts";
import type { Dialect } from "../rules/wire.ts";
import { Allowances } from "./allowances.ts";
import { CASE_IDS, type CaseId } from "./cases.ts";
import { judgeEnding } from "./ending.ts";
import { investigate, type Mistake } from "./investigation.ts";
import { MistakeLog } from "./mistake_log.ts";
import type { Plan, PlanContext } from "./plans.ts";
import { TestGame } from "./test_game.ts";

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
  readonly mistakes: MistakeLog;
  readonly heard: Message[] = [];
  sent: readonly Message[] = [];
  /** The fault that cut the latest game short. */
  fault: Fault | undefined;
  games = 0;
  /** How many of its fleets have been sunk to the last ship. */
  fleetsSunk = 0;
  /** Who started, in each game that got so far. */
  readonly starters: Side[] = [];
  /** Until this is set, a coordinate that another dialect could explain ends the game. */
  isDialectSettled = false;

  constructor(readonly subject: Subject, public dialect: Dialect, readonly options: CheckOptions) {
    this.findings = new Findings(options.cases as CaseId[]);
    this.mistakes = new MistakeLog(this.findings);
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
    const blocker = fatal && (firstCase ?? this.mistakes.record(fatal));
    if (fatal && !firstCase) this.allowances.steerRound(fatal.id, fatal.fault, fatal.game);
    return { game, blocker };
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
        const isSequel = firstCase !== undefined && !("bytes" in fault) &&
          fault.kind !== "missed-repeat";
        if (!isSequel) {
          const id = this.mistakes.record(await investigate(fault, game, visit, findings));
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
      return { game, firstCase, fatal: await investigate(error.fault, game, visit, findings) };
    } finally {
      forget();
      game.endpoint.close();
      this.#takeIn(game, visit);
    }
  }

  #takeIn({ endpoint }: TestGame, { spares }: Visit): void {
    this.heard.push(...endpoint.heard.slice(0, 100));
    this.sent = endpoint.sent;
    if (endpoint.protocol.first) this.starters.push(endpoint.protocol.first);
    this.fleetsSunk += Number(endpoint.protocol.winner === "you");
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

  /** A time-out may be the machine's fault. One that could not change the mark is let stand. */
  #deservesRetry(mistake: Mistake | undefined): boolean {
    if (mistake?.fault.kind !== "timeout" || this.subject.isManual) return false;
    const isGuess = this.heard.length === 0 && this.dialect.lengthByte !== "body";
    const hasBeenMute = this.heard.length === 0 && this.findings.failed(...CASE_IDS);
    return !isGuess && !hasBeenMute && !this.findings.failed(mistake.id) &&
      mistake.state.unansweredPrompt === undefined;
  }
}
