import { escapeMarkup, plural, printable } from "../common/text.ts";
import type { Summary } from "./ledger.ts";
import style from "./report.css" with { type: "text" };
import { cellText, columnsOf, notesOf } from "./text_reports.ts";

const PLOT = { width: 900, left: 260, right: 30, row: 26, axis: 30 };

const text = (value: string | number): string => escapeMarkup(printable(String(value)));

/** One page with no script, that loads nothing from anywhere. */
export function htmlReport(summary: Summary): string {
  const title = `${summary.kind === "tank" ? "Battle Tank" : "Battleships"} tournament`;
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${style}</style>
</head>
<body><main>
<h1>${title}</h1>
<p>${notesOf(summary).map(text).join(" ")}</p>
<h2>Standings</h2>
${scrolling("Standings", standingsTable(summary))}
<h2>Ratings</h2>
<p>Elo with 95% intervals. Where two intervals overlap widely, more games could change the order.</p>
${ratingsPlot(summary)}
<h2>Cross-table</h2>
<p>How often each row finished ahead of each column, and behind it.</p>
${scrolling("Cross-table", crossTable(summary))}
<h2>Forfeits</h2>
${forfeitList(summary)}
</main></body>
</html>
`;
}

function scrolling(label: string, table: string): string {
  return `<div class="scroll" role="region" aria-label="${label}" tabindex="0"><table>${table}</table></div>`;
}

function standingsTable(summary: Summary): string {
  const columns = columnsOf(summary);
  const rows = summary.standings.map((standing) =>
    `<tr>${columns.map((column) => `<td>${text(cellText(column, standing))}</td>`).join("")}</tr>`
  );
  return [`<tr>${columns.map(({ title }) => `<th>${title}</th>`).join("")}</tr>`, ...rows].join(
    "\n",
  );
}

function crossTable({ standings, crossTable }: Summary): string {
  const rows = standings.map(({ name }, a) => {
    const cells = crossTable[a]!.map((won, b) => {
      const lost = crossTable[b]![a]!;
      if (won + lost === 0) return "<td></td>";
      const strength = (0.45 * Math.abs(won - lost) / (won + lost)).toFixed(2);
      return `<td style="background: rgb(${
        won > lost ? "30 160 90" : "220 70 60"
      } / ${strength})">${won}–${lost}</td>`;
    });
    return `<tr><td>${a + 1}</td><th scope="row">${text(name)}</th>${cells.join("")}</tr>`;
  });
  const numbers = standings.map(({ name }, b) => `<th title="${text(name)}">${b + 1}</th>`);
  return [`<tr><th>No.</th><th>Name</th>${numbers.join("")}</tr>`, ...rows].join("\n");
}

function ratingsPlot({ standings }: Summary): string {
  const [lowest, highest] = [
    Math.min(...standings.map(({ eloLow }) => eloLow)),
    Math.max(...standings.map(({ eloHigh }) => eloHigh)),
  ];
  const step = [5, 10, 25, 50, 100, 250, 500].find((step) => (highest - lowest) / step <= 10) ??
    1000;
  const [from, to] = [Math.floor(lowest / step) * step, (Math.floor(highest / step) + 1) * step];
  const x = (elo: number): string =>
    (PLOT.left + (elo - from) / (to - from) * (PLOT.width - PLOT.left - PLOT.right)).toFixed(1);
  const height = standings.length * PLOT.row;
  const ticks = Array.from({ length: (to - from) / step + 1 }, (_, n) => from + n * step).map((
    elo,
  ) =>
    `<path class="grid" d="M${x(elo)} 0V${height}"/><text x="${x(elo)}" y="${
      height + 18
    }" text-anchor="middle">${elo}</text>`
  );
  const rows = standings.map(({ name, elo, eloLow, eloHigh }, row) => {
    const y = (row + 0.5) * PLOT.row;
    return `<text x="${PLOT.left - 14}" y="${y + 5}" text-anchor="end">${
      text(name.slice(0, 28))
    }</text>` +
      `<path class="interval" d="M${x(eloLow)} ${y}H${x(eloHigh)}"/><circle cx="${
        x(elo)
      }" cy="${y}" r="5"/>`;
  });
  return `<svg viewBox="0 0 ${PLOT.width} ${
    height + PLOT.axis
  }" role="img" aria-label="The ratings of the table above">
${[...ticks, ...rows].join("\n")}</svg>`;
}

function forfeitList({ standings, forfeits }: Summary): string {
  const entries = standings.filter((standing) => standing.forfeits > 0).map(
    ({ name, forfeits: count }) => {
      const kept = forfeits.filter((forfeit) => forfeit.name === name);
      const games = kept.map(({ game, reason, frames = [], output = [] }) => {
        const evidence = [frames, output].filter((lines) => lines.length > 0).map((lines) =>
          `<pre>${lines.map(text).join("\n")}</pre>`
        );
        return `<details><summary>Game ${game}: ${text(reason)}</summary>${
          evidence.join("")
        }</details>`;
      });
      const rest = count > kept.length
        ? `<p>The results file has the other ${count - kept.length}.</p>`
        : "";
      return `<h3>${text(name)}: ${plural(count, "forfeit")}</h3>\n${games.join("\n")}${rest}`;
    },
  );
  return entries.join("\n") || "<p>None.</p>";
}
