// The teacher's own marks and comments, as saved from any spreadsheet.
import { decodeText } from "../../common/encoding.ts";
import { attempt, InputError } from "../../common/errors.ts";
import { listed, quote } from "../../common/text.ts";
import { at } from "../../common/text_file.ts";
import { numberInCell, plainId } from "./numbers.ts";
import { checkWidth, readTable, type SheetRow, type SheetTable, textAt, textsOf } from "./table.ts";

const HEADINGS = ["ID", "Mark", "Comment"];
const MAX_PROBLEMS_SHOWN = 10;

export interface Adjustment {
  readonly id: string;
  readonly mark?: number;
  readonly comment?: string;
  /** Where its row starts, counted from 1. */
  readonly line: number;
}

/** The rows that have a mark or a comment. One error lists all that is wrong with them. */
export function parseAdjustments(name: string, bytes: Uint8Array): Adjustment[] {
  let nearest = { line: 1, missing: HEADINGS };
  const table = readTable(name, bytes, (table) => {
    const missing = HEADINGS.filter((heading) => columnsCalled(heading, table.header).length === 0);
    if (missing.length < nearest.missing.length) nearest = { line: table.header.line, missing };
    return missing.length === 0 ? table : undefined;
  });
  if (table) return adjustmentsIn(table);
  if (/^[\s,;]*$/.test(decodeText(bytes))) return [];
  const { line, missing } = nearest;
  throw new InputError(
    `${at(name, line)} The header lacks the ${missing.length > 1 ? "columns" : "column"} ` +
      `${listed(missing)}. The first row must name ${listed(HEADINGS)}, in any order.`,
  );
}

function columnsCalled(heading: string, header: SheetRow): number[] {
  const pattern = new RegExp(`^${heading}s?:?$`, "i");
  return textsOf(header).flatMap((text, at) => pattern.test(text.normalize("NFKC")) ? [at] : []);
}

function adjustmentsIn(table: SheetTable): Adjustment[] {
  const { name, header, rows } = table;
  const columns = HEADINGS.map((heading) => {
    const [column, second] = columnsCalled(heading, header);
    if (second === undefined) return column!;
    throw new InputError(`${at(name, header.line)} Two columns are called ${heading}.`);
  });
  const byId = new Map<string, Adjustment>();
  const problems: string[] = [];
  for (const row of rows) {
    // Two files joined into one have two headers.
    if (columns.every((column) => textAt(row, column) === textAt(header, column))) continue;
    const adjustment = attempt(() => adjustmentIn(table, row, columns));
    if (adjustment instanceof InputError) problems.push(adjustment.message);
    else if (adjustment) {
      const earlier = byId.get(adjustment.id.toLowerCase());
      if (!earlier) byId.set(adjustment.id.toLowerCase(), adjustment);
      else {
        problems.push(
          `${at(name, row.line)} The ID ${quote(adjustment.id)} is also on line ${earlier.line}. ` +
            "Keep one row for each student.",
        );
      }
    }
  }
  if (problems.length === 0) return [...byId.values()];
  const more = problems.length > MAX_PROBLEMS_SHOWN ? ["More problems follow."] : [];
  throw new InputError([...problems.slice(0, MAX_PROBLEMS_SHOWN), ...more].join("\n"));
}

function adjustmentIn(
  table: SheetTable,
  row: SheetRow,
  columns: readonly number[],
): Adjustment | undefined {
  const refusal = (cause: string): InputError =>
    new InputError(`${at(table.name, row.line)} ${cause}`);
  const [idText = "", markText = "", guarded = ""] = columns.map((column) => textAt(row, column));
  checkWidth(table, row);
  if (row.cells.length === 1 && /^[^#\s]+ ?[,;\t]/.test(textAt(row, 0))) {
    throw refusal(`This row does not use the header's separator, ${quote(table.separator)}.`);
  }
  if (markText === "" && guarded === "") return undefined;

  const id = plainId(idText);
  if (id === "") throw refusal("This row has a mark or a comment, but no ID.");
  if (/^\d([.,]\d+)?E\+\d+$/i.test(id)) {
    throw refusal(
      `A spreadsheet has rounded the ID to ${
        quote(id)
      }. Format the column as text, and type it again.`,
    );
  }
  const next = row.cells[columns[1]! + 1];
  const isSplit = table.separator === "," && columns[2] === columns[1]! + 1 && !next?.isQuoted &&
    /^\d+,\d\d?$/.test(`${markText},${guarded}`);
  if (isSplit) {
    throw refusal(`The mark may be ${markText},${guarded}. Write it with a decimal point.`);
  }
  const problem = markText && problemWithMark(markText, table.separator);
  if (problem) throw refusal(`The mark ${quote(markText)} ${problem}`);

  const mark = numberInCell(markText);
  const comment = guarded.replace(/(^|;)'(?=[\s"]*[=+\-@＝＋－＠])/g, "$1");
  return { id, ...mark !== undefined && { mark }, ...comment && { comment }, line: row.line };
}

function problemWithMark(text: string, separator: string): string | undefined {
  if (/^'?[-−–]\s*[\d.,]*\d/.test(text)) return "is negative. Give the whole mark, not a change.";
  if (numberInCell(text) === undefined) {
    return "is not a number. Give the whole mark in points, like 87.5, or leave it empty.";
  }
  // Semicolons go with decimal commas.
  const thousands = separator === ";" ? /^[1-9]\.\d{3}$/ : /^[1-9],\d{3}$/;
  if (!thousands.test(text)) return undefined;
  return "could be thousands or decimals. Write it with no thousands mark and at most two decimals.";
}
