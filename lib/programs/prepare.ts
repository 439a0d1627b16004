// From a submission or a command to a way of starting it, or the reason why there is none.
import { attempt, InputError } from "../common/errors.ts";
import type { Role } from "../common/role.ts";
import { build, type BuildOptions } from "./build/mod.ts";
import type { CommandLine } from "./command_line.ts";
import { lackShownIn, withBuildProblem } from "./lacks.ts";
import { hasPlaceholder, type Launch } from "./launch.ts";
import { lacksXvfb } from "./operate/display.ts";
import { parseRecipes, type Recipes } from "./operate/recipe.ts";
import { SiteChooser, type SiteOptions } from "./site_chooser.ts";
import { asTyped, type RoleOptions, type Roles, tryRoles } from "./roles.ts";
import type { Site } from "./site.ts";
import { sourceOf } from "./source_hints.ts";
import type { Submission } from "./unpack/mod.ts";

export interface Prepared extends Roles {
  /** What it is made of, like "3 Java files". */
  readonly found: string;
  readonly site: Site;
}

export interface PrepareOptions extends RoleOptions, SiteOptions {
  readonly jars?: BuildOptions["jars"];
  /** Those from an earlier run, which give way to any recipe or input that a person has written. */
  readonly learntRecipes?: Recipes;
}

export async function prepareSubmission(
  submission: Submission,
  options: PrepareOptions,
): Promise<Prepared> {
  const { folder, refusal } = submission;
  if (refusal !== undefined) {
    const problem = { kind: "not-unpacked", reason: refusal, output: [] } as const;
    return { found: "", site: {}, launches: [], failures: [], problem };
  }
  const chooser = new SiteChooser(folder, { ...options, seesDesktop: seesDesktop(options) });
  const [built, site] = await chooser.build((runTool) =>
    build(submission, { run: options.run, jars: options.jars, runTool })
  );
  options.signal.throwIfAborted();
  const { candidates, problem, input, recipe = "" } = built;
  const own = attempt(() => parseRecipes("recipe.txt", recipe));
  const isUnread = own instanceof InputError;
  const found = isUnread
    ? `${built.found}. Its recipe was set aside: ${own.message.slice(0, -1)}`
    : built.found;
  if (candidates.length === 0) return { found, site, launches: [], failures: [], problem };
  const typed = options.input ?? input;
  const learnt = typed ? {} : options.learntRecipes;
  const recipes = { ...learnt, ...isUnread ? {} : own, ...options.recipes };
  const lackIn = (output: readonly string[]): string | undefined =>
    lackShownIn(output, submission, options);
  const trialOptions = { ...options, input: typed, recipes, lackIn };
  const tried = await tryRoles(candidates, sourceOf(submission), site, trialOptions);
  return { found, site, ...withBuildProblem(tried, problem, options) };
}

export async function prepareCommand(
  command: CommandLine,
  options: PrepareOptions,
): Promise<Prepared> {
  const sandbox = { trusted: command, hidden: options.hidden, seesDesktop: seesDesktop(options) };
  const site = options.isSandboxed ? { sandbox } : {};
  const candidate = { label: "", command, isGiven: true };
  return { found: "", site, ...await tryRoles([candidate], "", site, options) };
}

function seesDesktop({ mayUseDesktop, person }: PrepareOptions): boolean {
  return person !== undefined || Boolean(mayUseDesktop && lacksXvfb());
}

/** For a command that did not start in its trial: taken at its word. */
export function launchAsGiven(
  command: CommandLine,
  role: Role,
  { input = "", usualPort }: PrepareOptions,
): Launch {
  const launch = { label: "", command, role, input: asTyped(input) };
  return hasPlaceholder(launch, "port") ? launch : { ...launch, fixedPort: usualPort };
}
