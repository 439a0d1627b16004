import assert from "node:assert/strict";
import { Command } from "commander";
import { graded, type GradedStudent, type Grading } from "../../../lib/check/grade/student.ts";
import type { CheckResult } from "../../../lib/check/result.ts";
import { addCheck } from "../../../lib/cli/check/check.ts";
import { printReports, printSumming } from "../../../lib/cli/check/check_output.ts";
import { CHECKED_TANK } from "../../../lib/cli/check/games.ts";
import { summaryOf } from "../../../lib/cli/check/grade_summary.ts";
import { describeGuestNews } from "../../../lib/cli/guests.ts";
import { printResult } from "../../../lib/cli/tank/session.ts";
import { announce } from "../../../lib/cli/tournament/field.ts";
import type { Problem } from "../../../lib/programs/problem.ts";
import type { Scene } from "../../../lib/tank/rules/scene.ts";
import { newTally } from "../../../lib/tank/rules/tally.ts";
import type { Entrant } from "../../../lib/tournament/entrants.ts";
import { launchOf } from "../../support/fake_machine.ts";
import { printedBy, printedDuring } from "../../support/in_process.ts";
import { orMessage, tableTest } from "../../support/table.ts";
import { recordOf, resultFailing, SCHEME } from "../check/fixtures.ts";
import { tankOf } from "../tank/rules/fixtures.ts";

/** Runs `check` for a game whose checker gives this result without meeting any program. */
async function checked(result: CheckResult, ...flags: string[]) {
  const run = { signal: new AbortController().signal, stop() {}, exitStatus: -1 };
  const program = new Command();
  addCheck(program, run, {
    checker: {
      ...SCHEME.checker,
      roles: ["client", "server"],
      check: () => Promise.resolve(result),
    },
    prefix: ["darts"],
    examples: { check: [], grade: [] },
    noteAdvice: { "aim.near": "Try --near." },
  });
  const printed = await printedDuring(() =>
    program.parseAsync(["check", ...flags], { from: "user" })
  );
  return { ...printed, status: run.exitStatus };
}
const RUNNING = ["--connect", "127.0.0.1:1"];

Deno.test("check shows a draft recipe, and ends with the mark and what that leaves out", () => {
  const { assessment } = recordOf("Ann", {
    results: [resultFailing("aim.far")],
    untestedRoles: ["server"],
    draft: '[server]\n  Port? => "1"\n',
  });
  const { stdout } = printedBy(() => printReports([], assessment, [], () => ""));
  assert.match(stdout, /^These answers did not get it to play[^]*\n {4}Port\? => "1"\n$/);

  const game = { ...CHECKED_TANK, checker: { ...SCHEME.checker, vitalCases: ["aim.far"] } };
  const summing = (isWhole: boolean) =>
    printedBy(() => printSumming(assessment, game, { isWhole })).stderr;
  assert.match(
    summing(true),
    /^Its server could not be tested.*\n.* 56 out of 100, after 14 off .*\n.* tank check --explain aim\.far\n$/,
  );
  assert.doesNotMatch(summing(false), /out of 100/);
});

Deno.test("check's JSON and status follow the verdicts, and advice follows only a note", async () => {
  const obstacle = { message: "It left.", output: ["bye\x07"] };
  const withNear = (verdict: "note" | "pass") => ({
    ...resultFailing(),
    cases: [{ id: "aim.near", rule: "", verdict, detail: "So." }],
  });
  for (
    const [result, expected] of [
      [withNear("pass"), [0, "pass", "correct", undefined, "So."]],
      [withNear("note"), [0, "pass", "correct", undefined, "So. Try --near."]],
      [resultFailing("aim.near"), [1, "fail", "has-mistakes", undefined, "A miss."]],
      [{ ...withNear("pass"), obstacle }, [2, "error", "has-mistakes", "It left.", "So."]],
    ] as const
  ) {
    const { status, stdout, stderr } = await checked(result, ...RUNNING, "--json");
    const json = JSON.parse(stdout);
    assert.deepEqual(
      [status, json.result, json.status, json.error, json.cases[0].detail],
      expected,
    );
    assert.deepEqual([json.role, json.seed, json.games], ["client", 7, 2]);
    assert.equal(stderr, status === 2 ? "Could not run the check. It left.\n  bye\\x07\n" : "");
  }
});

Deno.test("check prints a report only if a game was played, with a line to run it again", async () => {
  const failed = resultFailing("aim.far");
  assert.equal((await checked({ ...failed, games: 0 }, ...RUNNING)).stdout, "");
  const { stdout } = await checked(failed, ...RUNNING, "--timeout", "9", "--trace");
  assert.ok(stdout.startsWith("pass     aim.near\n"), stdout);
  assert.match(
    stdout,
    / battleships darts check --connect \S+ --timeout 9 --only aim.far --seed 7\n/,
  );
});

const ONE =
  "Give exactly one of a project's folder, --client CMD, --server CMD, --connect HOST and " +
  "--listen PORT.";
tableTest(
  "what check is asked for",
  orMessage(async (flags: string) => {
    return (await checked(resultFailing(), ...flags.split(" "))).stdout;
  }),
  [
    ["--list --json --only aim", '["aim.near","aim.far"]\n'],
    ["--list --json --only aim.far", '["aim.far"]\n'],
    ["--list --only ai", 'No case matches "ai". See darts check --list.'],
    ["--json", ONE],
    ["bot --listen 0", ONE],
    ["--client a --server b", ONE],
    ["EXEC:", "The command is empty."],
  ],
);

