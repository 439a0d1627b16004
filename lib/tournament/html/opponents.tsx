import type { JSX } from "preact";
import type { Table } from "../standings.ts";
import { headToHead, shadeOf } from "./head_to_head.ts";
import { NameLink } from "./name.tsx";

/** Shared among all the entrants' sections. It is enough for a round robin of a hundred. */
const ROWS_IN_PAGE = 10_000;
/** A longer list starts closed. */
const MOST_ROWS_OPEN = 10;

/** One entrant's results by opponent. */
export function Opponents({ table, row }: { table: Table; row: number }): JSX.Element {
  const { standings, details } = table;
  const met = [...standings.keys()].filter((rival) => details.profiles[row]!.meetings[rival]! > 0);
  const shown = met.toSorted((a, b) => Math.abs(a - row) - Math.abs(b - row))
    .slice(0, Math.floor(ROWS_IN_PAGE / standings.length)).sort((a, b) => a - b)
    .map((rival) => ({ rival, ...headToHead(table, row, rival) }));
  const hasBothForfeited = shown.some(({ bothForfeited }) => bothForfeited > 0);
  const isDuel = met.reduce((sum, rival) => sum + details.profiles[row]!.meetings[rival]!, 0) ===
    standings[row]!.games;
  return (
    <details open={shown.length <= MOST_ROWS_OPEN}>
      <summary>
        Results by opponent
        {shown.length < met.length && `: the ${shown.length} of ${met.length} nearest in rank`}
      </summary>
      <table class="opponents">
        <tr>
          <th>Opponent</th>
          <th>{isDuel ? "Won" : "Ahead"}</th>
          <th>{isDuel ? "Lost" : "Behind"}</th>
          {hasBothForfeited && <th>Both forfeited</th>}
        </tr>
        {shown.map((meeting) => (
          <tr key={meeting.rival} style={shadeOf(meeting)}>
            <td>
              <NameLink name={standings[meeting.rival]!.name} row={meeting.rival} />
            </td>
            <td>{meeting.won}</td>
            <td>{meeting.lost}</td>
            {hasBothForfeited && <td>{meeting.bothForfeited}</td>}
          </tr>
        ))}
      </table>
    </details>
  );
}
