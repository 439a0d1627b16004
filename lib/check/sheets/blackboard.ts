// The Grade Center's download, whole or of one column. Its headers may be translated.
import { nameWithId } from "../names.ts";
import { InputError } from "../../common/errors.ts";
import { quote } from "../../common/text.ts";
import { at } from "../../common/text_file.ts";
import * as headings from "./headings.ts";
import { columnHeaded, type GradeItem, type SheetLayout } from "./layout.ts";
import { numberInCell, plainId } from "./numbers.ts";
import { type SheetTable, textAt, textsOf } from "./table.ts";

/** `Title [Total Pts: 100 Score] |310077`, or its older form without the bracket. */
const ITEM = /^(.*?) ?(?:\[([^[\]]*)\] ?)?\| ?_?\d+(?:_1)?$/s;
/** A calculated column has words before its number: `Total Pts: up to 100`. */
const POINTS = /[:：]\s*(\D*)(\d(?:[\d.,\s]*\d)?)\s*(.*)$/s;

export function blackboardLayout({ name, header, rows }: SheetTable): SheetLayout | undefined {
  const headers = textsOf(header);
  const first = headers.findIndex((text) => ITEM.test(text));
  if (first < 0) return undefined;
  // The order is last name, first name, username, student ID.
  const columnOf = (words: readonly string[], usual: number): number => {
    const named = columnHeaded(headers, words);
    return named >= 0 || first < 3 || headers.includes("Username") ? named : usual;
  };
  const username = columnOf(headings.USERNAME_HEADINGS, 2);
  if (username < 0 || /^(Student ID|Last Access|Availability)$/.test(headers[username]!)) {
    throw new InputError(
      `${at(name, header.line)} This Blackboard sheet has no Username column. Download it again.`,
    );
  }
  const names = [
    columnOf(headings.FIRST_NAME_HEADINGS, 1),
    columnOf(headings.LAST_NAME_HEADINGS, 0),
  ];
  const number = columnOf(["Student ID"], -1);
  const people = rows.filter((row) => textAt(row, username) !== "").map((row) => {
    const id = plainId(textAt(row, username));
    const parts = names.map((column) => textAt(row, column)).filter(Boolean);
    const logins = [id, plainId(textAt(row, number))];
    return { row, label: nameWithId(parts.join(" "), id), id, names: parts, logins, groups: [] };
  });
  const items = [...headers.keys()].flatMap((column) => gradeItem(headers, column) ?? []);
  return { site: "blackboard", items, people };
}

function gradeItem(headers: readonly string[], column: number): GradeItem | undefined {
  const [, title, bracket = ""] = ITEM.exec(headers[column]!) ?? [];
  const [, upTo, points = "", display = ""] = POINTS.exec(bracket) ?? [];
  if (title === undefined || upTo || display === "Text") return undefined;
  if (/^((Weighted )?Total|Overall Grade)$/i.test(title)) return undefined;
  const maximumText = points.replace(/^(\d{1,3})[.,](\d00)$/, "$1$2");
  const warning = /^(Percentage|Letter|Complete)/.test(display)
    ? `Blackboard shows ${quote(title)} as ${quote(display)}, and the marks were written as ` +
      "points. Set its primary display to Score before you upload."
    : undefined;
  const maximum = numberInCell(maximumText);
  return { column, title, maximum, maximumText, warning, ...commentColumns(headers, column) };
}

/** A column's own download may have four more: notes, their format, feedback, and its format. */
function commentColumns(headers: readonly string[], column: number): Partial<GradeItem> {
  const feedback = columnHeaded(headers, ["Feedback to Learner", "Feedback to User"]);
  if (feedback >= 0 && headers.filter((text) => ITEM.test(text)).length === 1) {
    const format = columnHeaded(headers, ["Feedback Format"]);
    return { commentColumn: feedback, formatColumn: format >= 0 ? format : undefined };
  }
  const later = headers.slice(column + 1);
  const next = later.findIndex((text) => text === "" || ITEM.test(text));
  const extra = next < 0 ? later : later.slice(0, next);
  let index = extra.findIndex((text) => /^Feedback to (Learner|User)$/i.test(text));
  if (index < 0 && extra.length === 4) index = 2;
  if (index < 0 && extra.length === 2 && headings.COMMENT_HEADING.test(extra[0]!)) index = 0;
  if (index < 0) return {};
  const commentColumn = column + 1 + index;
  const hasFormat = extra.length === index + 2 || extra[index + 1] === "Feedback Format";
  return { commentColumn, formatColumn: hasFormat ? commentColumn + 1 : undefined };
}
