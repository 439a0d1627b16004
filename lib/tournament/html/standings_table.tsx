import type { JSX } from "preact";
import { ScrollingTable } from "../../common/html.tsx";
import type { Scoring, Table } from "../standings.ts";
import { cellText, measureNotes, RATING_COLUMNS, resultColumns } from "../text_reports.ts";
import { RowName } from "./name.tsx";

export function StandingsTable(
  { table, scoring }: { table: Table; scoring: Scoring },
): JSX.Element {
  // The rating comes first, so that a phone shows it beside the name.
  const columns = [...RATING_COLUMNS, ...resultColumns(scoring)];
  return (
    <>
      <h2>Standings</h2>
      <ScrollingTable label="Standings">
        <tr>
          <th class="name">Rank and name</th>
          {columns.map(({ title }) => <th key={title} class="number">{title}</th>)}
        </tr>
        {table.standings.map((standing, row) => (
          <tr key={row}>
            <RowName label={String(standing.rank ?? "–")} name={standing.name} row={row} />
            {standing.rank === null
              ? <td colspan={columns.length} class="muted">Unranked: no games</td>
              : columns.map((column) => (
                <td key={column.title} class="number">{cellText(column, standing)}</td>
              ))}
          </tr>
        ))}
      </ScrollingTable>
      <p class="muted">
        {[...measureNotes(scoring), "Each name leads to that entrant's section."].join(" ")}
      </p>
    </>
  );
}
