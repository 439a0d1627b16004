import type { JSX } from "preact";
import { printable } from "../../common/text.ts";
import type { Summary } from "../ledger.ts";
import { SUSPICION, voidNotes } from "../text_reports.ts";
import { Expandable } from "./expandable.tsx";
import { Name } from "./name.tsx";

interface Case {
  readonly name: string;
  readonly reason: string;
  readonly output?: readonly string[];
}

/** Everyone and everything that the standings leave out or put in doubt. */
export function Incidents(summary: Summary): JSX.Element {
  const { disqualified, unplayable, liars, suspects } = summary;
  const voids = voidNotes(summary);
  return (
    <>
      <Cases
        title="Disqualified"
        note="These failed their audit. Their games are in nobody's figures."
        cases={disqualified}
      />
      <Cases title="Did not play" note="These could not be entered." cases={unplayable} />
      <Cases
        title="Impossible answers"
        note="Each of these gave an answer that cannot be true. The first is shown."
        cases={liars}
      />
      <Cases
        title="Under suspicion"
        note="These keep their places."
        cases={suspects.map((name) => ({ name, reason: `It ${SUSPICION}` }))}
      />
      {voids.length > 0 && <h2>Void games</h2>}
      {voids.map((note) => <p key={note}>{note}</p>)}
    </>
  );
}

function Cases(
  { title, note, cases }: { title: string; note: string; cases: readonly Case[] },
): JSX.Element | null {
  if (cases.length === 0) return null;
  return (
    <section>
      <h2>{title}</h2>
      <p class="muted">{note}</p>
      {cases.map(({ name, reason, output = [] }) => (
        <Expandable key={name} blocks={[output]}>
          <strong>
            <Name name={name} />
          </strong>: {printable(reason)}
        </Expandable>
      ))}
    </section>
  );
}
