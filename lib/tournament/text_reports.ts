import { listed, plural, printable, withCommas } from "../common/text.ts";
import { csvOf } from "../common/csv.ts";
import { alignedRows } from "../terminal/table.ts";
import type { Summary } from "./ledger.ts";
import { intervalKeys, type Measure, type Scoring, type Standing } from "./standings.ts";

const MISSING_RUNS_NAMED = 20;
const OUTPUT_LINES_SHOWN = 3;
const UNRANKED = "is unranked: it has no games that count.";
const INTERVAL_NOTE =
  "After ± is the 95% margin. A blank means too few shots, or too few rivals, to tell.";

export const SUSPICION =
  "is hit suspiciously seldom, though that is no proof. The checker's honesty case can test it further.";

export interface Column {
  readonly title: string;
  readonly isMean?: boolean;
  readonly value: (standing: Standing) => string | number;
}

const NAME_COLUMNS: readonly Column[] = [
  { title: "Rank", value: ({ rank }) => rank ?? "" },
  { title: "Name", value: ({ name }) => printable(name) },
];

const COUNT_COLUMNS: readonly Column[] = [
  { title: "Wins", value: ({ wins }) => wins },
  { title: "Losses", value: ({ losses }) => losses },
  { title: "Forfeits", value: ({ forfeits }) => forfeits },
];

export const RATING_COLUMNS: readonly Column[] = [
  { title: "Elo", value: ({ rank, elo }) => rank === null ? "" : elo },
  { title: "95% low", value: ({ rank, eloLow }) => rank === null ? "" : eloLow },
  { title: "95% high", value: ({ rank, eloHigh }) => rank === null ? "" : eloHigh },
];

function columnOf({ key, title }: Measure): Column {
  return { title, isMean: true, value: (standing) => standing[key] ?? "" };
}

/** `100.4 ± 3.1`, or a blank. */
function columnWithMargin({ key, title }: Measure): Column {
  return {
    title,
    value(standing) {
      const [figure, high] = [standing[key], standing[intervalKeys(key)[1]]];
      if (typeof figure !== "number" || typeof high !== "number") return "";
      return `${figure.toFixed(1)} ± ${(high - figure).toFixed(1)}`;
    },
  };
}

function intervalColumns({ key, title }: Measure): Column[] {
  const [low, high] = intervalKeys(key);
  return [{ key: low, title: `${title} low` }, { key: high, title: `${title} high` }].map(columnOf);
}

/** The measures that people are shown. */
function measureColumns({ measures }: Scoring): Column[] {
  return measures.filter(({ isForExportOnly, isDetail }) => !isForExportOnly && !isDetail)
    .map((measure) => measure.hasInterval ? columnWithMargin(measure) : columnOf(measure));
}

/** The measures that are shown in one entrant's own section. */
export function profileColumns(scoring: Scoring, standing: Standing): Column[] {
  const details = scoring.measures.filter(({ key, isDetail }) => isDetail && standing[key]);
  return [...measureColumns(scoring), ...details.map(columnOf)]
    .filter(({ value }) => value(standing) !== "");
}

export function resultColumns(scoring: Scoring): Column[] {
  return [...COUNT_COLUMNS, ...measureColumns(scoring)];
}

/** A sentence for each measure whose title does not explain it. */
export function measureNotes({ measures }: Scoring): string[] {
  return [
    ...measures.flatMap(({ title, meaning }) => meaning ? [`${title} is ${meaning}.`] : []),
    ...measures.some(({ hasInterval }) => hasInterval) ? [INTERVAL_NOTE] : [],
  ];
}

/** A cell for people to read, with every mean to one decimal place. */
export function cellText({ isMean, value }: Column, standing: Standing): string {
  const cell = value(standing);
  return isMean && typeof cell === "number" ? cell.toFixed(1) : String(cell);
}

/** How much was played, what is missing, and what a sequential test found. */
export function progressNotes(summary: Summary): string[] {
  const { games, scheduled, missing, sprt, seed, audits } = summary;
  const runs = missing.map(([first, last]) => first === last ? `${first}` : `${first}–${last}`);
  return [
    `${plural(games, "game")}${
      games < scheduled ? ` of ${withCommas(scheduled)}` : ""
    }, with seed ${seed}.`,
    ...audits > 0
      ? [`Programs also played ${plural(audits, "unrated audit game")}, to look for cheating.`]
      : [],
    ...sprt ? [`SPRT: ${printable(sprt)}`] : [],
    ...runs.length > 0 ? [`Missing games: ${listed(runs, MISSING_RUNS_NAMED)}.`] : [],
  ];
}

function incidentNotes(summary: Summary): string[] {
  const { standings, disqualified, liars, suspects } = summary;
  return [
    ...standings.filter(({ rank }) => rank === null).map(({ name }) => `${name} ${UNRANKED}`),
    ...disqualified.map(({ name, reason }) =>
      `${name} is disqualified, and its games count for nobody. ${reason}`
    ),
    ...liars.map(({ name, reason }) => `${name} gave an answer that cannot be true. ${reason}`),
    ...voidNotes(summary),
    ...suspects.map((name) => `${name} ${SUSPICION}`),
  ].map(printable);
}

export function voidNotes({ voided }: Summary): string[] {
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
  const columns = [...NAME_COLUMNS, ...resultColumns(scoring), ...RATING_COLUMNS];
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
  return [
    ...rows,
    "",
    ...measureNotes(scoring),
    ...unplayable,
    ...forfeits,
    ...incidentNotes(summary),
    ...progressNotes(summary),
  ].join("\n");
}

export function csvReport(summary: Summary, { measures }: Scoring): string {
  // Spreadsheets find columns by position, so those of the first release stay first.
  const columns = [
    ...NAME_COLUMNS,
    ...COUNT_COLUMNS,
    ...measures.slice(0, 1).map(columnOf),
    ...RATING_COLUMNS,
    ...measures.slice(1).map(columnOf),
  ];
  const intervals = measures.filter(({ hasInterval }) => hasInterval).flatMap(intervalColumns);
  const absentRow = (name: string, why: string): string[] => [
    ...columns.map(({ title }) => title === "Name" ? printable(name) : ""),
    printable(why),
    ...intervals.map(() => ""),
  ];
  return csvOf([
    [...columns.map(({ title }) => title), "Why unranked", ...intervals.map(({ title }) => title)],
    ...summary.standings.map((standing) => [
      ...columns.map(({ value }) => value(standing)),
      standing.rank === null ? "No games that count." : "",
      ...intervals.map(({ value }) => value(standing)),
    ]),
    ...summary.disqualified.map(({ name, reason }) => absentRow(name, `Disqualified. ${reason}`)),
    ...summary.unplayable.map(({ name, reason }) => absentRow(name, `Did not play. ${reason}`)),
  ]);
}
