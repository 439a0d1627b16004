// The flags that `check` and `grade` share.
import { type Command, Option } from "commander";
import type { AssessOptions } from "../../check/assess.ts";
import type { Checker } from "../../check/checker.ts";
import type { Rerun } from "../../check/report.ts";
import { Gate } from "../../common/gate.ts";
import { Random } from "../../common/random.ts";
import type { Role } from "../../common/role.ts";
import { printable } from "../../common/text.ts";
import { findProgram, joinCommand } from "../../programs/command_line.ts";
import { sandboxObstacle } from "../../programs/sandbox/sandbox.ts";
import { isRoot } from "../../programs/sandbox/unconfined.ts";
import { stderr } from "../../terminal/output.ts";
import { limitMs, secondsValue, seedFlag } from "../flags.ts";
import { addProgramFlags, type ProgramFlags, programOptions } from "../program_flags.ts";
import type { Run } from "../run.ts";
import type { CheckedGame } from "./games.ts";

export interface CheckingFlags extends ProgramFlags {
  readonly role?: Role | "both";
  readonly seed?: number;
  readonly timeout: number;
  readonly json?: boolean;
}

export function addCheckingFlags(command: Command, { roles }: Checker): Command {
  const role = new Option(
    "--role <ROLE>",
    "what a project must be able to play as (default: whichever it can)",
  );
  if (roles.length > 1) command.addOption(role.choices([...roles, "both"]));
  command
    .addOption(seedFlag())
    .option(
      "--timeout <SECONDS>",
      "the longest wait for each message; 0 for none",
      secondsValue,
      3,
    );
  return addProgramFlags(command)
    .option("--no-sandbox", "run a project with no sandbox, even where there is one");
}

/**
 * A project is sandboxed where that can be done, and a command only when asked. The lack of a
 * sandbox is told of if the work `isOthers`, or if the user has installed one that does not work.
 */
export async function assessOptions(
  flags: CheckingFlags,
  checker: Checker,
  { run, isProject, isOthers }: { run: Run; isProject: boolean; isOthers?: boolean },
): Promise<AssessOptions> {
  const { role } = flags;
  const options = await programOptions(flags, run);
  const mayUseSandbox = isProject && flags.sandbox === undefined;
  const obstacle = mayUseSandbox && await sandboxObstacle();
  const isSandboxed = options.isSandboxed || (mayUseSandbox && !obstacle);
  if (!isSandboxed && (isOthers || (obstacle && findProgram("bwrap")))) {
    const rights = isRoot() ? "as the user nobody where they can" : "with your own rights";
    if (obstacle) stderr.line(obstacle);
    stderr.line(`With no sandbox, these programs run ${rights}.`);
  }
  return {
    ...options,
    isSandboxed,
    requiredRoles: role === "both" ? checker.roles : role && [role],
    cases: checker.cases.map(({ id }) => id),
    seed: flags.seed ?? new Random().below(1_000_000),
    timeoutMs: limitMs(flags.timeout),
    gate: new Gate(),
  };
}

/** The words for those of these flags that the user gave. */
export function givenFlags(command: Command, names: readonly string[]): string[] {
  return names.filter((name) => command.getOptionValueSource(name) === "cli").flatMap((name) => {
    const value = command.getOptionValue(name);
    const { long } = command.options.find((option) =>
      option.attributeName() === name && option.negate === (value === false)
    )!;
    return typeof value === "boolean" ? [long!] : [long!, String(value)];
  });
}

/** Gives command lines that run one case again. `project` is left out if a flag names the program. */
export function rerunFor(
  { checker, prefix }: CheckedGame,
  project: string | undefined,
  flags: readonly string[],
): Rerun {
  return (id, { role, seed }) => {
    const roleFlag = checker.roles.length > 1 ? ["--role", role] : [];
    const words = [...project === undefined ? [] : [project, ...roleFlag], ...flags];
    return printable(
      joinCommand(["battleships", ...prefix, "check", ...words, "--only", id, "--seed", `${seed}`]),
    );
  };
}
