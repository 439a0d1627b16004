import type { JSX } from "preact";
import { ScrollingTable } from "../../common/html.tsx";
import { printable } from "../../common/text.ts";
import type { Table } from "../standings.ts";
import { type HeadToHead, headToHead, shadeOf } from "./head_to_head.ts";
import { RowName } from "./name.tsx";

const MOST_ROWS = 100;
/** Past this, a cell's two numbers are stacked, so that thirty columns fit a desktop. */
const MOST_WIDE_COLUMNS = 12;

export function CrossTable(table: Table): JSX.Element {
  const shown = table.standings.slice(0, MOST_ROWS);
  const isDense = shown.length > MOST_WIDE_COLUMNS;
  const meetings = shown.map((_, row) => shown.map((_, rival) => headToHead(table, row, rival)));
  const notes = [
    `How often each row finished ahead of each column, and${
      isDense ? ", below that," : ""
    } behind it.`,
    "Columns are numbered as the rows are, and scroll sideways if they do not fit.",
    meetings.flat().some(({ bothForfeited }) => bothForfeited > 0) &&
    "A star marks a pair that also had games which both forfeited.",
    shown.length < table.standings.length &&
    `These are the first ${MOST_ROWS} entrants. The JSON report has them all.`,
  ];
  return (
    <>
      <h2>Cross-table</h2>
      <p>{notes.filter(Boolean).join(" ")}</p>
      <div class={isDense ? "cross dense" : "cross"}>
        <ScrollingTable label="Cross-table">
          <tr>
            <th class="name">Name</th>
            {shown.map(({ name }, rival) => (
              <th key={rival} scope="col" title={printable(name)}>{rival + 1}</th>
            ))}
          </tr>
          {shown.map(({ name }, row) => (
            <tr key={row}>
              <RowName label={String(row + 1)} name={name} row={row} />
              {meetings[row]!.map((meeting, rival) => (
                <td key={rival} class={rival === row ? "self" : undefined} style={shadeOf(meeting)}>
                  {scoreText(meeting, isDense ? "\n" : "–")}
                </td>
              ))}
            </tr>
          ))}
        </ScrollingTable>
      </div>
    </>
  );
}

function scoreText({ games, won, lost, bothForfeited }: HeadToHead, separator: string): string {
  return games === 0 ? "" : `${won}${separator}${lost}${bothForfeited > 0 ? "*" : ""}`;
}
