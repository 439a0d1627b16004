// Finds a way to start a program in each role, or the reason why there is none.
import type { Role } from "../common/role.ts";
import type { Candidate } from "./build/mod.ts";
import { withJavaArchive } from "./java_archive.ts";
import type { Launch, StartupLimit } from "./launch.ts";
import type { Machine } from "./machine.ts";
import { desktopSettings, lacksXvfb } from "./operate/display.ts";
import { agentSettings } from "./operate/java_agent.ts";
import type { Recipe, Recipes } from "./operate/recipe.ts";
import type { Rehearser } from "./operate/rehearsal.ts";
import type { Problem } from "./problem.ts";
import { type Circumstances, failureOf, problemFor, type RoleFailure } from "./role_failure.ts";
import { type Site, withMachine } from "./site.ts";
import {
  argumentForms,
  hasCallsFor,
  interfaceIn,
  readsArguments,
  rolesIn,
  type UserInterface,
} from "./source_hints.ts";
import { holdTrial, type Starts } from "./trial.ts";
import type { Try } from "./trial_try.ts";

/** Once a program has started in one role, the least that it is given to start in the other. */
const SECOND_ROLE_MS = 2000;
/** A window that we cannot work is not waited for longer than this. */
const OTHER_WINDOW_MS = 5000;

export interface RoleOptions extends StartupLimit, Pick<Circumstances, "lackIn"> {
  readonly usualPort: number;
  /** The roles to look for, in order. */
  readonly roles: readonly Role[];
  /** Those without which it loses marks. By default, it is marked in whichever it has. */
  readonly requiredRoles?: readonly Role[];
  /** Whether to go on looking once one role is found. */
  readonly wantsAllRoles?: boolean;
  /** What to type into every program. */
  readonly input?: string;
  readonly recipes?: Recipes;
  readonly rehearser?: Rehearser;
  /** Whether windows may open on the user's own screen, if there is nowhere else for them. */
  readonly mayUseDesktop?: boolean;
}

export interface Roles {
  /** One for each role in which it started. */
  readonly launches: readonly Launch[];
  readonly failures: readonly RoleFailure[];
  /** Why there are no launches. */
  readonly problem?: Problem;
}

export async function tryRoles(
  given: readonly Candidate[],
  source: string,
  site: Site,
  options: RoleOptions,
): Promise<Roles> {
  const candidates = await Promise.all(
    given.map(async (candidate) => ({
      ...candidate,
      command: await withJavaArchive(candidate.command),
    })),
  );
  const program = { candidates, source, roles: rolesIn(source), ...interfaceIn(source) };
  // A sandbox sees only what is there before it is made.
  if (program.windows === "java") await agentSettings(0);
  const possible = candidates.some(({ isGiven }) => isGiven) ? options.roles : program.roles;
  const likely = options.roles.filter((role) => possible.includes(role));
  const outcomes = new Map<Role, Success | RoleFailure>();
  await withMachine(site, async (machine) => {
    let found: Success | undefined;
    const attempt = async (role: Role): Promise<void> => {
      const outcome = await tryRole(role, { ...program, machine, found }, options);
      outcomes.set(role, outcome);
      if (!("problem" in outcome)) found ??= outcome;
    };
    const roles = likely.length > 0 ? likely : options.roles;
    for (const role of roles) if (!found || options.wantsAllRoles) await attempt(role);
    // What was learnt in the second role may be all that the first one lacked.
    const first = outcomes.get(roles[0]!)!;
    const wasStuck = "problem" in first && first.problem.kind === "needs-a-person";
    if (wasStuck && found?.guesses && options.wantsAllRoles) await attempt(roles[0]!);
  });
  const failures = [...outcomes.values()].filter((outcome) => "problem" in outcome);
  const launches = [...outcomes.values()].filter((outcome) => !("problem" in outcome))
    .map(({ launch }) => launch);
  if (launches.length > 0) return { launches, failures };
  // A server that was tried as a client fails for no fault of its own, so prefer another failure.
  const telling = failures.find(({ problem }) => problem.kind !== "did-not-start") ??
    failures.find(({ isBeside }) => !isBeside) ?? failures.at(-1);
  return { launches, failures, problem: telling?.problem };
}

type Success = Pick<Try, "launch" | "guesses">;

interface BuiltProgram extends UserInterface {
  readonly candidates: readonly Candidate[];
  readonly source: string;
  /** Those that its source shows. */
  readonly roles: readonly Role[];
  readonly machine: Machine;
  /** How it started in another role, if it has. */
  readonly found: Success | undefined;
}

