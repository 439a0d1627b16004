// The sheet that a teacher exported from a course site, to be filled in and uploaded again.
import { InputError } from "../../common/errors.ts";
import { listed, printable, quote } from "../../common/text.ts";
import { blackboardLayout } from "./blackboard.ts";
import { brightspaceLayout } from "./brightspace.ts";
import { canvasLayout } from "./canvas.ts";
import { fillColumn, type Filled, type SheetStudent } from "./fill.ts";
import { type GradeItem, type SheetLayout, SITE_NAMES } from "./layout.ts";
import { moodleLayout } from "./moodle.ts";
import { nameKey } from "../names.ts";
import { checkWidth, readTable, type SheetTable, textAt } from "./table.ts";

export type { Filled, SheetStudent };

const MAX_HEADER_SHOWN = 200;
const MAX_COLUMNS_SHOWN = 30;

export interface Gradebook {
  /** The site's name, to show. */
  readonly site: string;
  /** The header of the column that takes the marks, as the sheet has it. */
  readonly column: string;
  fill(students: readonly SheetStudent[]): Filled;
}

export interface GradebookOptions {
  /** A column's header, whole or without what the site adds to it. */
  readonly column?: string;
  /** The game's name, which picks the column if only one has it. */
  readonly title: string;
}

/** The teacher must say which column takes the marks. */
export class UnclearColumn extends InputError {
  /** @param columns The headers to choose from, as the sheet has them. */
  constructor(message: string, readonly columns: string[]) {
    super(message);
  }
}

export function readGradebook(
  name: string,
  bytes: Uint8Array,
  options: GradebookOptions,
): Gradebook {
  const sheet = readTable(name, bytes, (table) => {
    const layout = blackboardLayout(table) ?? brightspaceLayout(table) ?? canvasLayout(table) ??
      moodleLayout(table);
    return layout && { table, layout };
  });
  if (!sheet) {
    throw new InputError(
      `${
        printable(name)
      } is not a sheet of marks from Moodle, Canvas, Blackboard or Brightspace. ` +
        "Give the site's own export, with its header row. From Moodle, that is the assignment's " +
        "grading worksheet, and not the export of the course's grades.",
    );
  }
  const { table, layout } = sheet;
  const site = SITE_NAMES[layout.site];
  for (const row of table.rows) checkWidth(table, row);
  if (layout.people.length === 0) {
    throw new InputError(`${printable(name)} is a ${site} sheet with no students in it.`);
  }
  if (layout.items.length === 0) {
    throw new InputError(
      `${printable(name)} is a ${site} sheet with no column that takes points. ` +
        "Export it again, with the assignment's points.",
    );
  }
  const item = chosenItem(table, layout, options);
  return {
    site,
    column: textAt(table.header, item.column),
    fill: (students) => fillColumn({ table, layout, item }, students),
  };
}

function chosenItem(
  { name, header }: SheetTable,
  { items }: SheetLayout,
  { column, title }: GradebookOptions,
): GradeItem {
  const headerOf = (item: GradeItem): string => textAt(header, item.column);
  const plain = (text: string): string =>
    text.normalize("NFKC").replace(/\s+/g, " ").trim().toLowerCase();
  const tests: ((item: GradeItem) => boolean)[] = column === undefined
    ? [
      () => items.length === 1,
      (item) => nameKey(item.title).includes(nameKey(title).replace(/s$/, "")),
    ]
    : [
      (item) => headerOf(item) === column,
      (item) => [headerOf(item), item.title].map(plain).includes(plain(column)),
    ];
  const fitting = tests.map((test) => items.filter(test)).find((found) => found.length > 0) ?? [];
  if (fitting.length === 1) return fitting[0]!;

  const choices = [...new Set([...fitting, ...items])].map(headerOf);
  const problem = column === undefined
    ? `It is not clear which column of ${printable(name)} takes the marks.`
    : `${printable(name)} has ${fitting.length > 0 ? "more than one" : "no"} column for marks ` +
      `called ${quote(column, MAX_HEADER_SHOWN)}.`;
  const quoted = choices.map((choice) => quote(choice, MAX_HEADER_SHOWN));
  throw new UnclearColumn(`${problem} It has ${listed(quoted, MAX_COLUMNS_SHOWN)}.`, choices);
}
