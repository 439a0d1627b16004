import { delimiter, resolve } from "node:path";
import { split } from "shlex";
import type { Address } from "../net/address.ts";
import { InputError, messageOf } from "../common/errors.ts";
import { infoOf } from "../common/text_file.ts";
import { quote } from "../common/text.ts";

const IS_WINDOWS = Deno.build.os === "windows";
const SCRIPT = /\.(py|java|jar|js|mjs|ts|sh|rb|pl|dll|exe)$/i;

/** Someone's program, as plain data. No shell ever sees it. */
export interface CommandLine {
  readonly words: readonly string[];
  /** The folder to run it in; ours by default. */
  readonly cwd?: string;
  /** Whether we worked it out from a file's name, so that the program may not take these arguments. */
  readonly isGuessed?: boolean;
}

/** Splits a command at spaces, with shell-style quotes, and checks that it could be started. */
export function parseCommandLine(text: string, cwd?: string): CommandLine {
  return checkedCommandLine(splitCommand(text), cwd);
}

export function splitCommand(text: string): string[] {
  try {
    // On Windows a backslash separates folders, and escapes nothing.
    return split(IS_WINDOWS ? text.replaceAll("\\", "/") : text);
  } catch (error) {
    throw new InputError(`Cannot read the command ${quote(text, 200)}: ${messageOf(error)}.`);
  }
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

/** Whether the program can be told its port. One that cannot uses the game's usual port. */
export function takesPort({ words }: CommandLine): boolean {
  return words.some((word) => word.includes("{port}"));
}

export function filledIn(command: CommandLine, { host, port }: Address): CommandLine {
  const fill = (word: string): string =>
    word.replaceAll("{host}", host).replaceAll("{port}", String(port));
  return { ...command, words: command.words.map(fill) };
}

function findProgram(name: string, cwd = "."): string | undefined {
  const folders = /[\\/]/.test(name) ? [cwd] : (Deno.env.get("PATH") ?? "").split(delimiter);
  const endings = IS_WINDOWS ? [".exe", ".com", ".cmd", ".bat", ""] : [""];
  return folders.flatMap((folder) => endings.map((ending) => resolve(folder, name + ending)))
    .find((path) => {
      const info = infoOf(path);
      return info?.isFile && (IS_WINDOWS || (info.mode! & 0o111) !== 0);
    });
}
