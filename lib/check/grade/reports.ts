// Writes the reports on a whole class into its marks folder.
import { listed, plural, printable } from "../../common/text.ts";
import { zipOf } from "../../common/zip.ts";
import type { Gradebook } from "../sheets/gradebook.ts";
import { classPage } from "./class_page.tsx";
import { feedbackPage } from "./feedback_page.tsx";
import type { GradeFolder } from "./folder.ts";
import { commentFor, type Grading, listOfStudents, pageOf } from "./student.ts";
import { marksCsv } from "./tables.ts";

const FILES = { marks: "marks.csv", index: "index.html", feedback: "feedback.zip" };
const GRADEBOOK_FILE = "gradebook.csv";

export interface ReportOptions {
  /** The course site's own sheet, to fill in. */
  readonly gradebook?: Gradebook;
  /** Told, in a sentence, of anything that the teacher should know. */
  readonly tell: (sentence: string) => void;
}

export function reportFiles(slugs: readonly string[], { gradebook }: ReportOptions): string[] {
  return [...Object.values(FILES), ...gradebook ? [GRADEBOOK_FILE] : [], ...slugs.map(pageOf)];
}

export async function writeReports(
  folder: GradeFolder,
  grading: Grading,
  options: ReportOptions,
): Promise<void> {
  const { scheme } = grading;
  const uploads: Record<string, string | Uint8Array> = {};
  for (const student of grading.students) {
    const page = feedbackPage(student, scheme);
    const { path = `${student.slug}/feedback.html`, isZip } = student.feedback ?? {};
    folder.write(pageOf(student.slug), page);
    uploads[path] = isZip ? await zipOf({ "feedback.html": page }) : page;
  }
  const strays = grading.students.filter(({ feedback }) => !feedback);
  if (strays.length > 0 && strays.length < grading.students.length) {
    options.tell(
      `Your course site will not take these pages from ${FILES.feedback}, so send them yourself: ${
        listOfStudents(strays)
      }.`,
    );
  }
  folder.write(FILES.index, classPage(grading));
  folder.write(FILES.feedback, await zipOf(uploads));
  // The sheets come last, since a spreadsheet may be holding one.
  folder.write(FILES.marks, marksCsv(grading.students, scheme));
  writeGradebook(folder, grading, options);
}

function writeGradebook(
  folder: GradeFolder,
  { students }: Grading,
  { gradebook, tell }: ReportOptions,
): void {
  const path = printable(folder.pathOf(GRADEBOOK_FILE));
  if (!gradebook) {
    if (folder.has(GRADEBOOK_FILE)) tell(`${path} is from an earlier run, and may be out of date.`);
    return;
  }
  const { bytes, filled, rowsWithoutWork, workWithoutRow, warnings } = gradebook.fill(
    students.map((student) => ({
      ...student,
      comment: commentFor(student),
      earlierComments: student.comments?.slice(0, -1),
    })),
  );
  folder.write(GRADEBOOK_FILE, bytes);
  tell(
    `${path} has ${plural(filled, "mark")} for ${gradebook.site}, under ${
      printable(gradebook.column)
    }.`,
  );
  const lists = {
    "Rows with no submission": rowsWithoutWork,
    "Submissions with no row": workWithoutRow,
  };
  for (const [title, names] of Object.entries(lists)) {
    if (names.length > 0) tell(`${title}: ${printable(listed(names))}.`);
  }
  warnings.forEach(tell);
}
