// Writes a class's marks into one column of a sheet.
import { listed, printable, quote } from "../../common/text.ts";
import { nameWithId } from "../names.ts";
import { commentEdits } from "./comments.ts";
import { type CellEdit, editedBytes, isUnicode } from "./edits.ts";
import { type GradeItem, type RosterRow, type SheetLayout, SITE_NAMES } from "./layout.ts";
import { decimalPointIn, numberInCell } from "./numbers.ts";
import { SheetRoster, type WorkOwner } from "./roster.ts";
import { type SheetTable, textAt } from "./table.ts";

const MAX_NAMES_SHOWN = 20;

export interface SheetStudent extends WorkOwner {
  /** With no mark, the row is left as it is. */
  readonly mark: number | null;
  readonly maxMark: number;
  readonly comment: string;
  /** Ours, which the new one replaces if the sheet has them. */
  readonly earlierComments?: readonly string[];
}

/** Every text in it is safe for a terminal. */
export interface Filled {
  readonly bytes: Uint8Array;
  /** How many rows were given a mark. */
  readonly filled: number;
  readonly rowsWithoutWork: string[];
  /** This includes namesakes, whom a warning explains. */
  readonly workWithoutRow: string[];
  readonly warnings: string[];
}

export interface MarkColumn {
  readonly table: SheetTable;
  readonly layout: SheetLayout;
  readonly item: GradeItem;
}

/** What may need saying about some rows, each followed by their names. */
const REMARKS = {
  unmarked: "These have no mark, so their rows were left as they were",
  excused: "These are excused, so their rows were left as they were",
  locked: "These grades are locked, so Moodle will pass over them",
  replaced: "These had another mark in the sheet, which was replaced",
  commented: "These had a comment already, and the new one follows it",
} as const;

type Remark = keyof typeof REMARKS;

export function fillColumn(sheet: MarkColumn, students: readonly SheetStudent[]): Filled {
  const { owners, ...report } = ownersOfRows(sheet.layout, students);
  const { edits, remarks } = editsFor(sheet, owners);
  const said = Object.entries(REMARKS).flatMap(([remark, text]) => {
    const names = remarks.filter(([kind]) => kind === remark).map(([, name]) => printable(name));
    return names.length > 0 ? [`${text}: ${listed(names, MAX_NAMES_SHOWN)}.`] : [];
  });
  const filled = edits.filter(({ column }) => column === sheet.item.column).length;
  return {
    ...report,
    bytes: editedBytes(sheet.table, edits),
    filled,
    warnings: [
      ...sheetWarnings(sheet, students, report),
      ...report.warnings,
      ...said,
    ],
  };
}

function labelOf({ name, id }: WorkOwner): string {
  return printable(nameWithId(name, id));
}

function ownersOfRows(
  layout: SheetLayout,
  students: readonly SheetStudent[],
): Omit<Filled, "bytes" | "filled"> & { owners: Map<RosterRow, SheetStudent> } {
  const roster = new SheetRoster(layout);
  const matches = students.map((student) => ({ student, ...roster.rowsOf(student) }));
  const claims = Map.groupBy(
    matches.flatMap((match) => match.rows.map((row) => ({ ...match, row }))),
    ({ row }) => row,
  );
  const owners = new Map<RosterRow, SheetStudent>();
  const warnings: string[] = [];
  for (const [row, all] of claims) {
    const clear = all.filter(({ isUnclear }) => !isUnclear);
    if (clear.length === 1) owners.set(row, clear[0]!.student);
    if (clear.length < 2) continue;
    const rivals = listed(clear.map(({ student }) => labelOf(student)), MAX_NAMES_SHOWN);
    warnings.push(`The row of ${printable(row.label)} fits ${rivals}. Enter its mark yourself.`);
  }
  for (const { student, rows, isUnclear, note } of matches) {
    if (isUnclear) {
      const labels = listed(rows.map(({ label }) => printable(label)), MAX_NAMES_SHOWN);
      warnings.push(`${labelOf(student)} fits the rows of ${labels}. Enter the mark yourself.`);
    } else if (note) warnings.push(`${labelOf(student)} ${note}.`);
  }
  const placed = new Set(owners.values());
  const unclaimed = layout.people.filter((row) => !claims.has(row));
  return {
    owners,
    rowsWithoutWork: unclaimed.map(({ label }) => printable(label)),
    workWithoutRow: students.filter((student) => !placed.has(student)).map(labelOf),
    warnings,
  };
}

function editsFor(
  { table, layout, item }: MarkColumn,
  owners: ReadonlyMap<RosterRow, SheetStudent>,
): { edits: CellEdit[]; remarks: [Remark, string][] } {
  const point = decimalPointIn([
    item.maximumText ?? "",
    ...[item, ...layout.items].flatMap(({ column }) =>
      table.rows.map((row) => textAt(row, column))
    ),
  ]);
  const unicode = isUnicode(table);
  const edits: CellEdit[] = [];
  const remarks: [Remark, string][] = [];
  for (const [{ row, label, isLocked }, { mark, maxMark, ...texts }] of owners) {
    const old = textAt(row, item.column);
    if (mark === null || /^(EX|Excused|Exempt)$/i.test(old)) {
      remarks.push([mark === null ? "unmarked" : "excused", label]);
      continue;
    }
    const maximum = item.maximum || maxMark;
    const scaled = Number((maxMark > 0 ? mark / maxMark * maximum : mark).toFixed(2));
    // Rounding must not take a mark past the maximum.
    const value = Math.min(scaled, maximum);
    const isSame = numberInCell(old) === value;
    if (!isSame && numberInCell(old) !== undefined) {
      remarks.push(["replaced", `${label} had ${old}`]);
    }
    if (!isSame && isLocked) remarks.push(["locked", label]);
    const comments = commentEdits(row, item, { ...texts, isUnicode: unicode });
    if (comments[0]?.isAdded) remarks.push(["commented", label]);
    const text = isSame ? old : String(value).replace(".", point);
    edits.push({ row, column: item.column, text }, ...comments);
  }
  return { edits, remarks };
}

function sheetWarnings(
  { layout, item }: MarkColumn,
  students: readonly SheetStudent[],
  { rowsWithoutWork, workWithoutRow }: Pick<Filled, "rowsWithoutWork" | "workWithoutRow">,
): string[] {
  const site = SITE_NAMES[layout.site];
  const warnings = item.warning ? [item.warning] : [];
  if (!item.maximum) {
    warnings.push(`The sheet gives no maximum for ${quote(item.title)}, so no mark was scaled.`);
  }
  const foreign = students.find((student) => student.site && student.site !== layout.site)?.site;
  if (foreign) {
    warnings.push(
      `The sheet is from ${site}, so work from ${SITE_NAMES[foreign]} was matched by name alone.`,
    );
  }
  if (workWithoutRow.length === 0) return warnings;
  if (layout.site === "brightspace" && layout.people.every(({ names }) => names.length === 0)) {
    warnings.push(
      "A Brightspace download is matched by name. Export the sheet with Last Name and First Name.",
    );
  } else if (rowsWithoutWork.length === layout.people.length) {
    const cause = layout.site === "canvas" ? ", and that the work is no longer anonymous" : "";
    warnings.push(`No work fits any row. Check that the sheet is for this assignment${cause}.`);
  }
  return warnings;
}
