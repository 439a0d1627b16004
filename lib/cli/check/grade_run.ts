// One run of `grade`, from its flags to what it prints.
import { join, resolve } from "node:path";
import { studentMeant } from "../../check/grade/adjustments.ts";
import { LOG_NAME } from "../../check/grade/folder.ts";
import { grade } from "../../check/grade/grade.ts";
import type { Instructions } from "../../check/grade/marking.ts";
import type { Grading, Scheme } from "../../check/grade/student.ts";
import {
  gradescopeNotice,
  gradescopeResults,
  marksJson,
  marksText,
  newestFirst,
} from "../../check/grade/tables.ts";
import { readHandedOut } from "../../check/similar/mod.ts";
import { InputError, messageOf } from "../../common/errors.ts";
import { prepareReport } from "../../common/report_file.ts";
import { printable, quote } from "../../common/text.ts";
import { infoOf } from "../../common/text_file.ts";
import { withScratchFolder } from "../../programs/scratch.ts";
import {
  holdsClass,
  type Submission,
  unpackClass,
  unpackOne,
  type UnpackOptions,
} from "../../programs/unpack/mod.ts";
import { stderr, stdout } from "../../terminal/output.ts";
import { Progress } from "../../terminal/progress.ts";
import { TerminalUser } from "../by_hand.ts";
import { inlineText } from "../program_flags.ts";
import type { Run } from "../run.ts";
import { assessOptions, type CheckingFlags, rerunFor } from "./flags.ts";
import type { CheckedGame } from "./games.ts";
import { summaryOf } from "./grade_summary.ts";
import { openGradebook } from "./gradebook.ts";
import { chosenRules, type WeightFlags } from "./weights.ts";

/** A check spends much of its time waiting. */
const JOBS_PER_CORE = 2;

export interface GradeFlags extends CheckingFlags, WeightFlags {
  readonly out?: string;
  readonly class?: boolean;
  readonly one?: boolean;
  readonly gradebook?: string;
  readonly column?: string;
  readonly handedOut?: readonly string[];
  readonly gradescope?: string;
  readonly forget?: readonly string[];
  readonly jobs?: number;
  readonly byHand?: readonly string[];
}

interface GradeRequest {
  readonly path: string | undefined;
  readonly flags: GradeFlags;
  readonly game: CheckedGame;
  readonly run: Run;
  /** The words for the time limits that the user gave. */
  readonly limitFlags: readonly string[];
  readonly version: string | undefined;
}

export async function gradeAndReport(request: GradeRequest): Promise<void> {
  const { flags, run } = request;
  const write = flags.gradescope === undefined ? undefined : prepareReport(flags.gradescope);
  const tellGradescope = (results: object): void =>
    write?.(`${JSON.stringify(results, null, 2)}\n`);
  try {
    const grading = await gradeAll(request);
    const students = newestFirst(grading.students);
    tellGradescope(gradescopeResults(students[0]!, grading.scheme));
    stdout.line(flags.json ? JSON.stringify(marksJson(grading)) : marksText(students));
    summaryOf(grading).forEach((line) => stderr.line(line));
    if (flags.out !== undefined) {
      stderr.line(`Open ${printable(join(flags.out, "index.html"))} to see the class.`);
    }
    const graded = students.filter(({ isInDownload }) =>
      isInDownload || request.path === undefined
    );
    if (graded.some(({ mark }) => mark === null)) run.exitStatus = 2;
  } catch (error) {
    // With no file, Gradescope would show the student only that something went wrong.
    tellGradescope(gradescopeNotice(`The tests could not be run. ${messageOf(error)}`));
    throw error;
  }
}

async function gradeAll(request: GradeRequest): Promise<Grading> {
  const { path, flags, game, run, limitFlags, version } = request;
  const { out, role, seed, timeout, startupTimeout } = flags;
  const { checker, checker: { weights, vitalCases } } = game;
  const scheme: Scheme = {
    checker,
    weights,
    vitalCases,
    rerunWith: (words) => rerunFor(game, ".", words),
  };
  const rules = chosenRules(flags, checker);
  if (path === undefined && flags.gradescope !== undefined) {
    throw new InputError("--gradescope needs the path of the submission.");
  }
  if (flags.forget && out === undefined) throw new InputError("--forget needs --out.");
  if (path === undefined && (out === undefined || !infoOf(join(out, LOG_NAME)))) {
    throw new InputError("Give the submissions to mark, or --out with a folder of earlier marks.");
  }
  const gradebook = await openGradebook(flags, checker.title);
  const handedOut = flags.handedOut?.flatMap(readHandedOut);
  const options = await assessOptions(flags, checker, {
    run,
    isProject: path !== undefined,
    isOthers: path !== undefined,
  });
  let progress: Progress | undefined;
  const tell = (sentence: string): void => {
    progress?.clear();
    stderr.line(sentence);
  };
  return withScratchFolder(async (scratch) => {
    const submissions = path === undefined
      ? []
      : await submissionsAt(path, scratch, flags, options);
    const grading = await grade(submissions, scheme, {
      ...options,
      hidden: [path, out, flags.gradebook, flags.gradescope].flatMap((given) => given ?? []),
      out,
      gradebook,
      handedOut,
      tell,
      rules,
      forget: flags.forget,
      byHand: flags.byHand?.map((name) => studentMeant(name, submissions)),
      person: flags.byHand && new TerminalUser(run.signal),
      download: resolve(path ?? ""),
      conditions: [
        version,
        checker.title,
        role,
        seed,
        timeout,
        startupTimeout,
        options.run,
        options.input,
        options.isSandboxed,
        ...options.jars ? [options.jars.digest] : [],
      ],
      rerunFlags: (instructions) => [...limitFlags, ...flagsFor(instructions)],
      jobs: flags.jobs ?? JOBS_PER_CORE * navigator.hardwareConcurrency,
      onStart: (count) => progress = new Progress(stderr, count, "submissions"),
      onStudent: () => progress?.step(),
    });
    if (grading.students.length > 0) return grading;
    throw new InputError(`${printable(out!)} has no ${checker.title} marks in it.`);
  }).finally(() => progress?.clear());
}

/** The student has none of the teacher's files, so their text goes into the command itself. */
function flagsFor(
  { run, input, recipe, isByHand }: Instructions & { isByHand: boolean },
): string[] {
  return [
    ...run === undefined ? [] : ["--run", run],
    ...input === undefined ? [] : ["--input", inlineText(input)],
    ...recipe === undefined ? [] : ["--recipe", inlineText(recipe)],
    ...isByHand ? ["--by-hand"] : [],
  ];
}

async function submissionsAt(
  path: string,
  scratch: string,
  flags: GradeFlags,
  options: Pick<UnpackOptions, "signal" | "isSandboxed">,
): Promise<Submission[]> {
  const given = flags.class ?? (flags.one || flags.gradescope !== undefined ? false : undefined);
  const tellGuess = (guess: string, flag: string): void => {
    if (given === undefined) {
      stderr.line(`${printable(path)} looks like ${guess}. If not, add ${flag}.`);
    }
  };
  if (!(given ?? await holdsClass(path))) {
    const submission = await unpackOne(path, scratch, options);
    tellGuess(`one student's project, so it is marked as ${quote(submission.name)}`, "--class");
    return [submission];
  }
  const submissions = await unpackClass(path, scratch, {
    ...options,
    onSkip: (name) => stderr.line(`Skipping ${printable(name)}, which is not a submission.`),
    onWarning: (sentence) => stderr.line(sentence),
  });
  tellGuess(`a class of ${submissions.length}`, "--one");
  return submissions;
}
