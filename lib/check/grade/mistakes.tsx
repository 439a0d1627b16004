// What a student has to fix, with the evidence for each mistake.
import type { JSX } from "preact";
import { listed, plural, printable } from "../../common/text.ts";
import { entryFor } from "../case_index.ts";
import { costsMarks, gameEndersIn } from "../marks.ts";
import { failuresIn, type JudgedCase } from "../result.ts";
import { type GradedStudent, mistakesOf, type Scheme } from "./student.ts";

/** A longer list would bury the one thing to fix. */
const MOST_BLOCKED_SHOWN = 4;

/** Each once, even if it was made in both roles. */
export function Mistakes(
  { student, scheme }: { student: GradedStudent; scheme: Scheme },
): JSX.Element {
  const { results } = student.assessment;
  const failures = results.flatMap((result) =>
    failuresIn(result).map((judged) => ({ judged, result }))
  );
  const rerun = scheme.rerunWith(student.rerunFlags);
  const stopped = results.filter(({ obstacle }) => obstacle);
  const blocked = new Set(
    results.flatMap(({ cases }) => cases).filter((judged) =>
      costsMarks(judged) && !mistakesOf(student).includes(judged.id)
    ).map(({ rule }) => rule),
  );
  return (
    <section>
      {failures.length + stopped.length > 0 && <h2>What to fix</h2>}
      {Array.from(Map.groupBy(failures, ({ judged }) => judged.id), ([id, alike]) => (
        <Mistake
          key={id}
          judged={alike[0]!.judged}
          rerun={rerun(id, alike[0]!.result)}
          roles={results.length > 1 ? alike.map(({ result }) => result.role) : []}
          endsGames={student.deduction > 0 &&
            alike.some(({ judged, result }) => gameEndersIn(result, scheme).includes(judged))}
        />
      ))}
      {stopped.map(({ role, obstacle }) => (
        <section key={role} class="mistake">
          <p>The tests as the {role} had to stop early. {printable(obstacle!.message)}</p>
          <Lines lines={obstacle!.output} />
        </section>
      ))}
      {blocked.size > 0 && (
        <details open={blocked.size <= MOST_BLOCKED_SHOWN}>
          <summary>
            Fixing that could also earn the marks for {plural(blocked.size, "more test")}
          </summary>
          <ul>{[...blocked].map((rule) => <li key={rule}>{rule}</li>)}</ul>
        </details>
      )}
    </section>
  );
}

interface MistakeProps {
  readonly judged: JudgedCase;
  readonly rerun: string;
  /** Those in which it was made. Empty if only one was tested. */
  readonly roles: readonly string[];
  readonly endsGames: boolean;
}

function Mistake({ judged, rerun, roles, endsGames }: MistakeProps): JSX.Element {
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
      <p>
        <a href={`#${judged.id}`}>See a right and a wrong exchange for {judged.id}</a>
      </p>
      {roles.length > 0 && <p class="muted">It happened as the {listed(roles)}.</p>}
      {endsGames && <p class="lost">Against another program, this would end an ordinary game.</p>}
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

/** The page is sent by itself, so it carries the entries that its mistakes link to. */
export function CaseEntries(
  { student, scheme }: { student: GradedStudent; scheme: Scheme },
): JSX.Element | null {
  const ids = mistakesOf(student).filter((id) => id in scheme.checker.examples);
  if (ids.length === 0) return null;
  return (
    <section>
      <h2>From the index of cases</h2>
      <p class="muted">These are examples, and not what your own program sent.</p>
      {ids.map((id) => entryFor(id, scheme.checker, scheme)).map((
        { id, rule, marks, exchanges },
      ) => (
        <section key={id} id={id}>
          <h3>{id}</h3>
          <p>{rule} {marks}</p>
          {exchanges.map(({ title, lines }) => (
            <pre key={title} class="frames" tabindex={0}>{[`${title}:`, ...lines].join("\n")}</pre>
          ))}
        </section>
      ))}
    </section>
  );
}

/** Without the padding that would push a frame's meaning off a phone's screen. */
function narrowed(frame: string): string {
  return frame.replace(/ {4,}/, "   ");
}

export function Lines({ lines }: { lines: readonly string[] }): JSX.Element | null {
  return lines.length > 0 ? <pre>{lines.map(printable).join("\n")}</pre> : null;
}
