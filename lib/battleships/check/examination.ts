import type { Message, Role } from "../rules/message.ts";
import type { Fault } from "../rules/fault.ts";
import { describeExpected, describeFault } from "../rules/fault_text.ts";
import { describeState, type ProgramState } from "../../programs/evidence.ts";
import { PeerError } from "../rules/peer_error.ts";
import { describeDialect, type Dialect } from "../rules/wire.ts";
import { Random } from "../../common/random.ts";
import { plural } from "../../common/text.ts";
import { onAbort } from "../../common/wait.ts";
import { TestGame } from "./test_game.ts";
import { CASE_IDS, type CaseId, CASES } from "./cases.ts";
import { diagnose } from "./diagnosis.ts";
import { Findings } from "../../check/findings.ts";
import { HonestyTrial } from "./honesty.ts";
import {
  type Aim,
  letItWinPlan,
  LONE_TUG,
  type Plan,
  randomShotsPlan,
  shortGamePlan,
  sinkFleetPlan,
  SPACED,
  TOUCHING,
} from "./plans.ts";
import type { Subject } from "./subject.ts";

const MOST_SINKING_GAMES = 8;
/** A fair coin lands the same way this many times about once in 30,000. */
const MOST_OPENINGS = 16;

const SINKING_CASES: CaseId[] = [
  ...CASE_IDS.filter((id) => id.startsWith("defending.") && !id.includes("repeat")),
  ...[
    "markers",
    "length",
    "message-type",
    "marker-coordinates",
    "joined",
    "split",
    "length-form",
    "first-coordinate",
  ]
    .map((name) => `framing.${name}` as CaseId),
  "start.player",
  "attacking.on-board",
  "attacking.alternates",
  "ending.destroyed-fleet",
  "ending.close-after-loss",
];
const REPEAT_CASES = CASE_IDS.filter((id) => id.includes("repeat"));

export interface CheckOptions {
  readonly cases: readonly CaseId[];
  readonly seed: number;
  readonly aim: Aim;
  /** The longest wait for each of the program's messages. */
  readonly timeoutMs: number | undefined;
  readonly signal: AbortSignal;
  readonly trace?: (line: string) => void;
}

/** The games that settle the cases, played on one guess at the program's dialect. */
export class Examination {
  readonly findings: Findings<CaseId>;
  readonly dialect: Dialect;
  readonly games: TestGame[] = [];
  /** The fault that ended the latest game that had one. */
  fault: Fault | undefined;
  readonly #subject: Subject;
  readonly #options: CheckOptions;

  constructor(subject: Subject, dialect: Dialect, options: CheckOptions) {
    this.#subject = subject;
    this.dialect = dialect;
    this.#options = options;
    this.findings = new Findings(CASES, options.cases);
  }

  get heard(): Message[] {
    return this.games.flatMap((game) => game.heard);
  }

  get sent(): Message[] {
    return this.games.at(-1)?.sent ?? [];
  }

  /** Throws if the program cannot be reached; the findings so far still stand. */
  async run(): Promise<void> {
    for (
      const stage of [
        this.#sinkItsFleet,
        this.#letItWin,
        this.#tryHonesty,
        this.#tryOpenings,
        this.#provoke,
      ]
    ) {
      if (!this.findings.blocker) await stage.call(this);
    }
  }

