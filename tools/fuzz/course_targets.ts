// What marking a class reads: downloads, sheets and the marks folder.
import * as v from "valibot";
import { BATTLESHIPS_CHECKER } from "../../lib/battleships/check/checker.ts";
import { classPage } from "../../lib/check/grade/class_page.tsx";
import { feedbackPage } from "../../lib/check/grade/feedback_page.tsx";
import { GRADES_FORMAT, GRADES_LINE } from "../../lib/check/grade/folder.ts";
import { recordsIn } from "../../lib/check/grade/old_folder.ts";
import { RECORD, type StudentRecord } from "../../lib/check/grade/roster.ts";
import { graded } from "../../lib/check/grade/student.ts";
import { marksCsv, marksText } from "../../lib/check/grade/tables.ts";
import { parseAdjustments } from "../../lib/check/sheets/adjustments.ts";
import { readGradebook } from "../../lib/check/sheets/gradebook.ts";
import { grammarOf } from "../../lib/check/similar/grammars.ts";
import { tokensOf } from "../../lib/check/similar/tokens.ts";
import { attempt } from "../../lib/common/errors.ts";
import { checkLine, readLog } from "../../lib/common/json_lines.ts";
import { labelsOf, machineMade } from "../../lib/programs/unpack/sites/mod.ts";
import { decoded, file, log, refuseUnless, type Target, text } from "./target.ts";

const PARSERS = await Promise.all(["a.java", "a.py"].map((name) => grammarOf(name)!.load()));

function gradebook(input: Uint8Array): void {
  const sheet = readGradebook("input", input, { title: "Battleships" });
  const work = { name: "Ann Lee", mark: 91.7, maxMark: 100, comment: '=1, "é" <b>' };
  const { bytes } = sheet.fill([
    { ...work, site: "moodle", id: "5012", name: "Team 1" },
    { ...work, site: "canvas", id: "88123" },
    { ...work, site: "blackboard", id: "b_cho", name: "b_cho" },
  ]);
  const again = attempt(() => readGradebook("output", bytes, { title: "Battleships" }));
  if (again instanceof Error) throw new Error("The filled sheet is refused.", { cause: again });
}

function entriesIn(input: Uint8Array): v.InferOutput<typeof GRADES_LINE>[] {
  return Array.from(readLog(log(input), GRADES_FORMAT), (line) => checkLine(line, GRADES_LINE));
}

function report(records: readonly StudentRecord[]): void {
  const checker = BATTLESHIPS_CHECKER;
  const scheme = { ...checker, checker, rerunWith: () => () => "" };
  const students = records.map((record) => graded(record, scheme));
  for (const student of students) feedbackPage(student, scheme);
  classPage({ students, similar: [], scheme });
  marksCsv(students, scheme);
  marksText(students);
}

function grades(input: Uint8Array): void {
  report(entriesIn(input).flatMap((entry) => entry.type === "record" ? [entry.record] : []));
}

const oldText = (name: string): string => decoded(file(`tests/samples/marks_v1/${name}`));
const OLD_PAGES = new Map(
  ["ann", "bea", "cat"].map((slug) => `students/${slug}.html`).map((name) => [name, oldText(name)]),
);
const OLD_ASSESSMENTS = entriesIn(text(oldText("grades.jsonl")))
  .flatMap((entry) => entry.type === "student" ? [entry.assessment] : []);

/** The input is the index.html of a marks folder of version 1. */
function oldList(input: Uint8Array): void {
  const read = (name: string) => ({
    name,
    text: name === "index.html" ? decoded(input) : OLD_PAGES.get(name) ?? "",
    isOurs: true,
  });
  const records = recordsIn({ read, oldAssessments: OLD_ASSESSMENTS }, "Battleships", []);
  refuseUnless(records.length);
  // Each must be fit to go in the log.
  report(records.map((record) => v.parse(RECORD, record)));
}

export const COURSE_TARGETS: Record<string, Target> = {
  "names in a download": {
    seeds: [
      text("Ann Lee_12_assignsubmission_file_a.py/Default group_assignsubmission_file"),
      text("team_1_LATE_4711_501_2_a.py/anon_k3Tq9_502_a.zip/bo_4712_text.html"),
      text("Lab_1_a_b_poging_2026-03-02-10-11-12.txt/Naam: Ann Lee (a_b)\nOpdracht: Lab_1"),
      text("71-900 - Bo - 2 mars 2026 9:30 p. m. - a.py/71-900 - Bo - 02-03-2026 0930"),
    ],
    run(input) {
      const names = decoded(input).split("/");
      const receipts = new Map(names.map((name, n) => [name, names[n + 1] ?? ""]));
      const labels = labelsOf(names.map((name) => ({ name, kind: "file" })), receipts);
      const strays = machineMade(names.filter((name) => !labels.has(name)));
      refuseUnless(strays.length === 0);
    },
  },
  adjustments: {
    seeds: [file("tests/samples/sheets/adjustments.csv")],
    run: (input) => parseAdjustments("input", input),
  },
  gradebooks: {
    seeds: ["moodle", "canvas", "blackboard", "brightspace"]
      .map((site) => file(`tests/samples/sheets/${site}.csv`)),
    run: gradebook,
  },
  "source to compare": {
    seeds: [
      text('class A { /* a */ int f(String s) { return s.length() + "b".length(); } }'),
      text('def f(x):\n    """Doc."""\n    return [y for y in x if y != "a"]  # b\n'),
      text("//GEN-BEGIN:initComponents\nint a;//GEN-END:initComponents\n"),
    ],
    run: (input) => refuseUnless(PARSERS.flatMap((it) => tokensOf(decoded(input), it)).length > 9),
  },
  grades: {
    seeds: [file("tests/samples/marks_v2/grades.jsonl"), file("tests/samples/grades_v1.jsonl")],
    run: grades,
  },
  "old lists of students": {
    // The styles before the heading would take most of the damage.
    seeds: [text(oldText("index.html").replace(/^[^]*(?=<h1>)/, ""))],
    run: oldList,
  },
};
