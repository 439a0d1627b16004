import { basename, dirname, join } from "node:path";
import { infoOf } from "../../common/text_file.ts";
import { findProgram, pythonNames } from "../command_line.ts";

type Stream = "stdout" | "stderr";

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
  // Where Node is missing, Deno puts itself on the PATH as `node`, and that does not count.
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
  // Our compiled binary cannot run other scripts, so it needs a real Deno.
  const isDeno = !Deno.build.standalone && /^deno(\.exe)?$/i.test(basename(Deno.execPath()));
  return isDeno ? Deno.execPath() : findTool("deno");
}

/** The JDK that a tool of this name belongs to, even through a version manager's shim. */
export async function findJavaHome(name = "java"): Promise<string | undefined> {
  const path = findTool(name);
  if (!path) return undefined;
  const prefix = dirname(dirname(Deno.realPathSync(path)));
  if (infoOf(join(prefix, "release"))) return prefix;
  const option = `${name === "java" ? "" : "-J"}-XshowSettings:properties`;
  const settings = await ask(name, [option, name === "jar" ? "--version" : "-version"], "stderr");
  // Up to Java 8 this names the runtime within the JDK.
  const home = /^\s*java\.home = (.*)/m.exec(settings ?? "")?.[1];
  return home && basename(home) === "jre" && infoOf(join(home, "..", "bin")) ? dirname(home) : home;
}

/** What a tool prints about itself, asked once. No student's file is involved. */
export function ask(
  name: string,
  args: string[],
  stream: Stream = "stdout",
): Promise<string | undefined> {
  const path = findTool(name);
  if (!path) return Promise.resolve(undefined);
  const key = [path, ...args].join("\0");
  if (!answers.has(key)) answers.set(key, outputOf(path, args, stream));
  return answers.get(key)!;
}

async function outputOf(path: string, args: string[], stream: Stream): Promise<string | undefined> {
  try {
    const result = await new Deno.Command(path, { args, stdin: "null" }).output();
    return result.success ? new TextDecoder().decode(result[stream]).trim() : undefined;
  } catch {
    return undefined;
  }
}
