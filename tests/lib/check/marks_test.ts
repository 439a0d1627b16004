import assert from "node:assert/strict";
import type { Assessment } from "../../../lib/check/assess.ts";
import type { Finding } from "../../../lib/check/findings.ts";
import { marksFor } from "../../../lib/check/marks.ts";
import type { CheckResult } from "../../../lib/check/result.ts";

const WEIGHTS = { a: 60, b: 40 };
const PASS = { verdict: "pass" } as const;

/** Group `a` has a pass and this finding. Group `b` has a pass. */
function resultWith(finding: Finding & { isOpenPoint?: boolean }): CheckResult {
  const cases = [{ id: "a.1", ...PASS }, { id: "a.2", ...finding }, { id: "b.1", ...PASS }];
  return { role: "client", seed: 1, games: 1, cases: cases.map((one) => ({ ...one, rule: "" })) };
}

function marked(parts: Partial<Assessment>) {
  const { status, mark } = marksFor(
    { story: [], results: [], missingRoles: [], ...parts },
    WEIGHTS,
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

Deno.test("a failed build is a zero, and a missing compiler is no mark", () => {
  const problem = { reason: "", output: [] };
  assert.deepEqual(marked({ problem: { ...problem, kind: "did-not-build" } }), [
    "did-not-build",
    0,
  ]);
  assert.deepEqual(marked({ problem: { ...problem, kind: "missing-tool" } }), ["not-tried", null]);
});
