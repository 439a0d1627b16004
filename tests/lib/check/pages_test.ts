import assert from "node:assert/strict";
import { h } from "preact";
import { render } from "preact-render-to-string";
import type { Assessment } from "../../../lib/check/assess.ts";
import { classPage } from "../../../lib/check/grade/class_page.tsx";
import { feedbackPage } from "../../../lib/check/grade/feedback_page.tsx";
import { Marking } from "../../../lib/check/grade/marking.ts";
import type { StudentRecord } from "../../../lib/check/grade/roster.ts";
import { graded, type GradedStudent } from "../../../lib/check/grade/student.ts";
import type { CheckResult } from "../../../lib/check/result.ts";
import { SimilarSection } from "../../../lib/check/similar/section.tsx";
import type { Submission } from "../../../lib/programs/unpack/submission.ts";
import { sortingTest, tableTest } from "../../support/table.ts";
import { recordOf, resultFailing, SCHEME } from "./fixtures.ts";

type Changes = Partial<Assessment> & { student?: Partial<GradedStudent> };

const studentOf = ({ student, ...parts }: Changes, name = "Ann"): GradedStudent => ({
  ...graded(recordOf(name, { story: ["Ran."], results: [resultFailing()], ...parts }), SCHEME),
  ...student,
});
const withCases = (count: number, finding: object): CheckResult => {
  const { cases, ...rest } = resultFailing("aim.far");
  const more = Array.from({ length: count }, (_, n) => ({ id: `aim.${n}`, rule: `R${n}.` }));
  return { ...rest, cases: [...cases, ...more.map((it) => ({ ...cases[0]!, ...it, ...finding }))] };
};
const BLOCKED = { verdict: "not run", isBlocked: true, detail: "Why." };
const problemOf = (kind: "did-not-start" | "needs-a-person", tried?: string[]) => ({
  results: [],
  problem: { kind, reason: "So.", output: [], tried },
});
const adjusted = (fingerprint: string, mark?: number) => ({
  mark,
  adjustment: { mark, fingerprint, maxMark: 100 },
});
const FAILED = { results: [resultFailing("aim.far")] };
const BOTH = [resultFailing("aim.far"), { ...resultFailing(), role: "server" }] as const;

/** Each row's text is in the page for its first student, and not in that for its second. */
function differenceTest(
  name: string,
  pageOf: (changes: Changes) => string,
  rows: readonly (readonly [text: string, shows: Changes, lacks?: Changes])[],
) {
  tableTest(
    name,
    ([text, shows, lacks = {}]: typeof rows[number]) =>
      [shows, lacks].map((changes) => pageOf(changes).includes(text)),
    rows.map((row) => [row, [true, false]]),
  );
}

differenceTest("what a feedback page says", (changes) => feedbackPage(studentOf(changes), SCHEME), [
  [">0 out of 100<", problemOf("did-not-start"), problemOf("needs-a-person")],
  ["in these ways:</p><pre>a</pre>", problemOf("did-not-start", ["", "a"])],
  ["in these ways", problemOf("did-not-start", ["a"]), problemOf("did-not-start", [""])],
  [
    "The tests could not be run.",
    { ...problemOf("needs-a-person"), student: adjusted("work", 5) },
    { ...problemOf("did-not-start"), student: adjusted("work", 5) },
  ],
  ["The tests gave 0.", { ...problemOf("did-not-start"), student: adjusted("work", 5) }],
  ["work has changed since", { student: adjusted("old", 5) }, { student: adjusted("work", 5) }],
  [
    "must also play as the server",
    { missingRoles: ["server"] },
    { missingRoles: ["server"], ...problemOf("did-not-start") },
  ],
  ["This is your second.", { student: { attempt: "second" } }],
  ["this work was late", { student: { isLate: true } }],
  ["How it was run", {}, { story: [] }],
  ["<pre>a\nb\\x07</pre>", { recipe: "a\nb\x07" }],
  ["played 4 test games as the client and server, and passed 5 of 6", { results: BOTH }],
  ["All 3 tests, as the server", { results: BOTH }],
  ["It happened as the client.", { results: BOTH }, FAILED],
  ["passed 2 of 3 marked tests. The tests found 1 thing", {
    results: [withCases(1, { isOpenPoint: true })],
  }],
  ["passed 2 of 4", { results: [withCases(1, BLOCKED)] }, {
    results: [withCases(1, { verdict: "not run" })],
  }],
  ["<details open", { results: [withCases(4, BLOCKED)] }, { results: [withCases(5, BLOCKED)] }],
  ['lost">not run</td><td>R0. <span class="muted">Why.', { results: [withCases(1, BLOCKED)] }],
  ["cost nothing</h2><p>Hm.", { results: [withCases(1, { verdict: "note", detail: "Hm." })] }],
  ['lost">30 / 60', FAILED],
  ['earned">60 / 60', {}, FAILED],
  ['another program</td><td class="number lost">−1<', { student: { deduction: 1 } }],
  ["What to fix", { results: [{ ...resultFailing(), obstacle: { message: "", output: [] } }] }],
  [
    "What your program printed</dt><dd><pre>oops",
    {
      results: [
        withCases(1, { verdict: "fail", evidence: { expected: "", frames: [], output: ["oops"] } }),
      ],
    },
  ],
  ["The likely cause</dt><dd>Cause of aim.far.", FAILED],
]);

