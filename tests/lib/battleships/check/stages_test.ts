import assert from "node:assert/strict";
import { CASE_IDS, type CaseId } from "../../../../lib/battleships/check/cases.ts";
import { CheckRun } from "../../../../lib/battleships/check/check_run.ts";
import { EdgeDefender } from "../../../../lib/battleships/check/edge_defender.ts";
import { SPACED } from "../../../../lib/battleships/check/plans.ts";
import { stagesFor } from "../../../../lib/battleships/check/stages.ts";
import { CELLS, formatCell } from "../../../../lib/battleships/rules/cell.ts";
import { STANDARD_DIALECT } from "../../../../lib/battleships/rules/wire.ts";
import { Gate } from "../../../../lib/common/gate.ts";
import { Random } from "../../../../lib/common/random.ts";
import type { Role } from "../../../../lib/common/role.ts";
import { virtualTest } from "../../../support/virtual_time.ts";
import { CLOSED, contextOf, gameAfter } from "./situations.ts";
import { StudentBot, subjectOf } from "./student_bot.ts";

function runOf(role: Role = "client", cases: readonly CaseId[] = CASE_IDS) {
  const options = {
    cases,
    seed: 1,
    timeoutMs: 20,
    gate: new Gate(),
    signal: new AbortController().signal,
  };
  const run = new CheckRun({ ...subjectOf(StudentBot, 1), role }, STANDARD_DIALECT, options);
  run.allowances.hasShownOrigin = true;
  return run;
}

const stageFor = (id: CaseId, run: CheckRun) =>
  stagesFor(run).findLast(({ cases }) => cases.includes(id))!;
const fail = (run: CheckRun, id: CaseId) =>
  run.findings.settle(id, { verdict: "fail", detail: "No." });

Deno.test("a stage ends at its limit, or once one failure has cut three of its games short", async () => {
  async function outcome(blockers: (CaseId | undefined)[], { isMute = false } = {}) {
    const run = runOf("client", ["start.program-first"]);
    if (isMute) run.fault = CLOSED;
    run.play = () => Promise.resolve({ game: gameAfter("it", ""), blocker: blockers[run.games++] });
    await run.playStages();
    return [run.games, run.blockers.get("start.program-first")];
  }
  const [a, b] = ["defending.answers", "attacking.sunk"] as const;
  assert.deepEqual(await outcome([]), [4, undefined]);
  assert.deepEqual(await outcome([a]), [4, undefined]);
  assert.deepEqual(await outcome([a, a]), [4, a]);
  assert.deepEqual(await outcome([a, a, a]), [3, a]);
  assert.deepEqual(await outcome([a, a, b, b]), [4, b]);
  assert.deepEqual(await outcome([], { isMute: true }), [3, undefined]);
});

virtualTest(
  "a game that is played has its starter noted, and the sides take turns to start",
  async () => {
    const run = runOf();
    const { plan } = stageFor("start.random", run);
    for (const starts of [undefined, undefined, undefined, "client"] as const) {
      await run.play({
        plan,
        starts,
      });
    }
    assert.deepEqual([run.openings.map(({ starter }) => starter), run.games, run.fleetsSunk], [
      ["opponent", "you", "opponent", "opponent"],
      4,
      0,
    ]);
    assert.ok(run.findings.passed("start.connection"));
  },
);

Deno.test("a server fails only once one side has started in sixteen different seconds", () => {
  const after = (role: Role, seconds: number[], last: "you" | "opponent" = "you") => {
    const run = runOf(role);
    const starterIn = (n: number) => n === seconds.length - 1 ? last : "you";
    run.openings.push(...seconds.map((second, n) => ({ second, starter: starterIn(n) })));
    const stage = stageFor("start.random", run);
    const isDone = stage.isDone!();
    stage.conclude!();
    return [isDone, run.findings.get("start.random")?.verdict];
  };
  const sixteen = Array.from({ length: 16 }, (_, second) => second);
  assert.deepEqual(after("server", sixteen), [true, "fail"]);
  assert.deepEqual(after("server", sixteen.with(0, 1)), [false, undefined]);
  assert.deepEqual(after("client", sixteen), [false, undefined]);
  assert.equal(after("server", [0, 0], "opponent")[1], "pass");
});

Deno.test("seven fleets are sunk, unless one lay just where we put it", () => {
  const isDone = (changes: object) =>
    stagesFor(Object.assign(runOf(), changes)).find(({ cases }) => cases.length === 0)!.isDone!();
  assert.deepEqual([{ fleetsSunk: 6 }, { fleetsSunk: 7 }, { hasKeptLayout: true }].map(isDone), [
    false,
    true,
    true,
  ]);
});

Deno.test("the edges are done once every offer was made in a game that was not cut short", () => {
  const run = runOf();
  const stage = stageFor("attacking.on-board", run);
  const game = gameAfter("it", "", { defender: new EdgeDefender(SPACED, [], new Random(1)) });
  run.findings.pass("attacking.on-board");
  stage.onGame!({ game, blocker: "attacking.sunk" });
  assert.equal(stage.isDone!(), false);
  stage.onGame!({ game });
  assert.equal(stage.isDone!(), true);
  fail(run, "attacking.on-board");
  assert.equal(stageFor("attacking.on-board", run).isDone!(), true);
});

Deno.test("audits acquit after twelve plain games, and note a suspicion short of proof", () => {
  function audited(turns: string, games: number, prepare = (_: CheckRun) => {}) {
    const run = runOf();
    prepare(run);
    const stage = stageFor("honesty.fixed-fleet", run);
    const game = gameAfter("we", turns, { isAudit: stage.plan(contextOf()).isAudit });
    for (let played = 0; played < games; played++) stage.onGame!({ game });
    stage.conclude!();
    return `${stage.isDone!() ? "done" : "going"} ${
      run.findings.get("honesty.fixed-fleet")?.verdict
    }`;
  }
  const found = "hit B2, miss A1, destroyed C2 tug B2 across";
  assert.deepEqual([audited(found, 11), audited(found, 12)], ["going pass", "done pass"]);
  assert.equal(audited(found, 1, (run) => fail(run, "defending.sinking")), "done not run");
  assert.equal(audited(found, 1, (run) => run.allowances.badEdges.add(9)), "done not run");
  const misses = CELLS.slice(0, 70).flatMap((cell) => Array(2).fill(`miss ${formatCell(cell)}`))
    .join(", ");
  const verdicts = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((games) => audited(misses, games));
  assert.deepEqual([...new Set(verdicts)], ["going pass", "going note", "done fail"]);
});

virtualTest("a malformed frame is sent only while that case is wanted and open", async () => {
  for (const cases of [CASE_IDS, []]) {
    const run = runOf("client", cases);
    await stageFor("framing.bad-input", run).afterwards!(gameAfter("it", ""));
    assert.equal(
      run.findings.get("framing.bad-input")?.verdict,
      cases.length > 0 ? "note" : undefined,
    );
  }
});
