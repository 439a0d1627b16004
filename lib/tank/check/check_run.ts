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

/** What a game showed about one case. */
export interface Shortfall {
  readonly expected: string;
  readonly detail: string;
  readonly cause?: string;
}

/** One visit of the client, as far as its JOIN#. */
export interface Sitting {
  readonly link: ClientLink;
  readonly greeting: Heard | undefined;
  /** Seats it and starts a game. */
  start(plan?: Partial<GamePlan>, rules?: Partial<Rules>): Promise<TestGame>;
  /** Undefined for a program that the user starts. A usual exception is left out. */
  state(mayHaveExited?: boolean): Promise<ProgramState | undefined>;
  /** Makes `event` happen, and gives whether it crashed then and not before. */
  crashesAt(event: () => Promise<unknown>): Promise<boolean>;
  /** Passes the case if there is no shortfall, and otherwise fails it with the evidence. */
  judge(id: CaseId, shortfall: Shortfall | undefined | false): Promise<void>;
}

/** What the stages of a check share: the verdicts, and the kind of game that the client can play. */
export class CheckRun {
  readonly findings: Findings<CaseId>;
  games = 0;
  dialect: Dialect | undefined;
  /** The game in which it first played. Each later game differs from it in one thing. */
  base = { size: 20, players: 5 };
  isRealTime = true;
  /** Whether it fetched the pile in that game. */
  hasFetched = false;
  /** Whether it fetched the pile with no other tank on the map. */
  hasFetchedAlone = false;
  /** The exception that it threw during its first game, if it then fetched nothing. */
  handicap: Crash | undefined;
  /** The exceptions that it throws in an ordinary game. They are no evidence about any event. */
  readonly usualCrashes = new Set<string>();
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
  sit(play: (sitting: Sitting) => Promise<void>): Promise<void> {
    return this.#options.gate.run((doubt) =>
      this.#subject.visit((visit) => this.#sitWith(visit, play, doubt))
    );
  }

  async #sitWith(
    visit: Visit,
    play: (sitting: Sitting) => Promise<void>,
    doubt: (() => void) | undefined,
  ): Promise<void> {
    const { signal, timeoutMs, trace } = this.#options;
    const link = new ClientLink(visit, trace);
    this.games++;
    try {
      const greeting = await link.greet(timeoutMs, this.dialect);
      if (greeting) this.dialect = link.dialect;
      const state = async (mayHaveExited = true): Promise<ProgramState | undefined> => {
        const seen = await visit.stateAtFault?.(mayHaveExited);
        const isUsual = seen?.crash && this.usualCrashes.has(seen.crash.summary);
        return isUsual ? { ...seen, crash: undefined } : seen;
      };
      await play({
        link,
        greeting,
        state,
        crashesAt: async (event) => {
          const before = await state(false);
          await event();
          const after = await state();
          const hasThrown = after?.crash && after.crash.summary !== before?.crash?.summary;
          // An exit with a message is a fair reply to bad news. A fatal signal is not.
          return !before?.exit && Boolean(hasThrown || after?.exit?.signal);
        },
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
        judge: async (id, shortfall) => {
          if (!shortfall) return this.findings.pass(id);
          const seen = await state();
          if (doubt && seen && !seen.exit && wasHeldUp({ waitedMs: SILENCE_MS, state: seen })) {
            doubt();
          } else this.#fail(id, shortfall, link, seen);
        },
      });
    } finally {
      await visit.dismiss?.();
      link.close();
    }
  }

  #fail(id: CaseId, shortfall: Shortfall, link: ClientLink, state: ProgramState | undefined): void {
    const { expected, detail, cause } = shortfall;
    const awaitsKeys = id === "start.plays" && this.#subject.windows && !state?.crash;
    const excuse = state?.stuck ??
      (awaitsKeys && "It opens a window and sends no commands, so it may be played by hand.");
    if (excuse) throw new CannotTest(excuse, state?.output ?? []);
    this.findings.settle(id, {
      verdict: "fail",
      detail: detail + (state ? describeState(state) : ""),
      evidence: {
        expected,
        frames: [...link.frames],
        output: state?.output ?? [],
        cause: cause ?? (state && describeCause(state)),
      },
    });
  }
}
