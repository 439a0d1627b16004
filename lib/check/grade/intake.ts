// Fits a download into the class that a marks folder already holds.
import type { Submission } from "../../programs/unpack/mod.ts";
import { studentMeant } from "./adjustments.ts";
import type { GradeFolder } from "./folder.ts";
import { Marking, type MarkingOptions, ownFilesOf } from "./marking.ts";
import { oldRecords } from "./old_folder.ts";
import type { ReportOptions } from "./reports.ts";
import { matchRecords, newSlug } from "./roster.ts";
import { listOfStudents, pageOf } from "./student.ts";

type Tell = ReportOptions["tell"];

/** Gives a folder from version 1 its list of students, and takes off those named in `forget`. */
export async function prepareRoster(
  folder: GradeFolder,
  title: string,
  { forget = [], tell }: { forget?: readonly string[]; tell: Tell },
): Promise<void> {
  if (folder.needsMigration) {
    folder.update(await oldRecords(folder, title));
    if (folder.records.length === 0) {
      tell(
        "The folder's index.html does not list its earlier students. Grade their download again.",
      );
    }
  }
  for (const student of forget.map((text) => studentMeant(text, folder.records))) {
    const { slug } = student;
    const files = ["source.json", "recipe.txt"].map((name) => `students/${slug}/${name}`);
    folder.forget(slug, [pageOf(slug), ...files]);
    tell(`Took ${listOfStudents([student])} off the class.`);
  }
}

/** One for each submission, joined to that student's record if there is one. */
export function markingsOf(
  submissions: readonly Submission[],
  folder: GradeFolder | undefined,
  options: MarkingOptions & { tell: Tell },
): Marking[] {
  const records = folder?.records ?? [];
  const matches = matchRecords(submissions, records);
  const slugs = new Set(records.map(({ slug }) => slug));
  const markings = submissions.map((submission) => {
    const earlier = matches.get(submission);
    const slug = earlier?.slug ?? newSlug(submission, slugs);
    slugs.add(slug);
    return new Marking(submission, slug, earlier, folder, options);
  });

  const older = markings.filter(({ isSuperseded }) => isSuperseded).map(({ identity }) => identity);
  if (older.length > 0) {
    options.tell(
      `The folder has later work than this download for these, and keeps it: ${
        listOfStudents(older)
      }.`,
    );
  }
  const matched = new Set(matches.values());
  const waiting = records.filter((record) =>
    !matched.has(record) && record.ownFiles !== ownFilesOf(record.slug, folder)
  );
  if (waiting.length > 0) {
    options.tell(
      `Your files for these have changed, so grade their download again: ${
        listOfStudents(waiting)
      }.`,
    );
  }
  return markings;
}
