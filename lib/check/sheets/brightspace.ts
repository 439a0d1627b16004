// The export of Grades. It lacks the number that a download has, so its rows are found by name.
import { nameWithId } from "../names.ts";
import * as headings from "./headings.ts";
import { columnHeaded, type GradeItem, type SheetLayout } from "./layout.ts";
import { numberInCell, plainId } from "./numbers.ts";
import { type SheetTable, textAt, textsOf } from "./table.ts";

/** `Title Points Grade <Numeric MaxPoints:100 Weight:10>`, where the bracket is optional. */
const POINTS_GRADE = /^(.*) Points Grade(?: ?<.*>)?$/is;
const DETAILS = /^(.*?) ?<[^<>:]*: ?(\d+(?:[.,]\d+)?)[^<>]*>$/s;
const NOT_POINTS =
  / (Weighted Grade|Text Grade|Scheme Symbol|Grade Symbol|Numerator|Denominator)\b/;

export function brightspaceLayout({ header, rows }: SheetTable): SheetLayout | undefined {
  const headers = textsOf(header);
  const named = [["OrgDefinedId"], headings.USERNAME_HEADINGS, ["Email"]]
    .map((words) => columnHeaded(headers, words));
  const last = headers.findLastIndex((text) => text !== "");
  const isMarked = (column: number): boolean =>
    rows.length > 0 && rows.every((row) => textAt(row, column).startsWith("#"));
  const hasEnd = /^End.of.Line/i.test(headers[last]!) || (isMarked(last) && headers[last] !== "#");
  const isEnglish = headers.some((text) => POINTS_GRADE.test(text));
  const logins = [...headers.keys()].filter((at) =>
    named.includes(at) || at < last && isMarked(at)
  );
  if (logins.length === 0 || !(hasEnd || isEnglish)) return undefined;

  const isItem = (text: string): boolean =>
    isEnglish ? POINTS_GRADE.test(text) : DETAILS.test(text) && !NOT_POINTS.test(text);
  const items = headers.flatMap((text, column): GradeItem[] => {
    if (!isItem(text)) return [];
    const [, before = text, maximumText = ""] = DETAILS.exec(text) ?? [];
    const title = POINTS_GRADE.exec(text)?.[1] ?? before;
    return [{ column, title, maximum: numberInCell(maximumText), maximumText }];
  });
  const firstItem = headers.findIndex((text) => isItem(text) || NOT_POINTS.test(text));
  const details = [...headers.keys()].filter((at) => at < firstItem && !logins.includes(at));
  const names = nameColumns(headers, isEnglish ? [] : details);
  const groups = details.filter((column) => !names.includes(column));
  const people = rows.flatMap((row) => {
    const texts = (columns: readonly number[]): string[] => columns.map((at) => textAt(row, at));
    const ids = texts(logins).map((text) => plainId(text.replace(/^#/, ""))).filter(Boolean);
    const parts = texts(names).filter(Boolean);
    if (ids.length === 0) return [];
    const label = nameWithId(parts.join(" "), ids[0]);
    return { row, label, names: parts, logins: ids, groups: texts(groups) };
  });
  return { site: "brightspace", items, people };
}

/** In an unknown language, the last name and the first are the first two of the `details`. */
function nameColumns(headers: readonly string[], details: readonly number[]): number[] {
  const parts = [headings.FIRST_NAME_HEADINGS, headings.LAST_NAME_HEADINGS]
    .map((words) => columnHeaded(headers, words));
  if (!parts.includes(-1)) return parts;
  const full = columnHeaded(headers, headings.FULL_NAME_HEADINGS);
  if (full >= 0) return [full];
  return details.length < 2 ? [] : details.slice(0, 2).reverse();
}
