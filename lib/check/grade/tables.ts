// The marks, for a terminal, a spreadsheet, a program and Gradescope.
import { csvOf } from "../../common/csv.ts";
import { printable } from "../../common/text.ts";
import { describeProblem } from "../../programs/describe.ts";
import { alignedRows } from "../../terminal/table.ts";
import { costsMarks } from "../marks.ts";
import { explainFailure, jsonCases } from "../report.ts";
import { groupOf } from "../result.ts";
import { type GradedStudent, remarkOn, rolesOf, type Scheme, statusText } from "./student.ts";

export function marksText(students: readonly GradedStudent[]): string {
  const rows = students.map((student) =>
    [
      student.name,
      student.id ?? "",
      student.mark === null ? "" : `${student.mark.toFixed(1)} / ${student.maxMark}`,
      rolesOf(student).join(", "),
      [statusText(student), remarkOn(student)].filter(Boolean).join(": "),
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
    ["Name", "ID", "Status", "Roles", ...groups, "Total", "Out of", "Remark"],
    ...students.map((student) => [
      ...[student.name, student.id ?? "", student.status, rolesOf(student).join(" ")].map(
        printable,
      ),
      ...groups.map((group) => student.groups[group]),
      ...[student.mark, student.maxMark, printable(remarkOn(student))],
    ]),
  ]);
}

export function marksJson(students: readonly GradedStudent[], { weights, rerun }: Scheme): object {
  return {
    weights,
    students: students.map((student) => {
      const { name, id = null, status, mark, maxMark, groups, assessment } = student;
      const { problem, missingRoles, results } = assessment;
      return {
        ...{ name, id, status, mark, maxMark, groups, roles: rolesOf(student), missingRoles },
        reason: problem && describeProblem(problem),
        output: problem?.output,
        cases: jsonCases(results, rerun),
      };
    }),
  };
}

/** With no score, Gradescope shows an error for the staff and gives the student no zero. */
export function gradescopeResults(
  student: GradedStudent,
  { checker, weights, rerun }: Scheme,
): object {
  const { story, results, missingRoles, problem } = student.assessment;
  const output = [
    ...story,
    ...problem
      ? [describeProblem(problem), ...problem.output]
      : missingRoles.map((role) => `It did not start as a ${role}.`),
  ].join("\n");
  if (student.mark === null) return { output };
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
    score: student.groups[group],
    max_score: weight,
    output: lossesIn(group).join("\n\n"),
  }));
  return { score: student.mark, output, tests };
}
