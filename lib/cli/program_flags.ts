// The flags of every command that runs other people's programs.
import { type Command, Option } from "commander";
import { InputError } from "../common/errors.ts";
import { MEGABYTE, readLines } from "../common/text_file.ts";
import type { PrepareOptions } from "../programs/prepare.ts";
import { sandboxObstacle } from "../programs/sandbox/sandbox.ts";
import { limitMs, startupFlag, wholeNumber } from "./flags.ts";
import type { Run } from "./run.ts";

const MAX_JOBS = 256;

export interface ProgramFlags {
  readonly run?: string;
  readonly input?: string;
  readonly sandbox?: boolean;
  readonly startupTimeout: number;
}

export function addProgramFlags(command: Command): Command {
  return command
    .option("--run <CMD>", "the command to run inside each submission's folder")
    .option("--input <FILE>", "type this into each program; {host} and {port} are filled in")
    .option("--sandbox", "give each program its own network and files (Linux, with bubblewrap)")
    .addOption(startupFlag());
}

export function jobsFlag(description: string): Option {
  return new Option("--jobs <N>", description).argParser(wholeNumber(1, MAX_JOBS));
}

export type ProgramOptions = Omit<PrepareOptions, "usualPort" | "roles">;

/** Reads the input file, and stops if a sandbox is asked for and there is none. */
export async function programOptions(
  flags: ProgramFlags,
  { signal }: Run,
): Promise<ProgramOptions> {
  const obstacle = flags.sandbox && await sandboxObstacle();
  if (obstacle) throw new InputError(`Cannot use --sandbox. ${obstacle}`);
  const lines = flags.input === undefined ? undefined : [...readLines(flags.input, MEGABYTE)];
  return {
    run: flags.run,
    input: lines?.map(({ text }) => `${text}\n`).join(""),
    isSandboxed: flags.sandbox ?? false,
    startupMs: limitMs(flags.startupTimeout),
    signal,
  };
}
