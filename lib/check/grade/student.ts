import { listed, printable } from "../../common/text.ts";
import type { Checker } from "../checker.ts";
import { type Marks, marksFor } from "../marks.ts";
import { nameWithId } from "../names.ts";
import type { Rerun } from "../report.ts";
import { failuresIn, type MarkRules } from "../result.ts";
import type { SimilarPair } from "../similar/mod.ts";
import type { MarkChange } from "./changes.ts";
import type { StudentRecord } from "./roster.ts";

export const MOST_NAMES_LISTED = 6;

export interface GradedStudent extends Marks, Omit<StudentRecord, "mark"> {
  /** What the tests gave. `mark` is the teacher's own, if they have set one. */
  readonly testMark: number | null;
  /** False for one who is only in the folder, from an earlier download. */
  readonly isInDownload?: boolean;
}

/** A whole class, after one run. */
export interface Grading {
  readonly students: readonly GradedStudent[];
  /** With the weights that were used. */
  readonly scheme: Scheme;
  /** Those who are new to a folder that had students already. */
  readonly added: readonly GradedStudent[];
  /** Those whose earlier work this run's has replaced. */
  readonly renewed: readonly GradedStudent[];
  readonly changes: readonly MarkChange[];
  /** By their places in `students`. */
  readonly similar: readonly SimilarPair[];
}

/** What every report of a grading needs besides the students. */
export interface Scheme extends MarkRules {
  readonly checker: Checker;
  readonly rerunWith: (flags: readonly string[]) => Rerun;
}

export function graded(record: StudentRecord, rules: MarkRules): GradedStudent {
  const marks = marksFor(record.assessment, rules);
  return { ...record, ...marks, testMark: marks.mark, mark: record.adjustment?.mark ?? marks.mark };
}

export function labelOf({ name, id }: { name: string; id?: string }): string {
  return nameWithId(name, id);
}

/** The first few, safe to print. */
export function listOfStudents(students: readonly { name: string; id?: string }[]): string {
  return printable(listed(students.map(labelOf), MOST_NAMES_LISTED));
}

export function pageOf(slug: string): string {
  return `students/${slug}.html`;
}

/** Whether their work has changed since the teacher wrote their mark or comment. */
export function isAdjustmentStale({ adjustment, fingerprint }: StudentRecord): boolean {
  return adjustment !== undefined && adjustment.fingerprint !== fingerprint;
}

const STATUS_TEXTS: Record<string, string> = {
  "correct": "Correct",
  "has-mistakes": "Has mistakes",
  "not-tried": "Not tried",
  "needs-a-person": "Needs a person",
  "not-unpacked": "Could not be unpacked",
  "no-program": "No program found",
  "bad-command": "Bad command",
  "did-not-build": "Did not build",
  "did-not-start": "Did not start",
};

export function statusText({ status }: Marks): string {
  return STATUS_TEXTS[status] ?? status;
}

export function rolesOf({ assessment }: GradedStudent): string[] {
  return assessment.results.map(({ role }) => role);
}

/** The cases that it failed, in any role. */
export function mistakesOf({ assessment }: GradedStudent): string[] {
  return [...new Set(assessment.results.flatMap(failuresIn).map(({ id }) => id))];
}

/** What a teacher needs to see at a glance. */
export function remarkOn(student: GradedStudent): string {
  const { problem, missingRoles, untestedRoles = [], results } = student.assessment;
  return problem?.reason ?? [
    ...mistakesOf(student),
    ...student.deduction > 0 ? ["cannot finish a game"] : [],
    ...missingRoles.map((role) => `no ${role}`),
    ...untestedRoles.map((role) => `its ${role} could not be tested`),
    ...results.flatMap(({ obstacle }) => obstacle?.message ?? []),
  ].join(", ");
}

/** Its status and the remark, as one sentence. */
export function resultOf(student: GradedStudent): string {
  const [status, remark] = [statusText(student), remarkOn(student)];
  const text = student.status === "no-program"
    ? remark
    : [status, remark].filter(Boolean).join(": ");
  return text.replace(/(?<![.?!])$/, ".");
}

/** What the teacher did to the mark, in sentences. */
export function adjustmentNote(student: GradedStudent): string {
  const { adjustment, testMark } = student;
  return [
    adjustment?.mark !== undefined &&
    `Mark set by the teacher; the tests gave ${testMark ?? "none"}.`,
    adjustment?.comment && `Comment: ${adjustment.comment.replace(/\s*\n\s*/g, " ")}`,
    isAdjustmentStale(student) && "(The work has changed since.)",
  ].filter(Boolean).join(" ");
}

/** Which attempt was marked, and whether it was late. */
export function attemptNote({ attempt, isLate }: StudentRecord): string {
  return [isLate && "late", attempt].filter(Boolean).join(", ");
}

/** Earlier comments are remembered, so that one which was uploaded can be replaced. */
export function withComment(
  student: GradedStudent,
  earlier: StudentRecord | undefined,
): GradedStudent {
  const comment = commentFor(student);
  const others = earlier?.comments?.filter((other) => other !== comment) ?? [];
  return { ...student, comments: [...others, comment] };
}

/** Tells the student of each role that their mark leaves out. */
export function untestedNote({ assessment: { untestedRoles = [] } }: StudentRecord): string[] {
  return untestedRoles.map((role) =>
    `Its ${role} could not be tested, so the mark leaves that out.`
  );
}

/** One line for the student, in their course site. */
export function commentFor(student: GradedStudent): string {
  const { adjustment, assessment: { problem, results, missingRoles } } = student;
  if (adjustment?.comment) return adjustment.comment;
  if (adjustment?.mark !== undefined) return "Your teacher set this mark.";
  if (problem) return resultOf(student);
  const untested = untestedNote(student);
  if (student.status === "correct") return ["Your program kept every rule.", ...untested].join(" ");
  const [first] = results.flatMap(failuresIn);
  const more = mistakesOf(student).length - 1;
  return [
    first && `It breaks this rule${more > 0 ? `, and ${more} more` : ""}: ${first.rule}`,
    ...missingRoles.map((role) => `It did not start as a ${role}.`),
    ...untested,
    "Your feedback page has the details.",
  ].filter(Boolean).join(" ");
}
