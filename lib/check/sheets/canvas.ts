// The gradebook's export: a row of maximums, then a row for each student.
import { nameWithId } from "../names.ts";
import { columnHeaded, type GradeItem, type SheetLayout } from "./layout.ts";
import { numberInCell, plainId } from "./numbers.ts";
import { type SheetTable, textAt, textsOf } from "./table.ts";

const ASSIGNMENT = /^(.*) \(\d+\)$/s;
const LOGINS = ["SIS User ID", "SIS Login ID", "Integration ID"];

export function canvasLayout({ header, rows }: SheetTable): SheetLayout | undefined {
  const headers = textsOf(header);
  const columnsOf = (...words: string[]): number[] =>
    words.map((word) => columnHeaded(headers, [word])).filter((column) => column >= 0);
  const [id] = columnsOf("ID");
  const [section] = columnsOf("Section");
  const names = columnsOf("Student", "LastName", "FirstName");
  const hasAssignment = headers.some((text) => ASSIGNMENT.test(text));
  if (id === undefined || names.length === 0 || (section === undefined && !hasAssignment)) {
    return undefined;
  }

  const first = Math.max(id, section ?? 0, ...names, ...columnsOf(...LOGINS)) + 1;
  // Rows of maximums and of posting policies have no ID, whatever language they are in.
  const firstStudent = rows.findIndex((row) => textAt(row, id) !== "");
  const points = rows.find((row) => /points possible/i.test(textAt(row, names[0]!))) ??
    rows.slice(0, Math.max(0, firstStudent)).find((row) =>
      textsOf(row).slice(first).some((text) => numberInCell(text) !== undefined)
    );
  const items = headers.flatMap((text, column): GradeItem[] => {
    const maximumText = points ? textAt(points, column) : "";
    const maximum = numberInCell(maximumText);
    // Totals have no number in their header, and "(read only)" for a maximum.
    const isItem = hasAssignment
      ? ASSIGNMENT.test(text)
      : column >= first && text !== "" && (!points || maximum !== undefined);
    return isItem ? [{ column, title: text.replace(ASSIGNMENT, "$1"), maximum, maximumText }] : [];
  });
  const logins = columnsOf(...LOGINS);
  const people = rows.filter((row) => row !== points).flatMap((row) => {
    const name = names.map((column) => textAt(row, column)).filter(Boolean).join(", ");
    const number = plainId(textAt(row, id));
    if (name === "" && number === "") return [];
    return {
      row,
      label: nameWithId(name, number),
      id: number,
      names: name.split(", "),
      logins: logins.map((column) => plainId(textAt(row, column))),
      groups: [],
    };
  });
  return { site: "canvas", items, people };
}
