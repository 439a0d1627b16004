// One student's page, written to them. It says nothing of anyone else.
import type { JSX } from "preact";
import { htmlDocument, ScrollingTable } from "../../common/html.tsx";
import { listed, plural, printable } from "../../common/text.ts";
import type { Problem } from "../../programs/prepare.ts";
import { costsMarks } from "../marks.ts";
import { type CheckResult, failuresIn, type JudgedCase } from "../result.ts";
import style from "./pages.css" with { type: "text" };
import { type GradedStudent, mistakesOf, rolesOf, type Scheme } from "./student.ts";

/** A longer list would bury the one thing to fix. */
const MOST_BLOCKED_SHOWN = 4;

const PROBLEM_OPENINGS: Record<Problem["kind"], string> = {
  "not-unpacked": "Your submission could not be unpacked, so nothing in it could be tested.",
  "no-program":
    "There was no program in your submission. Check that you handed in your source files.",
  "bad-command": "The command for starting your program could not be run.",
  "did-not-build":
    "Your program did not compile, so it could not be tested. One error is enough to stop it, and this is the first.",
  "did-not-start":
    "Your program was started, but it never connected or listened, so no game was played.",
  "missing-tool": "Your program has not been tested yet. That is not your fault.",
  "port-in-use": "Your program has not been tested yet. That is not your fault.",
};

export function feedbackPage(student: GradedStudent, scheme: Scheme): string {
  const { name, mark, maxMark, assessment: { story, results, missingRoles, problem } } = student;
  const title = `${scheme.checker.title} feedback for ${printable(name)}`;
  return htmlDocument(
    { title, style },
    <main>
      <h1>{title}</h1>
      {mark !== null && <p class="mark">{mark} out of {maxMark}</p>}
      {problem ? <ProblemSection {...problem} /> : <p>{summaryOf(student)}</p>}
      {!problem && missingRoles.map((role) => (
        <p key={role} class="lost">
          Your program must also play as the{" "}
          {role}, and it did not start as one. That costs half of every mark below.
        </p>
      ))}
      {results.length > 0 && <GroupTable student={student} scheme={scheme} />}
      {results.map((result) => (
        <RoleSection
          key={result.role}
          result={result}
          scheme={scheme}
          isAlone={results.length === 1}
        />
      ))}
      {story.length > 0 && (
        <section>
          <h2>How it was run</h2>
          <p class="muted">{story.map(printable).join(" ")}</p>
        </section>
      )}
    </main>,
  );
}

function summaryOf(student: GradedStudent): string {
  const games = student.assessment.results.reduce((sum, { games }) => sum + games, 0);
  const played = `Your program played ${plural(games, "test game")} as the ${
    listed(rolesOf(student))
  }`;
  const cases = student.assessment.results.flatMap(({ cases }) => cases)
    .filter((judged) => costsMarks(judged) || (judged.verdict === "pass" && !judged.isOpenPoint));
  const passed = cases.filter(({ verdict }) => verdict === "pass").length;
  if (student.status === "correct") return `${played}, and kept every rule. Well done.`;
  const { length } = mistakesOf(student);
  const next = length > 0 ? ` The tests found ${plural(length, "thing")} to fix.` : "";
  return `${played}, and passed ${passed} of ${cases.length} marked tests.${next}`;
}

function ProblemSection({ kind, reason, output }: Problem): JSX.Element {
  return (
    <section class="mistake">
      <p>{PROBLEM_OPENINGS[kind]}</p>
      <p>
        <strong>{printable(reason)}</strong>
      </p>
      <Lines lines={output} />
    </section>
  );
}

function GroupTable({ student, scheme }: { student: GradedStudent; scheme: Scheme }): JSX.Element {
  return (
    <ScrollingTable label="Marks">
      <tr>
        <th>Part</th>
        <th class="number">Marks</th>
      </tr>
      {Object.entries(scheme.weights).filter(([, weight]) => weight > 0).map(([group, weight]) => (
        <tr key={group}>
          <td>{scheme.checker.groupTitles[group]}</td>
          <td class={`number ${student.groups[group]! < weight ? "lost" : "earned"}`}>
            {student.groups[group]} / {weight}
          </td>
        </tr>
      ))}
    </ScrollingTable>
  );
}

function RoleSection(
  props: { result: CheckResult; scheme: Scheme; isAlone: boolean },
): JSX.Element {
  const { result, scheme, isAlone } = props;
  const { role, cases, obstacle } = result;
  const suffix = isAlone ? "" : `, as the ${role}`;
  const failures = failuresIn(result);
  const blocked = cases.filter((judged) => judged.verdict !== "fail" && costsMarks(judged));
  const notes = cases.filter(({ verdict }) => verdict === "note");
  return (
    <section>
      {(failures.length > 0 || obstacle) && <h2>What to fix{suffix}</h2>}
      {failures.map((judged) => (
        <Mistake key={judged.id} judged={judged} rerun={scheme.rerun(judged.id, result)} />
      ))}
      {obstacle && (
        <section class="mistake">
          <p>The tests had to stop early. {printable(obstacle.message)}</p>
          <Lines lines={obstacle.output} />
        </section>
      )}
      {blocked.length > 0 && (
        <details open={blocked.length <= MOST_BLOCKED_SHOWN}>
          <summary>
            Fixing that could also earn the marks for {plural(blocked.length, "more test")}
          </summary>
          <ul>{blocked.map(({ id, rule }) => <li key={id}>{rule}</li>)}</ul>
        </details>
      )}
      {notes.length > 0 && <h2>Notes that cost nothing{suffix}</h2>}
      {notes.map(({ id, detail }) => <p key={id}>{detail}</p>)}
      <details>
        <summary>All {cases.length} tests{suffix}</summary>
        <ScrollingTable label={`All tests${suffix}`}>
          {cases.map((judged) => (
            <tr key={judged.id}>
              <td class={`number ${toneOf(judged)}`}>{judged.verdict}</td>
              <td>
                {judged.rule}{" "}
                {judged.verdict === "not run" && <span class="muted">{judged.detail}</span>}
              </td>
            </tr>
          ))}
        </ScrollingTable>
      </details>
    </section>
  );
}

function toneOf(judged: JudgedCase): string {
  if (costsMarks(judged)) return "lost";
  return judged.verdict === "pass" ? "earned" : "muted";
}

function Mistake({ judged, rerun }: { judged: JudgedCase; rerun: string }): JSX.Element {
  const { rule, detail, evidence: { cause, frames = [], output = [] } = {} } = judged;
  const parts: [string, string | JSX.Element | false | undefined][] = [
    ["The likely cause", cause],
    ["What happened", detail],
    [
      "The last messages, oldest first: the sender, the bytes and their meaning",
      frames.length > 0 && (
        <pre key="frames" class="frames" tabindex={0}>{frames.map(narrowed).join("\n")}</pre>
      ),
    ],
    ["What your program printed", output.length > 0 && <Lines key="output" lines={output} />],
    ["To try this again, run this in your project's folder", <Lines key="rerun" lines={[rerun]} />],
  ];
  return (
    <section class="mistake">
      <h3>The rule: {rule}</h3>
      <dl>
        {parts.filter(([, content]) => content).map(([title, content]) => (
          <div key={title}>
            <dt>{title}</dt>
            <dd>{content}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

/** Without the padding that would push a frame's meaning off a phone's screen. */
function narrowed(frame: string): string {
  return frame.replace(/ {4,}/, "   ");
}

function Lines({ lines }: { lines: readonly string[] }): JSX.Element | null {
  return lines.length > 0 ? <pre>{lines.map(printable).join("\n")}</pre> : null;
}
