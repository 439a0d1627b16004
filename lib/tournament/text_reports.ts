import { listed, plural, printable, withCommas } from "../common/text.ts";
import { csvOf } from "../common/csv.ts";
import { alignedRows } from "../terminal/table.ts";
import type { Summary } from "./ledger.ts";
import type { Scoring, Standing } from "./standings.ts";

const MISSING_RUNS_NAMED = 20;
const OUTPUT_LINES_SHOWN = 3;

export interface Column {
  readonly title: string;
  readonly isMean?: boolean;
  readonly value: (standing: Standing) => string | number;
}

/** The columns of every table of standings. */
export function columnsOf({ measures }: Scoring): Column[] {
  return [
    { title: "Rank", value: ({ rank }) => rank },
    { title: "Name", value: ({ name }) => printable(name) },
    { title: "Wins", value: ({ wins }) => wins },
    { title: "Losses", value: ({ losses }) => losses },
    { title: "Forfeits", value: ({ forfeits }) => forfeits },
    ...measures.map(({ key, title }): Column => ({
      title,
      isMean: true,
      value: (standing) => standing[key] ?? "",
    })),
    { title: "Elo", value: ({ elo }) => elo },
    { title: "95% low", value: ({ eloLow }) => eloLow },
    { title: "95% high", value: ({ eloHigh }) => eloHigh },
  ];
}

/** A cell for people to read, with every mean to one decimal place. */
export function cellText({ isMean, value }: Column, standing: Standing): string {
  const cell = value(standing);
  return isMean && typeof cell === "number" ? cell.toFixed(1) : String(cell);
}

/** How much was played, what is missing, and what a sequential test found. */
export function notesOf(summary: Summary): string[] {
  const { games, scheduled, missing, sprt, seed, suspects } = summary;
  const runs = missing.map(([first, last]) => first === last ? `${first}` : `${first}–${last}`);
  return [
    `${plural(games, "game")}${
      games < scheduled ? ` of ${withCommas(scheduled)}` : ""
    }, with seed ${seed}.`,
    ...summary.disqualified.map(({ name, reason }) =>
      printable(`${name} is disqualified, and its games count for nobody. ${reason}`)
    ),
    ...summary.liars.map(({ name, reason }) =>
      printable(`${name} gave an answer that cannot be true. ${reason}`)
    ),
    ...voidNotes(summary),
    ...suspects.map((name) =>
      `${
        printable(name)
      } is hit suspiciously seldom, though that is no proof. The checker's honesty case can test it further.`
    ),
    ...sprt ? [`SPRT: ${printable(sprt)}`] : [],
    ...runs.length > 0 ? [`Missing games: ${listed(runs, MISSING_RUNS_NAMED)}.`] : [],
  ];
}

function voidNotes({ voided }: Summary): string[] {
  const groups = Map.groupBy(
    voided,
    ({ names, reason }) => `${listed(names.toSorted())}. ${reason}`,
  );
  return [...groups].map(([story, games]) =>
    printable(`Nobody lost ${plural(games.length, "game")} between ${story}`)
  );
}

/** A heading line and the evidence under it. */
function withOutput(heading: string, output: readonly string[]): string[] {
  return [heading, ...output.slice(-OUTPUT_LINES_SHOWN).map((line) => `    ${line}`)].map(
    printable,
  );
}

export function textReport(summary: Summary, scoring: Scoring): string {
  const columns = columnsOf(scoring);
  const rows = alignedRows([
    columns.map(({ title }) => title),
    ...summary.standings.map((standing) => columns.map((column) => cellText(column, standing))),
  ], (column) => columns[column]!.title !== "Name");
  const forfeits = summary.standings.filter(({ forfeits }) => forfeits > 0).flatMap(
    ({ name, forfeits }) => {
      const { game, reason, output = [] } = summary.forfeits.find((forfeit) =>
        forfeit.name === name
      )!;
      return withOutput(
        `${name} forfeited ${plural(forfeits, "game")}. In game ${game}: ${reason}`,
        output,
      );
    },
  );
  const unplayable = summary.unplayable.flatMap(({ name, reason, output }) =>
    withOutput(`${name} did not play. ${reason}`, output)
  );
  return [...rows, "", ...unplayable, ...forfeits, ...notesOf(summary)].join("\n");
}

export function csvReport(summary: Summary, scoring: Scoring): string {
  const columns = columnsOf(scoring);
  const rows = [
    columns.map(({ title }) => title),
    ...summary.standings.map((standing) => columns.map(({ value }) => value(standing))),
  ];
  return csvOf(rows);
}
