// The marks, for a terminal, a spreadsheet, a program and Gradescope.
import { csvOf } from "../../common/csv.ts";
import { printable, shortened } from "../../common/text.ts";
import { describeProblem } from "../../programs/describe.ts";
import { alignedRows } from "../../terminal/table.ts";
import { costsMarks } from "../marks.ts";
import { explainFailure, jsonCases } from "../report.ts";
import { groupOf } from "../result.ts";
import {
  adjustmentNote,
  attemptNote,
  type GradedStudent,
  type Grading,
  isAdjustmentStale,
  remarkOn,
  resultOf,
  rolesOf,
  type Scheme,
} from "./student.ts";

const NAME_WIDTH = 32;
/** After the first columns, which a spreadsheet of the teacher's may refer to by place. */
const LATER_COLUMNS = ["Deduction", "From the tests", "Adjustment", "Attempt", "Late"];

export function marksText(students: readonly GradedStudent[]): string {
  const rows = students.map((student) =>
    [
      shortened(student.name, NAME_WIDTH),
      student.id ?? "",
      student.mark === null ? "" : `${student.mark.toFixed(1)} / ${student.maxMark}`,
      rolesOf(student).join(", "),
      [
        resultOf(student),
        attemptNote(student) && `(${attemptNote(student)})`,
        adjustmentNote(student),
      ].filter(Boolean).join(" "),
    ].map(printable)
  );
  return alignedRows(
    [["Name", "ID", "Mark", "Marked as", "Result"], ...rows],
    (column) => column === 2,
  )
    .join("\n");
}

export function marksCsv(students: readonly GradedStudent[], { weights }: Scheme): string {
  const groups = Object.keys(weights);
  return csvOf([
    ["Name", "ID", "Status", "Roles", ...groups, "Total", "Out of", "Remark", ...LATER_COLUMNS],
    ...students.map((student) => [
      ...[student.name, student.id ?? "", student.status, rolesOf(student).join(" ")].map(
        printable,
      ),
      ...groups.map((group) => student.groups[group]),
      student.mark,
      student.maxMark,
      printable(remarkOn(student)),
      student.deduction || null,
      student.testMark,
      printable(adjustmentNote(student)),
      printable(student.attempt ?? ""),
      student.isLate ? "late" : "",
    ]),
  ]);
}

/** Those in this run's download come first. */
export function newestFirst(students: readonly GradedStudent[]): GradedStudent[] {
  return students.toSorted((a, b) => Number(b.isInDownload) - Number(a.isInDownload));
}

export function marksJson({ students, changes, similar, scheme }: Grading): object {
  return {
    weights: { ...scheme.weights, ...scheme.caseWeights },
    students: newestFirst(students).map((student) => studentJson(student, scheme)),
    changes: changes.map(({ id = null, ...change }) => ({ id, ...change })),
    similar: similar.map(({ first, second, similarity }) => ({
      names: [first, second].map((n) => students[n]!.name),
      ids: [first, second].map((n) => students[n]!.id ?? null),
      similarity,
    })),
  };
}

function studentJson(student: GradedStudent, { rerunWith }: Scheme): object {
  const { name, id = null, status, mark, maxMark, groups, assessment, adjustment } = student;
  const { problem, missingRoles, results } = assessment;
  return {
    name,
    id,
    status,
    mark,
    maxMark,
    groups,
    deduction: student.deduction,
    testMark: student.testMark,
    adjustment: adjustment &&
      { mark: adjustment.mark, comment: adjustment.comment, isStale: isAdjustmentStale(student) },
    attempt: student.attempt,
    late: student.isLate ?? false,
    roles: rolesOf(student),
    missingRoles,
    untestedRoles: assessment.untestedRoles,
    reason: problem ? describeProblem(problem) : null,
    output: problem?.output,
    recipe: assessment.recipe,
    cases: jsonCases(results, rerunWith(student.rerunFlags)),
  };
}

/** Gradescope would read `output` as HTML, and a program's own words are in it. */
export function gradescopeNotice(output: string): object {
  return { output, output_format: "text", test_output_format: "text" };
}

/** With no score, Gradescope shows an error for the staff and gives the student no zero. */
export function gradescopeResults(
  student: GradedStudent,
  { checker, weights, rerunWith }: Scheme,
): object {
  const rerun = rerunWith(student.rerunFlags);
  const { story, results, missingRoles, problem } = student.assessment;
  const output = [
    ...story,
    ...problem
      ? [describeProblem(problem), ...problem.output]
      : missingRoles.map((role) => `It did not start as a ${role}.`),
    student.deduction > 0 &&
    `It could not finish an ordinary game, which costs ${student.deduction} more.`,
    adjustmentNote(student),
  ].filter(Boolean).join("\n");
  if (student.mark === null) return gradescopeNotice(output);
  const lossesIn = (group: string): string[] =>
    results.flatMap((result) =>
      result.cases.filter((judged) => groupOf(judged) === group && costsMarks(judged)).map((
        judged,
      ) =>
        `${judged.id}, as a ${result.role}\n` +
        (judged.verdict === "fail"
          ? explainFailure(judged, rerun(judged.id, result))
          : `  ${judged.detail}`)
      )
    );
  const tests = Object.entries(weights).map(([group, weight]) => ({
    name: checker.groupTitles[group],
    score: student.groups[group] ?? undefined,
    max_score: weight,
    output: lossesIn(group).join("\n\n"),
  }));
  return { score: student.mark, ...gradescopeNotice(output), tests };
}
