import * as v from "valibot";
import { Failure } from "../common/errors.ts";
import { listOf } from "../common/schemas.ts";
import { lacking } from "../programs/build/problems.ts";
import type { CommandLine } from "../programs/command_line.ts";
import { describeLaunch } from "../programs/describe.ts";
import type { Launch } from "../programs/launch.ts";
import { CannotTest, RoleSkipped } from "../programs/evidence.ts";
import { FULL_DISK, isDiskFull, isFullDiskError } from "../programs/full_disk.ts";
import { lackShownIn } from "../programs/lacks.ts";
import { formatRecipes } from "../programs/operate/recipe.ts";
import { withPortsOf } from "../programs/ports.ts";
import { prepareCommand, type PrepareOptions, prepareSubmission } from "../programs/prepare.ts";
import { isMachineProblem, leavesNoMark, PROBLEM, type Problem } from "../programs/problem.ts";
import { launchesByHand } from "../programs/roles.ts";
import { type Site, withMachine } from "../programs/site.ts";
import type { Submission } from "../programs/unpack/mod.ts";
import type { Checker, CheckOptions } from "./checker.ts";
import { CHECK_RESULT, CHECKED_ROLE, type CheckResult, failuresIn } from "./result.ts";
import { launchedSubject } from "./subject.ts";

/** How long a person is given for each step, such as placing a fleet. */
const BY_HAND_MS = 300_000;

/** All that was found out about one program. The grades log keeps it, so a new field is optional. */
export const ASSESSMENT = v.object({
  /** What it is made of, and how it was started in each role, in sentences. */
  story: listOf(v.string()),
  /** One for each role that it has, of those looked for. */
  results: listOf(CHECK_RESULT),
  /** Required roles in which it did not start. */
  missingRoles: listOf(CHECKED_ROLE),
  /** Roles that it seems to have, and that are left out of its mark since we could not test them. */
  untestedRoles: v.optional(listOf(CHECKED_ROLE)),
  /** Why it started in no role, or could not be tested in one that is required. */
  problem: v.optional(PROBLEM),
  /** How it was operated, as the text of a recipe. */
  recipe: v.optional(v.string()),
  /** What we tried in the roles that we could not operate, in the same form. */
  draft: v.optional(v.string()),
  /** Whether this machine kept a role from being tried, so that another run may find more. */
  isPartial: v.optional(v.boolean()),
});

export type Assessment = v.InferOutput<typeof ASSESSMENT>;

export interface AssessOptions extends CheckOptions, Omit<PrepareOptions, "usualPort" | "roles"> {}

/** Builds a program, finds its roles, and checks it in each. */
export async function assess(
  program: Submission | CommandLine,
  checker: Checker,
  options: AssessOptions,
): Promise<Assessment> {
  try {
    return await buildAndCheck(program, checker, options);
  } catch (error) {
    options.signal.throwIfAborted();
    // There may be room again for the next program.
    if (!isFullDiskError(error) && !(error instanceof Failure && isDiskFull())) throw error;
    const missingRoles = [...options.requiredRoles ?? []];
    return { story: [], results: [], missingRoles, problem: lacking(FULL_DISK) };
  }
}

