import assert from "node:assert/strict";
import { classChanges } from "../../../lib/check/grade/changes.ts";
import { matchRecords, newSlug, type StudentRecord } from "../../../lib/check/grade/roster.ts";
import {
  adjustmentNote,
  commentFor,
  graded,
  withComment,
} from "../../../lib/check/grade/student.ts";
import { marksJson } from "../../../lib/check/grade/tables.ts";
import { areSameName, idKey } from "../../../lib/check/names.ts";
import type { Identity } from "../../../lib/programs/unpack/students.ts";
import { sortingTest, tableTest } from "../../support/table.ts";
import { recordOf, resultFailing, SCHEME } from "./fixtures.ts";

const studentWith = (changes: Partial<StudentRecord>, ...failed: string[]) =>
  graded({ ...recordOf("Ann", { results: [resultFailing(...failed)] }), ...changes }, SCHEME);
const adjustment = (parts: object) => ({ fingerprint: "work", maxMark: 100, ...parts });

sortingTest("two spellings are one name", (text: string) => {
  return areSameName(...text.split("/") as [string, string]);
}, {
  yes: ["Zoë O’Neil/zoe oneil", "Ann Marie Lee/leeannmarie", "A B C/B, A C", "Ａnn/ann", "?/?"],
  no: ["Ann Lee/Ann", "Ann 1/Ann 2", "?/!", "कि/क"],
});
tableTest("an ID is the same without its zeros or capitals", idKey, [
  ["007", "7"],
  ["00", "0"],
  ["007A", "007a"],
  ["E\u0301", "é"],
]);

tableTest("a slug suits every system", ([name, id]: readonly string[]) => {
  return newSlug({ name: name!, id, source: "" }, new Set(["ANN", "ann-2", "bob-x"]));
}, [
  [[" Zoe\u0308 / O'Neil ", "a.1"], "zoë-o-neil-a1"],
  [["?"], "student"],
  [["Ann"], "ann-3"],
  [["Bob", "X"], "bob-X-2"],
  [["a".repeat(51), "1"], `${"a".repeat(50)}-1`],
  ...["con", "prn", "aux", "nul", "com1", "lpt9"].map((name) => [[name], `${name}-`] as const),
  [["Connie"], "connie"],
]);

sortingTest("work is a known student's", (
  [record, work]: readonly [Partial<StudentRecord>, Partial<Identity>],
) => {
  const identity = { name: "Bob", source: "new", ...work };
  return matchRecords([identity], [{ ...recordOf("Ann"), ...record }]).size;
}, {
  yes: [
    [{}, { source: "Ann" }],
    [{ id: "1" }, { id: "1", site: "canvas" }],
    [{ id: "1", site: "canvas" }, { id: "1" }],
    [{ site: "canvas", order: 5 }, { site: "canvas", order: 5 }],
    [{ id: "b", fingerprint: "" }, { id: "a_b", site: "blackboard" }],
    [{ id: "1" }, { name: "ann" }],
    [{}, { name: "ann", id: "1" }],
  ],
  no: [
    [{}, {}],
    [{ id: "1" }, { name: "Ann", source: "Ann", id: "2" }],
    [{ id: "1", site: "moodle" }, { id: "1", site: "canvas" }],
    [{ site: "canvas" }, { site: "canvas" }],
    [{ site: "blackboard", order: 5 }, { site: "canvas", order: 5 }],
    [{ site: "canvas", order: 5 }, { site: "blackboard", order: 5 }],
    [{ id: "b" }, { id: "a_b", site: "blackboard" }],
    [{ id: "b", fingerprint: "" }, { id: "ab", site: "blackboard" }],
    [{ id: "b", fingerprint: "" }, { id: "a_b", site: "canvas" }],
  ],
});