const studentOf = (name: string, changes: Partial<GradedStudent> = {}, problem?: Problem) => ({
  ...graded(recordOf(name, problem ? { problem } : { results: [resultFailing()] }), SCHEME),
  isInDownload: true,
  ...changes,
});
const [ANN, ABSENT] = [studentOf("Ann"), { isInDownload: false }];
const lack = (reason: string): Problem => ({ kind: "missing-tool", reason, output: [] });
const STUCK: Problem = { kind: "needs-a-person", reason: "Stuck.", output: [] };
const KEPT = "Kept the earlier marks of 1 student: Bob.";

tableTest("what grade says after the marks", (grading: Partial<Grading>) => {
  const nothing = { students: [ANN], added: [], renewed: [], changes: [], similar: [] };
  return summaryOf({ ...nothing, scheme: SCHEME, ...grading });
}, [
  [{}, []],
  [{ added: [ANN] }, ["Added 1 student: Ann."]],
  [{ renewed: [ANN] }, ["New work replaced the old for 1 student: Ann."]],
  [{ students: [studentOf("Bob", ABSENT)] }, []],
  [{ students: [ANN, studentOf("Bob", ABSENT)] }, [KEPT]],
  [{ students: [ANN, studentOf("Bob", { ...ABSENT, settings: "" })] }, [KEPT]],
  [{ students: [studentOf("Bob", { ...ABSENT, settings: "other" }), ANN] }, [
    KEPT,
    "These were checked with another --role, --seed, limit or version, so you may want to grade " +
    "them again: Bob.",
  ]],
  [{ changes: [{ name: "A\n", id: "7", from: null, to: 0, reason: "so" }] }, [
    "A\\x0a (7): the mark changed from none to 0, because so.",
  ]],
  [{
    students: [studentOf("Ann", { testMark: 0, adjustment: { fingerprint: "old", maxMark: 100 } })],
  }, [
    "Ann: their work has changed since you wrote their row in adjustments.csv, which still holds. " +
    "The tests now give 0. To use that, delete their row.",
  ]],
  [{ similar: [{ first: 0, second: 1, similarity: 1, passages: [] }] }, [
    "1 pair of submissions may be copies.",
  ]],
  [{
    students: [
      studentOf("Ann", {}, lack("Add it to the extra jars.")),
      studentOf("Bob", {}, lack("Install it.")),
      studentOf("Cy", {}, lack("Install it.")),
      studentOf("Di", { mark: 5 }, lack("Install it.")),
      studentOf("Ed", {}, STUCK),
    ],
  }, [
    "Add it to the extra jars. Give a folder of those with --jars. That leaves no mark for Ann.",
    "Install it. That leaves no mark for Bob and Cy.",
    "We could not operate 1 program, which leaves no mark for Ed. Write a recipe for it.",
  ]],
]);

tableTest("an entrant is announced", ([entrant, found]: readonly [Partial<Entrant>, string]) => {
  return printedBy(() => announce({ name: "A", source: "", ...entrant }, found)).stderr.trim();
}, [
  [[{ program: { launch: launchOf(), site: {} } }, ""], "A: Runs as a client."],
  [[{ problem: STUCK }, "1 jar"], "A: 1 jar. Stuck."],
  [[{ problem: lack("Install it.") }, "1 jar"], "A: 1 jar. Not tried."],
  [[{ problem: { ...STUCK, kind: "no-program" } }, "1 jar"], "A: Stuck."],
]);

tableTest("a host is told of guests", (type: "joined" | "left" | "turned-away") => {
  return describeGuestNews({ type, peer: "here" }, "Join.");
}, [
  ["joined", "Your opponent has joined, from here."],
  ["left", "Your opponent left. Join."],
  ["turned-away", "Someone at here tried to join, and was told that you are busy."],
]);

const SCENE: Scene = {
  phase: "over",
  now: 0,
  updateMs: 1000,
  bulletSpeed: 3,
  size: 10,
  bricks: [],
  stones: [],
  water: [],
  bullets: [],
  items: [],
  names: ["ann"],
  tanks: [tankOf({ points: 5, coins: 3 }), tankOf({ seat: 1, health: 0 })],
  kills: [{ victim: 1, killer: 0 }],
};
const resultIn = (changes: Partial<Scene>, json = true) =>
  printedBy(() => printResult({ ...SCENE, ...changes }, { json })).stdout;

tableTest("a tank game's result", (changes: Partial<Scene>) => {
  const { players: _, ...rest } = JSON.parse(resultIn(changes));
  return rest;
}, [
  [{}, { result: "finished", winners: ["P1"] }],
  [{ you: 0, isEndInferred: true }, {
    result: "win",
    you: "P1",
    winners: ["P1"],
    endInferred: true,
  }],
  [{ you: 1 }, { result: "loss", you: "P2", winners: ["P1"] }],
  [{ you: 0, phase: "playing" }, { result: "aborted", you: "P1", winners: [] }],
  [{ forfeits: [{ seat: 0, reason: "So." }] }, {
    result: "finished",
    winners: ["P2"],
    forfeits: [{ player: "P1", reason: "So." }],
  }],
]);

Deno.test("a tank game's result gives each player's figures, and says if it was cut short", () => {
  assert.deepEqual(JSON.parse(resultIn({ tallies: [newTally()] })).players, [
    { player: "P1", name: "ann", points: 5, coins: 3, health: 100, ...newTally() },
    { player: "P2", points: 0, coins: 0, health: 0, death: "shot", killer: "P1" },
  ]);
  assert.match(resultIn({}, false), /\nP1 ann wins with 5 points\.\n$/);
  assert.match(resultIn({ phase: "playing" }, false), /\nThe game was not finished\.\n$/);
});
