// What `grade` tells the teacher after the marks.
import type { Checker } from "../../check/checker.ts";
import {
  type GradedStudent,
  type Grading,
  isAdjustmentStale,
  labelOf,
  listOfStudents,
} from "../../check/grade/student.ts";
import { plural, printable } from "../../common/text.ts";
import { withJarsAdvice } from "../advice.ts";

export function summaryOf(
  { students, added, renewed, changes, similar, scheme }: Grading,
): string[] {
  const absent = students.filter(({ isInDownload }) => !isInDownload);
  const settings = students.find(({ isInDownload }) => isInDownload)?.settings;
  const unlike = absent.filter((student) => settings && ![settings, ""].includes(student.settings));
  const about = (some: readonly GradedStudent[], sentence: string): string[] =>
    some.length > 0 ? [`${sentence}: ${listOfStudents(some)}.`] : [];
  return [
    ...about(added, `Added ${plural(added.length, "student")}`),
    ...about(renewed, `New work replaced the old for ${plural(renewed.length, "student")}`),
    ...absent.length < students.length
      ? about(absent, `Kept the earlier marks of ${plural(absent.length, "student")}`)
      : [],
    ...about(
      unlike,
      "These were checked with another --role, --seed, limit or version, so you may want to grade them again",
    ),
    ...changes.map(({ from, to, reason, ...student }) =>
      `${labelOf(student)}: the mark changed from ${from ?? "none"} to ${
        to ?? "none"
      }, because ${reason}.`
    ),
    ...students.filter(isAdjustmentStale).map(({ testMark, ...student }) =>
      `${
        labelOf(student)
      }: their work has changed since you wrote their row in adjustments.csv, which still ` +
      `holds. The tests now give ${testMark ?? "no mark"}. To use that, delete their row.`
    ),
    ...about(
      students.filter(({ assessment }) => assessment.untestedRoles),
      "These are marked in one role only, as the other could not be tested. Each one's page says why",
    ),
    ...similar.length > 0
      ? [`${plural(similar.length, "pair")} of submissions may be copies.`]
      : [],
    ...remediesFor(students.filter(({ mark }) => mark === null), scheme.checker),
  ].map(printable);
}

/** Says once what would get a mark for each who has none. */
function remediesFor(unmarked: readonly GradedStudent[], { rehearser }: Checker): string[] {
  const untried = unmarked.filter(({ status }) => status === "not-tried");
  const stuck = unmarked.filter(({ status }) => status === "needs-a-person");
  const remedy = rehearser
    ? "Play each yourself with --by-hand STUDENT, or, for a console or a Swing window, write"
    : "Write";
  return [
    ...Array.from(
      Map.groupBy(untried, ({ assessment }) => assessment.problem!.reason),
      ([reason, students]) =>
        `${withJarsAdvice(reason)} That leaves no mark for ${listOfStudents(students)}.`,
    ),
    ...stuck.length > 0
      ? [
        `We could not operate ${plural(stuck.length, "program")}, which leaves no mark for ` +
        `${listOfStudents(stuck)}. ${remedy} a recipe for it.`,
      ]
      : [],
  ];
}
