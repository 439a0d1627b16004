import type { Command } from "commander";
import { assess, type Assessment, type AssessOptions } from "../../check/assess.ts";
import { describeEntry, entryFor } from "../../check/case_index.ts";
import type { Checker } from "../../check/checker.ts";
import { junitReport } from "../../check/junit.ts";
import { KeptRecipe } from "../../check/kept_recipe.ts";
import { marksFor } from "../../check/marks.ts";
import { listCases, outcomeOf } from "../../check/report.ts";
import { runningClient, runningServer, type Subject } from "../../check/subject.ts";
import { InputError } from "../../common/errors.ts";
import { prepareReport } from "../../common/report_file.ts";
import { quote } from "../../common/text.ts";
import { infoOf } from "../../common/text_file.ts";
import { parseAddress } from "../../net/address.ts";
import { listenerOn } from "../../net/network.ts";
import { listen, reachableAt } from "../../net/sockets.ts";
import { parseCommandLine } from "../../programs/command_line.ts";
import { parseRecipes } from "../../programs/operate/recipe.ts";
import { withScratchFolder } from "../../programs/scratch.ts";
import { unpackOne } from "../../programs/unpack/mod.ts";
import { stderr, stdout } from "../../terminal/output.ts";
import { explain } from "../advice.ts";
import { TerminalUser } from "../by_hand.ts";
import { examples, hostFlag, wholeNumber } from "../flags.ts";
import { invitation } from "../invitation.ts";
import { textGiven } from "../program_flags.ts";
import type { Run } from "../run.ts";
import { tracerFor } from "../player_context.ts";
import {
  explainObstacle,
  jsonReport,
  obstacleIn,
  printReports,
  printSumming,
  resultsIn,
} from "./check_output.ts";
import {
  addCheckingFlags,
  assessOptions,
  type CheckingFlags,
  givenFlags,
  rerunFor,
} from "./flags.ts";
import type { CheckedGame } from "./games.ts";

const MODES = ["client", "server", "connect", "listen"] as const;
/** The flags without which a failure might not happen again. */
const KEPT_FLAGS = [
  ...MODES,
  "host",
  "timeout",
  "startupTimeout",
  "run",
  "input",
  "jars",
  "recipe",
  "byHand",
  "sandbox",
];
const EXIT_STATUSES = { pass: 0, fail: 1, error: 2 };
const STILL_CHECKING_MS = 10_000;
const STILL_CHECKING =
  "Still checking. This can take a few minutes. To see each step, add --trace.";

interface CheckFlags extends CheckingFlags {
  readonly client?: string;
  readonly server?: string;
  readonly connect?: string;
  readonly listen?: number;
  readonly host?: string;
  readonly list?: boolean;
  readonly explain?: string;
  readonly only?: readonly string[];
  readonly junit?: string;
  readonly trace?: boolean;
  readonly byHand?: boolean;
  readonly recipe?: string;
}

export function addCheck(program: Command, run: Run, game: CheckedGame): void {
  const { checker } = game;
  const hasServers = checker.roles.includes("server");
  const command = program.command("check")
    .description(
      `test your own implementation of the ${checker.title} protocol, and say what is wrong`,
    )
    .argument("[PROJECT]", "a folder, zip or source file to build, or a command in quotes")
    .option("--client <CMD>", "start this client for each game; {host} and {port} are filled in");
  if (hasServers) {
    command
      .option("--server <CMD>", "start this server for each game; without {port} it is 3333")
      .option("--connect <HOST[:PORT]>", "test a server that you start yourself");
  }
  command
    .option("--listen <PORT>", "test a client that you start yourself", wholeNumber(0, 65535))
    .addOption(hostFlag())
    .option("--list", "list the cases")
    .option("--explain <ID>", "show a case's rule, its marks, and a right and a wrong exchange")
    .option(
      "--only <ID>",
      "run only this case or group; may be repeated",
      (id, ids: string[] = []) => [...ids, ...id.split(",")],
    );
  if (checker.rehearser) {
    command.option("--by-hand", "operate the program yourself, for two short games");
  }
  addCheckingFlags(command, checker)
    .option("--recipe <FILE>", "what to type or click, in place of the project's recipe.txt")
    .option("--json", "print the report as one JSON object")
    .option("--junit <FILE>", "also write the report as JUnit XML")
    .option("--trace", "show each frame's bytes and meaning on standard error")
    .addHelpText("after", examples(...game.examples.check))
    .action(async (project: string | undefined, flags: CheckFlags) => {
      if (flags.explain !== undefined) {
        const entries = chosenCases([flags.explain], game).map(({ id }) => entryFor(id, checker));
        return stdout.line(
          flags.json ? JSON.stringify(entries) : entries.map(describeEntry).join("\n\n"),
        );
      }
      const cases = chosenCases(flags.only, game);
      const ids = cases.map(({ id }) => id);
      if (flags.list) return stdout.line(flags.json ? JSON.stringify(ids) : listCases(cases));
      if (
        [project, ...MODES.map((mode) => flags[mode])].filter((given) => given !== undefined)
          .length !== 1
      ) {
        const serverModes = hasServers ? ", --server CMD, --connect HOST" : "";
        throw new InputError(
          `Give exactly one of a project's folder, --client CMD${serverModes} and --listen PORT.`,
        );
      }
      const writeJunit = flags.junit === undefined ? undefined : prepareReport(flags.junit);
      const isProject = project !== undefined && commandIn(project) === undefined;
      const shared = await assessOptions(flags, checker, { run, isProject });
      const options = {
        ...shared,
        cases: ids,
        trace: tracerFor(flags),
        mayUseDesktop: true,
        person: flags.byHand ? new TerminalUser(run.signal) : undefined,
        recipes: flags.recipe === undefined
          ? undefined
          : parseRecipes(flags.recipe, textGiven(flags.recipe)),
      };
      const assessment = await assessGiven(project, flags, options, { run, game });
      const rerun = rerunFor(game, project, givenFlags(command, KEPT_FLAGS));
      const obstacle = obstacleIn(assessment);
      const results = resultsIn(assessment, obstacle, options, game);
      if (flags.json) {
        stdout.line(
          JSON.stringify({
            ...jsonReport(results, obstacle, rerun),
            status: marksFor(assessment, checker).status,
            recipe: assessment.recipe,
            draft: assessment.draft,
            untestedRoles: assessment.untestedRoles,
          }),
        );
      } else {
        printReports(project ? assessment.story : [], assessment, results, rerun);
        printSumming(assessment, game, { isWhole: isProject && !flags.only });
      }
      writeJunit?.(junitReport(results, rerun));
      if (obstacle) explainObstacle(obstacle, assessment, checker);
      run.exitStatus = EXIT_STATUSES[outcomeOf(results, obstacle)];
    });
}

