// From a submission or a command to a way of starting it, or the reason why there is none.
import { abortable, within } from "../common/wait.ts";
import { PortInUse } from "../net/sockets.ts";
import { argumentForms, mayListen, sourceOf } from "./argument_forms.ts";
import { build, type BuildOptions, type BuildProblem, type Candidate } from "./build/mod.ts";
import type { CommandLine } from "./command_line.ts";
import { NoShow } from "./evidence.ts";
import { withJavaArchive } from "./java_archive.ts";
import { type Launch, mentions, type Role, type StartupLimit } from "./launch.ts";
import type { Machine } from "./machine.ts";
import { type Site, withMachine } from "./site.ts";
import { findLaunch, type Guesses } from "./trial.ts";
import type { Submission } from "./unpack/mod.ts";

const BUILD_LIMIT_MS = 120_000;
const TOOL_OUTPUT_LENGTH = 64 * 1024;
/** Once a program has started in one role, the least that it is given to start in the other. */
const SECOND_ROLE_MS = 2000;

export interface Problem extends Omit<BuildProblem, "kind"> {
  readonly kind: BuildProblem["kind"] | "not-unpacked" | "did-not-start" | "port-in-use";
  /** Whether it was only too slow, which a busy machine could explain. */
  readonly hasTimedOut?: boolean;
}

/** Whether a problem lies with this machine, and so says nothing about the program. */
export function isOurs({ kind }: Pick<Problem, "kind">): boolean {
  return kind === "missing-tool" || kind === "port-in-use";
}

export interface Prepared {
  /** What it is made of, like "3 Java files". */
  readonly found: string;
  readonly site: Site;
  /** One for each role in which it started. */
  readonly launches: readonly Launch[];
  /** Why there are none. */
  readonly problem?: Problem;
}

export interface PrepareOptions extends StartupLimit {
  readonly usualPort: number;
  /** The roles to look for, in order. */
  readonly roles: readonly Role[];
  /** Whether to go on looking once one role is found. */
  readonly wantsAllRoles?: boolean;
  readonly isSandboxed: boolean;
  /** The command for every submission. */
  readonly run?: string;
  /** What to type into every program. */
  readonly input?: string;
}

export async function prepareSubmission(
  submission: Submission,
  options: PrepareOptions,
): Promise<Prepared> {
  const { folder, refusal } = submission;
  const site = { sandbox: options.isSandboxed ? { folder } : undefined };
  if (refusal !== undefined) {
    const problem = { kind: "not-unpacked", reason: refusal, output: [] } as const;
    return { found: "", site, launches: [], problem };
  }
  const buildSite = { sandbox: site.sandbox && { folder, keepsChanges: true } };
  const { found, candidates, problem, input } = await withMachine(buildSite, (machine) => {
    const runTool: BuildOptions["runTool"] = (command) =>
      runToEnd(machine, command, options.signal);
    return build(submission, { run: options.run, runTool });
  });
  options.signal.throwIfAborted();
  if (candidates.length === 0) return { found, site, launches: [], problem };
  const trialOptions = { ...options, input: options.input ?? input };
  const tried = await tryRoles(candidates, sourceOf(submission), site, trialOptions);
  // What failed to build is the likelier cause, when what did build will not start.
  return { found, site, ...tried, problem: tried.problem && (problem ?? tried.problem) };
}

export async function prepareCommand(
  command: CommandLine,
  options: PrepareOptions,
): Promise<Prepared> {
  const site = { sandbox: options.isSandboxed ? { trusted: command } : undefined };
  const candidate = { label: "", command, isGiven: true };
  return { found: "", site, ...await tryRoles([candidate], "", site, options) };
}

/** For a command that did not start in its trial: taken at its word. */
export function launchAsGiven(
  command: CommandLine,
  role: Role,
  { input = "", usualPort }: PrepareOptions,
): Launch {
  const launch = { label: "", command, role, input };
  return mentions(launch, "port") ? launch : { ...launch, fixedPort: usualPort };
}

async function tryRoles(
  given: readonly Candidate[],
  source: string,
  site: Site,
  options: PrepareOptions,
): Promise<Pick<Prepared, "launches" | "problem">> {
  const candidates = await Promise.all(
    given.map(async (candidate) => ({
      ...candidate,
      command: await withJavaArchive(candidate.command),
    })),
  );
  const couldServe = mayListen(source) || candidates.some(({ isGiven }) => isGiven);
  const roles = options.roles.filter((role, n) => role === "client" || couldServe || n === 0);
  return withMachine(site, async (machine) => {
    const launches: Launch[] = [];
    const problems: Problem[] = [];
    for (const role of roles) {
      if (launches.length > 0 && !options.wantsAllRoles) break;
      const startMs = launches[0]?.startMs;
      const startupMs = startMs === undefined ? options.startupMs : SECOND_ROLE_MS + 4 * startMs;
      const guesses = guessesFor(role, candidates, source, options.input ?? "");
      await findLaunch(guesses, { ...options, machine, startupMs }).then(
        (launch) => launches.push(launch),
        (error) => problems.push(problemOf(error)),
      );
    }
    return { launches, problem: launches.length === 0 ? problems[0] : undefined };
  });
}

function guessesFor(
  role: Role,
  candidates: readonly Candidate[],
  source: string,
  input: string,
): Guesses[] {
  const rank = (candidate: Candidate): number =>
    Number(candidate.role !== undefined && candidate.role !== role);
  return candidates.toSorted((a, b) => rank(a) - rank(b)).map(({ label, command, isGiven }) =>
    (isGiven ? [[]] : argumentForms(role, source)).map((args) => ({
      label: [label, ...args].join(" "),
      command: { ...command, words: [...command.words, ...args] },
      ...{ role, input },
    }))
  );
}

function problemOf(error: unknown): Problem {
  if (error instanceof NoShow) {
    return {
      kind: "did-not-start",
      reason: error.message,
      output: error.state.output,
      hasTimedOut: error.waitedMs !== undefined,
    };
  }
  if (!(error instanceof PortInUse)) throw error;
  const reason = `It may need port ${error.port}, which another program on this machine has.`;
  return { kind: "port-in-use", reason, output: [] };
}

async function runToEnd(
  machine: Machine,
  command: CommandLine,
  signal: AbortSignal,
): ReturnType<BuildOptions["runTool"]> {
  let output = "";
  const process = machine.spawn(command, (text) => {
    if (output.length < TOOL_OUTPUT_LENGTH) output += text;
  });
  process.endInput();
  try {
    const exit = await within(BUILD_LIMIT_MS, abortable(process.exited, signal), () => undefined);
    return { exit, output };
  } finally {
    await process.stop();
  }
}
