import { join, resolve } from "node:path";
import { IS_WINDOWS } from "../../common/system.ts";
import { infoOf } from "../../common/text_file.ts";
import { C_HEADER, C_SOURCE, type CFile, partsFor, readCFiles, relatedTo } from "./c_source.ts";
import { captures, sortedBy, unique } from "./code.ts";
import {
  BUILD_FOLDER,
  copyFile,
  distance,
  folderOf,
  isInside,
  stemOf,
  writeText,
} from "./files.ts";
import { didNotBuild, missingTool, problemOf, succeeded, toolFailed } from "./problems.ts";
import { likeliest, roleOf } from "./ranking.ts";
import { findTool } from "./tools.ts";
import type { BuildProblem, Entry, Outcome, ToolResult, Workspace } from "./types.ts";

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

export async function buildC(workspace: Workspace): Promise<Outcome> {
  const files = readCFiles(workspace);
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
    workspace.runTool({ words: [compiler, ...words], cwd: workspace.folder });
  const objectOf = (source: CFile): string => `${BUILD_FOLDER}/${files.indexOf(source)}.o`;
  const unbuffered = `${BUILD_FOLDER}/unbuffered.c`;
  writeText(workspace, unbuffered, UNBUFFERED);
  const failures = new Map<CFile, BuildProblem>();
  for (const source of sources.filter((source) => !source.hasMain || mains.includes(source))) {
    const words = [...optionsFor(source, files), "-c", `./${source.file}`, "-o", objectOf(source)];
    const result = await run(words);
    if (!result.exit) return { entries: [], problem: problemIn(result) };
    if (succeeded(result) || (source.isCpp && succeeded(await run(["-std=gnu++2a", ...words])))) {
      continue;
    }
    failures.set(source, problemIn(result));
  }

  const entries: Entry[] = [];
  const problems: BuildProblem[] = [];
  for (const main of mains) {
    const program = `${objectOf(main).slice(0, -2)}${IS_WINDOWS ? ".exe" : ".out"}`;
    const link = async (parts: CFile[]): Promise<BuildProblem | undefined> => {
      const objects = [main, ...parts.filter((part) => !failures.has(part))].map(objectOf);
      const result = await run([...objects, "-x", "c", unbuffered, "-o", program, ...LIBRARIES]);
      if (succeeded(result)) return undefined;
      return parts.map((part) => failures.get(part)).find(Boolean) ?? problemIn(result);
    };
    const parts = partsFor(main, files);
    const related = relatedTo(main, files).filter((file) => parts.includes(file));
    let problem = failures.get(main) ?? await link(parts);
    // Two programs, or two copies of one, may define the same names.
    if (problem && !failures.has(main) && related.length < parts.length) {
      problem = await link(related) && problem;
    }
    if (problem) problems.push(problem);
    else entries.push(entryFor(workspace, main, join(workspace.folder, program), mains));
  }
  return { entries, problem: problems[0] };
}

function optionsFor(source: CFile, files: readonly CFile[]): string[] {
  const headers = files.map(({ file }) => file).filter((file) => C_HEADER.test(file));
  const folders = sortedBy(headers, (file) => distance(source.file, file)).map(folderOf);
  return [
    ...["-O1", "-w", "-pthread", "-fdiagnostics-color=never"],
    ...source.isCpp ? ["-x", "c++"] : ["-x", "c", "-std=gnu17", "-fcommon", ...LENIENT_C],
    // After the system's folders, so that a student's time.h or socket.h hides nothing.
    ...unique([...folders, ...folders.map(folderOf)])
      .flatMap((folder) => ["-iquote", `./${folder}`, "-idirafter", `./${folder}`]),
  ];
}

function problemIn(result: ToolResult): BuildProblem {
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

function entryFor({ folder }: Workspace, main: CFile, program: string, mains: CFile[]): Entry {
  const cwd = join(folder, folderOf(main.file).replace(/(^|\/)src$/, ""));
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
