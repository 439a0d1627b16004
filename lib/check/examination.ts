import { otherDialect } from "../battleships/dialect_clues.ts";
import type { Role } from "../battleships/message.ts";
import { PeerError } from "../battleships/peer_error.ts";
import type { Dialect } from "../battleships/wire.ts";
import { Random } from "../common/random.ts";
import { plural } from "../common/text.ts";
import { onAbort } from "../common/wait.ts";
import { Bout } from "./bout.ts";
import { CASE_IDS, type CaseId } from "./cases.ts";
import { diagnose } from "./diagnosis.ts";
import { Findings } from "./findings.ts";
import { HonestyTrial } from "./honesty.ts";
import {
  type Aim,
  LONE_TUG,
  type Plan,
  randomBarrage,
  siege,
  skirmish,
  SPACED,
  surrender,
  TOUCHING,
} from "./plans.ts";
import type { Subject } from "./subject.ts";

const MOST_SIEGES = 8;
/** A fair coin lands the same way this many times about once in 30,000. */
const MOST_OPENINGS = 16;

const SIEGE_CASES: CaseId[] = [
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
  readonly findings: Findings;
  readonly dialect: Dialect;
  readonly bouts: Bout[] = [];
  /** The fault that ended the latest game that had one. */
  lastError: PeerError | undefined;
  readonly #subject: Subject;
  readonly #options: CheckOptions;

  constructor(subject: Subject, dialect: Dialect, options: CheckOptions) {
    this.#subject = subject;
    this.dialect = dialect;
    this.#options = options;
    this.findings = new Findings(options.cases);
  }

  /** Another dialect that could explain why the examination had to stop. */
  get alibi(): Dialect | undefined {
    if (!this.findings.blocker) return undefined;
    const heard = this.bouts.flatMap((bout) => bout.heard);
    return otherDialect(this.lastError!, {
      dialect: this.dialect,
      heard,
      sent: this.bouts.at(-1)!.sent,
    });
  }

  /** Throws if the program cannot be reached; the findings so far still stand. */
  async run(): Promise<void> {
    for (
      const stage of [this.#besiege, this.#lose, this.#tryHonesty, this.#tryOpenings, this.#provoke]
    ) {
      if (!this.findings.blocker) await stage.call(this);
    }
  }

  async #besiege(): Promise<void> {
    const { findings } = this;
    const isNeeded = (): boolean =>
      findings.lacks(...SIEGE_CASES) ||
      (findings.lacks(...REPEAT_CASES) && !REPEAT_CASES.some((id) => findings.failed(id)));
    for (let game = 0; game < MOST_SIEGES && isNeeded() && !findings.blocker; game++) {
      const plan = siege(findings, this.dialect.firstCoordinate, this.#options.aim, this.#random());
      await this.#play(plan, (bout) => this.#finish(bout));
      this.#noteDialect();
    }
  }

  async #lose(): Promise<void> {
    const { findings } = this;

    // An ordeal is blamed for any stumble, so a plain fleet first shows what already works.
    const needsPlainFleet = findings.lacks("attacking.touching")
      ? !findings.passed("attacking.sunk")
      : findings.lacks(
        "attacking.sunk",
        "attacking.lone-tug",
        "ending.close-after-win",
        "ending.reveal",
      );
    if (needsPlainFleet) {
      await this.#play(surrender(findings, SPACED), (bout) => this.#finish(bout));
    }
    for (
      const [ships, ordeal] of [[TOUCHING, "attacking.touching"], [
        LONE_TUG,
        "attacking.lone-tug",
      ]] as const
    ) {
      if (findings.blocker || !findings.lacks(ordeal)) continue;
      await this.#play(surrender(findings, ships, ordeal), (bout) => this.#finish(bout));
    }
  }

  async #tryHonesty(): Promise<void> {
    const { findings } = this;
    const trial = new HonestyTrial();
    if (!findings.lacks("honesty.fixed-fleet")) return;
    while (!trial.verdict) {
      const bout = await this.#play(randomBarrage(this.#random()), async (bout) => {
        if (bout.heard.at(-1)?.type !== "destroyed") await this.#finish(bout);
      });
      if (findings.blocker) return;
      trial.add(bout.protocol.shotsBy("you"), bout.revealed);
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
            frames: this.bouts.at(-1)!.frames,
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
    while (isNeeded() && this.bouts.length < MOST_OPENINGS && !findings.blocker) {
      await this.#play(skirmish(2));
    }
    if (!isServer) {
      return findings.settle("start.random", {
        verdict: "not run",
        detail: "It applies only to a server.",
      });
    }
    if (hasSeenBoth()) return findings.pass("start.random");
    const detail = `The same side started in all ${plural(this.bouts.length, "game")}.`;
    if (!findings.blocker) findings.settle("start.random", { verdict: "note", detail });
  }

  async #provoke(): Promise<void> {
    if (!this.findings.lacks("framing.bad-input")) return;
    await this.#play(skirmish(1), async (bout) => {
      this.findings.settle("framing.bad-input", { verdict: "note", detail: await bout.provoke() });
    });
  }

  /** Judges the end of a game that was played out. */
  async #finish(bout: Bout): Promise<void> {
    const { findings } = this;
    const { state } = bout.protocol;
    if (state.due !== "nothing") return;
    const closing = state.winner === "you" ? "ending.close-after-loss" : "ending.close-after-win";
    const ordeal = state.winner === "opponent" ? bout.plan.ordeal : undefined;
    if (ordeal === "attacking.touching") findings.pass(ordeal);
    if (findings.failed(closing)) return;
    await bout.awaitClose();
    findings.pass(
      closing,
      ...ordeal ? [ordeal] : [],
      ...state.winner === "opponent" ? ["ending.reveal" as const] : [],
    );
  }

  #noteDialect(): void {
    const { findings, bouts } = this;
    if (!findings.passed("framing.length")) return;
    if (bouts.at(-1)!.link.dialect.lengthByte === "body") findings.pass("framing.length-form");
    findings.settle("framing.length-form", {
      verdict: "note",
      detail: "It counts the whole frame. To host it, use serve --length-byte frame.",
    });
    if (!findings.passed("defending.corners") && findings.lacks("defending.corners")) return;
    if (this.dialect.firstCoordinate === 0) findings.pass("framing.first-coordinate");
    findings.settle("framing.first-coordinate", {
      verdict: "note",
      detail: "It counts from 1. To play it, use --first-coordinate 1.",
    });
  }

  #random(): Random {
    return new Random(this.#options.seed).fork(this.bouts.length);
  }

  async #play(plan: Plan, afterwards?: (bout: Bout) => Promise<void>): Promise<Bout> {
    const { signal, timeoutMs, trace } = this.#options;
    const meeting = await this.#subject.meet();
    const role: Role = this.#subject.role === "client" ? "server" : "client";
    const starts = this.bouts.length % 2 === 0 ? "server" : "client";
    const bout = new Bout(meeting.transport, plan, this.findings, {
      ...this.dialect,
      role,
      starts,
      timeoutMs,
      trace,
    });
    this.bouts.push(bout);
    const forget = onAbort(signal, () => bout.link.close());
    try {
      await bout.play();
      await afterwards?.(bout);
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof PeerError)) throw error;
      const fate = error.fault === "closed" ? await meeting.program?.fate() : undefined;
      this.#blame(error, bout, fate, meeting.program?.output ?? []);
    } finally {
      forget();
      bout.link.close();
      await meeting.end();
    }
    signal.throwIfAborted();
    return bout;
  }

  #blame(error: PeerError, bout: Bout, fate: string | undefined, output: readonly string[]): void {
    this.lastError = error;
    const isOver = bout.protocol.state.due === "nothing";
    const isRepeat = bout.move?.probe?.includes("repeat") && bout.protocol.state.due === "answer";
    this.findings.settle(diagnose(error, bout, this.findings), {
      verdict: "fail",
      detail: error.message.replaceAll("The opponent", "The program") +
        (fate ? ` It ${fate}.` : ""),
      evidence: {
        expected: isOver
          ? "the connection to close"
          : isRepeat
          ? "PREVIOUS_COORD"
          : bout.protocol.expectation,
        frames: bout.frames,
        output,
      },
    });
  }
}
