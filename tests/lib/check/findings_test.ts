import assert from "node:assert/strict";
import type { CheckOptions } from "../../../lib/check/checker.ts";
import { concludeCheck } from "../../../lib/check/conclusion.ts";
import { Findings } from "../../../lib/check/findings.ts";
import type { Obstacle } from "../../../lib/check/result.ts";
import type { Subject } from "../../../lib/check/subject.ts";

const VERDICTS = ["pass", "fail", "note", "not run"] as const;

Deno.test("only a pass is ever replaced, and only by a failure or a note", () => {
  const changes = VERDICTS.flatMap((first) =>
    VERDICTS.flatMap((second) => {
      const findings = new Findings(["a"]);
      findings.settle("a", { verdict: first });
      findings.settle("a", { verdict: second, detail: "second" });
      return findings.get("a")!.detail ? `${first} to ${second}` : [];
    })
  );
  assert.deepEqual(changes, ["pass to fail", "pass to note"]);
});

Deno.test("a case is lacking only while it is wanted and has no verdict", () => {
  const findings = new Findings<string>(["a", "b"]);
  findings.pass("a");
  assert.deepEqual(["a", "b", "c"].map((id) => findings.lacks(id)), [false, true, false]);
  assert.deepEqual(["a", "b", "c"].map((id) => findings.isOpen(id)), [false, true, true]);
  assert.ok(findings.lacks("a", "b") && findings.wants("a", "c") && findings.isOpen("a", "c"));
});

Deno.test("blocking leaves settled cases as they are", () => {
  const findings = new Findings(["a", "b"]);
  findings.pass("a");
  findings.block(["a", "b"], "It crashed.");
  assert.deepEqual([findings.passed("a"), findings.get("b")!.isBlocked], [true, true]);
});

/** The result of a check that was asked for a and b, passed a and c, and failed d. */
function concluded(changes: { obstacle?: Obstacle; isManual?: boolean; games?: number }) {
  const findings = new Findings<string>(["a", "b"]);
  findings.pass("a", "c");
  findings.settle("d", { verdict: "fail" });
  const { obstacle, isManual, games = 1 } = changes;
  const subject = { role: "client", isManual } as Subject;
  const cases = Object.fromEntries([..."abcd"].map((id) => [id, { rule: id }]));
  return concludeCheck(cases, {
    subject,
    options: { seed: 1 } as CheckOptions,
    findings,
    games,
    obstacle,
  });
}

const OBSTACLE = { message: "It left.", output: [] };

Deno.test("a result has the cases asked for and any that failed, and an obstacle blocks the rest", () => {
  const verdicts = (obstacle?: Obstacle) =>
    concluded({ obstacle }).cases.map(({ id, verdict, isBlocked }) =>
      `${id} ${isBlocked ? "blocked" : verdict}`
    );
  assert.deepEqual(verdicts(), ["a pass", "b not run", "d fail"]);
  assert.deepEqual(verdicts(OBSTACLE), ["a pass", "b blocked", "d fail"]);
});

Deno.test("whoever starts the program by hand may stop after any game, but not before the first", () => {
  const runs = [{ isManual: true }, { isManual: true, games: 0 }, { isManual: false }];
  assert.deepEqual(runs.map((run) => concluded({ ...run, obstacle: OBSTACLE }).obstacle), [
    undefined,
    OBSTACLE,
    OBSTACLE,
  ]);
});
