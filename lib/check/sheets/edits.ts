// Changes cells of a table, and leaves every other byte as it was.
import { Buffer } from "node:buffer";
import { ignoringErrors } from "../../common/errors.ts";
import type { SheetRow, SheetTable } from "./table.ts";

export interface CellEdit {
  readonly row: SheetRow;
  readonly column: number;
  /** Only ASCII, unless the table is in Unicode. */
  readonly text: string;
  /** Whether it goes after what the cell holds. */
  readonly isAdded?: boolean;
}

/** If not, it is in some code page, and nothing in the file says which. */
export function isUnicode({ source }: SheetTable): boolean {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  return ignoringErrors(() => decoder.decode(Buffer.from(source, "latin1"))) !== undefined;
}

export function editedBytes(table: SheetTable, edits: readonly CellEdit[]): Uint8Array {
  const pieces: string[] = [];
  let done = 0;
  const inOrder = edits.toSorted((a, b) => a.row.line - b.row.line || a.column - b.column);
  for (const [row, ofRow] of Map.groupBy(inOrder, ({ row }) => row)) {
    let width = row.cells.length;
    for (const edit of ofRow) {
      const rowEnd = row.cells.at(-1)!.end;
      const { start, end } = row.cells[edit.column] ?? { start: rowEnd, end: rowEnd };
      // A spreadsheet may leave out the empty cells at the end of a row.
      const padding = table.separator.repeat(Math.max(0, edit.column + 1 - width));
      width += padding.length;
      pieces.push(table.source.slice(done, start), padding, written(table, edit));
      done = end;
    }
  }
  const bytes = Buffer.from(pieces.join("") + table.source.slice(done), "latin1");
  if (table.form === "utf-8") return new Uint8Array(bytes);
  const wide = Buffer.from(new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes), "utf16le");
  return new Uint8Array(table.form === "utf-16be" ? wide.swap16() : wide);
}

function written({ source, separator }: SheetTable, edit: CellEdit): string {
  const { row, column, text, isAdded } = edit;
  const cell = row.cells[column];
  const added = Buffer.from(text).toString("latin1");
  const old = cell && isAdded ? source.slice(cell.start, cell.end) : "";
  if (old && cell?.isQuoted) return `${old.slice(0, -1)}${added.replaceAll('"', '""')}"`;
  const whole = old + added;
  const quotesAll = row.cells.every(({ text, isQuoted }) => isQuoted || text === "");
  const needsQuotes = whole.includes(separator) || whole.includes('"');
  return cell?.isQuoted || quotesAll || needsQuotes ? `"${whole.replaceAll('"', '""')}"` : whole;
}
