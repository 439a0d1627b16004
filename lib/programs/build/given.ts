import { basename, delimiter, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { attempt, InputError } from "../../common/errors.ts";
import { infoOf } from "../../common/text_file.ts";
import { checkedCommandLine, splitCommand } from "../command_line.ts";
import { buildC } from "./c.ts";
import { sortedBy, unique } from "./code.ts";
import { depthOf, fileNameOf, folderOf, readText } from "./files.ts";
import { buildJava } from "./java.ts";
import { withCompiledClasses } from "./java_given.ts";
import { readJavaScript } from "./javascript.ts";
import { otherLanguage } from "./other_languages.ts";
import { missingTool, mostTelling, problemOf } from "./problems.ts";
import { readPython } from "./python.ts";
import { startedBy } from "./scripts.ts";
import { findNode, findPython, findTool } from "./tools.ts";
import type { Build, JavaContext, Project } from "./types.ts";

const INTERPRETER = /^(python[\d.]*|py|node|deno|ruby|perl|php)$/;
export const KNOWN_TOOL = new RegExp(
  "^(javac?|python(3(\\.\\d+)?)?|py|uv|poetry|pipenv|node|npm|npx|yarn|pnpm|bun|deno|tsx|ts-node|" +
    "bash|sh|pwsh|ruby|perl|php|lua|go|cargo|rustc|dotnet|mono|mcs|kotlinc?|scala|sbt|groovy|" +
    "clojure|swift|dart|ghc|runghc|runhaskell|stack|cabal|ocaml|dune|elixir|mix|escript|julia|" +
    "Rscript|racket|sbcl|zig|nim|mvn|gradle|ant|c?make|gcc|g\\+\\+|clang(\\+\\+)?)$",
);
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
  const file = files.find((file) => /^command\.txt(\.txt)?$/i.test(fileNameOf(file)));
  if (!file) return undefined;
  const text = commandIn(readText(project, file));
  return { label: file, text, folders: [folderOf(file)], isTeachers: false };
}

/** The command in the text of a command.txt. */
export function commandIn(text: string): string {
  const lines = text.replace(/[“”]/g, '"').replace(/\u00a0/g, " ").split("\n");
  // A compile step is dropped, since we compile once and it would run again for every game.
  return lines.map((line) => line.trim().replace(COMPILE_STEP, ""))
    .find((line) => line !== "" && !line.startsWith("#")) ?? "";
}

export async function buildForCommand(
  context: JavaContext,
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

  readPython(context);
  readJavaScript(context);
  const needsBuild = name !== "" && !INTERPRETER.test(basename(name)) && !args.includes("-jar");
  const outcomes = needsBuild ? [await buildJava(context), await buildC(context)] : [];
  const built = outcomes.flatMap(({ entries }) => entries);
  const problem = mostTelling(
    outcomes.map(({ problem }) => problem).filter((problem) => problem?.kind !== "no-program"),
  );

  const hasClasses = built.length > 0 ||
    context.files.some((file) => /\.(class|jar)$/i.test(file));
  if (problem && name === "java" && !hasClasses) return { candidates: [], problem };

  let firstError: InputError | undefined;
  for (const folder of given.folders) {
    const cwd = join(context.folder, folder);
    const found = [program ?? name, ...args].map((word) => fromOrigin(context, cwd, word));
    const words = withCompiledClasses(found, cwd, built);
    const scripts = context.files.filter((file) =>
      /\.sh$|(^|\/)[^./]+$/.test(file) &&
      words.some((word) => resolve(cwd, word) === join(context.folder, file))
    );
    const text = [given.text, ...scripts.map((file) => readText(context, file))].join("\n");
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
  // It may name a program that only its own compiler would have made.
  const unbuilt = built.length === 0 && !isBareName ? otherLanguage(context.files) : undefined;
  return { candidates: [], problem: problem ?? unbuilt ?? refuse(firstError!.message) };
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
