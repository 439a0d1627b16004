import { join, resolve } from "node:path";
import { IS_WINDOWS } from "../../common/system.ts";
import { infoOf } from "../../common/text_file.ts";
import { stemOf } from "../unpack/names.ts";
import { headerLack, linkOptions } from "./c_libraries.ts";
import { C_HEADER, C_SOURCE, type CFile, partsFor, readCFiles, relatedTo } from "./c_source.ts";
import { captures, sortedBy, unique } from "./code.ts";
import { BUILD_FOLDER, copyFile, distance, folderOf, isInside, writeText } from "./files.ts";
import {
  didNotBuild,
  lacking,
  missingTool,
  mostTelling,
  problemOf,
  succeeded,
  toolFailed,
} from "./problems.ts";
import { likeliest, roleOf } from "./ranking.ts";
import { findTool } from "./tools.ts";
import type {
  BuildContext,
  BuildProblem,
  EntryPoint,
  LanguageBuild,
  Project,
  ToolResult,
} from "./types.ts";
import { workingFolder } from "./working_folder.ts";

/** Linked into every program, since output to a pipe would otherwise be lost when it is killed. */
const UNBUFFERED = `#include <stdio.h>
__attribute__((constructor)) static void unbuffer(void) { setvbuf(stdout, NULL, _IONBF, 0); }
`;
/** What the older compilers that courses use let through. */
const LENIENT_C = [
  "implicit-function-declaration",
  "implicit-int",
  "int-conversion",
  "incompatible-pointer-types",
]
  .map((name) => `-Wno-error=${name}`);
const LIBRARIES = ["-lm", "-pthread", ...IS_WINDOWS ? ["-lws2_32"] : []];

export async function buildC(context: BuildContext): Promise<LanguageBuild> {
  const files = readCFiles(context);
  const sources = files.filter(({ file }) => C_SOURCE.test(file));
  if (sources.length === 0) return { entries: [] };
  const isCpp = sources.some(({ isCpp }) => isCpp);
  const compiler = isCpp ? findTool("g++", "c++", "clang++") : findTool("gcc", "cc", "clang");
  if (!compiler) return isCpp ? missingTool("g++", "compile C++") : missingTool("gcc", "compile C");
  const mains = likeliest(sources.filter(({ hasMain }) => hasMain));
  if (mains.length === 0) {
    return {
      entries: [],
      problem: problemOf("no-program", "None of its C or C++ files has a main function."),
    };
  }

  const run = (words: string[]) =>
    context.runTool({ words: [compiler, ...words], cwd: context.folder });
  const objectOf = (source: CFile): string => `${BUILD_FOLDER}/${files.indexOf(source)}.o`;
  const unbuffered = `${BUILD_FOLDER}/unbuffered.c`;
  writeText(context, unbuffered, UNBUFFERED);
  const failures = new Map<CFile, BuildProblem>();
  for (const source of sources.filter((source) => !source.hasMain || mains.includes(source))) {
    const words = [...optionsFor(source, files), "-c", `./${source.file}`, "-o", objectOf(source)];
    const result = await run(words);
    if (!result.exit) return { entries: [], problem: problemIn(result, context) };
    if (succeeded(result) || (source.isCpp && succeeded(await run(["-std=gnu++2a", ...words])))) {
      continue;
    }
    failures.set(source, problemIn(result, context));
  }

  const entries: EntryPoint[] = [];
  const problems: BuildProblem[] = [];
  for (const main of mains) {
    const program = `${objectOf(main).slice(0, -2)}${IS_WINDOWS ? ".exe" : ".out"}`;
    const link = async (parts: CFile[]): Promise<BuildProblem | undefined> => {
      const objects = [main, ...parts.filter((part) => !failures.has(part))].map(objectOf);
      const words = [...objects, "-x", "c", unbuffered, "-o", program, ...LIBRARIES];
      let result = await run(words);
      // More libraries only if linking fails, since a build file may name one that is never called.
      const more = succeeded(result)
        ? []
        : linkOptions(context, files.flatMap(({ headers }) => headers));
      if (more.length > 0) result = await run([...words, ...more]);
      if (succeeded(result)) return undefined;
      return mostTelling(parts.map((part) => failures.get(part))) ?? problemIn(result, context);
    };
    const parts = partsFor(main, files);
    const related = relatedTo(main, files).filter((file) => parts.includes(file));
    let problem = failures.get(main) ?? await link(parts);
    // Two programs, or two copies of one, may define the same names.
    if (problem && !failures.has(main) && related.length < parts.length) {
      problem = await link(related) && problem;
    }
    if (problem) problems.push(problem);
    else entries.push(entryFor(context, main, join(context.folder, program), mains));
  }
  return { entries, problem: mostTelling(problems) };
}

function optionsFor(source: CFile, files: readonly CFile[]): string[] {
  const headers = files.map(({ file }) => file).filter((file) => C_HEADER.test(file));
  const folders = sortedBy(headers, (file) => distance(source.file, file)).map(folderOf);
  return [
    "-O1",
    "-w",
    "-pthread",
    "-fdiagnostics-color=never",
    ...source.isCpp ? ["-x", "c++"] : ["-x", "c", "-std=gnu17", "-fcommon", ...LENIENT_C],
    // After the system's folders, so that a student's time.h or socket.h hides nothing.
    ...unique([...folders, ...folders.map(folderOf)])
      .flatMap((folder) => ["-iquote", `./${folder}`, "-idirafter", `./${folder}`]),
  ];
}

function problemIn(result: ToolResult, project: Project): BuildProblem {
  const lack = lackIn(result.output, project);
  if (lack) return lacking(lack);
  const lines = result.output.split(/\r?\n/).map((line) => line.replace(/^(\.\/)+/, ""));
  for (const [index, line] of lines.entries()) {
    const [, place, message] = /^(.+?:\d+):\d+: (?:fatal )?error: (.*)/.exec(line) ??
      /()((?:undefined reference to|multiple definition of) [^;]*)/.exec(line) ?? [];
    if (!message) continue;
    const source = lines.slice(index + 1, index + 3).filter((next) => next.startsWith(" "));
    return didNotBuild({ place, message, lines: [place ? line : message, ...source] });
  }
  return toolFailed("The compiler", result);
}

function lackIn(output: string, project: Project): string | undefined {
  const library = /\bld\b.*(?:cannot find -l|library not found for -l|library ')([\w+.-]+)/.exec(
    output,
  );
  if (library) return `It needs the library lib${library[1]}. Install its development package.`;
  const header = /fatal error: '?([\w./+-]+)(?:: No such file|' file not found)/.exec(output)?.[1];
  return header && headerLack(header, output.includes(`<${header}>`), project);
}

function entryFor(
  context: BuildContext,
  main: CFile,
  program: string,
  mains: CFile[],
): EntryPoint {
  const { folder } = context;
  const cwd = join(folder, workingFolder(context, folderOf(main.file)));
  const isMeant = (path: string): boolean =>
    mains.length === 1 || stemOf(path) === stemOf(main.file) || roleOf(path) === roleOf(main.file);
  return {
    label: main.file,
    file: main.file,
    rank: main.rank,
    command: { words: [program], cwd },
    install(text, cwd) {
      const started = captures(
        text,
        /(?:^|[;&"']|exec)[ \t]*((?:\.|bin|build)\/[\w/-]+(?:\.out|\.exe)?)(?![^\s"'])/gm,
      );
      for (const path of started.filter(isMeant).map((path) => resolve(cwd, path))) {
        if (isInside(folder, path) && !infoOf(path)) copyFile(program, path);
      }
    },
  };
}