/** The command that stands in place of a project, if one does. */
function commandIn(project: string): string | undefined {
  const looksLikeOne = /\{port\}|^[\w.]+ \S/.test(project);
  return /^exec:(.*)$/is.exec(project)?.[1] ??
    (looksLikeOne && !infoOf(project) ? project : undefined);
}

function chosenCases(
  only: readonly string[] | undefined,
  { checker, prefix }: CheckedGame,
): Checker["cases"] {
  const matches = (id: string, name: string): boolean => id === name || id.startsWith(`${name}.`);
  const unknown = only?.find((name) => !checker.cases.some(({ id }) => matches(id, name)));
  if (unknown !== undefined) {
    throw new InputError(
      `No case matches ${quote(unknown)}. See ${[...prefix, "check"].join(" ")} --list.`,
    );
  }
  return checker.cases.filter(({ id }) => only?.some((name) => matches(id, name)) ?? true);
}

async function assessGiven(
  project: string | undefined,
  flags: CheckFlags,
  options: AssessOptions,
  context: { run: Run; game: CheckedGame },
): Promise<Assessment> {
  const { checker } = context.game;
  const command = project === undefined ? undefined : commandIn(project);
  if (command !== undefined) return assess(parseCommandLine(command), checker, options);
  if (project !== undefined) {
    return withScratchFolder(async (scratch) => {
      const submission = await unpackOne(project, scratch, options);
      const kept = new KeptRecipe(checker.title, project, submission.fingerprint);
      const learntRecipes = kept.recall();
      const isWatched = stderr.isTerminal && !options.person && !options.trace;
      const timer = setTimeout(() => isWatched && stderr.line(STILL_CHECKING), STILL_CHECKING_MS);
      const assessment = await assess(submission, checker, { ...options, learntRecipes })
        .finally(() => clearTimeout(timer));
      kept.keep(assessment.recipe);
      return assessment;
    });
  }
  const role = flags.client === undefined ? "server" : "client";
  const text = flags[role];
  if (text !== undefined) {
    return assess(parseCommandLine(text), checker, { ...options, requiredRoles: [role] });
  }
  const result = await checker.check(runningSubject(flags, options, context), options);
  return { story: [], results: [result], missingRoles: [] };
}

function runningSubject(
  flags: CheckFlags,
  options: AssessOptions,
  { run, game: { checker, prefix } }: { run: Run; game: CheckedGame },
): Subject {
  const remind = (): void => stderr.line("Waiting for your program. Start it again for each game.");
  if (flags.connect !== undefined) {
    return runningServer(parseAddress(flags.connect, checker.usualPort), options, remind);
  }
  try {
    const socket = listen(flags.host, flags.listen!);
    stderr.line(invitation([...prefix, "join"].join(" "), reachableAt(socket.addr)));
    return runningClient(listenerOn(socket), options, remind);
  } catch (error) {
    throw new InputError(explain(error, run));
  }
}
