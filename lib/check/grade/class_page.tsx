// The class at a glance, for the teacher.
import type { JSX } from "preact";
import { htmlDocument, ScrollingTable } from "../../common/html.tsx";
import { percentile } from "../../common/statistics.ts";
import { listed, plural, printable } from "../../common/text.ts";
import style from "./pages.css" with { type: "text" };
import {
  type GradedStudent,
  mistakesOf,
  remarkOn,
  rolesOf,
  type Scheme,
  statusText,
} from "./student.ts";

const MOST_NAMES_LISTED = 6;

/** `links` has the address of each student's own page. */
export function classPage(
  students: readonly GradedStudent[],
  links: readonly string[],
  scheme: Scheme,
): string {
  const title = `${scheme.checker.title} marks`;
  const groups = Object.keys(scheme.weights);
  return htmlDocument(
    { title, style: `${style}main { --width: 76rem }` },
    <main>
      <h1>{title}</h1>
      <p>{overview(students)}</p>
      <p>
        The marks are also in <a href="marks.csv">marks.csv</a>, and each student's page is in{" "}
        <a href="feedback.zip">feedback.zip</a>.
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
          {groups.map((group) => <th key={group} class="number">{group}</th>)}
        </tr>
        {students.map((student, n) => (
          <tr key={n}>
            <th scope="row">
              <a href={links[n]}>{printable(student.name)}</a>
            </th>
            <td>{student.id}</td>
            <td class="number">
              <strong>{student.mark}</strong>
            </td>
            <td class="result">
              {statusText(student)}
              <div class="muted">{printable(remarkOn(student))}</div>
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
          </tr>
        ))}
      </ScrollingTable>
    </main>,
  );
}

function overview(students: readonly GradedStudent[]): string {
  const counts = [...Map.groupBy(students, statusText)].sort(([, a], [, b]) => b.length - a.length)
    .map(([text, { length }]) => `${text}: ${length}.`);
  const marks = students.flatMap(({ mark }) => mark ?? []);
  const median = marks.length > 0 &&
    `The median mark is ${percentile(marks, 0.5)} out of ${students[0]!.maxMark}.`;
  return [`${plural(students.length, "submission")}.`, median, ...counts].filter(Boolean).join(" ");
}

function Mistakes(
  { students, scheme }: { students: readonly GradedStudent[]; scheme: Scheme },
): JSX.Element {
  const rows = scheme.checker.cases.map(({ id, rule }) => {
    const names = students.filter((student) => mistakesOf(student).includes(id)).map(({ name }) =>
      name
    );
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
