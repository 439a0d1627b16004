import type { JSX } from "preact";
import { DRAWINGS } from "../../../lib/battleships/referee/drawings.tsx";
import { type Cell, CELLS, sameCell } from "../../../lib/battleships/rules/cell.ts";
import { cellsOf } from "../../../lib/battleships/rules/ship.ts";
import { htmlDocument, ScrollingTable } from "../../../lib/common/html.tsx";
import { printable } from "../../../lib/common/text.ts";
import type { HeatMap } from "../../../lib/tournament/analysis.ts";
import { fleetsIn, played } from "./advice.ts";
import { finishedPlot } from "./finished_plot.tsx";
import type { Trials } from "./rate.ts";
import { type RatingReport, type Section, sectionsOf } from "./rating.ts";

const EARLY_SHOTS = 20;
const STYLE =
  `${DRAWINGS.style}.boards{display:flex;flex-wrap:wrap;gap:1.5rem}h2{font-size:1.1rem}`;

export function ratingPage(
  rating: RatingReport,
  entrants: readonly Trials[],
  references: readonly Trials[],
): string {
  const title = `Rating of ${entrants.map(({ name }) => printable(name)).join(" and ")}`;
  const curves = [...entrants, ...references].map(({ name, shooting }): [string, number[]] => [
    printable(name),
    played(shooting.uniform).map(({ length }) => length),
  ]);
  return htmlDocument(
    { title, style: STYLE },
    <main>
      <h1>{title}</h1>
      <p class="muted">After ± is the standard error. The seed was {rating.seed}.</p>
      {sectionsOf(rating).map((section) => <Part key={section.title} {...section} />)}
      <h2>How soon it finishes</h2>
      {finishedPlot(curves)}
      {entrants.map((trials) => (
        <section key={trials.name}>
          <h2>The habits of {printable(trials.name)}</h2>
          <div class="boards">{heatMapsOf(trials).map(DRAWINGS.heatMap)}</div>
        </section>
      ))}
    </main>,
  );
}

function Part({ title, rows: [headings, ...rows], legend, notes }: Section): JSX.Element {
  const align = (column: number): string | undefined => column > 0 ? "number" : undefined;
  return (
    <section>
      <h2>{title}</h2>
      {headings && (
        <ScrollingTable label={title}>
          <tr>{headings.map((text, n) => <th key={n} class={align(n)}>{text}</th>)}</tr>
          {rows.map((row, y) => (
            <tr key={y}>{row.map((text, n) => <td key={n} class={align(n)}>{text}</td>)}</tr>
          ))}
        </ScrollingTable>
      )}
      {legend && <p class="muted">{legend.join(" ")}</p>}
      {notes.map((note) => <p key={note}>{note}</p>)}
    </section>
  );
}

function heatMapsOf({ shooting, hiding }: Trials): HeatMap[] {
  const map = (title: string, games: readonly (readonly Cell[])[]): HeatMap => ({
    title,
    percents: CELLS.map((cell) => {
      const count = games.filter((cells) => cells.some((it) => sameCell(it, cell))).length;
      return Math.round(100 * count / Math.max(1, games.length));
    }),
  });
  const openings = played(shooting.uniform)
    .map((game) => game.slice(0, EARLY_SHOTS).map(({ cell }) => cell));
  const fleets = Object.values(hiding).flatMap(fleetsIn).map((ships) => ships.flatMap(cellsOf));
  return [map(`Its first ${EARLY_SHOTS} shots`, openings), map("Its ships", fleets)];
}
