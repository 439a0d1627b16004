import type { CommandLine } from "../programs/command_line.ts";
import { describeLaunch } from "../programs/describe.ts";
import type { Launch, Role } from "../programs/launch.ts";
import { withPortsOf } from "../programs/ports.ts";
import {
  prepareCommand,
  type Prepared,
  type PrepareOptions,
  prepareSubmission,
  type Problem,
} from "../programs/prepare.ts";
import { withMachine } from "../programs/site.ts";
import type { Submission } from "../programs/unpack/mod.ts";
import type { Checker, CheckOptions } from "./checker.ts";
import type { CheckResult } from "./result.ts";
import { launchedSubject } from "./subject.ts";

/** All that was found out about one program, as plain data. */
export interface Assessment {
  /** What it is made of, and how it was started in each role, in sentences. */
  readonly story: readonly string[];
  /** One for each role that it has, of those looked for. */
  readonly results: readonly CheckResult[];
  /** Required roles in which it did not start. */
  readonly missingRoles: readonly Role[];
  /** Why it started in no role. */
  readonly problem?: Problem;
}

export interface AssessOptions extends CheckOptions, Omit<PrepareOptions, "usualPort" | "roles"> {
  /** By default, whichever it has. */
  readonly requiredRoles?: readonly Role[];
}

/** Builds a program, finds its roles, and checks it in each. */
export async function assess(
  program: Submission | CommandLine,
  checker: Checker,
  options: AssessOptions,
): Promise<Assessment> {
  const { gate, requiredRoles } = options;
  const roles = requiredRoles ?? checker.roles;
  const prepareOptions = { ...options, usualPort: checker.usualPort, roles, wantsAllRoles: true };
  const prepare = (): Promise<Prepared> =>
    "words" in program
      ? prepareCommand(program, prepareOptions)
      : prepareSubmission(program, prepareOptions);
  const first = await gate.together(prepare);
  const { found, site, launches, problem } = first.problem?.hasTimedOut && gate.hasBeenShared
    ? await gate.alone(prepare)
    : first;
  const results: CheckResult[] = [];
  const examined: Launch[] = [];
  for (const found of launches) {
    await withMachine(site, async (machine) => {
      const examine = async (): Promise<Launch> =>
        await checker.examine?.(found, machine, options) ?? found;
      const launch = await withPortsOf(found, machine, prepareOptions, examine);
      examined.push(launch);
      results.push(await checker.check(launchedSubject(launch, machine, prepareOptions), options));
    });
  }
  return {
    story: [...found ? [`${found}.`] : [], ...examined.map(describeLaunch)],
    results,
    missingRoles: (requiredRoles ?? []).filter((role) =>
      !results.some((result) => result.role === role)
    ),
    problem,
  };
}
