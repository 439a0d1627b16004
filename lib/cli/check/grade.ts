import { basename, join } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import type { AssessOptions } from "../../check/assess.ts";
import { type GradedStudent, type Scheme, wantsInput } from "../../check/grade/student.ts";
import type { Weights } from "../../check/result.ts";
import { InputError } from "../../common/errors.ts";
import { prepareReport } from "../../common/report_file.ts";
import { listed, plural, printable } from "../../common/text.ts";
import { withScratchFolder } from "../../programs/scratch.ts";
import { holdsClass, type Submission, unpackClass, unpackOne } from "../../programs/unpack/mod.ts";
import { stderr, stdout } from "../../terminal/output.ts";
import { Progress } from "../../terminal/progress.ts";
import { examples } from "../flags.ts";
import { jobsFlag } from "../program_flags.ts";
import type { Run } from "../run.ts";
import {
  addCheckingFlags,
  assessOptions,
  type CheckingFlags,
  givenFlags,
  rerunFor,
} from "./flags.ts";
import type { CheckedGame } from "./games.ts";

/** A check spends much of its time waiting. */
const JOBS_PER_CORE = 2;
const MAX_WEIGHT = 10_000;

interface GradeFlags extends CheckingFlags {
  readonly out?: string;
  readonly gradescope?: string;
  readonly weight?: Weights;
  readonly jobs?: number;
}

export function addGrade(program: Command, run: Run, game: CheckedGame): void {
  const { checker } = game;
  const weights = Object.entries(checker.weights).map(([group, weight]) => `${group}=${weight}`);
  const command = program.command("grade")
    .description("check and mark a class's submissions, and write each student feedback")
    .argument("<PATH>", "the download from Moodle or Canvas, a folder of submissions, or just one")
    .option("--out <DIR>", "write marks.csv, index.html, a page for each student and feedback.zip")
    .option(
      "--weight <GROUP=N>",
      `a group's marks; may be repeated (default: ${weights.join(", ")})`,
      (text, earlier?: Weights) => ({ ...earlier, ...parseWeights(text, checker.weights) }),
    )
    .addOption(jobsFlag("how many to check at once (default: two for each core)"));
  addCheckingFlags(command, checker)
    .option("--json", "print the marks as one JSON object")
    .option("--gradescope <FILE>", "write Gradescope's results.json, for one submission")
    .addHelpText("after", examples(...game.examples.grade))
    .action((path: string, flags: GradeFlags) => {
      const kept = givenFlags(command, ["timeout", "startupTimeout", "run"]);
      // A student has no use for the folder in which the teacher keeps it.
      if (flags.input !== undefined) kept.push("--input", basename(flags.input));
      const scheme: Scheme = {
        checker,
        weights: { ...checker.weights, ...flags.weight },
        rerun: rerunFor(game, ".", kept),
      };
      return gradeAndReport(path, scheme, { ...flags, version: program.version() }, run);
    });
}

function parseWeights(text: string, usual: Weights): Weights {
  const pairs = text.split(",").map((pair) => {
    const [, group = "", weight] = /^\s*(\w+)\s*=\s*(\d+(?:\.\d)?)\s*$/.exec(pair.toLowerCase()) ??
      [];
    if (Object.hasOwn(usual, group) && Number(weight) <= MAX_WEIGHT) {
      return [group, Number(weight)];
    }
    throw new InvalidArgumentError(
      `Give a group and its marks, like ${Object.keys(usual)[0]}=30. The groups are ${
        listed(Object.keys(usual))
      }.`,
    );
  });
  return Object.fromEntries(pairs);
}

async function gradeAndReport(
  path: string,
  scheme: Scheme,
  flags: GradeFlags & { version: string | undefined },
  run: Run,
): Promise<void> {
  const { grade } = await import("../../check/grade/grade.ts");
  const { gradescopeResults, marksJson, marksText } = await import("../../check/grade/tables.ts");
  const writeGradescope = flags.gradescope === undefined
    ? undefined
    : prepareReport(flags.gradescope);
  const options = await assessOptions(flags, scheme.checker, { run, isProject: true });
  if (!options.isSandboxed) {
    stderr.line("With no sandbox, these programs run with your own rights.");
  }
  let progress: Progress | undefined;
  const students = await withScratchFolder(async (scratch) => {
    const submissions = await submissionsAt(path, scratch, flags, options);
    const { role, seed, timeout, startupTimeout, version } = flags;
    return grade(submissions, scheme, {
      ...options,
      out: flags.out,
      conditions: [
        version,
        scheme.checker.title,
        role,
        seed,
        timeout,
        startupTimeout,
        options.run,
        options.input,
        options.isSandboxed,
      ],
      jobs: flags.jobs ?? JOBS_PER_CORE * navigator.hardwareConcurrency,
      onStart(count) {
        const kept = submissions.length - count;
        if (kept > 0) {
          stderr.line(`Keeping the results of ${plural(kept, "unchanged submission")}.`);
        }
        progress = new Progress(stderr, count, "submissions");
      },
      onStudent: () => progress?.step(),
    });
  }).finally(() => progress?.clear());
  writeGradescope?.(`${JSON.stringify(gradescopeResults(students[0]!, scheme), null, 2)}\n`);
  stdout.line(flags.json ? JSON.stringify(marksJson(students, scheme)) : marksText(students));
  if (flags.out !== undefined) {
    stderr.line(`Open ${printable(join(flags.out, "index.html"))} to see the class.`);
  }
  const waiting = students.filter(wantsInput).length;
  if (waiting > 0) {
    stderr.line(
      `${plural(waiting, "program")} lost marks while waiting for the keyboard. ` +
        "Give what to type with --input FILE, or as input.txt in a submission.",
    );
  }
  if (explainUntried(students)) run.exitStatus = 2;
}

async function submissionsAt(
  path: string,
  scratch: string,
  { gradescope }: GradeFlags,
  options: AssessOptions,
): Promise<Submission[]> {
  if (!await holdsClass(path)) return [await unpackOne(path, scratch, options)];
  const onSkip = (name: string): void =>
    stderr.line(`Skipping ${printable(name)}, which is not a submission.`);
  const submissions = await unpackClass(path, scratch, { ...options, onSkip });
  if (gradescope === undefined || submissions.length === 1) return submissions;
  throw new InputError(
    `--gradescope is for one submission, and ${printable(path)} holds ${submissions.length}.`,
  );
}

/** Says once what this machine lacks. Gives whether anyone was left without a mark. */
function explainUntried(students: readonly GradedStudent[]): boolean {
  const untried = students.filter(({ mark }) => mark === null);
  for (
    const [reason, { length }] of Map.groupBy(
      untried,
      ({ assessment }) => assessment.problem!.reason,
    )
  ) {
    stderr.line(`${reason} That leaves ${plural(length, "submission")} without a mark.`);
  }
  return untried.length > 0;
}
