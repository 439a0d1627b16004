import { Findings } from "../../check/findings.ts";
import type { Subject, Visit } from "../../check/subject.ts";
import type { CheckOptions } from "../../check/checker.ts";
import { Random } from "../../common/random.ts";
import { otherRole, type Role } from "../../common/role.ts";
import { plural } from "../../common/text.ts";
import { onAbort } from "../../common/wait.ts";
import {
  CannotTest,
  NoShow,
  type ProgramState,
  RoleSkipped,
  wasHeldUp,
} from "../../programs/evidence.ts";
import type { HumanOperator } from "../../programs/operate/human_operator.ts";
import { entersMoves } from "../../programs/operate/recipe.ts";
import { fitsLayout, LIKELY_CELLS } from "../operate/layout.ts";
import { BOARD_SIZE, CELLS } from "../rules/cell.ts";
import { type Exchange, sentOffBoard } from "../rules/dialect_clues.ts";
import type { Fault } from "../rules/fault.ts";
import type { Message } from "../rules/message.ts";
import { describeFault } from "../rules/fault_text.ts";
import { PeerError } from "../rules/peer_error.ts";
import type { Side } from "../rules/side.ts";
import type { Dialect } from "../rules/wire.ts";
import { Allowances } from "./allowances.ts";
import { AIMING_CASES, CASE_IDS, type CaseId, FLEET_CASES } from "./cases.ts";
import { judgeEnding } from "./ending.ts";
import { Hands } from "./hands.ts";
import { investigate, type Mistake } from "./investigation.ts";
import { MistakeLog } from "./mistake_log.ts";
import type { Plan, PlanContext } from "./plans.ts";
import { TestGame } from "./test_game.ts";

/** A game that goes wrong this often in a row, through our operating, cannot be played by us. */
const MOST_EXCUSES = 3;
/** A person may have a message to dismiss before the program closes. */
const CLOSING_BY_HAND_MS = 20_000;

export interface GameRequest {
  readonly plan: (context: PlanContext) => Plan;
  /** Who starts, if it matters and is ours to choose. */
  readonly starts?: Role;
  /** Called before the program is started. */
  readonly onStart?: () => void | Promise<void>;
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
export class GameRunner implements Exchange {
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
  /** Whether a whole fleet has been sunk just where we placed it. */
  hasKeptLayout = false;
  /** How many fleets were sunk with no fault on the way, and how many were wrongly defended. */
  readonly fleets = { sound: 0, faulty: 0 };
  /** Who started, in each game that got so far, and in which second of the clock. */
  readonly openings: { starter: Side; second: number }[] = [];
  /** Until this is set, a coordinate that another dialect could explain ends the game. */
  isDialectSettled = false;

  constructor(readonly subject: Subject, public dialect: Dialect, readonly options: CheckOptions) {
    this.findings = new Findings(options.cases as CaseId[]);
    this.mistakes = new MistakeLog(this.findings);
    this.allowances = new Allowances(this.findings, dialect);
    this.allowances.hasShownOrigin = this.isDialectSettled = subject.dialect !== undefined;
    const detail = "It does not apply, since the program does not choose its own shots.";
    for (const id of subject.person || entersMoves(subject.recipe) ? AIMING_CASES : []) {
      this.findings.settle(id, { verdict: "not run", detail });
    }
  }

