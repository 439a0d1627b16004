// From a submission or a command to a way of starting it, or the reason why there is none.
import { abortable, within } from "../common/wait.ts";
import { PortInUse } from "../net/sockets.ts";
import { argumentForms, rolesIn, sourceOf } from "./argument_forms.ts";
import { build, type BuildOptions, type BuildProblem, type Candidate } from "./build/mod.ts";
import type { CommandLine } from "./command_line.ts";
import { foundPortTaken, NoShow } from "./evidence.ts";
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
  const possible = candidates.some(({ isGiven }) => isGiven) ? options.roles : rolesIn(source);
  const likely = options.roles.filter((role) => possible.includes(role));
  const roles = likely.length > 0 ? likely : options.roles;
  const onlyServersListen = options.roles.includes("server");
  return withMachine(site, async (machine) => {
    const launches: Launch[] = [];
    const failures: (NoShow | PortInUse)[] = [];
    for (const role of roles) {
      if (launches.length > 0 && !options.wantsAllRoles) break;
      const startupMs = startupAfter(launches[0], options);
      const guesses = guessesFor(role, candidates, source, asTyped(options.input ?? ""));
      try {
        launches.push(
          await findLaunch(guesses, { ...options, machine, startupMs, onlyServersListen }),
        );
      } catch (error) {
        if (!(error instanceof NoShow || error instanceof PortInUse)) throw error;
        failures.push(error);
      }
    }
    if (launches.length > 0) return { launches };
    // A server's failure to be a client says nothing, and it may be we who had its port.
    const telling = failures.find((failure) => !triedToListen(failure)) ?? failures.at(-1);
    return { launches, problem: telling && problemOf(telling) };
  });
}

/** Nobody means to type the spaces that end a line, or to leave the last line unentered. */
function asTyped(input: string): string {
  const lines = input === "" ? [] : input.replace(/\n$/, "").split("\n");
  return lines.map((line) => `${line.trimEnd()}\n`).join("");
}

function startupAfter(found: Launch | undefined, { startupMs }: StartupLimit): number | undefined {
  if (found?.startMs === undefined) return startupMs;
  return Math.min(SECOND_ROLE_MS + 4 * found.startMs, startupMs ?? Infinity);
}

function triedToListen(failure: NoShow | PortInUse): boolean {
  return failure instanceof NoShow &&
    (foundPortTaken(failure.state) || Boolean(failure.state.listeningOn?.length));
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

function problemOf(error: NoShow | PortInUse): Problem {
  if (error instanceof NoShow) {
    return {
      kind: "did-not-start",
      reason: error.message,
      output: error.state.output,
      hasTimedOut: error.waitedMs !== undefined,
    };
  }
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
