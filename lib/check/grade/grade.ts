import { mapPooled } from "../../common/pool.ts";
import { plural, printable } from "../../common/text.ts";
import type { Submission } from "../../programs/unpack/mod.ts";
import { describeRules, maxMarkOf } from "../marks.ts";
import type { Adjustment } from "../sheets/adjustments.ts";
import { type SourceFile, STARTER_FILES } from "../similar/mod.ts";
import { adjusted, ADJUSTMENTS_FILE, type NamedStudent, readAdjustments } from "./adjustments.ts";
import { classChanges } from "./changes.ts";
import { ClassSources } from "./copies.ts";
import { type ChosenRules, GradeFolder } from "./folder.ts";
import { markingsOf, prepareRoster } from "./intake.ts";
import type { Marking, MarkingOptions } from "./marking.ts";
import { reportFiles, type ReportOptions, writeReports } from "./reports.ts";
import {
  graded,
  type Grading,
  listOfStudents,
  resultOf,
  type Scheme,
  withComment,
} from "./student.ts";

export interface GradeOptions extends MarkingOptions, ReportOptions {
  /** The folder for the reports, which is also the record of every earlier run. */
  readonly out?: string;
  readonly jobs: number;
  /** Those that `person` is to play, before the others are checked. */
  readonly byHand?: readonly Submission[];
  /** Code that the teacher gave to everyone, and that is no sign of copying. */
  readonly handedOut?: readonly SourceFile[];
  /** In place of the scheme's own, and of those that the folder has kept. */
  readonly rules?: ChosenRules;
  /** The names or IDs of students to take off the class first. */
  readonly forget?: readonly string[];
  /** Called with how many are still to be checked, and then after each. */
  readonly onStart: (count: number) => void;
  readonly onStudent: () => void;
}

/** Checks and marks each submission, adds it to the class, and writes the whole class's reports. */
export async function grade(
  submissions: readonly Submission[],
  scheme: Scheme,
  options: GradeOptions,
): Promise<Grading> {
  const { title } = scheme.checker;
  const folder = options.out === undefined ? undefined : await GradeFolder.open(options.out, title);
  try {
    if (folder) await prepareRoster(folder, title, options);
    const rules = { ...folder?.rules, ...options.rules };
    if (Object.keys(folder?.rules ?? {}).length > 0) {
      options.tell(describeRules({ ...scheme, ...rules }));
    }
    const grading = await gradeInto(folder, submissions, { ...scheme, ...rules }, options);
    folder?.keepRules(rules);
    return grading;
  } finally {
    folder?.close();
  }
}

async function gradeInto(
  folder: GradeFolder | undefined,
  submissions: readonly Submission[],
  scheme: Scheme,
  options: GradeOptions,
): Promise<Grading> {
  const earlier = new Map(folder?.records.map((record) => [record.slug, record]));
  const inDownload = markingsOf(submissions, folder, options);
  const markings = inDownload.filter(({ isSuperseded }) => !isSuperseded);
  const rows = folder && readTeachersFiles(folder, markings, scheme, options);
  const sources = new ClassSources(folder);
  if (options.handedOut) sources.addHandedOut(options.handedOut);
  for (const { slug, submission } of markings) sources.add(slug, submission);

  await assessAll(markings, scheme, options);
  const records = new Map(earlier);
  for (const { slug, record, isSetback } of markings) {
    if (!isSetback) records.set(slug, record);
    else {options.tell(
        `${record.assessment.problem!.reason} The earlier mark stands for ${
          listOfStudents([record])
        }.`,
      );}
  }
  const students = Array.from(records, ([slug, record]) => {
    const before = earlier.get(slug);
    const withRow = adjusted(record, rows?.get(slug), {
      earlier: before,
      maxMark: maxMarkOf(scheme),
    });
    const isInDownload = inDownload.some((marking) => marking.slug === slug);
    return { ...withComment(graded(withRow, scheme), before), isInDownload };
  });

  const similar = await sources.compare([...records.keys()], STARTER_FILES);
  const grading = { students, scheme, similar, ...classChanges(students, earlier) };
  if (folder) await writeReports(folder, grading, options);
  // Last, so that a run which could not write its reports tells of its changes the next time.
  folder?.update(students);
  return grading;
}

/** Gives the adjustments. Whatever the teacher has to mend is refused now, before any check. */
function readTeachersFiles(
  folder: GradeFolder,
  markings: readonly Marking[],
  scheme: Scheme,
  options: ReportOptions,
): Map<string, Adjustment> {
  const named = new Map<string, NamedStudent>(
    folder.records.map((record) => [record.slug, record]),
  );
  for (const { slug, identity } of markings) {
    named.set(slug, { ...named.get(slug), ...identity, slug });
  }
  for (const file of reportFiles([...named.keys()], options)) folder.refuseIfForeign(file);
  const limits = { maxMark: maxMarkOf(scheme), tell: options.tell };
  return readAdjustments(folder.pathOf(ADJUSTMENTS_FILE), [...named.values()], limits);
}

async function assessAll(
  markings: readonly Marking[],
  scheme: Scheme,
  { byHand = [], person, jobs, onStart, onStudent, tell }: GradeOptions,
): Promise<void> {
  for (const marking of markings.filter(({ submission }) => byHand.includes(submission))) {
    person?.tell(`Next is ${printable(marking.submission.name)}.`);
    const problem = await marking.assess(scheme.checker, person);
    const result = problem
      ? `${problem.reason} That changes nothing.`
      : resultOf(graded(marking.record, scheme));
    person?.tell(printable(`${marking.identity.name}: ${result}`));
  }
  const due = markings.filter(({ assessment }) => !assessment);
  const kept =
    markings.filter(({ assessment, submission }) => assessment && !byHand.includes(submission))
      .length;
  if (kept > 0) tell(`Keeping the results of ${plural(kept, "unchanged submission")}.`);
  onStart(due.length);
  await mapPooled(due, jobs, (marking) => marking.assess(scheme.checker).finally(onStudent));
}