async function tryRole(
  role: Role,
  program: BuiltProgram,
  options: RoleOptions,
): Promise<Success | RoleFailure> {
  const { candidates, source, roles, windows, mayAsk, machine, found } = program;
  const hasDisplay = !lacksXvfb() ||
    (Boolean(options.mayUseDesktop || options.person) && "DISPLAY" in desktopSettings());
  const recipe = options.recipes?.[role];
  const starts = startsFor(role, program, asTyped(options.input ?? ""), recipe);
  try {
    const trial = await holdTrial(hasDisplay ? starts : starts.map(withoutWindows), {
      ...options,
      machine,
      mayAsk,
      recipe,
      guesses: found?.guesses,
      person: undefined,
      startupMs: startupFor(role, program, options),
      onlyServersListen: options.roles.includes("server"),
    });
    return canBeChecked(trial.best, windows)
      ? { launch: withRemarks(trial.best, recipe), guesses: trial.best.guesses }
      : failureOf(trial, {
        windows,
        hasDisplay,
        roles,
        lackIn: options.lackIn,
        isLikelyThere: found && hasCallsFor(role, source) && readsArguments(source),
        hasGuessedArguments: readsArguments(source) && !candidates.some(({ isGiven }) => isGiven),
      });
  } catch (error) {
    return { role, launch: starts[0]![0]!, problem: problemFor(error) };
  }
}

/** Silence counts against a console, which shows that it is not waiting for us. A window cannot. */
function canBeChecked({ verdict, launch }: Try, windows: Launch["windows"]): boolean {
  return verdict === "plays" || (verdict === "unclear" && !windows && !launch.windows);
}

function withRemarks({ launch }: Try, given: Recipe | undefined): Launch {
  const isSetAside = given && given.setUp.length > 0 && launch.recipe?.setUp !== given.setUp;
  const remarks = ["Its earlier recipe did not work, and was set aside."];
  return isSetAside ? { ...launch, remarks } : launch;
}

/** Each role in which a person might get a program to play, with nothing of ours typed into it. */
export function launchesByHand({ launches, failures }: Roles, usualPort: number): Launch[] {
  const stuck = failures.filter(({ problem }) => problem.kind === "needs-a-person");
  const all = [...launches, ...stuck.map(({ launch }) => launch)]
    .toSorted((a, b) => a.role.localeCompare(b.role));
  return all.map((launch) => ({
    ...launch,
    input: "",
    recipe: undefined,
    fixedPort: usualPort,
    rolesByHand: all.map(({ role }) => role),
    remarks: ["A person played it by hand."],
  }));
}

/** Nobody means to type the spaces that end a line, or to leave the last line unentered. */
export function asTyped(input: string): string {
  const lines = input === "" ? [] : input.replace(/\n$/, "").split("\n");
  return lines.map((line) => `${line.trimEnd()}\n`).join("");
}

/** A second role that is not required, and that nothing suggests it has, is not waited for long. */
function startupFor(
  role: Role,
  { source, windows, found }: BuiltProgram,
  { startupMs, requiredRoles }: RoleOptions,
): number | undefined {
  const isExpected = requiredRoles?.includes(role) || hasCallsFor(role, source);
  const limits = [
    startupMs,
    found && !isExpected ? SECOND_ROLE_MS + 4 * found.launch.startMs! : undefined,
    windows === "other" ? OTHER_WINDOW_MS : undefined,
  ].filter((limit) => limit !== undefined);
  return limits.length > 0 ? Math.min(...limits) : undefined;
}

function startsFor(
  role: Role,
  { candidates, source, windows, terminal }: BuiltProgram,
  input: string,
  { start = "" }: Partial<Recipe> = {},
): Starts[] {
  const rank = (candidate: Candidate): number =>
    Number(candidate.role !== undefined && candidate.role !== role);
  const forms = argumentForms(role, source);
  return candidates.toSorted((a, b) => rank(a) - rank(b)).map(({ label, command, isGiven }) => {
    const startWith = (args: readonly string[]): Launch => ({
      label: [label, ...args].join(" "),
      command: { ...command, words: [...command.words, ...args], terminal },
      role,
      input,
      windows,
    });
    if (isGiven) return [startWith([])];
    const guessed = forms.map(startWith);
    if (!start.startsWith(`${label} `)) return guessed;
    // The recipe finds its start by the label, so that keeps the spacing that was written.
    const written = { ...startWith(start.slice(label.length).trim().split(/\s+/)), label: start };
    return [written, ...guessed.filter((other) => other.label !== start)];
  });
}

/** A project may have a console too, which can be tried with no display. */
function withoutWindows(starts: Starts): Starts {
  return starts.map((start) => ({ ...start, windows: undefined }));
}
