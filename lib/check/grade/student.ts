import type { Submission } from "../../programs/unpack/mod.ts";
import type { Assessment } from "../assess.ts";
import type { Checker } from "../checker.ts";
import type { Marks } from "../marks.ts";
import type { Weights } from "../result.ts";
import type { Rerun } from "../report.ts";
import { failuresIn } from "../result.ts";

export interface GradedStudent extends Marks, Pick<Submission, "name" | "id" | "feedbackFolder"> {
  readonly assessment: Assessment;
}

/** What every report of a grading needs besides the students. */
export interface Scheme {
  readonly checker: Checker;
  readonly weights: Weights;
  readonly rerun: Rerun;
}

const STATUS_TEXTS: Record<string, string> = {
  "correct": "Correct",
  "has-mistakes": "Has mistakes",
  "not-tried": "Not tried",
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

/** Whether it failed a case while waiting for the keyboard. */
export function wantsInput({ assessment }: GradedStudent): boolean {
  return assessment.results.flatMap(failuresIn).some(({ evidence }) => evidence?.wantsInput);
}

/** What a teacher needs to see at a glance. */
export function remarkOn(student: GradedStudent): string {
  const { problem, missingRoles, results } = student.assessment;
  return problem?.reason ?? [
    ...wantsInput(student) ? ["waits for the keyboard"] : [],
    ...mistakesOf(student),
    ...missingRoles.map((role) => `no ${role}`),
    ...results.flatMap(({ obstacle }) => obstacle?.message ?? []),
  ].join(", ");
}
