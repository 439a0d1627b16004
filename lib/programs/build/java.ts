import { join, resolve } from "node:path";
import { parseClassFile } from "./class_file.ts";
import { captures, sortedBy, unique } from "./code.ts";
import { copyFile, distance, filesUnder, folderOf, isInside, nameOf, readBytes } from "./files.ts";
import { jarsFor, javaCommand } from "./java_command.ts";
import { classesIn } from "./java_prebuilt.ts";
import {
  fullNames,
  type JavaSource,
  neededBy,
  readJavaSources,
  sourceRoot,
} from "./java_source.ts";
import { type Compilation, compileJava } from "./javac.ts";
import { missingTool, problemOf } from "./problems.ts";
import { likeliest, RANK } from "./ranking.ts";
import { findTool } from "./tools.ts";
import type { BuildProblem, Entry, Outcome, Workspace } from "./types.ts";

/** Compiles everything at once or, if that cannot work, each main class with only what it needs. */
export async function buildJava(workspace: Workspace): Promise<Outcome> {
  const all = readJavaSources(workspace);
  if (all.length === 0) return { entries: [] };
  const [javac, java] = [findTool("javac"), findTool("java")];
  if (!javac) return missingTool("javac", "compile Java");
  if (!java) return missingTool("java", "run Java");

  const sources = all.some(({ hasMain, isTest }) => hasMain && !isTest)
    ? all.filter(({ isTest }) => !isTest)
    : all.filter(({ hasMain, isTest }) => hasMain || !isTest);
  const mains = likeliest(sources.filter(({ hasMain }) => hasMain));
  const noMain = problemOf("no-program", "None of its Java classes has a main method.");
  if (mains.length === 0) return { entries: [], problem: noMain };

  const runs: Compilation[] = [];
  const compile = async (chosen: readonly JavaSource[], main: JavaSource) => {
    const libraries = librariesFor(workspace, main, all);
    runs.push(await compileJava(workspace, chosen, { javac, number: runs.length, libraries }));
    return runs.at(-1)!;
  };
  const names = sources.flatMap(fullNames);
  const whole = unique(names).length === names.length
    ? await compile(sources, mains[0]!)
    : undefined;

  const entries: Entry[] = [];
  const problems: BuildProblem[] = [];
  for (const main of mains) {
    const needed = whole && !whole.problem ? sources : neededBy(main, all);
    const earlier = runs.filter((run) => needed.every((source) => run.sources.includes(source)));
    const known = earlier.flatMap(({ errors }) => [...errors])
      .find(([source]) => needed.includes(source))?.[1] ??
      runs.find(({ ranOutOfTime }) => ranOutOfTime)?.problem;
    const run = earlier.find(({ problem }) => !problem) ??
      (known ? undefined : await compile(needed, main));
    if (run && !run.problem) {
      const libraries = librariesFor(workspace, main, all);
      entries.push(...entriesFor(workspace, main, { java, run, libraries }));
    } else if (entries.length === 0 || main.rank < RANK.sideProgram) {
      problems.push(run?.problem ?? known!);
    }
  }
  return { entries, problem: problems[0] ?? (entries.length === 0 ? noMain : undefined) };
}

/** Jars, and the folders of any classes that were handed in without their source. */
function librariesFor(workspace: Workspace, main: JavaSource, all: JavaSource[]): string[] {
  const defined = new Set(all.flatMap(fullNames));
  const classes = classesIn(workspace).filter(({ name }) => !defined.has(name.split("$")[0]!));
  return [...classes.map(({ root }) => root), ...jarsFor(workspace, main.file)];
}

function entriesFor(
  workspace: Workspace,
  main: JavaSource,
  { java, run, libraries }: { java: string; run: Compilation; libraries: readonly string[] },
): Entry[] {
  const classes = join(workspace.folder, run.classes);
  const root = sourceRoot(main);
  const resources = workspace.files.flatMap((file) =>
    /^(.*?\/)?(resources|res)(?=\/)/.exec(file)?.[0] ?? []
  );
  const nearest = sortedBy(unique(resources), (folder) => distance(main.file, `${folder}/file`));
  const paths = [run.classes, root, ...nearest, ...run.sources.map(sourceRoot), ...libraries];
  if (root === folderOf(main.file) && main.packageName) copyResources(workspace, main, classes);

  return filesUnder(classes).filter((file) => file.endsWith(".class"))
    .flatMap((file) => parseClassFile(readBytes(join(classes, file))) ?? [])
    .filter((found) => found.main && fullNames(main).includes(found.name.replace(/\b\$.*/, "")))
    .map(({ name, main: kind }) => ({
      label: name,
      file: main.file,
      rank: main.rank + (kind === "static" ? 0 : 40),
      command: javaCommand(java, workspace, { name, root, paths }),
      install(text, cwd) {
        if (!/\bjava\b/.test(text)) return;
        const named = captures(text, /\s(?:-cp|-classpath|--class-path)\s+["']?([^\s"':;]+)/g);
        for (const place of unique([".", ...named].map((path) => resolve(cwd, path)))) {
          if (!isInside(workspace.folder, place) || /[*$]|\.jar$/.test(place.slice(cwd.length))) {
            continue;
          }
          for (const file of filesUnder(classes)) copyFile(join(classes, file), join(place, file));
        }
      },
    }));
}

/** A class looks for resources in its package's folder, which these sources are not in. */
function copyResources({ folder, files }: Workspace, main: JavaSource, classes: string): void {
  for (const file of files) {
    if (folderOf(file) !== folderOf(main.file) || /\.(java|class|jar|pdf)$/i.test(file)) continue;
    copyFile(join(folder, file), join(classes, ...main.packageName.split("."), nameOf(file)));
  }
}
