import { mapPooled } from "../../common/pool.ts";
import { zipOf } from "../../common/zip.ts";
import { isOurs } from "../../programs/prepare.ts";
import type { Submission } from "../../programs/unpack/mod.ts";
import { assess, type Assessment, type AssessOptions } from "../assess.ts";
import { marksFor } from "../marks.ts";
import { classPage } from "./class_page.tsx";
import { feedbackPage } from "./feedback_page.tsx";
import { GradeFolder, sha256Of } from "./folder.ts";
import type { GradedStudent, Scheme } from "./student.ts";
import { marksCsv } from "./tables.ts";

const CLASS_FILES = { marks: "marks.csv", index: "index.html", feedback: "feedback.zip" };
const MAX_SLUG_LENGTH = 50;

export interface GradeOptions extends AssessOptions {
  /** The folder for the reports, and for carrying on from an earlier run. */
  readonly out?: string;
  /** All that a result depends on, besides the submission. A result is redone if this changes. */
  readonly conditions: unknown;
  readonly jobs: number;
  /** Called with how many are still to be checked, and then after each. */
  readonly onStart: (count: number) => void;
  readonly onStudent: () => void;
}

/** Checks and marks each submission, and writes the reports. */
export async function grade(
  submissions: readonly Submission[],
  scheme: Scheme,
  options: GradeOptions,
): Promise<GradedStudent[]> {
  const slugs = slugsFor(submissions);
  const pages = slugs.map((slug) => `students/${slug}.html`);
  const folder = options.out === undefined
    ? undefined
    : new GradeFolder(options.out, [...Object.values(CLASS_FILES), ...pages]);
  const keyOf = ({ source, fingerprint, refusal }: Submission): string =>
    sha256Of(JSON.stringify([source, fingerprint, refusal, options.conditions]));

  async function assessAndKeep(submission: Submission): Promise<Assessment> {
    const assessment = await assess(submission, scheme.checker, options);
    options.signal.throwIfAborted();
    if (!assessment.problem || !isOurs(assessment.problem)) {
      folder?.keep(keyOf(submission), assessment);
    }
    options.onStudent();
    return assessment;
  }

  try {
    options.onStart(submissions.filter((submission) => !folder?.recall(keyOf(submission))).length);
    const students = await mapPooled(submissions, options.jobs, async (submission) => {
      const assessment = folder?.recall(keyOf(submission)) ?? await assessAndKeep(submission);
      const { name, id, feedbackFolder } = submission;
      return { name, id, feedbackFolder, assessment, ...marksFor(assessment, scheme.weights) };
    });
    if (!folder) return students;
    const feedback = students.map((student) => feedbackPage(student, scheme));
    pages.forEach((page, n) => folder.write(page, feedback[n]!));
    folder.write(CLASS_FILES.index, classPage(students, pages.map(encodeURI), scheme));
    const zipped = students.map((
      { feedbackFolder },
      n,
    ) => [`${feedbackFolder ?? slugs[n]}/feedback.html`, feedback[n]!]);
    folder.write(CLASS_FILES.feedback, await zipOf(Object.fromEntries(zipped)));
    // Last, since a spreadsheet may be holding it.
    folder.write(CLASS_FILES.marks, marksCsv(students, scheme));
    return students;
  } finally {
    folder?.close();
  }
}

/** File names that every system allows, distinct even where case is ignored. */
function slugsFor(submissions: readonly Submission[]): string[] {
  const taken = new Set<string>();
  return submissions.map(({ name, id }) => {
    const letters = [
      ...name.normalize("NFC").toLowerCase().replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").trim(),
    ];
    const words = [letters.slice(0, MAX_SLUG_LENGTH).join("") || "student", id?.replace(/\W/g, "")];
    const base = words.filter(Boolean).join("-").replaceAll(" ", "-")
      .replace(/^(con|prn|aux|nul|(com|lpt)\d)$/, "$1-");
    let slug = base;
    for (let copy = 2; taken.has(slug); copy++) slug = `${base}-${copy}`;
    taken.add(slug);
    return slug;
  });
}