  /** Throws a `Failure` if the program does not come, or we cannot operate it. */
  async play(request: GameRequest): Promise<PlayedGame> {
    let end = await this.#playFairly(request);
    for (let tries = 1; end.fatal && await this.#isExcused(end.fatal, tries); tries++) {
      end = await this.#playFairly(request);
    }
    const { game, fatal, firstCase } = end;
    this.fault = fatal?.fault;
    const mistake = firstCase ?? fatal?.id;
    if (mistake && FLEET_CASES.includes(mistake)) this.fleets.faulty++;
    else if (!mistake && game.endpoint.protocol.winner === "you") this.fleets.sound++;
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

  async #playFairly(request: GameRequest): Promise<VisitEnd> {
    const number = this.games;
    await request.onStart?.();
    const played = await this.options.gate.run(async (doubt) => {
      try {
        const end = await this.subject.visit((visit) => this.#playVisit(visit, request, number));
        if (end.fatal && this.#deservesRetry(end.fatal)) doubt?.();
        return end;
      } catch (error) {
        if (!(error instanceof NoShow)) throw error;
        const { stuck, output } = error.state;
        const { person } = this.subject;
        if (!person && (wasHeldUp(error) || stuck)) doubt?.();
        if (person && await playsAgain(error.message, error.state, person)) return undefined;
        throw stuck ? new CannotTest(stuck, output) : error;
      }
    });
    this.options.signal.throwIfAborted();
    return played ?? this.#playFairly(request);
  }

  /** Whether to play the game again. Throws if it keeps going wrong through our own operating. */
  async #isExcused(
    { id, excuse, fault, state, expected }: Mistake,
    tries: number,
  ): Promise<boolean> {
    const { person, windows } = this.subject;
    if (person && excuse) {
      return await playsAgain(describeFault(fault, "The program"), state, person);
    }
    if (person) return false;
    if (excuse && tries === MOST_EXCUSES) throw new CannotTest(excuse, state.output);
    // A click can be lost, so a window is not failed for the first shot that does not come.
    const mayBeLost = windows && fault.kind === "timeout" && expected.startsWith("FIRE") &&
      !state.crash && tries === 1 && !this.findings.failed(id);
    return Boolean(excuse ?? mayBeLost);
  }

  async #playVisit(
    visit: Visit,
    { plan: planFor, starts, afterwards }: GameRequest,
    number: number,
  ): Promise<VisitEnd> {
    const { findings, allowances, dialect } = this;
    const { seed, signal, timeoutMs, trace } = this.options;
    const random = new Random(seed).fork(number);
    let firstCase: CaseId | undefined;
    const { recipe } = this.subject;
    const likelyCells = recipe?.hasStandardLayout ? LIKELY_CELLS : [];
    const { firstCoordinate } = dialect;
    const plan = planFor({ findings, allowances, random, firstCoordinate, likelyCells });
    const aim = entersMoves(recipe)
      ? [...plan.targets ?? [], ...random.fork("aim").shuffled(CELLS)]
      : undefined;
    const game = new TestGame(visit.transport, plan, {
      handsFor: (link) => visit.operator && new Hands(visit.operator, link, aim),
      ...dialect,
      findings,
      allowances,
      timeoutMs,
      signal,
      trace,
      role: otherRole(this.subject.role),
      starts: starts ?? (number % 2 === 0 ? "client" : "server"),
      onFault: async (fault, game) => {
        if (this.isInDoubt(fault)) return false;
        // Repairs that went wrong must not be taken for further mistakes in its fleet.
        const isSequel = firstCase !== undefined && !("bytes" in fault) &&
          fault.kind !== "missed-repeat";
        if (!isSequel) {
          const mistake = await investigate(fault, game, visit, this);
          if (mistake.excuse) return false;
          const id = this.mistakes.record(mistake);
          firstCase ??= id;
        }
        return true;
      },
    });
    this.games++;
    const forget = onAbort(signal, () => game.endpoint.close());
    try {
      await game.play();
      if (game.endpoint.protocol.winner) {
        await judgeEnding(game, findings, this.subject.person ? CLOSING_BY_HAND_MS : timeoutMs);
      } else await afterwards?.(game);
      return { game, firstCase };
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof PeerError)) throw error;
      return { game, firstCase, fatal: await investigate(error.fault, game, visit, this) };
    } finally {
      forget();
      game.endpoint.close();
      this.#takeIn(game, visit);
    }
  }

  #takeIn({ endpoint, chart }: TestGame, { spares }: Visit): void {
    this.heard.push(...endpoint.heard.slice(0, 100));
    this.sent = endpoint.sent;
    const starter = endpoint.protocol.first;
    if (starter) this.openings.push({ starter, second: Math.floor(performance.now() / 1000) });
    this.fleetsSunk += Number(endpoint.protocol.winner === "you");
    this.hasKeptLayout ||= endpoint.protocol.winner === "you" &&
      Boolean(this.subject.recipe?.hasStandardLayout) && fitsLayout(chart);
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

  /** A time-out that could not change the mark is let stand, even on a busy machine. */
  #deservesRetry({ id, fault, state, excuse }: Mistake): boolean {
    if (excuse || this.subject.person) return false;
    if (fault.kind !== "timeout" || this.subject.isManual || this.findings.failed(id)) return false;
    const isKnownMute = this.heard.length === 0 &&
      (this.dialect.lengthByte !== "body" || this.findings.failed(...CASE_IDS));
    return !isKnownMute && wasHeldUp({ ...fault, state });
  }
}

/** Asks a person whether a game that went wrong should count. Throws if they skip the role. */
async function playsAgain(
  event: string,
  state: ProgramState,
  person: HumanOperator,
): Promise<boolean> {
  if (state.stoppedAfterMs !== undefined) {
    const choice = await person.askAfterStop();
    if (choice === "skip") throw new RoleSkipped();
    return choice === "again";
  }
  return person.confirm(
    `${event} If that was a slip of yours, we can play the game again. Was it?`,
  );
}