const classWith = (changes: Changes) =>
  classPage({ students: [studentOf(changes, "Zoë"), studentOf({})], similar: [], scheme: SCHEME });

differenceTest("what the class's page says", classWith, [
  ["unfinished", { student: { deduction: 1 } }],
  [">−1<", { student: { deduction: 1 } }],
  ['class="lost">', { student: adjusted("old", 5) }, { student: adjusted("work", 5) }],
  ["late, second", { student: { isLate: true, attempt: "second" } }],
  ['lost">30<', FAILED],
  ["No program that started broke", { ...FAILED, student: { testMark: null } }, FAILED],
]);

Deno.test("the class is listed by name, and one student alone is compared with nobody", () => {
  assert.deepEqual(classWith({}).match(/students\/[^"]*/g), [
    "students/ann.html",
    "students/zo%C3%AB.html",
  ]);
  assert.match(classWith({}), /No two submissions/);
  const alone = classPage({ students: [studentOf({})], similar: [], scheme: SCHEME });
  assert.doesNotMatch(alone, /Similar submissions/);
});

Deno.test("similar passages lose blank lines and shared indentation, and groups come largest first", () => {
  const excerpt = { path: "a", line: 1, text: "\tif\r\n \n      then" };
  const pairs = [[0, 1], [2, 3], [4, 6], [5, 6]].map(([first = 0, second = 0]) => ({
    first,
    second,
    similarity: 0.5,
    passages: first === 0 ? [{ first: excerpt, second: excerpt }] : [],
  }));
  const html = render(h(SimilarSection, { pairs, names: [..."ABCDEFG"] }));
  assert.match(html, /50%<\/strong> A and B.*<pre>if\n {2}then<\/pre>/s);
  assert.match(html, /for 1 of 4 pairs.*<ul><li>E, F and G<\/li><li>C and D<\/li><\/ul>/);
});

type Pair = readonly [Partial<StudentRecord>, Partial<Submission>];

function markingOf([record, work]: Pair) {
  const submission = {
    name: "ann",
    source: "",
    folder: "",
    files: [],
    fingerprint: "new",
    ...work,
  };
  const earlier = { ...recordOf("Ann", { results: [resultFailing()] }), ...record };
  const options = { download: "now", conditions: 1, rerunFlags: () => [] };
  return new Marking(submission, "ann", earlier, undefined, options as never);
}

sortingTest("work is older than the folder's", (pair: Pair) => markingOf(pair).isSuperseded, {
  yes: [[{ order: 2 }, { order: 1 }], [{ superseded: ["new"], order: 2 }, {}]],
  no: [
    [{ order: 2, superseded: ["new"] }, { order: 2 }],
    [{ order: 2 }, { order: 1, fingerprint: "work" }],
    [{ superseded: ["new"], download: "now" }, {}],
    [{}, { order: 1 }],
  ],
});

tableTest("a record remembers the work that it replaced", (pair: Pair) => {
  const { name, download, superseded } = markingOf(pair).record;
  return [name, download, superseded];
}, [
  [[{ superseded: ["old", "new"] }, {}], ["ann", "now", ["old", "work"]]],
  [[{ download: "then" }, { fingerprint: "work" }], ["ann", "then", []]],
  [[{ download: "then" }, { fingerprint: "work", refusal: "No." }], ["ann", "now", ["work"]]],
  [[{ fingerprint: "", id: "1" }, {}], ["Ann", "now", []]],
  [[{ fingerprint: "", id: "1" }, { id: "1" }], ["ann", "now", []]],
]);
