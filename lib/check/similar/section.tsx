// Similar submissions, for the teacher's page alone.
import type { JSX } from "preact";
import { listed, plural, printable } from "../../common/text.ts";
import type { Excerpt, SimilarPair } from "./mod.ts";
import style from "./section.css" with { type: "text" };

export const SIMILAR_STYLE: string = style;

const MOST_PAIRS_SHOWN = 40;

interface SimilarProps {
  readonly pairs: readonly SimilarPair[];
  /** In the order of the works that were compared. */
  readonly names: readonly string[];
}

export function SimilarSection({ pairs, names }: SimilarProps): JSX.Element {
  return (
    <section class="similar">
      <h2>Similar submissions</h2>
      {pairs.length > 0
        ? <Pairs pairs={pairs} names={names.map(printable)} />
        : <p>No two submissions are far more alike than the rest.</p>}
    </section>
  );
}

function Pairs({ pairs, names }: SimilarProps): JSX.Element {
  const shown = pairs.filter(({ passages }) => passages.length > 0).slice(0, MOST_PAIRS_SHOWN);
  const isCut = shown.length < pairs.length;
  // Everyone is named, even if their pair is not shown.
  const groups = groupsOf(pairs).filter((group) =>
    group.length > 2 || !shown.some(({ first }) => group.includes(first))
  );
  return (
    <>
      <p>
        Likeness is not proof of copying, and does not say who wrote the code: students may have
        worked together or followed the same example. Read the passages, and ask them. No mark was
        changed, and no student's page shows this.
      </p>
      <p class="muted">
        The figure is how much of the smaller program is also in the other, apart from names,
        comments, layout, and code that was handed out or that is common in the class.
      </p>
      {shown.map(({ first, second, similarity, passages }, n) => (
        <details key={n}>
          <summary>
            <strong>{Math.round(similarity * 100)}%</strong> {names[first]} and {names[second]}
          </summary>
          {passages.map((passage, n) => (
            <div key={n} class="passage">
              <Side name={names[first]!} excerpt={passage.first} />
              <Side name={names[second]!} excerpt={passage.second} />
            </div>
          ))}
        </details>
      ))}
      {isCut && <p>Passages are shown for {shown.length} of {plural(pairs.length, "pair")}.</p>}
      {groups.length > 0 && (
        <>
          <h3>Groups that share code</h3>
          <ul>
            {groups.map((group, n) => <li key={n}>{listed(group.map((work) => names[work]!))}</li>)}
          </ul>
        </>
      )}
    </>
  );
}

function Side({ name, excerpt }: { name: string; excerpt: Excerpt }): JSX.Element {
  return (
    <figure>
      <figcaption>
        {name} <span class="muted">{printable(excerpt.path)}, line {excerpt.line}</span>
      </figcaption>
      <pre>{compactLines(excerpt.text).map(printable).join("\n")}</pre>
    </figure>
  );
}

/** Without blank lines and needless indentation, the two sides stay more nearly level. */
function compactLines(text: string): string[] {
  const lines = text.replaceAll("\t", "    ").split(/\r?\n/).filter((line) => line.trim());
  const indent = Math.min(...lines.map((line) => line.search(/\S/)));
  return lines.map((line) => line.slice(indent));
}

/** The works that a chain of pairs joins, the largest group first. */
function groupsOf(pairs: readonly SimilarPair[]): number[][] {
  const groupOf = new Map<number, number[]>();
  for (const { first, second } of pairs) {
    const [a, b] = [groupOf.get(first) ?? [first], groupOf.get(second) ?? [second]];
    if (a === b) continue;
    const joined = [...a, ...b].sort((x, y) => x - y);
    for (const work of joined) groupOf.set(work, joined);
  }
  return [...new Set(groupOf.values())].sort((a, b) => b.length - a.length);
}
