import { basename } from "node:path";
import { findProgram, pythonNames } from "../command_line.ts";

const answers = new Map<string, Promise<string | undefined>>();

/** The absolute path of the first of these programs that is installed. */
export function findTool(...names: string[]): string | undefined {
  return names.map((name) => findProgram(name)).find(Boolean);
}

/**
 * The interpreter itself. A version manager's shim is slow to start, needs the user's home folder,
 * and would obey a version file in the submission.
 */
export async function findPython(preferred = "python3"): Promise<string | undefined> {
  for (const name of pythonNames(preferred)) {
    const path = await ask(name, ["-I", "-c", "import sys; print(sys.executable)"]);
    if (path) return path;
  }
}

export async function findNode(): Promise<string | undefined> {
  // Where Node is missing, Deno puts a stand-in on the PATH, whose real path is no Node.
  const question = 'process.versions.deno ? "" : process.execPath';
  return await ask("node", ["-p", question]) || await ask("nodejs", ["-p", question]) || undefined;
}

/** The flags with which the installed Node runs TypeScript, if it can. */
export async function nodeTypeScriptFlags(): Promise<string[] | undefined> {
  for (const flag of ["--experimental-transform-types", "--experimental-strip-types"]) {
    if (await ask("node", [flag, "-p", "1"])) return [flag, "--no-warnings"];
  }
}

export function findDeno(): string | undefined {
  // Once compiled, our own executable runs nothing but us.
  const isDeno = !Deno.build.standalone && /^deno(\.exe)?$/i.test(basename(Deno.execPath()));
  return isDeno ? Deno.execPath() : findTool("deno");
}

/** What a tool prints about itself, asked once. No student's file is involved. */
function ask(name: string, args: string[]): Promise<string | undefined> {
  const path = findTool(name);
  if (!path) return Promise.resolve(undefined);
  const key = [path, ...args].join("\0");
  if (!answers.has(key)) answers.set(key, outputOf(path, args));
  return answers.get(key)!;
}

async function outputOf(path: string, args: string[]): Promise<string | undefined> {
  try {
    const { success, stdout } = await new Deno.Command(path, { args, stdin: "null" }).output();
    return success ? new TextDecoder().decode(stdout).trim() : undefined;
  } catch {
    return undefined;
  }
}
