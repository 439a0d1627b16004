import assert from "node:assert/strict";
import * as v from "valibot";
import { readAdjustments, studentMeant } from "../../../lib/check/grade/adjustments.ts";
import { changeBetween } from "../../../lib/check/grade/changes.ts";
import { matchRecords, RECORD, type StudentRecord } from "../../../lib/check/grade/roster.ts";
import { adjustmentNote, commentFor, graded } from "../../../lib/check/grade/student.ts";
import { scratchFile } from "../../support/files.ts";
import { recordOf, resultFailing, SCHEME } from "./fixtures.ts";

const CLASS = [
  { ...recordOf("Ann Lee"), slug: "ann-lee-7", id: "007" },
  { ...recordOf("Ann Lee"), slug: "ann-lee-8", id: "8" },
  { ...recordOf("Bo"), id: "cy" },
  recordOf("Cy"),
  recordOf("Bob Ng"),
];

/** The slug and mark of each student whom these rows adjust. */
function adjustedBy(rows: string, students: readonly StudentRecord[] = CLASS) {
  const path = scratchFile("adjustments.csv", `ID,Mark,Comment\n${rows}`);
  const found = readAdjustments(path, students, { maxMark: 100, tell: assert.fail });
  return [...found].map(([slug, { mark }]) => `${slug} ${mark}`);
}

Deno.test("a teacher may give full marks, and no more", () => {
  assert.deepEqual(adjustedBy("7,100,"), ["ann-lee-7 100"]);
  assert.throws(() => adjustedBy("7,100.01,"), /:2: The mark is above the maximum of 100/);
});

Deno.test("a row is for the student of that ID, or else that name, or else that page", () => {
  assert.deepEqual(adjustedBy("Cy,1,\nng bob,2,\nANN-LEE-8,3,"), [
    "bo 1",
    "bob ng 2",
    "ann-lee-8 3",
  ]);
  assert.throws(
    () => adjustedBy("Ann Lee,1,"),
    /more than one student. Use 007 or 8/,
  );
});

Deno.test("a new maximum stops only an unchanged mark, and never a zero", () => {
  const earlier = (
    mark: number,
  ) => [{ ...recordOf("Bo"), adjustment: { mark, fingerprint: "", maxMark: 50 } }];
  assert.throws(() => adjustedBy("Bo,40,", earlier(40)), /was out of 50/);
  assert.deepEqual(adjustedBy("Bo,80,", earlier(40)), ["bo 80"]);
  assert.deepEqual(adjustedBy("Bo,0,", earlier(0)), ["bo 0"]);
});

Deno.test("a part of a name will do for a student, if nobody has it whole and only one has it", () => {
  assert.deepEqual(["bo", " NG "].map((text) => studentMeant(text, CLASS).name), ["Bo", "Bob Ng"]);
  assert.throws(() => studentMeant("lee", CLASS), /could be Ann Lee \(007\) and Ann Lee \(8\)/);
  assert.throws(() => studentMeant("Di", CLASS), /No student has the name or ID "Di"/);
});

Deno.test("a changed mark is put down to the nearest cause", () => {
  const record = v.parse(RECORD, recordOf("Ann"));
  const { assessment } = recordOf("Ann", { results: [resultFailing()] });
  const reasonFor = (after: Partial<StudentRecord>, before: Partial<StudentRecord> = {}) =>
    changeBetween({ ...record, ...before }, { ...record, assessment, mark: 100, ...after })?.reason;
  const causes: [Partial<StudentRecord>, string][] = [
    [{ adjustment: { comment: "Good.", fingerprint: "", maxMark: 100 } }, "it was checked again"],
    [{ settings: "other" }, "it was checked with other settings"],
    [{ ownFiles: "other" }, "your files for them changed"],
    [{ isByHand: true }, "it was played by hand"],
    [{ fingerprint: "other" }, "their work changed"],
    [{ assessment: record.assessment }, "the weights or the penalty changed"],
    [{ adjustment: { mark: 0, fingerprint: "", maxMark: 100 } }, "adjustments.csv sets it"],
  ];
  const soFar = {};
  for (const [cause, reason] of causes) {
    assert.equal(reasonFor(Object.assign(soFar, cause)), reason);
  }
  // Version 1 of the log kept neither.
  assert.equal(reasonFor({}, { fingerprint: "", settings: "" }), "it was checked again");
});

Deno.test("work is matched to a record only where neither could be another's", () => {
  const person = (name: string, id?: string) => ({
    ...recordOf(name),
    id,
    source: `${name} ${id}`,
  });
  const matched = (work: StudentRecord[], records: StudentRecord[]) =>
    [...matchRecords(work, records)].map((pair) => pair.map(({ source }) => source).join(" is "));
  assert.deepEqual(matched([person("Ann", "1"), person("Ann", "2")], [person("Ann")]), []);
  assert.deepEqual(matched([person("Ann", "1")], [person("Ann", "2")]), []);
  assert.deepEqual(matched([person("bo", "1")], [person("Ann", "1"), person("Bo", "1")]), [
    "bo 1 is Bo 1",
  ]);
  assert.deepEqual(
    matched([person("Ann", "1"), person("Ann", "2")], [person("Ann", "1"), person("Ann")]),
    ["Ann 1 is Ann 1", "Ann 2 is Ann undefined"],
  );
  const cut = { ...person("lee", "lee"), fingerprint: "" };
  const whole = { ...person("ann_lee", "ann_lee"), site: "blackboard" } as const;
  assert.deepEqual(
    [cut, { ...cut, fingerprint: "work" }].map((old) => matched([whole], [old]).length),
    [1, 0],
  );
});

Deno.test("a teacher's mark of zero holds, and is explained to the student", () => {
  const adjustment = { mark: 0, fingerprint: "work", maxMark: 100 };
  const ann = graded({ ...recordOf("Ann", { results: [resultFailing()] }), adjustment }, SCHEME);
  assert.deepEqual([ann.mark, commentFor(ann), adjustmentNote(ann)], [
    0,
    "Your teacher set this mark.",
    "Mark set by the teacher; the tests gave 100.",
  ]);
});
