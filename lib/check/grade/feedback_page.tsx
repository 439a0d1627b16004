// One student's page, written to them. It says nothing of anyone else.
import type { JSX } from "preact";
import { htmlDocument, ScrollingTable } from "../../common/html.tsx";
import { listed, plural, printable } from "../../common/text.ts";
import { DRAFT_ADVICE } from "../../programs/operate/recipe.ts";
import { leavesNoMark, type Problem } from "../../programs/problem.ts";
import { costsMarks } from "../marks.ts";
import type { CheckResult, JudgedCase } from "../result.ts";
import { CaseEntries, Lines, Mistakes } from "./mistakes.tsx";
import style from "./pages.css" with { type: "text" };
import {
  type GradedStudent,
  isAdjustmentStale,
  mistakesOf,
  rolesOf,
  type Scheme,
  untestedNote,
} from "./student.ts";

const PROBLEM_OPENINGS: Record<Problem["kind"], string> = {
  "not-unpacked": "Your submission could not be unpacked, so nothing in it could be tested.",
  "no-program":
    "There was no program in your submission. Check that you handed in your source files.",
  "bad-command": "The command for starting your program could not be run.",
  "did-not-build":
    "Your program did not compile, so it could not be tested. One error is enough to stop it, and this is the first.",
  "did-not-start":
    "Your program was started, but it never connected or listened, so no game was played. If it needs a special command, put that in a file called command.txt.",
  "missing-tool": "Your program has not been tested yet. That is not your fault.",
  "needs-a-person":
    "Your program has no mark yet, because we could not work out how to operate it. That is not your fault. Your teacher can play it by hand, and you can add a recipe.txt that says what to type or click.",
  "no-ai": "Your program has no AI, so it could not play by itself.",
  "port-in-use": "Your program has not been tested yet. That is not your fault.",
};

export function feedbackPage(student: GradedStudent, scheme: Scheme): string {
  const { name, mark, maxMark, testMark, assessment } = student;
  const { story, results, missingRoles, problem, recipe } = assessment;
  const title = `${scheme.checker.title} feedback for ${printable(name)}`;
  return htmlDocument(
    { title, style },
    <main>
      <h1>{title}</h1>
      {mark !== null && <p class="mark">{mark} out of {maxMark}</p>}
      {student.adjustment && <AdjustmentSection student={student} />}
      {problem
        ? <ProblemSection {...problem} isMarked={mark !== testMark} />
        : <p>{summaryOf(student)}</p>}
      {untestedNote(student).map((sentence) => (
        <p key={sentence}>
          <strong>{sentence}</strong>
        </p>
      ))}
      {!problem && missingRoles.map((role) => (
        <p key={role} class="lost">
          Your program must also play as the{" "}
          {role}, and it did not start as one. That costs half of every mark below.
        </p>
      ))}
      {results.length > 0 && testMark !== null && <GroupTable student={student} scheme={scheme} />}
      <Mistakes student={student} scheme={scheme} />
      {results.map((result) => (
        <RoleSection key={result.role} result={result} isAlone={results.length === 1} />
      ))}
      <CaseEntries student={student} scheme={scheme} />
      {story.length > 0 && (
        <section>
          <h2>How it was run</h2>
          <p class="muted">{story.map(printable).join(" ")}</p>
          {student.attempt && <p class="muted">This is your {printable(student.attempt)}.</p>}
          {student.isLate && <p class="muted">Your course site says that this work was late.</p>}
          {recipe && (
            <details>
              <summary>What we typed or clicked</summary>
              <p>To correct this recipe, save it as recipe.txt in your project's folder.</p>
              <Lines lines={recipe.split("\n")} />
            </details>
          )}
          {assessment.draft && (
            <details>
              <summary>What we tried in vain</summary>
              <p>{DRAFT_ADVICE}</p>
              <Lines lines={assessment.draft.split("\n")} />
            </details>
          )}
        </section>
      )}
    </main>,
  );
}

function AdjustmentSection({ student }: { student: GradedStudent }): JSX.Element {
  const { adjustment: { mark, comment } = {}, testMark } = student;
  return (
    <section>
      {mark !== undefined && (
        <p>Your teacher set this mark.{testMark !== null && ` The tests gave ${testMark}.`}</p>
      )}
      {comment && (
        <p class="comment">
          <strong>Your teacher says:</strong> {comment.split("\n").map(printable).join("\n")}
        </p>
      )}
      {isAdjustmentStale(student) && (
        <p class="muted">Your work has changed since your teacher wrote that.</p>
      )}
    </section>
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

function ProblemSection(
  { kind, reason, output, tried = [], isMarked }: Problem & { isMarked: boolean },
): JSX.Element {
  return (
    <section class="mistake">
      <p>
        {isMarked && leavesNoMark({ kind })
          ? "The tests could not be run."
          : PROBLEM_OPENINGS[kind]}
      </p>
      <p>
        <strong>{printable(reason)}</strong>
      </p>
      <Lines lines={output} />
      {tried.some(Boolean) && <p>We tried to start it in these ways:</p>}
      <Lines lines={tried.filter(Boolean)} />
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
      {student.deduction > 0 && (
        <tr>
          <td>It could not finish an ordinary game against another program</td>
          <td class="number lost">−{student.deduction}</td>
        </tr>
      )}
    </ScrollingTable>
  );
}

function RoleSection({ result, isAlone }: { result: CheckResult; isAlone: boolean }): JSX.Element {
  const { role, cases } = result;
  const suffix = isAlone ? "" : `, as the ${role}`;
  const notes = cases.filter(({ verdict }) => verdict === "note");
  return (
    <section>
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
