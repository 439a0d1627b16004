import { join } from "node:path";
import { BUILD_FOLDER, writeText } from "./files.ts";
import { classPath } from "./java_command.ts";
import type { JavaSource } from "./java_source.ts";
import { type CompileError, didNotBuild, succeeded, toolFailed } from "./problems.ts";
import type { BuildProblem, Workspace } from "./types.ts";

const OPTIONS = [
  // A run this short takes about half the time without the optimising compiler.
  ...["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData"],
  ...["-J-Duser.language=en", "-J-Dfile.encoding=UTF-8", "-J-Dstderr.encoding=UTF-8"],
  ...["-encoding", "UTF-8", "-proc:none", "-nowarn"],
  // Spares the program the tens of milliseconds that its first + of strings would take.
  "-XDstringConcat=inline",
];
const ERROR = /^\S*?[\\/]sources[\\/](\d+)[\\/].*?:(\d+): error: (.*)/;

export interface Compilation {
  readonly sources: readonly JavaSource[];
  /** The folder of classes, relative to the project. */
  readonly classes: string;
  readonly problem?: BuildProblem;
  /** The first error in each file that has one. */
  readonly errors: ReadonlyMap<JavaSource, BuildProblem>;
  readonly ranOutOfTime: boolean;
}

export interface JavacOptions {
  readonly javac: string;
  /** Different for each run in a project. */
  readonly number: number;
  readonly libraries: readonly string[];
}

/** Compiles copies, each in UTF-8 and named after its public class, in a folder of our own. */
export async function compileJava(
  workspace: Workspace,
  sources: readonly JavaSource[],
  { javac, number, libraries }: JavacOptions,
): Promise<Compilation> {
  const folder = `${BUILD_FOLDER}/java${number}`;
  const classes = `${folder}/classes`;
  const copies = sources.map(({ className, text }, index) => {
    const copy = `${folder}/sources/${index}/${className}.java`;
    writeText(workspace, copy, text);
    return copy;
  });
  // A list, since a long command does not fit on Windows.
  writeText(workspace, `${folder}/list`, copies.join("\n"));
  Deno.mkdirSync(join(workspace.folder, classes));
  // The empty source path stops javac from finding sources that we left out.
  const paths = ["-sourcepath", classes, "-cp", classPath(workspace, ".", [classes, ...libraries])];
  const result = await workspace.runTool({
    words: [javac, ...OPTIONS, ...paths, "-d", classes, `@${folder}/list`],
    cwd: workspace.folder,
  });

  const errors = new Map<JavaSource, BuildProblem>();
  for (
    const block of result.output.replaceAll("\r", "").split(/\n(?=\S+: error: |\d+ errors?$)/m)
  ) {
    const [first = "", ...rest] = block.split("\n");
    const [, index, line, message = ""] = ERROR.exec(first) ?? [];
    const source = sources[Number(index)];
    if (!source || errors.has(source)) continue;
    errors.set(source, didNotBuild(errorAt(`${source.file}:${line}`, message, rest)));
  }
  const [firstError] = errors.values();
  const problem = succeeded(result) ? undefined : firstError ?? toolFailed("javac", result);
  return { sources, classes, problem, errors, ranOutOfTime: !result.exit };
}

function errorAt(place: string, message: string, rest: readonly string[]): CompileError {
  // "cannot find symbol" says which symbol on a later line.
  const symbol = rest.map((line) => /^\s+symbol:\s+(.*)/.exec(line)?.[1]).find(Boolean);
  return {
    place,
    message: symbol ? `${message} (${symbol})` : message,
    lines: [`${place}: error: ${message}`, ...rest.filter((line) => !/^(Note: |$)/.test(line))],
  };
}
