import assert from "node:assert/strict";
import type { Assessment } from "../../../lib/check/assess.ts";
import type { Finding } from "../../../lib/check/findings.ts";
import { marksFor } from "../../../lib/check/marks.ts";
import type { CheckResult, MarkRules } from "../../../lib/check/result.ts";

const WEIGHTS = { a: 60, b: 40 };
const PASS = { verdict: "pass" } as const;

/** Group `a` has a pass and this finding. Group `b` has a pass. */
function resultWith(finding: Finding & { isOpenPoint?: boolean }): CheckResult {
  const cases = [{ id: "a.1", ...PASS }, { id: "a.2", ...finding }, { id: "b.1", ...PASS }];
  return { role: "client", seed: 1, games: 1, cases: cases.map((one) => ({ ...one, rule: "" })) };
}

function marked(parts: Partial<Assessment>, rules: Partial<MarkRules> = {}) {
  const { status, mark } = marksFor(
    { story: [], results: [], missingRoles: [], ...parts },
    { weights: WEIGHTS, ...rules },
  );
  return [status, mark];
}

Deno.test("a case costs its share of its group if it failed, or a failure blocked it", () => {
  assert.deepEqual(marked({ results: [resultWith({ verdict: "fail" })] }), ["has-mistakes", 70]);
  assert.equal(marked({ results: [resultWith({ verdict: "not run", isBlocked: true })] })[1], 70);
});

Deno.test("a note, an open point and a case with no chance cost nothing", () => {
  const blockedOpenPoint = { verdict: "not run", isBlocked: true, isOpenPoint: true } as const;
  for (const finding of [{ verdict: "note" }, { verdict: "not run" }, blockedOpenPoint] as const) {
    assert.deepEqual(marked({ results: [resultWith(finding)] }), ["correct", 100]);
  }
});

Deno.test("roles share the marks, and a required one that is missing earns none", () => {
  const [good, bad] = [resultWith(PASS), resultWith({ verdict: "fail" })];
  assert.equal(marked({ results: [good, { ...bad, role: "server" }] })[1], 85);
  assert.deepEqual(marked({ results: [good], missingRoles: ["server"] }), ["has-mistakes", 50]);
});

Deno.test("a check that could not be finished is not correct, even with no failure", () => {
  const obstacle = { message: "It did not come back.", output: [] };
  assert.deepEqual(marked({ results: [{ ...resultWith(PASS), obstacle }] }), ["has-mistakes", 100]);
});

Deno.test("each group is rounded to a tenth, and the total is the sum of what is shown", () => {
  const results = [resultWith({ verdict: "fail" }), resultWith(PASS)];
  const { mark, maxMark, groups } = marksFor({ story: [], results, missingRoles: [] }, {
    weights: { a: 0.3, b: 1, c: 2 },
  });
  assert.deepEqual([groups, mark, maxMark], [{ a: 0.2, b: 1, c: 2 }, 3.2, 3.3]);
});

Deno.test("a failed build is a zero, and a missing compiler is no mark", () => {
  const problem = { reason: "", output: [] };
  assert.deepEqual(marked({ problem: { ...problem, kind: "did-not-build" } }), [
    "did-not-build",
    0,
  ]);
  assert.deepEqual(marked({ problem: { ...problem, kind: "missing-tool" } }), ["not-tried", null]);
});

Deno.test("a case's own weight comes out of its group's, and the others share the rest", () => {
  const results = [resultWith({ verdict: "fail" })];
  const markWith = (caseWeights: MarkRules["weights"]) => marked({ results }, { caseWeights })[1];
  assert.deepEqual([markWith({ "a.2": 5 }), markWith({ "a.1": 5 }), markWith({ "a.2": 0 })], [
    95,
    45,
    100,
  ]);
  assert.equal(marked({ results: [resultWith(PASS)] }, { caseWeights: { "a.1": 5 } })[1], 100);
});

Deno.test("a role that cannot finish an ordinary game loses a fifth of what it earned", () => {
  const [good, bad] = [resultWith(PASS), resultWith({ verdict: "fail" })];
  const markOf = (results: CheckResult[], rules?: Partial<MarkRules>) =>
    marked({ results }, { vitalCases: ["a.2"], ...rules })[1];
  assert.equal(markOf([bad]), 56);
  assert.equal(markOf([good, bad]), 78);
  assert.equal(markOf([bad], { penalty: 50 }), 35);
  assert.equal(markOf([bad], { vitalCases: ["a.1"] }), 70);
  assert.equal(markOf([resultWith({ verdict: "fail", isOccasional: true })]), 70);
  assert.equal(markOf([bad], { caseWeights: { "a.2": 0 } }), 100);
  assert.equal(markOf([bad], { weights: { a: 0, b: 40 } }), 40);
});
