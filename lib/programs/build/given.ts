import { basename, delimiter, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { attempt, InputError } from "../../common/errors.ts";
import { infoOf } from "../../common/text_file.ts";
import { checkedCommandLine, splitCommand } from "../command_line.ts";
import { buildC } from "./c.ts";
import { sortedBy, unique } from "./code.ts";
import { depthOf, folderOf, nameOf, readText } from "./files.ts";
import { buildJava } from "./java.ts";
import { withCompiledClasses } from "./java_given.ts";
import { readJavaScript } from "./javascript.ts";
import { missingTool, problemOf } from "./problems.ts";
import { readPython } from "./python.ts";
import { startedBy } from "./scripts.ts";
import { findNode, findPython, findTool } from "./tools.ts";
import type { Build, Project, Workspace } from "./types.ts";

const INTERPRETER = /^(python[\d.]*|py|node|deno|ruby|perl|php)$/;
const KNOWN_TOOL =
  /^(java|python3?|py|node|npm|npx|deno|bash|sh|ruby|perl|php|go|dotnet|mvn|gradle|make)$/;
const COMPILE_STEP = /^(javac|gcc|g\+\+)\s[^&;]*(&&|;|$)\s*/;

export interface GivenCommand {
  readonly label: string;
  readonly text: string;
  /** The folders that it may be meant for, likeliest first. */
  readonly folders: readonly string[];
  readonly isTeachers: boolean;
}

/** The teacher's own command comes first, since it may be a sandbox. */
export function givenCommand(project: Project, run?: string): GivenCommand | undefined {
  const files = sortedBy(project.files, depthOf);
  if (run !== undefined) {
    const folders = unique([".", ...files.map(folderOf)]);
    return { label: "the given command", text: run, folders, isTeachers: true };
  }
  const file = files.find((file) => /^command\.txt(\.txt)?$/i.test(nameOf(file)));
  if (!file) return undefined;
  const lines = readText(project, file).replace(/[“”]/g, '"').replace(/\u00a0/g, " ").split("\n");
  // We do the compiling, once.
  const text = lines.map((line) => line.trim().replace(COMPILE_STEP, ""))
    .find((line) => line !== "" && !line.startsWith("#")) ?? "";
  return { label: file, text, folders: [folderOf(file)], isTeachers: false };
}

export async function buildForCommand(
  workspace: Workspace,
  given: GivenCommand,
): Promise<Omit<Build, "found">> {
  const refuse = (message: string) =>
    problemOf("bad-command", given.isTeachers ? message : `${given.label}: ${message}`);
  if (given.text.includes("\0")) {
    return { candidates: [], problem: refuse("The command has a NUL character in it.") };
  }
  const written = attempt(() => splitCommand(given.text));
  if (written instanceof InputError) return { candidates: [], problem: refuse(written.message) };

  const [name = "", ...args] = written;
  const isBareName = /^[^\\/]+$/.test(name);
  const program = isBareName ? await findInterpreter(name) : name;
  if (!program && (given.isTeachers || KNOWN_TOOL.test(name))) {
    return { candidates: [], problem: missingTool(name, "run its command").problem };
  }

  readPython(workspace);
  readJavaScript(workspace);
  const needsBuild = name !== "" && !INTERPRETER.test(basename(name)) && !args.includes("-jar");
  const outcomes = needsBuild ? [await buildJava(workspace), await buildC(workspace)] : [];
  const built = outcomes.flatMap(({ entries }) => entries);
  const problem = outcomes.find(({ problem }) => problem && problem.kind !== "no-program")?.problem;

  const hasClasses = built.length > 0 ||
    workspace.files.some((file) => /\.(class|jar)$/i.test(file));
  if (problem && name === "java" && !hasClasses) return { candidates: [], problem };

  let firstError: InputError | undefined;
  for (const folder of given.folders) {
    const cwd = join(workspace.folder, folder);
    const found = [program ?? name, ...args].map((word) => fromOrigin(workspace, cwd, word));
    const words = withCompiledClasses(found, cwd, built);
    const scripts = workspace.files.filter((file) =>
      /\.sh$|(^|\/)[^./]+$/.test(file) &&
      words.some((word) => resolve(cwd, word) === join(workspace.folder, file))
    );
    const text = [given.text, ...scripts.map((file) => readText(workspace, file))].join("\n");
    const target = startedBy(text, built);
    if (words === found) {
      (target ? [target] : built).toReversed().forEach((entry) => entry.install?.(text, cwd));
    }

    const command = attempt(() => checkedCommandLine(words, cwd));
    if (command instanceof InputError) {
      firstError ??= command;
      continue;
    }
    const candidates = [{ label: given.label, command, isGiven: true }];
    return problem && words === found ? { candidates, problem } : { candidates };
  }
  return { candidates: [], problem: problem ?? refuse(firstError!.message) };
}

async function findInterpreter(name: string): Promise<string | undefined> {
  if (/^(python3?|py)$/.test(name)) return findPython(name);
  return (name === "node" ? await findNode() : undefined) ?? findTool(name);
}

/** The command may name something beside the submission, which was not copied with it. */
function fromOrigin({ folder, origin }: Project, cwd: string, word: string): string {
  if (origin === undefined) return word;
  return word.split(delimiter).map((path) => {
    if (path === "" || isAbsolute(path)) return path;
    const original = resolve(origin, relative(folder, cwd), path);
    const exists = (place: string) => infoOf(basename(place) === "*" ? dirname(place) : place);
    return !exists(resolve(cwd, path)) && exists(original) ? original : path;
  }).join(delimiter);
}
