// Puts a comment in a row, as one line of text that nothing will run.
import type { CellEdit } from "./edits.ts";
import type { GradeItem } from "./layout.ts";
import { type SheetRow, textAt } from "./table.ts";

/** What would start a formula, even after a separator that is not this sheet's. */
const FORMULA = /(?<=^|[,;])[\s"]*[=+\-@＝＋－＠][\s=+\-@＝＋－＠]*/g;
const ENTITIES: Readonly<Record<string, string>> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
};

/** The teacher's own comment stays, and this one follows it. One of ours from before is replaced. */
export function commentEdits(
  row: SheetRow,
  { commentColumn: column, formatColumn }: GradeItem,
  { comment, earlierComments = [], isUnicode }: {
    comment: string;
    earlierComments?: readonly string[];
    isUnicode: boolean;
  },
): CellEdit[] {
  const line = oneLine(comment);
  if (column === undefined || line === "") return [];
  const format = formatColumn === undefined ? undefined : textAt(row, formatColumn);
  const encode = /^plain/i.test(format ?? "") ? asPlain : asHtml;
  const text = encode(line, isUnicode);
  const old = textAt(row, column);
  if (old.includes(text) || old.includes(line)) return [];
  const stale = earlierComments.map(oneLine).flatMap((line) => [encode(line, isUnicode), line])
    .find((text) => text !== "" && old.includes(text));
  const edit = stale
    ? { row, column, text: old.replace(stale, () => text) }
    : old
    ? { row, column, text: ` ${text}`, isAdded: true }
    : { row, column, text };
  return format === "" ? [edit, { row, column: formatColumn!, text: "SMART_TEXT" }] : [edit];
}

function oneLine(comment: string): string {
  return comment.toWellFormed().replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, " ").trim();
}

function asHtml(line: string, isUnicode: boolean): string {
  const entity = (character: string): string =>
    ENTITIES[character] ?? `&#${character.codePointAt(0)};`;
  return line.replace(isUnicode ? /[&<>"]/g : /[&<>"\P{ASCII}]/gu, entity)
    .replace(FORMULA, (start) => start.replace(/\S/g, entity));
}

function asPlain(line: string, isUnicode: boolean): string {
  const ascii = line.normalize("NFKD").replace(/\p{M}/gu, "").replace(/\P{ASCII}/gu, "?");
  return (isUnicode ? line : ascii).replace(FORMULA, "'$&");
}
