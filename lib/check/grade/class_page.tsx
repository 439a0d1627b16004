// The class at a glance, for the teacher.
import type { JSX } from "preact";
import { htmlDocument, ScrollingTable } from "../../common/html.tsx";
import { median } from "../../common/statistics.ts";
import { listed, plural, printable } from "../../common/text.ts";
import { rounded } from "../marks.ts";
import { SIMILAR_STYLE, SimilarSection } from "../similar/section.tsx";
import style from "./pages.css" with { type: "text" };
import {
  adjustmentNote,
  attemptNote,
  type GradedStudent,
  type Grading,
  isAdjustmentStale,
  mistakesOf,
  MOST_NAMES_LISTED,
  pageOf,
  resultOf,
  rolesOf,
  type Scheme,
  statusText,
} from "./student.ts";

export function classPage(
  { students, similar, scheme }: Pick<Grading, "students" | "similar" | "scheme">,
): string {
  const title = `${scheme.checker.title} marks`;
  const groups = Object.keys(scheme.weights);
  const hasDeductions = students.some(({ deduction }) => deduction > 0);
  return htmlDocument(
    { title, style: `${style}${SIMILAR_STYLE}main { --width: 88rem }` },
    <main>
      <h1>{title}</h1>
      <p>{overview(students)}</p>
      <p>
        The marks are also in <a href="marks.csv">marks.csv</a>, and each student's page is in{" "}
        <a href="feedback.zip">feedback.zip</a>. To set a mark or add a comment, save a sheet with
        the columns ID, Mark and Comment as adjustments.csv in this folder, and grade again.
      </p>
      <h2>The commonest mistakes</h2>
      <Mistakes students={students} scheme={scheme} />
      <h2>Students</h2>
      <ScrollingTable label="Students">
        <tr>
          <th>Name</th>
          <th>ID</th>
          <th class="number">Mark</th>
          <th>Result</th>
          <th>Marked as</th>
          {groups.map((group) => (
            <th key={group} class="number part">
              {group}
              <div class="muted">of {scheme.weights[group]}</div>
            </th>
          ))}
          {hasDeductions && <th class="number part">unfinished</th>}
        </tr>
        {students.toSorted((a, b) => a.name.localeCompare(b.name, "en")).map((student, n) => (
          <tr key={n}>
            <th scope="row" class="name">
              <a href={encodeURI(pageOf(student.slug))}>{printable(student.name)}</a>
              <div class="muted">{printable(attemptNote(student))}</div>
            </th>
            <td class="id">{student.id}</td>
            <td class="number">
              <strong>{student.mark}</strong>
            </td>
            <td class="result">
              {printable(resultOf(student))}
              <div class={isAdjustmentStale(student) ? "lost" : undefined}>
                {printable(adjustmentNote(student))}
              </div>
            </td>
            <td>{rolesOf(student).join(", ")}</td>
            {groups.map((group) => (
              <td
                key={group}
                class={`number ${
                  student.groups[group]! < scheme.weights[group]! ? "lost" : "muted"
                }`}
              >
                {student.groups[group]}
              </td>
            ))}
            {hasDeductions && (
              <td class="number lost">{student.deduction > 0 && `−${student.deduction}`}</td>
            )}
          </tr>
        ))}
      </ScrollingTable>
      {students.length > 1 && (
        <SimilarSection
          pairs={similar}
          names={students.map(({ name }) => name)}
        />
      )}
    </main>,
  );
}

function overview(students: readonly GradedStudent[]): string {
  const counts = [...Map.groupBy(students, statusText)].sort(([, a], [, b]) => b.length - a.length)
    .map(([text, { length }]) => `${text}: ${length}.`);
  const marks = students.flatMap(({ mark }) => mark ?? []);
  const middle = marks.length > 0 &&
    `The median mark is ${rounded(median(marks))} out of ${students[0]!.maxMark}.`;
  return [`${plural(students.length, "submission")}.`, middle, ...counts].filter(Boolean).join(" ");
}

function Mistakes(
  { students, scheme }: { students: readonly GradedStudent[]; scheme: Scheme },
): JSX.Element {
  const rows = scheme.checker.cases.map(({ id, rule }) => {
    const names = students.filter((student) =>
      student.testMark !== null && mistakesOf(student).includes(id)
    ).map(({ name }) => name);
    return { id, rule, names };
  }).filter(({ names }) => names.length > 0).sort((a, b) => b.names.length - a.names.length);
  if (rows.length === 0) return <p>No program that started broke a rule.</p>;
  return (
    <ScrollingTable label="The commonest mistakes">
      <tr>
        <th class="number">Students</th>
        <th>Rule</th>
        <th>Who</th>
      </tr>
      {rows.map(({ id, rule, names }) => (
        <tr key={id}>
          <td class="number">{names.length}</td>
          <td>
            {rule} <span class="muted">{id}</span>
          </td>
          <td>{printable(listed(names, MOST_NAMES_LISTED))}</td>
        </tr>
      ))}
    </ScrollingTable>
  );
}
