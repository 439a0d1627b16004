// The flags of every command that runs other people's programs.
import { type Command, Option } from "commander";
import { InputError } from "../common/errors.ts";
import { infoOf, readTextFile } from "../common/text_file.ts";
import { readClassJars } from "../programs/build/class_jars.ts";
import type { PrepareOptions } from "../programs/prepare.ts";
import { sandboxObstacle } from "../programs/sandbox/sandbox.ts";
import { stderr } from "../terminal/output.ts";
import { limitMs, startupFlag, wholeNumber } from "./flags.ts";
import type { Run } from "./run.ts";

const MAX_JOBS = 256;
const INLINE = "text:";

export interface ProgramFlags {
  readonly run?: string;
  readonly input?: string;
  readonly jars?: string;
  readonly sandbox?: boolean;
  readonly startupTimeout: number;
}

export function addProgramFlags(command: Command): Command {
  return command
    .option("--run <CMD>", "the command to run inside each submission's folder")
    .option("--input <FILE>", "type this into each program; {host} and {port} are filled in")
    .option("--jars <DIR>", "a folder of jars that every Java submission may use")
    .option("--sandbox", "give each program its own network and files (Linux, with bubblewrap)")
    .addOption(startupFlag());
}

export function jobsFlag(description: string): Option {
  return new Option("--jobs <N>", description).argParser(wholeNumber(1, MAX_JOBS));
}

export type ProgramSettings = Omit<PrepareOptions, "usualPort" | "roles">;

/** Reads the input file, and stops if a sandbox is asked for and there is none. */
export async function programOptions(
  flags: ProgramFlags,
  { signal }: Run,
): Promise<ProgramSettings> {
  const obstacle = flags.sandbox && await sandboxObstacle();
  if (obstacle) throw new InputError(`Cannot use --sandbox. ${obstacle}`);
  const told = new Set<string>();
  return {
    onStayingRoot(sentence) {
      if (!told.has(sentence)) stderr.line(sentence);
      told.add(sentence);
    },
    run: flags.run,
    input: flags.input === undefined ? undefined : textGiven(flags.input),
    jars: flags.jars === undefined ? undefined : readClassJars(flags.jars),
    isSandboxed: flags.sandbox ?? false,
    startupMs: limitMs(flags.startupTimeout),
    signal,
  };
}

/** A file's text, or the text that `text:` gives in place of a file's name. */
export function textGiven(value: string): string {
  if (!value.startsWith(INLINE) || infoOf(value)) return readTextFile(value);
  return value.slice(INLINE.length).replace(/\\[nt\\]/g, (escape) => JSON.parse(`"${escape}"`));
}

export function inlineText(text: string): string {
  return INLINE + text.replace(/[\n\t\\]/g, (character) => JSON.stringify(character).slice(1, -1));
}
