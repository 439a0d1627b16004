import type { JSX } from "preact";
import { htmlDocument, ScrollingTable } from "../common/html.tsx";
import { plural, printable } from "../common/text.ts";
import type { TournamentGame } from "./game.ts";
import type { Summary } from "./ledger.ts";
import style from "./report.css" with { type: "text" };
import type { ForfeitReport, Table } from "./standings.ts";
import { cellText, columnsOf, notesOf } from "./text_reports.ts";

const PLOT = { width: 900, left: 260, right: 30, row: 26, axis: 30 };

/** One page with no script, that loads nothing from anywhere. */
export function htmlReport(summary: Summary, game: TournamentGame): string {
  const title = `${game.title} tournament`;
  return htmlDocument(
    { title, style },
    <main>
      <h1>{title}</h1>
      <p>{notesOf(summary).join(" ")}</p>
      <h2>Standings</h2>
      <StandingsTable summary={summary} game={game} />
      <h2>Ratings</h2>
      <p>
        Elo with 95% intervals. Where two intervals overlap widely, more games could change the
        order.
      </p>
      <RatingsPlot {...summary} />
      <h2>Cross-table</h2>
      <p>How often each row finished ahead of each column, and behind it.</p>
      <CrossTable {...summary} />
      <h2>Forfeits</h2>
      <Forfeits {...summary} />
    </main>,
  );
}

function StandingsTable({ summary, game }: { summary: Table; game: TournamentGame }): JSX.Element {
  const columns = columnsOf(game);
  return (
    <ScrollingTable label="Standings">
      <tr>{columns.map(({ title }) => <th key={title}>{title}</th>)}</tr>
      {summary.standings.map((standing) => (
        <tr key={standing.name}>
          {columns.map((column) => <td key={column.title}>{cellText(column, standing)}</td>)}
        </tr>
      ))}
    </ScrollingTable>
  );
}

function CrossTable({ standings, crossTable }: Table): JSX.Element {
  return (
    <ScrollingTable label="Cross-table">
      <tr>
        <th>No.</th>
        <th>Name</th>
        {standings.map(({ name }, b) => <th key={b} title={printable(name)}>{b + 1}</th>)}
      </tr>
      {standings.map(({ name }, a) => (
        <tr key={a}>
          <td>{a + 1}</td>
          <th scope="row">{printable(name)}</th>
          {crossTable[a]!.map((won, b) => <Score key={b} won={won} lost={crossTable[b]![a]!} />)}
        </tr>
      ))}
    </ScrollingTable>
  );
}

function Score({ won, lost }: { won: number; lost: number }): JSX.Element {
  if (won + lost === 0) return <td />;
  const strength = (0.45 * Math.abs(won - lost) / (won + lost)).toFixed(2);
  const colour = won > lost ? "30 160 90" : "220 70 60";
  return <td style={`background: rgb(${colour} / ${strength})`}>{won}–{lost}</td>;
}

function RatingsPlot({ standings }: Table): JSX.Element {
  const lowest = Math.min(...standings.map(({ eloLow }) => eloLow));
  const highest = Math.max(...standings.map(({ eloHigh }) => eloHigh));
  const step = [5, 10, 25, 50, 100, 250, 500].find((step) => (highest - lowest) / step <= 10) ??
    1000;
  const [from, to] = [Math.floor(lowest / step) * step, (Math.floor(highest / step) + 1) * step];
  const x = (elo: number): string =>
    (PLOT.left + (elo - from) / (to - from) * (PLOT.width - PLOT.left - PLOT.right)).toFixed(1);
  const height = standings.length * PLOT.row;
  const ticks = Array.from({ length: (to - from) / step + 1 }, (_, n) => from + n * step);
  return (
    <svg
      viewBox={`0 0 ${PLOT.width} ${height + PLOT.axis}`}
      role="img"
      aria-label="The ratings of the table above"
    >
      {ticks.map((elo) => (
        <g key={elo}>
          <path class="grid" d={`M${x(elo)} 0V${height}`} />
          <text x={x(elo)} y={height + 18} text-anchor="middle">{elo}</text>
        </g>
      ))}
      {standings.map(({ name, elo, eloLow, eloHigh }, row) => (
        <g key={row} transform={`translate(0 ${(row + 0.5) * PLOT.row})`}>
          <text x={PLOT.left - 14} y={5} text-anchor="end">{printable(name.slice(0, 28))}</text>
          <path class="interval" d={`M${x(eloLow)} 0H${x(eloHigh)}`} />
          <circle cx={x(elo)} r={5} />
        </g>
      ))}
    </svg>
  );
}

function Forfeits({ standings, forfeits }: Table): JSX.Element {
  const sections = standings.filter((standing) => standing.forfeits > 0).map((standing) => {
    const kept = forfeits.filter(({ name }) => name === standing.name);
    const others = standing.forfeits - kept.length;
    return (
      <section key={standing.name}>
        <h3>{printable(standing.name)}: {plural(standing.forfeits, "forfeit")}</h3>
        {kept.map((forfeit) => <ForfeitDetails key={forfeit.game} {...forfeit} />)}
        {others > 0 && <p>The results file has the other {others}.</p>}
      </section>
    );
  });
  return sections.length > 0 ? <div>{sections}</div> : <p>None.</p>;
}

function ForfeitDetails({ game, reason, frames = [], output = [] }: ForfeitReport): JSX.Element {
  return (
    <details>
      <summary>Game {game}: {printable(reason)}</summary>
      {[frames, output].filter((lines) => lines.length > 0).map((lines, n) => (
        <pre key={n}>{lines.map(printable).join("\n")}</pre>
      ))}
    </details>
  );
}
