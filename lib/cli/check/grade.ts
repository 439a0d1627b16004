import { type Command, Option } from "commander";
import { examples } from "../flags.ts";
import { jobsFlag } from "../program_flags.ts";
import type { Run } from "../run.ts";
import { addCheckingFlags, givenFlags } from "./flags.ts";
import type { CheckedGame } from "./games.ts";
import type { GradeFlags } from "./grade_run.ts";
import { addWeightFlags } from "./weights.ts";

const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function addGrade(program: Command, run: Run, game: CheckedGame): void {
  const { checker } = game;
  const command = program.command("grade")
    .description("check and mark a class's submissions, and write each student feedback")
    .argument(
      "[PATH]",
      "a course site's download, a folder of submissions, or just one; leave it out to write the reports in --out again",
    )
    .option("--out <DIR>", "keep the marks in this folder, with a page for each student")
    .addOption(
      new Option("--class", "PATH holds a class, whatever it looks like").conflicts([
        "one",
        "gradescope",
      ]),
    )
    .option("--one", "PATH is one student's project, whatever it looks like")
    .option(
      "--gradebook <FILE>",
      "fill in this sheet from your course site, as gradebook.csv in --out",
    )
    .option("--column <HEADER>", "the column of that sheet to fill in")
    .option(
      "--handed-out <PATH>",
      "code that you gave to everyone, which is no sign of copying; may be repeated",
      repeated,
    )
    .option(
      "--forget <STUDENT>",
      "take this student off the class in --out; may be repeated",
      repeated,
    )
    .addOption(jobsFlag("how many to check at once (default: two for each core)"));
  addWeightFlags(command, checker);
  if (checker.rehearser) {
    command.option(
      "--by-hand <STUDENT>",
      "operate this student's program yourself, by name or ID; may be repeated",
      repeated,
    );
  }
  addCheckingFlags(command, checker)
    .option("--json", "print the marks as one JSON object")
    .option("--gradescope <FILE>", "write Gradescope's results.json, for one project")
    .addHelpText("after", examples(...game.examples.grade))
    .action(async (path: string | undefined, flags: GradeFlags) => {
      const { gradeAndReport } = await import("./grade_run.ts");
      const limitFlags = givenFlags(command, ["timeout", "startupTimeout"]);
      await gradeAndReport({ path, flags, game, run, limitFlags, version: program.version() });
    });
}
