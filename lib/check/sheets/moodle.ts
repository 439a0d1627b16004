// An assignment's offline grading worksheet. Every header in it is translated.
import { nameWithId } from "../names.ts";
import { InputError } from "../../common/errors.ts";
import { at } from "../../common/text_file.ts";
import * as headings from "./headings.ts";
import { columnHeaded, type GradeItem, type SheetLayout } from "./layout.ts";
import { numberInCell } from "./numbers.ts";
import { type SheetTable, textAt, textsOf } from "./table.ts";

/** The translated word for "Participant", and a number. */
const IDENTIFIER = /^\p{L}[^\d,;\t]*(\d+)$/u;
/** Only the headers of the two times end in a bracket, and the grade's comes last. */
const TIME = /[(（].+[)）]$/;

export function moodleLayout(table: SheetTable): SheetLayout | undefined {
  const headers = textsOf(table.header);
  const named = columnHeaded(headers, ["Identifier"]);
  const identifier = named >= 0 ? named : headers.findIndex((header) => header !== "");
  const rows = table.rows.filter((row) => IDENTIFIER.test(textAt(row, identifier)));
  const time = headers.findLastIndex((header) => TIME.test(header));
  const startsAtOnce = rows.length > 0 && rows[0] === table.rows[0];
  if (named < 0 && (!startsAtOnce || time < 0 || IDENTIFIER.test(headers[identifier]!))) {
    return undefined;
  }
  const item = gradeItem({ ...table, rows }, time);
  if (!item) return undefined;

  const names = nameColumns({ ...table, rows }, identifier, item.column);
  const group = columnHeaded(headers, headings.GROUP_HEADINGS);
  const others = [...headers.keys()].filter((column) =>
    column > identifier && column < item.column && !names.includes(column)
  );
  const people = rows.map((row) => {
    const texts = (columns: readonly number[]): string[] => columns.map((at) => textAt(row, at));
    const afterGrade = textsOf(row).slice(item.column + 2, Math.min(time, item.column + 4));
    const parts = texts(names).filter(Boolean);
    return {
      row,
      label: nameWithId(parts.join(" "), textAt(row, identifier)),
      id: IDENTIFIER.exec(textAt(row, identifier))![1],
      names: parts,
      logins: texts(others).filter((text) => text.includes("@")),
      groups: texts(group >= 0 ? [group] : others),
      isLocked: afterGrade.some((text) => headings.REFUSAL_WORD.test(text)),
    };
  });
  // Under blind marking, only the status must come between the identifier and the grade.
  return { site: "moodle", items: [item], people, hasGroups: group >= 0 || others.length > 1 };
}

function gradeItem({ name, header, rows }: SheetTable, time: number): GradeItem | undefined {
  const headers = textsOf(header);
  const sameInAll = (column: number): string => {
    const [text = "", other] = new Set(rows.map((row) => textAt(row, column)));
    return other === undefined ? text : "";
  };
  const holdsMarks = (column: number): boolean =>
    !TIME.test(headers[column]!) && rows.every((row) => /^-?[\d.,]*$/.test(textAt(row, column)));
  const isMaximum = (column: number): boolean => numberInCell(sameInAll(column)) !== undefined;
  // A scale's items are listed one a line, where the maximum would be.
  const isScale = (column: number): boolean =>
    headers[column] === "Scale" || (column < time - 1 && sameInAll(column).includes("\n"));

  let column = columnHeaded(headers, ["Grade"]);
  if (column < 0) column = columnHeaded(headers.slice(0, time), headings.GRADE_HEADINGS);
  if (column < 0) {
    column = headers.findLastIndex((_, at) =>
      at > 0 && at + 1 < time && ((holdsMarks(at) && isMaximum(at + 1)) || isScale(at + 1))
    );
  }
  if (column < 0) return undefined;
  if (isScale(column + 1)) {
    throw new InputError(
      `${at(name, header.line)} This Moodle assignment is graded on a scale, which takes no ` +
        "numbers. Set its grade type to Point, and download the worksheet again.",
    );
  }
  const named = columnHeaded(headers, ["Maximum grade"]);
  const maximumText = rows.map((row) => textAt(row, named >= 0 ? named : column + 1))
    .find((text) => numberInCell(text) !== undefined);
  return {
    column,
    title: headers[column]!,
    maximum: numberInCell(maximumText ?? ""),
    maximumText,
    commentColumn: commentColumn(headers, time),
    warning: time >= 0
      ? undefined
      : 'Moodle will refuse this sheet, since it lacks the column "Last modified (grade)".',
  };
}

function commentColumn(headers: readonly string[], time: number): number | undefined {
  const english = columnHeaded(headers, ["Feedback comments"]);
  if (english >= 0) return english;
  if (time < 0 || /^Last modified/i.test(headers[time]!)) return undefined;
  const named = headers.findIndex((text, at) => at > time && headings.COMMENT_HEADING.test(text));
  return named >= 0 ? named : headers[time + 1] ? time + 1 : undefined;
}

/** None under blind marking, where the status follows the identifier. */
function nameColumns({ header, rows }: SheetTable, identifier: number, grade: number): number[] {
  const headers = textsOf(header);
  const full = columnHeaded(headers, headings.FULL_NAME_HEADINGS);
  if (full >= 0) return [full];
  const parts = [headings.FIRST_NAME_HEADINGS, headings.LAST_NAME_HEADINGS]
    .map((words) => columnHeaded(headers, words));
  if (!parts.includes(-1)) return parts;
  const next = identifier + 1;
  const repeats = new Set(rows.map((row) => textAt(row, next))).size <= rows.length / 2;
  const isStatus = columnHeaded(headers, headings.STATUS_HEADINGS) === next || repeats;
  return isStatus || next + 1 >= grade ? [] : [next];
}
