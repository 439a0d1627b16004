import { delimiter, resolve } from "node:path";
import { join, split } from "shlex";
import which from "which";
import { InputError, messageOf } from "../common/errors.ts";
import { IS_WINDOWS } from "../common/system.ts";
import { quote } from "../common/text.ts";
import { infoOf } from "../common/text_file.ts";

const PYTHON = /^(python3?|py)$/;
const SCRIPT = /\.(py|java|jar|js|mjs|ts|sh|rb|pl|dll|exe)$/i;

/** Someone's program, as plain data. No shell ever reads its words. */
export interface CommandLine {
  readonly words: readonly string[];
  /** The folder to run it in; ours by default. */
  readonly cwd?: string;
  /** Settings to add to its environment. */
  readonly env?: Readonly<Record<string, string>>;
  /** Gives it a terminal in place of pipes, where the system allows, which may show what is typed. */
  readonly terminal?: "echo" | "silent";
}

/** Splits a command at spaces, with the quotes of the user's own shell. */
export function splitCommand(text: string, isWindows = IS_WINDOWS): string[] {
  try {
    return isWindows ? splitForWindows(text) : split(text);
  } catch (error) {
    throw new InputError(`Cannot read the command ${quote(text, 200)}: ${messageOf(error)}.`);
  }
}

/** A backslash separates folders, and an apostrophe quotes only if it is round a whole word. */
function splitForWindows(text: string): string[] {
  return [...text.matchAll(/'([^']*)'(?=\s|$)|(?:"(?:""|[^"])*"?|[^\s"])+/g)].map(
    ([word, inner]) => {
      if (inner === undefined && word.split('"').length % 2 === 0) {
        throw new Error("a quote is not closed");
      }
      return inner ??
        word.replace(/"((?:""|[^"])*)"/g, (_, quoted) => quoted.replaceAll('""', '"'));
    },
  );
}

/** The words as the user would type them. Double quotes suit both cmd.exe and PowerShell. */
export function joinCommand(words: readonly string[], isWindows = IS_WINDOWS): string {
  if (!isWindows) return join([...words]);
  return words.map((word) => /^[\w./\\:=-]+$/.test(word) ? word : `"${word.replaceAll('"', '""')}"`)
    .join(" ");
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
  const names = PYTHON.test(program) ? pythonNames(program) : [program];
  const path = names.map((name) => findProgram(name, cwd)).find(Boolean);
  if (!path) {
    const advice = SCRIPT.test(program) && !/\.exe$/i.test(program)
      ? 'Put the program that runs it first, as in "python3 game.py" or "java -jar game.jar".'
      : "Put quotes round a path with spaces, and ./ before a program in this folder.";
    throw new InputError(
      `Cannot run ${quote(program, 200)}: there is no such program, or it is not executable. ` +
        advice,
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
  const isPath = /[\\/]/.test(name);
  const options = { nothrow: true, path: Deno.env.get("PATH") } as const;
  const path = which.sync(isPath ? resolve(cwd, name) : name, options);
  if (path) return resolve(path);
  return IS_WINDOWS && !isPath ? findStoreApp(name) : undefined;
}

/** On Windows, `python3` is often missing, or a stand-in that only opens the Store. */
export function pythonNames(preferred: string): string[] {
  return IS_WINDOWS ? ["py", "python", "python3"] : [preferred, "python3", "python"];
}

/** The Microsoft Store's programs are links that can be run, but that `stat` cannot follow. */
function findStoreApp(name: string): string | undefined {
  const folders = (Deno.env.get("PATH") ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(folder, name.replace(/(\.exe)?$/i, ".exe"))).find(
    (path) => {
      try {
        return !Deno.lstatSync(path).isDirectory;
      } catch {
        return false;
      }
    },
  );
}
