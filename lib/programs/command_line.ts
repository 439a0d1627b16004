import { resolve } from "node:path";
import { split } from "shlex";
import which from "which";
import { InputError, messageOf } from "../common/errors.ts";
import { quote } from "../common/text.ts";
import { infoOf } from "../common/text_file.ts";

const SCRIPT = /\.(py|java|jar|js|mjs|ts|sh|rb|pl|dll|exe)$/i;

/** Someone's program, as plain data. No shell ever reads its words. */
export interface CommandLine {
  readonly words: readonly string[];
  /** The folder to run it in; ours by default. */
  readonly cwd?: string;
}

/** Splits a command at spaces, with shell-style quotes. */
export function splitCommand(text: string): string[] {
  try {
    // On Windows a backslash separates folders, and escapes nothing.
    return split(Deno.build.os === "windows" ? text.replaceAll("\\", "/") : text);
  } catch (error) {
    throw new InputError(`Cannot read the command ${quote(text, 200)}: ${messageOf(error)}.`);
  }
}

/** Splits a command, and checks that it could be started. */
export function parseCommandLine(text: string, cwd?: string): CommandLine {
  return checkedCommandLine(splitCommand(text), cwd);
}

export function checkedCommandLine(
  [program, ...args]: readonly string[],
  cwd?: string,
): CommandLine {
  if (!program) throw new InputError("The command is empty.");
  const path = findProgram(program, cwd);
  if (!path) {
    throw new InputError(
      `Cannot run ${quote(program, 200)}: there is no such program, or it is not executable. Put ` +
        "quotes round a path with spaces, and ./ before a program in this folder.",
    );
  }
  const script = args.find((word) => !word.startsWith("-"));
  if (
    script && SCRIPT.test(script) && !/[*:;]/.test(script) && !infoOf(resolve(cwd ?? ".", script))
  ) {
    throw new InputError(`Cannot run ${quote(script, 200)}: there is no such file.`);
  }
  return { words: [path, ...args], cwd };
}

/** The full path of a program on the PATH, or of one given by a path from `cwd`. */
export function findProgram(name: string, cwd = "."): string | undefined {
  const path = which.sync(/[\\/]/.test(name) ? resolve(cwd, name) : name, { nothrow: true });
  return path ? resolve(path) : undefined;
}