async function buildAndCheck(
  program: Submission | CommandLine,
  checker: Checker,
  options: AssessOptions,
): Promise<Assessment> {
  const { gate, requiredRoles, person } = options;
  const { usualPort, rehearser } = checker;
  const roles = requiredRoles ?? checker.roles;
  const prepareOptions = { ...options, usualPort, rehearser, roles, wantsAllRoles: true };
  const prepared = await gate.run(async (doubt) => {
    const prepared = "words" in program
      ? await prepareCommand(program, prepareOptions)
      : await prepareSubmission(program, prepareOptions);
    if (prepared.problem?.wasHeldUp) doubt?.();
    return prepared;
  });
  const { found, failures } = prepared;
  const launches = person ? launchesByHand(prepared, usualPort) : prepared.launches;
  // A person can play what we could not operate, but not what this machine cannot run.
  const stuck = failures.filter(({ problem }) =>
    person ? isMachineProblem(problem) : leavesNoMark(problem)
  );
  const untested = stuck.map(({ problem }) => problem);
  const { started, results, setback } = await checkEach(launches, prepared.site, checker, {
    ...prepareOptions,
    ...person && { startupMs: BY_HAND_MS, timeoutMs: BY_HAND_MS },
  });
  // A role that is not required, and that we could not get into a game, is only left out.
  const isEnough = results.length > 0 && !requiredRoles;
  const unstarted = launches.length === 0 ? prepared.problem : untested[0];
  const problem = setback ?? lackBehind(results, program, options) ??
    (isEnough ? undefined : unstarted);
  const recipes = Object.fromEntries(
    started.flatMap(({ role, recipe }) => recipe ? [[role, recipe]] : []),
  );
  const drafts = failures.flatMap(({ role, draft }) => draft && !person ? [[role, draft]] : []);
  return {
    story: [
      ...found ? [`${found}.`] : [],
      ...started.map(describeLaunch),
      ...isEnough ? untested.map(({ reason }) => `${reason} That role is not marked.`) : [],
    ],
    results,
    missingRoles: (requiredRoles ?? []).filter((role) =>
      !results.some((result) => result.role === role)
    ),
    untestedRoles: !problem && isEnough && stuck.length > 0
      ? stuck.map(({ role }) => role)
      : undefined,
    problem,
    isPartial: untested.some(isMachineProblem) || undefined,
    recipe: formatRecipes(recipes) || undefined,
    draft: formatRecipes(Object.fromEntries(drafts)) || undefined,
  };
}

/** A library may be first needed, or the disk fill up, in the middle of a game. */
function lackBehind(
  results: readonly CheckResult[],
  program: Submission | CommandLine,
  options: AssessOptions,
): Problem | undefined {
  const evidence = results.flatMap((result) => [
    ...failuresIn(result).map(({ evidence }) => evidence?.output ?? []),
    ...result.obstacle ? [result.obstacle.output] : [],
  ]);
  if ("words" in program || evidence.length === 0) return undefined;
  const lack = lackShownIn(evidence.flat(), program, options);
  return lack ? lacking(lack) : undefined;
}

/** `setback` is why a check could not be finished. What it had found is lost, so there is no mark. */
async function checkEach(
  launches: readonly Launch[],
  site: Site,
  checker: Checker,
  options: AssessOptions & { usualPort: number },
): Promise<{ started: Launch[]; results: CheckResult[]; setback?: Problem }> {
  const started: Launch[] = [];
  const results: CheckResult[] = [];
  let setback: Problem | undefined;
  let skip: Problem | undefined;
  for (const found of launches) {
    await withMachine(site, async (machine) => {
      const withDialect = async (): Promise<Launch> =>
        await checker.withDialect?.(found, machine, options) ?? found;
      const launch = await withPortsOf(found, machine, options, withDialect);
      started.push(launch);
      results.push(await checker.check(launchedSubject(launch, machine, options), options));
    }).catch((error) => {
      if (!(error instanceof CannotTest)) throw error;
      const problem = { ...error.problem, reason: `As a ${found.role}: ${error.message}` };
      if (error instanceof RoleSkipped) skip ??= problem;
      else setback ??= problem;
    });
  }
  if (!options.person) return { started, setback, results };
  // A person is asked to try each role, and may find that the program has only one.
  const played = results.filter(({ games }) => games > 0);
  return {
    started: started.filter(({ role }) => played.some((result) => result.role === role)),
    setback: setback ?? (played.length === 0 ? skip ?? absenceIn(results) : undefined),
    results: played,
  };
}

/** A program that never came may have been started in the wrong way, so it has not been tested. */
function absenceIn(results: readonly CheckResult[]): Problem | undefined {
  const obstacle = results.find(({ obstacle }) => obstacle)?.obstacle;
  return obstacle &&
    new CannotTest(`No game was played. ${obstacle.message}`, obstacle.output).problem;
}