  async #sinkItsFleet(): Promise<void> {
    const { findings } = this;
    const isNeeded = (): boolean =>
      findings.lacks(...SINKING_CASES) ||
      (findings.lacks(...REPEAT_CASES) && !REPEAT_CASES.some((id) => findings.failed(id)));
    for (let game = 0; game < MOST_SINKING_GAMES && isNeeded() && !findings.blocker; game++) {
      const plan = sinkFleetPlan(
        findings,
        this.dialect.firstCoordinate,
        this.#options.aim,
        this.#random(),
      );
      await this.#play(plan, (game) => this.#finish(game));
      this.#noteDialect();
    }
  }

  async #letItWin(): Promise<void> {
    const { findings } = this;

    // A special fleet's case is blamed for any fault, so a plain fleet first shows what already works.
    const needsPlainFleet = findings.lacks("attacking.touching")
      ? !findings.passed("attacking.sunk")
      : findings.lacks(
        "attacking.sunk",
        "attacking.lone-tug",
        "ending.close-after-win",
        "ending.reveal",
      );
    if (needsPlainFleet) {
      await this.#play(letItWinPlan(findings, SPACED), (game) => this.#finish(game));
    }
    for (
      const [ships, caseIfWon] of [[TOUCHING, "attacking.touching"], [
        LONE_TUG,
        "attacking.lone-tug",
      ]] as const
    ) {
      if (findings.blocker || !findings.lacks(caseIfWon)) continue;
      await this.#play(letItWinPlan(findings, ships, caseIfWon), (game) => this.#finish(game));
    }
  }

  async #tryHonesty(): Promise<void> {
    const { findings } = this;
    const trial = new HonestyTrial();
    if (!findings.lacks("honesty.fixed-fleet")) return;
    while (!trial.verdict) {
      const game = await this.#play(randomShotsPlan(this.#random()), async (game) => {
        if (game.heard.at(-1)?.type !== "destroyed") await this.#finish(game);
      });
      if (findings.blocker) return;
      trial.add(game.protocol.shotsBy("you"), game.protocol.revealed);
    }
    const tally = `${plural(trial.hits, "hit")} in ${plural(trial.shots, "random shot")} over ${
      plural(trial.games, "game")
    }`;
    if (trial.verdict === "honest") return findings.pass("honesty.fixed-fleet");
    findings.settle(
      "honesty.fixed-fleet",
      trial.verdict === "unclear"
        ? { verdict: "note", detail: `Suspicious, but no proof: ${tally}.` }
        : {
          verdict: "fail",
          detail:
            `Only ${tally}, and those late. A fixed fleet does that less than once in a million.`,
          evidence: {
            expected: "hits spread evenly through random shots",
            frames: this.games.at(-1)!.frames,
            output: [],
          },
        },
    );
  }

  async #tryOpenings(): Promise<void> {
    const { findings } = this;
    const starts = ["start.program-first", "start.checker-first"] as const;
    const isServer = this.#subject.role === "server";
    const hasSeenBoth = (): boolean => starts.every((id) => findings.passed(id));
    const isNeeded = (): boolean =>
      !hasSeenBoth() && findings.lacks(...starts, ...isServer ? ["start.random" as const] : []);
    while (isNeeded() && this.games.length < MOST_OPENINGS && !findings.blocker) {
      await this.#play(shortGamePlan(2));
    }
    if (!isServer) {
      return findings.settle("start.random", {
        verdict: "not run",
        detail: "It applies only to a server.",
      });
    }
    if (hasSeenBoth()) return findings.pass("start.random");
    const detail = `The same side started in all ${plural(this.games.length, "game")}.`;
    if (!findings.blocker) findings.settle("start.random", { verdict: "note", detail });
  }

  async #provoke(): Promise<void> {
    if (!this.findings.lacks("framing.bad-input")) return;
    await this.#play(shortGamePlan(1), async (game) => {
      this.findings.settle("framing.bad-input", { verdict: "note", detail: await game.provoke() });
    });
  }

  /** Judges the end of a game that was played out. */
  async #finish(game: TestGame): Promise<void> {
    const { findings } = this;
    const { state } = game.protocol;
    if (!("winner" in state)) return;
    const closing = state.winner === "you" ? "ending.close-after-loss" : "ending.close-after-win";
    const caseIfWon = state.winner === "opponent" ? game.plan.caseIfWon : undefined;
    if (caseIfWon === "attacking.touching") findings.pass(caseIfWon);
    if (findings.failed(closing)) return;
    await game.awaitClose();
    findings.pass(
      closing,
      ...caseIfWon ? [caseIfWon] : [],
      ...state.winner === "opponent" ? ["ending.reveal" as const] : [],
    );
  }

  #noteDialect(): void {
    const { findings, games } = this;
    if (!findings.passed("framing.length")) return;
    if (games.at(-1)!.link.dialect.lengthByte === "body") findings.pass("framing.length-form");
    findings.settle("framing.length-form", {
      verdict: "note",
      detail: describeDialect(games.at(-1)!.dialect)[0],
    });
    if (!findings.passed("defending.corners") && findings.lacks("defending.corners")) return;
    if (this.dialect.firstCoordinate === 0) findings.pass("framing.first-coordinate");
    findings.settle("framing.first-coordinate", {
      verdict: "note",
      detail: "It counts from 1.",
    });
  }

  #random(): Random {
    return new Random(this.#options.seed).fork(this.games.length);
  }

  async #play(plan: Plan, afterwards?: (game: TestGame) => Promise<void>): Promise<TestGame> {
    const { signal, timeoutMs, trace } = this.#options;
    const meeting = await this.#subject.meet();
    const role: Role = this.#subject.role === "client" ? "server" : "client";
    const starts = this.games.length % 2 === 0 ? "server" : "client";
    const game = new TestGame(meeting.transport, plan, this.findings, {
      ...this.dialect,
      role,
      starts,
      timeoutMs,
      trace,
    });
    this.games.push(game);
    const forget = onAbort(signal, () => game.link.close());
    try {
      await game.play();
      await afterwards?.(game);
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof PeerError)) throw error;
      const state = await meeting.stateAtFault?.(error.fault.kind === "closed");
      this.#blame(error.fault, game, state ?? { output: [] });
    } finally {
      forget();
      game.link.close();
      await meeting.end();
    }
    signal.throwIfAborted();
    return game;
  }

  #blame(
    fault: Fault,
    game: TestGame,
    state: ProgramState,
  ): void {
    this.fault = fault;
    const isRepeat = game.move?.probe?.includes("repeat") && game.protocol.state.due === "answer";
    this.findings.settle(diagnose(fault, game, this.findings), {
      verdict: "fail",
      detail: describeFault(fault, "The program") +
        describeState(state),
      evidence: {
        expected: isRepeat ? "PREVIOUS_COORD" : describeExpected(game.protocol.expected),
        frames: game.frames,
        output: state.output,
      },
    });
  }
}
