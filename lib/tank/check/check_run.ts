import type { CheckOptions } from "../../check/checker.ts";
import { Findings } from "../../check/findings.ts";
import type { Subject, Visit } from "../../check/subject.ts";
import {
  CannotTest,
  describeCause,
  describeState,
  type ProgramState,
  wasHeldUp,
} from "../../programs/evidence.ts";
import type { Crash } from "../../programs/crash.ts";
import type { Dialect } from "../rules/message.ts";
import { PRESETS, type Rules } from "../rules/rules.ts";
import type { CaseId } from "./cases.ts";
import { ClientLink, type Heard } from "./client_link.ts";
import { OPEN_MAP } from "./maps.ts";
import { type GamePlan, TestGame } from "./test_game.ts";

/** How long a client is listened to before it counts as silent. */
const SILENCE_MS = 6000;

/** How a client failed a case. */
export interface Shortfall {
  readonly expected: string;
  readonly detail: string;
  readonly cause?: string;
  /** Whether it is a failure only for a client that fetches piles on purpose. */
  readonly assumesFetching?: boolean;
}

/** What a game showed about one case: a failure, the reason why it showed nothing, or else a pass. */
export type Outcome = Shortfall | string | false | undefined;

/** What the client did in its first game, where nothing unusual happens. */
export interface OrdinaryPlay {
  readonly hasFetched: boolean;
  /** Whether it was still sending commands when the game ended. */
  readonly lasts: boolean;
  /** Whether it was, and then stopped. */
  readonly stopsAtEnd: boolean;
  /** The kinds of exception that it threw. They are no evidence about anything else. */
  readonly usual: ReadonlySet<string>;
  /** One that it threw after the start. */
  readonly handicap?: Crash;
}

/** One visit of the client, as far as its JOIN#. */
export interface Sitting {
  readonly link: ClientLink;
  readonly greeting: Heard | undefined;
  /** Seats it and starts a game. */
  start(plan?: Partial<GamePlan>, rules?: Partial<Rules>): Promise<TestGame>;
  /** Undefined for a program that the user starts. */
  state(mayHaveExited?: boolean): Promise<ProgramState | undefined>;
  /** Gathers the evidence now, and gives a function that enters the verdict. */
  weigh(id: CaseId, outcome: Outcome): Promise<() => void>;
  judge(id: CaseId, outcome: Outcome): Promise<void>;
}

/** What the stages of a check share: the verdicts, and the kind of game that the client can play. */
export class CheckRun {
  readonly findings: Findings<CaseId>;
  games = 0;
  dialect: Dialect | undefined;
  /** The game in which it first played. Each later game differs from it in one thing. */
  base = { size: 20, players: 5 };
  isRealTime = true;
  first: OrdinaryPlay = { hasFetched: false, lasts: true, stopsAtEnd: false, usual: new Set() };
  /** Whether it fetched the pile with no other tank on the map. */
  hasFetchedAlone = false;
  /** Whether further ordinary games have shown that its first pile was not luck. */
  isFetchingProved = false;
  readonly #subject: Subject;
  readonly #options: CheckOptions;

  constructor(subject: Subject, options: CheckOptions) {
    this.findings = new Findings(options.cases as CaseId[]);
    this.#subject = subject;
    this.#options = options;
  }

  get isManual(): boolean {
    return this.#subject.isManual;
  }

  /** Its own dialect's rules, but with the simple rate limit, so that haste fails only one case. */
  rules(changes: Partial<Rules> = {}): Rules {
    const preset = PRESETS[this.dialect ?? "documented"];
    return { ...preset, rateLimit: "simple", commandGapMs: 900, ...this.base, ...changes };
  }

  /** Starts the client for `play`. If it failed only for want of a processor, it is tried alone. */
  sit<T>(play: (sitting: Sitting) => Promise<T>): Promise<T> {
    return this.#options.gate.run((doubt) =>
      this.#subject.visit((visit) => this.#sitWith(visit, play, doubt))
    );
  }

  async #sitWith<T>(
    visit: Visit,
    play: (sitting: Sitting) => Promise<T>,
    doubt: (() => void) | undefined,
  ): Promise<T> {
    const { signal, timeoutMs, trace } = this.#options;
    const link = new ClientLink(visit, trace);
    this.games++;
    try {
      const greeting = await link.greet(timeoutMs, this.dialect);
      if (greeting) this.dialect = link.dialect;
      const state: Sitting["state"] = async (mayHaveExited = true) =>
        await visit.stateAtFault?.(mayHaveExited);
      const weigh: Sitting["weigh"] = async (id, outcome) => {
        if (!outcome) return () => this.findings.pass(id);
        if (typeof outcome === "string") {
          return () => this.findings.settle(id, { verdict: "not run", detail: outcome });
        }
        const seen = await state();
        if (doubt && seen && mayBeMachinesFault(seen)) {
          doubt();
          return () => {};
        }
        const frames = [...link.frames];
        // The cause is chosen later, as this may become its first game, and its exceptions usual.
        return () => this.#fail(id, outcome, frames, this.#withCause(seen));
      };
      return await play({
        link,
        greeting,
        state,
        weigh,
        judge: async (id, outcome) => (await weigh(id, outcome))(),
        start: async (plan, changes) => {
          const usual = { map: OPEN_MAP, seat: 0, delivery: "apart" } as const;
          const isRealTime = plan?.isRealTime ?? this.isRealTime;
          // An original client can lose a message that comes too soon after another.
          const isHurried = !isRealTime && link.dialect === "documented";
          const rules = this.rules(changes);
          const whole = { ...usual, isRealTime, isHurried, rules, ...plan };
          const game = new TestGame(link, whole, signal);
          await game.start();
          return game;
        },
      });
    } finally {
      await visit.dismiss?.();
      link.close();
    }
  }

  /** An exception that it lived through in its first game is not why it fails another. */
  #withCause(state: ProgramState | undefined): ProgramState | undefined {
    const { lasts, usual } = this.first;
    const crash = state?.thrown?.findLast(({ kind }) => !lasts || !usual.has(kind));
    return state && { ...state, crash };
  }

  #fail(id: CaseId, shortfall: Shortfall, frames: string[], state: ProgramState | undefined): void {
    const { expected, detail, cause } = shortfall;
    const neverPlayed = id === "start.plays" && this.first.lasts;
    const awaitsKeys = neverPlayed && this.#subject.windows && !state?.thrown?.length;
    const excuse = state?.stuck ??
      (awaitsKeys && "It opens a window and does not play by itself, so it may be played by hand.");
    if (excuse) throw new CannotTest(excuse, state?.output ?? []);
    this.findings.settle(id, {
      verdict: "fail",
      detail: detail + (state ? describeState(state) : ""),
      evidence: {
        expected,
        frames,
        output: state?.output ?? [],
        cause: cause ?? (state && describeCause(state)),
      },
    });
  }
}

/** An exception that it has lived through does not settle this, as it may be a harmless one. */
function mayBeMachinesFault(state: ProgramState): boolean {
  return !state.exit && wasHeldUp({ waitedMs: SILENCE_MS, state: { ...state, crash: undefined } });
}
