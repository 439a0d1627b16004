// The games that show whether a program can go first and second, and whether a server draws lots.
import { plural } from "../../common/text.ts";
import { sleep } from "../../common/wait.ts";
import type { GameRunner } from "./game_runner.ts";
import { shortGamePlan } from "./plans.ts";
import type { Stage } from "./stage.ts";

/** A fair coin lands the same way this many times about once in 30,000. */
const TOSSES_TO_PROVE = 16;
const STARTS = ["start.program-first", "start.checker-first"] as const;

export function openings(runner: GameRunner): Stage {
  const { findings, openings, subject: { role }, options: { signal } } = runner;
  const hasVaried = (): boolean => new Set(openings.map(({ starter }) => starter)).size === 2;
  // Games in the same second count as one toss, since a program may take its seed from the clock.
  const tosses = (): number => new Set(openings.map(({ second }) => second)).size;
  const isInDoubt = (): boolean => role === "server" && !hasVaried() && tosses() < TOSSES_TO_PROVE;
  return {
    cases: [...STARTS, "start.random"],
    mostGames: role === "server" ? 2 * TOSSES_TO_PROVE : 4,
    get starts() {
      return findings.lacks("start.program-first") ? "client" : "server";
    },
    async onStart() {
      if (isInDoubt() && openings.length > 0) await sleep(1000 - performance.now() % 1000, signal);
    },
    plan: (context) => shortGamePlan(context, 2),
    isDone: () =>
      role === "server" && !hasVaried()
        ? !isInDoubt() || !findings.lacks(...STARTS, "start.random")
        : !findings.lacks(...STARTS),
    conclude() {
      const failed = STARTS.find((id) => findings.failed(id));
      if (failed && (role === "client" || hasVaried())) {
        findings.block(STARTS, `It depends on ${failed}.`);
      }
      if (hasVaried() && role === "server") findings.pass("start.random");
      else if (role === "server" && !isInDoubt()) judgeFixedStarter(runner);
    },
  };
}

function judgeFixedStarter({ findings, openings }: GameRunner): void {
  const side = openings[0]!.starter === "you" ? "client" : "server";
  findings.settle("start.random", {
    verdict: "fail",
    detail: `The ${side} started in all ${plural(openings.length, "game")}.`,
    evidence: {
      expected: "each side to start in about half of the games",
      frames: [],
      output: [],
      cause: "It does not draw lots, or its random numbers always start from the same seed.",
    },
  });
}
