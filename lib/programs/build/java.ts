import { join, resolve } from "node:path";
import { readBytes } from "../../common/text_file.ts";
import { parseClassFile } from "./class_file.ts";
import { captures, sortedBy, unique } from "./code.ts";
import { copyFile, distance, fileNameOf, filesUnder, folderOf, isInside } from "./files.ts";
import { jarsFor, javaCommand } from "./java_command.ts";
import { JavaLacks } from "./java_lacks.ts";
import { javaFxFor } from "./java_libraries.ts";
import { classesIn } from "./java_prebuilt.ts";
import {
  fullNames,
  type JavaSource,
  neededBy,
  readJavaSources,
  sourceRoot,
} from "./java_source.ts";
import { type Compilation, compileJava } from "./javac.ts";
import { lacking, missingTool, mostTelling, problemOf } from "./problems.ts";
import { likeliest, RANK } from "./ranking.ts";
import { findTool } from "./tools.ts";
import type { BuildProblem, EntryPoint, JavaContext, LanguageBuild } from "./types.ts";

/** The first version to start a class from a main with no parameters. */
const SHORT_MAIN_VERSION = 25;

/** Compiles everything at once or, if that cannot work, each main class with only what it needs. */
export async function buildJava(context: JavaContext): Promise<LanguageBuild> {
  const all = readJavaSources(context);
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

  const usesJavaFx = sources.some(({ names }) => names.has("javafx"));
  const modules = usesJavaFx ? javaFxFor(context, context.libraries) : undefined;
  const lacks = new JavaLacks(context, javac);
  const runs: Compilation[] = [];
  const compile = async (chosen: readonly JavaSource[], main: JavaSource) => {
    const libraries = librariesFor(context, main, all);
    const options = { javac, number: runs.length, libraries, modules, lacks };
    runs.push(await compileJava(context, chosen, options));
    return runs.at(-1)!;
  };
  const names = sources.flatMap(fullNames);
  const whole = unique(names).length === names.length
    ? await compile(sources, mains[0]!)
    : undefined;

  const entries: EntryPoint[] = [];
  const problems: BuildProblem[] = [];
  for (const main of mains) {
    const needed = whole && !whole.problem ? sources : neededBy(main, all);
    const earlier = runs.filter((run) => needed.every((source) => run.sources.includes(source)));
    const errors = earlier.flatMap(({ errors }) => [...errors])
      .filter(([source]) => needed.includes(source)).map(([, problem]) => problem);
    const known = mostTelling(errors) ??
      runs.find(({ ranOutOfTime }) => ranOutOfTime)?.problem;
    const run = earlier.find(({ problem }) => !problem) ??
      (known ? undefined : await compile(needed, main));
    if (run && !run.problem) {
      const libraries = librariesFor(context, main, all);
      entries.push(...entriesFor(context, main, { java, run, libraries, modules }));
      const isShort = !main.isJavaFxApplication && !/\bvoid\s+main\s*\(\s*[^\s)]/.test(main.text);
      const lack = isShort && main === mains[0] && await lacks.ofVersion(SHORT_MAIN_VERSION);
      if (lack) problems.push(lacking(lack));
    } else if (entries.length === 0 || main.rank < RANK.sideProgram) {
      problems.push(run?.problem ?? known!);
    }
  }
  return { entries, problem: mostTelling(problems) ?? (entries.length === 0 ? noMain : undefined) };
}

/** Jars, and the folders of any classes that were handed in without their source. */
function librariesFor(context: JavaContext, main: JavaSource, all: JavaSource[]): string[] {
  const defined = new Set(all.flatMap(fullNames));
  const classes = classesIn(context).filter(({ name }) => !defined.has(name.split("$")[0]!));
  return [...classes.map(({ root }) => root), ...jarsFor(context, main.file)];
}

function entriesFor(
  context: JavaContext,
  main: JavaSource,
  { java, run, libraries, modules }: {
    java: string;
    run: Compilation;
    libraries: readonly string[];
    modules?: string;
  },
): EntryPoint[] {
  const classes = join(context.folder, run.classes);
  const root = sourceRoot(main);
  const resources = context.files.flatMap((file) =>
    /^(.*?\/)?(resources|res)(?=\/)/.exec(file)?.[0] ?? []
  );
  const nearest = sortedBy(unique(resources), (folder) => distance(main.file, `${folder}/file`));
  const paths = [run.classes, root, ...nearest, ...run.sources.map(sourceRoot), ...libraries];
  if (root === folderOf(main.file) && main.packageName) copyResources(context, main, classes);

  return filesUnder(classes).filter((file) => file.endsWith(".class"))
    .flatMap((file) => parseClassFile(readBytes(join(classes, file))) ?? [])
    .filter(({ name }) => fullNames(main).includes(name.replace(/\b\$.*/, "")))
    .filter((found) =>
      found.main || (main.isJavaFxApplication && found.name.split(".").at(-1) === main.className)
    )
    .map(({ name, main: kind }) => ({
      label: name,
      file: main.file,
      rank: main.rank + (kind === "static" ? 0 : 40),
      command: javaCommand(java, context, { name, root, paths, modules }),
      install(text, cwd) {
        if (!/\bjava\b/.test(text)) return;
        const named = captures(text, /\s(?:-cp|-classpath|--class-path)\s+["']?([^\s"':;]+)/g);
        for (const place of unique([".", ...named].map((path) => resolve(cwd, path)))) {
          if (!isInside(context.folder, place) || /[*$]|\.jar$/.test(place.slice(cwd.length))) {
            continue;
          }
          for (const file of filesUnder(classes)) copyFile(join(classes, file), join(place, file));
        }
      },
    }));
}

/** Java looks for a class's resources in its package's folder, so they are copied there. */
function copyResources({ folder, files }: JavaContext, main: JavaSource, classes: string): void {
  for (const file of files) {
    if (folderOf(file) !== folderOf(main.file) || /\.(java|class|jar|pdf)$/i.test(file)) continue;
    copyFile(join(folder, file), join(classes, ...main.packageName.split("."), fileNameOf(file)));
  }
}