tableTest("what the teacher did is told", (parts: object) => {
  const student = studentWith({ adjustment: adjustment(parts) }, "aim.far");
  return [student.mark, adjustmentNote(student), commentFor(student)];
}, [
  [{ mark: 0 }, [0, "Mark set by the teacher; the tests gave 70.", "Your teacher set this mark."]],
  [{ comment: "a \n b" }, [70, "Comment: a b", "a \n b"]],
  [{ fingerprint: "old" }, [
    70,
    "(The work has changed since.)",
    "It breaks this rule: Rule of aim.far. Your feedback page has the details.",
  ]],
]);

Deno.test("each comment is remembered once, with the latest last", () => {
  const [student, praise] = [studentWith({}), "Your program kept every rule."];
  assert.deepEqual(withComment(student, undefined).comments, [praise]);
  const earlier = { ...student, comments: [praise, "old"] };
  assert.deepEqual(withComment(student, earlier).comments, ["old", praise]);
});

Deno.test("a class's changes tell the new from the renewed", () => {
  const now = ["Same", "Changed", "Unknown", "New"].map((name) => recordOf(name));
  const earlier = new Map(
    ["work", "old", ""].map((fingerprint, n) => [now[n]!.slug, { ...now[n]!, fingerprint }]),
  );
  assert.deepEqual(classChanges(now, earlier), { added: [now[3]], renewed: [now[1]], changes: [] });
  assert.deepEqual(classChanges(now, new Map()).added, []);
});

Deno.test("the JSON of a class has this download first, and nulls for what is not known", () => {
  const problem = { kind: "did-not-build", reason: "No.", output: ["x"] } as const;
  const ann = studentWith({ adjustment: adjustment({ mark: 5, fingerprint: "old" }) }, "aim.far");
  const bob = graded({ ...recordOf("Bob", { problem }), id: "7", isLate: true }, SCHEME);
  const json = marksJson({
    students: [{ ...ann, isInDownload: false }, { ...bob, isInDownload: true }],
    scheme: { ...SCHEME, caseWeights: { "aim.far": 30 } },
    added: [],
    renewed: [],
    changes: [{ name: "Ann", from: null, to: 5, reason: "why" }],
    similar: [{ first: 0, second: 1, similarity: 0.5, passages: [] }],
  });
  const passed = (id: string) => ({ id, role: "client", verdict: "pass", rule: `Rule of ${id}.` });
  const both = { maxMark: 100, deduction: 0, missingRoles: [] };
  assert.deepEqual(JSON.parse(JSON.stringify(json)), {
    weights: { aim: 60, manners: 40, "aim.far": 30 },
    students: [{
      ...both,
      name: "Bob",
      id: "7",
      status: "did-not-build",
      mark: 0,
      groups: { aim: 0, manners: 0 },
      testMark: 0,
      late: true,
      roles: [],
      reason: "It did not build: No.",
      output: ["x"],
      cases: [],
    }, {
      ...both,
      name: "Ann",
      id: null,
      status: "has-mistakes",
      mark: 5,
      groups: { aim: 30, manners: 40 },
      testMark: 70,
      adjustment: { mark: 5, isStale: true },
      late: false,
      roles: ["client"],
      reason: null,
      cases: [passed("aim.near"), {
        ...passed("aim.far"),
        verdict: "fail",
        detail: "A miss.",
        expected: "a hit",
        frames: ["one", "two"],
        output: [],
        likelyCause: "Cause of aim.far.",
        rerun: "check aim.far client 7",
      }, passed("manners.greets")],
    }],
    changes: [{ id: null, name: "Ann", from: null, to: 5, reason: "why" }],
    similar: [{ names: ["Ann", "Bob"], ids: [null, "7"], similarity: 0.5 }],
  });
});

Deno.test("an open point takes no share of its group's marks", () => {
  const result = resultFailing("aim.far");
  const open = { id: "aim.open", rule: "", verdict: "pass", isOpenPoint: true } as const;
  const record = recordOf("Ann", { results: [{ ...result, cases: [...result.cases, open] }] });
  assert.equal(graded(record, SCHEME).mark, 70);
});
