// Reads a spreadsheet's text file into cells that know where their bytes are.
import { Buffer } from "node:buffer";
import { CsvError, parse } from "csv-parse/sync";
import { decodeText, isUtf16, LINE_END, unicodeFormOf } from "../../common/encoding.ts";
import { attempt, InputError } from "../../common/errors.ts";
import { at, MEGABYTE } from "../../common/text_file.ts";

const SEPARATORS = [",", ";", "\t", "|"];
export const MAX_SHEET_BYTES: number = 16 * MEGABYTE;
/** How far down a header may be, under titles and notes. */
const MAX_ROWS_ABOVE = 20;
const OTHER_FORMATS: readonly (readonly [RegExp, string])[] = [
  [/^PK[^ -~]{2}/, "an .xlsx, .ods or zip file"],
  [/^\xd0\xcf.\xe0/, "an Excel workbook"],
  [/^%PDF/, "a PDF file"],
  [/^(\xef\xbb\xbf)?\s*<[!?a-z]/i, "a web page or XML"],
  [/^\{\\rtf/, "rich text"],
];
// deno-lint-ignore no-control-regex -- DOS tools end a file with Ctrl-Z.
const INVISIBLE = /[\u200b\u2060\ufeff\x1a]/g;

export interface SheetCell {
  /** Without its quotes, or the space around it. */
  readonly text: string;
  readonly isQuoted: boolean;
  /** Its place in the table's `source`, quotes included. */
  readonly start: number;
  readonly end: number;
}

export interface SheetRow {
  /** Where it starts, counted from 1. */
  readonly line: number;
  readonly cells: readonly SheetCell[];
}

export interface SheetTable {
  readonly name: string;
  /** The file's bytes, one a character. UTF-16 has been turned into UTF-8. */
  readonly source: string;
  /** The form of Unicode to write it back in. */
  readonly form: string;
  readonly separator: string;
  readonly header: SheetRow;
  /** Those below the header that are not blank. */
  readonly rows: readonly SheetRow[];
}

/**
 * Offers `recognise` each way to read the file, by separator and header row, and gives its first
 * answer. So a separator is proved by the columns that it makes, and never guessed from a count.
 */
export function readTable<T>(
  name: string,
  bytes: Uint8Array,
  recognise: (table: SheetTable) => T | undefined,
): T | undefined {
  const source = sourceOf(name, bytes);
  const form = unicodeFormOf(bytes);
  let fault: InputError | undefined;
  for (const [rank, separator] of separatorsIn(source).entries()) {
    const found = attempt(() => {
      const all = rowsOf(name, source, separator);
      for (const [index, header] of all.slice(0, MAX_ROWS_ABOVE).entries()) {
        const table = { name, source, form, separator, header, rows: all.slice(index + 1) };
        const found = header.cells.length > 1 ? recognise(table) : undefined;
        if (found !== undefined) return found;
      }
      return undefined;
    });
    if (found instanceof InputError) {
      // An unlikely separator finds faults that are not there.
      if (rank === 0) fault = found;
    } else if (found !== undefined) return found;
  }
  if (fault) throw fault;
  return undefined;
}

/** The likeliest first, going by the first line that has two of any. */
function separatorsIn(source: string): string[] {
  const count = (separator: string, line: string): number => line.split(separator).length - 1;
  const line = source.split(LINE_END, MAX_ROWS_ABOVE)
    .find((line) => SEPARATORS.some((separator) => count(separator, line) > 1)) ?? "";
  return SEPARATORS.filter((separator) => source.includes(separator))
    .sort((a, b) => count(b, line) - count(a, line));
}

/** Empty where the row has no such column. */
export function textAt(row: SheetRow, column: number): string {
  return row.cells[column]?.text ?? "";
}

export function textsOf(row: SheetRow): string[] {
  return row.cells.map(({ text }) => text);
}

/** A separator in a cell without quotes moves every later cell into the wrong column. */
export function checkWidth({ name, header }: SheetTable, { line, cells }: SheetRow): void {
  if (cells.slice(header.cells.length).every(({ text }) => text === "")) return;
  throw new InputError(
    `${at(name, line)} This row has ${cells.length} cells, and the header has ` +
      `${header.cells.length}. Put double quotes around a cell that holds the separator.`,
  );
}

function sourceOf(name: string, bytes: Uint8Array): string {
  const refusal = (what: string): InputError =>
    new InputError(`${at(name, 1)} This is ${what}. Open it in a spreadsheet, and save it as CSV.`);
  let source = Buffer.from(bytes).toString("latin1");
  const format = OTHER_FORMATS.find(([start]) => start.test(source));
  if (format) throw refusal(`${format[1]}, whatever its name says`);
  if (isUtf16(bytes)) {
    // Not decodeText, which would change the line ends and drop the byte-order mark.
    const decoder = new TextDecoder(unicodeFormOf(bytes), { ignoreBOM: true });
    source = Buffer.from(decoder.decode(bytes)).toString("latin1");
  }
  if (source.includes("\0")) throw refusal("not a text file");
  return source;
}

function rowsOf(name: string, source: string, separator: string): SheetRow[] {
  const first = /^(\xef\xbb\xbf)*/.exec(source)![0].length;
  const rows: { line: number; cells: SheetCell[] }[] = [];
  let start = first;
  let line = 1;
  const unclosed = (): InputError =>
    new InputError(`${at(name, line)} A double quote opens a cell here, and none closes it.`);

  function addCell(value: string, column: number, end: number, isQuoted: boolean): void {
    const raw = source.slice(start, end);
    const lineEnds = raw.match(LINE_END)?.length ?? 0;
    const isWhole = isQuoted && isWellQuoted(raw);
    // A stray quote is forgiven, unless it has swallowed the rows below.
    if (lineEnds > 0 && !isWhole) throw unclosed();
    const text = (value.includes("\ufffd") ? legacyText(raw, isWhole) : value)
      .replace(LINE_END, "\n").replace(INVISIBLE, "").trim();
    if (column === 0) rows.push({ line, cells: [] });
    rows.at(-1)!.cells.push({ text, isQuoted: isWhole, start, end });
    const ending = /^(\r{0,2}\n|\r)/.exec(source.slice(end, end + 3))?.[0];
    line += lineEnds + (ending ? 1 : 0);
    start = end + (ending ?? separator).length;
  }

  try {
    parse(Buffer.from(source.slice(first), "latin1"), {
      delimiter: separator,
      record_delimiter: ["\r\r\n", "\r\n", "\n", "\r"],
      relax_column_count: true,
      relax_quotes: true,
      ltrim: true,
      // Only this hook is told where a cell ends.
      cast: (value, { index, bytes, quoting }) => addCell(value, index, first + bytes, quoting),
    });
  } catch (error) {
    throw error instanceof CsvError ? unclosed() : error;
  }
  return rows.filter(({ cells }) => cells.some(({ text }) => text !== ""));
}

function isWellQuoted(raw: string): boolean {
  const inside = raw.slice(raw.indexOf('"') + 1, -1);
  return raw.endsWith('"') && !inside.replaceAll('""', "").includes('"');
}

function legacyText(raw: string, isQuoted: boolean): string {
  const text = decodeText(Buffer.from(raw, "latin1")).trim();
  return isQuoted ? text.slice(1, -1).replaceAll('""', '"') : text;
}
