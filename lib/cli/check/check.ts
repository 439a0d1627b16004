import type { Command } from "commander";
import { assess, type Assessment, type AssessOptions } from "../../check/assess.ts";
import type { Checker } from "../../check/checker.ts";
import { junitReport } from "../../check/junit.ts";
import { KeptRecipe } from "../../check/kept_recipe.ts";
import { marksFor } from "../../check/marks.ts";
import { checkReport, jsonCases, listCases, outcomeOf, type Rerun } from "../../check/report.ts";
import type { CheckResult, JudgedCase, Obstacle } from "../../check/result.ts";
import { runningClient, runningServer, type Subject } from "../../check/subject.ts";
import { InputError } from "../../common/errors.ts";
import { prepareReport } from "../../common/report_file.ts";
import { listed, printable, quote } from "../../common/text.ts";
import { infoOf } from "../../common/text_file.ts";
import { parseAddress } from "../../net/address.ts";
import { listenerOn } from "../../net/network.ts";
import { listen, reachableAt } from "../../net/sockets.ts";
import { parseCommandLine } from "../../programs/command_line.ts";
import { describeProblem } from "../../programs/describe.ts";
import { parseRecipes } from "../../programs/operate/recipe.ts";
import { withScratchFolder } from "../../programs/scratch.ts";
import { unpackOne } from "../../programs/unpack/mod.ts";
import { stderr, stdout } from "../../terminal/output.ts";
import { explain, withJarsAdvice } from "../advice.ts";
import { TerminalUser } from "../by_hand.ts";
import { examples, hostFlag, wholeNumber } from "../flags.ts";
import { invitation } from "../invitation.ts";
import { textGiven } from "../program_flags.ts";
import type { Run } from "../run.ts";
import { tracerFor } from "../player_context.ts";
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
const MOST_STARTS_LISTED = 8;
const EXIT_STATUSES = { pass: 0, fail: 1, error: 2 };

interface CheckFlags extends CheckingFlags {
  readonly client?: string;
  readonly server?: string;
  readonly connect?: string;
  readonly listen?: number;
  readonly host?: string;
  readonly list?: boolean;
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
          }),
        );
      } else printReports(project ? assessment.story : [], assessment.recipe, results, rerun);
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
      const assessment = await assess(submission, checker, { ...options, learntRecipes });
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

function obstacleIn(
  { problem, missingRoles: [missing], results }: Assessment,
): Obstacle | undefined {
  if (problem) return { message: describeProblem(problem), output: problem.output };
  if (missing) return { message: `The program did not start as a ${missing}.`, output: [] };
  return results.find(({ obstacle }) => obstacle)?.obstacle;
}

function explainObstacle(
  { message, output }: Obstacle,
  { problem }: Assessment,
  { rehearser }: Checker,
): void {
  const tried = problem?.tried?.filter(Boolean) ?? [];
  const lines = [
    `Could not run the check. ${withJarsAdvice(message)}`,
    ...output.map((line) => `  ${line}`),
    ...tried.length > 1 ? [`It was started as: ${listed(tried, MOST_STARTS_LISTED)}.`] : [],
    ...problem?.kind === "needs-a-person"
      ? [
        `That is no fault of the program's. Say what to type or click in a recipe.txt${
          rehearser ? ", or play it yourself with --by-hand" : ""
        }.`,
      ]
      : [],
  ];
  stderr.line(lines.map(printable).join("\n"));
}

/** A program that never started still has a result, with every case not run. */
function resultsIn(
  { results, missingRoles: [role = "client"] }: Assessment,
  obstacle: Obstacle | undefined,
  { cases: ids, seed }: AssessOptions,
  { checker, noteAdvice }: CheckedGame,
): CheckResult[] {
  function withFlagAdvice(judged: JudgedCase): JudgedCase {
    const advice = judged.verdict === "note" && noteAdvice[judged.id];
    return advice ? { ...judged, detail: `${judged.detail} ${advice}` } : judged;
  }
  if (results.length > 0) {
    return results.map((result) => ({ ...result, cases: result.cases.map(withFlagAdvice) }));
  }
  const cases = checker.cases.filter(({ id }) => ids.includes(id))
    .map((unrun): JudgedCase => ({
      ...unrun,
      verdict: "not run",
      detail: "The program did not start.",
    }));
  return [{ role, seed, games: 0, cases, obstacle }];
}

function jsonReport(
  results: readonly CheckResult[],
  obstacle: Obstacle | undefined,
  rerun: Rerun,
): object {
  return {
    result: outcomeOf(results, obstacle),
    error: obstacle?.message,
    role: results.length > 1 ? "both" : results[0]!.role,
    seed: results[0]!.seed,
    games: results.reduce((sum, { games }) => sum + games, 0),
    cases: jsonCases(results, rerun),
  };
}

function printReports(
  story: readonly string[],
  recipe: string | undefined,
  results: readonly CheckResult[],
  rerun: Rerun,
): void {
  const blocks = results.filter(({ games }) => games > 0).map((result) =>
    (results.length > 1 ? `As a ${result.role}:\n` : "") + checkReport(result, rerun)
  );
  if (recipe) {
    const lines = recipe.trimEnd().split("\n").map((line) => `  ${printable(line)}`.trimEnd());
    blocks.unshift(
      [
        "It was operated by this recipe. To correct it, save it as recipe.txt in the project.",
        ...lines,
      ].join("\n"),
    );
  }
  if (story.length > 0) blocks.unshift(printable(story.join(" ")));
  if (blocks.length > 0) stdout.line(blocks.join("\n\n"));
}
