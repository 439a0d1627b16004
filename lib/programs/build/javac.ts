import { join } from "node:path";
import { BUILD_FOLDER, writeText } from "./files.ts";
import { classPath, moduleOptions } from "./java_command.ts";
import type { JavaLacks } from "./java_lacks.ts";
import type { JavaSource } from "./java_source.ts";
import {
  type CompileError,
  didNotBuild,
  lacking,
  mostTelling,
  succeeded,
  toolFailed,
} from "./problems.ts";
import type { BuildContext, BuildProblem, ToolResult } from "./types.ts";

const OPTIONS = [
  // A run this short takes about half the time without the optimising compiler.
  "-J-XX:TieredStopAtLevel=1",
  "-J-XX:+UseSerialGC",
  "-J-XX:-UsePerfData",
  "-J-Duser.language=en",
  "-J-Dfile.encoding=UTF-8",
  "-J-Dstderr.encoding=UTF-8",
  ...["-encoding", "UTF-8"],
  "-nowarn",
  // Spares the program the tens of milliseconds that its first + of strings would take.
  "-XDstringConcat=inline",
];
const ERROR = /^\S*?[\\/]sources[\\/](\d+)[\\/].*?:(\d+): error: (.*)/;

export interface Compilation {
  readonly sources: readonly JavaSource[];
  /** The folder of classes, relative to the project. */
  readonly classes: string;
  readonly problem?: BuildProblem;
  /** For each file that has errors: what this machine lacks, or else the first. */
  readonly errors: ReadonlyMap<JavaSource, BuildProblem>;
  readonly ranOutOfTime: boolean;
}

export interface JavacOptions {
  readonly javac: string;
  /** Different for each run in a project. */
  readonly number: number;
  readonly libraries: readonly string[];
  readonly modules?: string;
  readonly lacks: JavaLacks;
}

/** Compiles copies, each in UTF-8 and named after its public class, in a folder of our own. */
export async function compileJava(
  context: BuildContext,
  sources: readonly JavaSource[],
  { javac, number, libraries, modules, lacks }: JavacOptions,
): Promise<Compilation> {
  const folder = `${BUILD_FOLDER}/java${number}`;
  const classes = `${folder}/classes`;
  const copies = sources.map(({ className, text }, index) => {
    const copy = `${folder}/sources/${index}/${className}.java`;
    writeText(context, copy, text);
    return copy;
  });
  // A list, since a long command does not fit on Windows.
  writeText(context, `${folder}/list`, copies.join("\n"));
  Deno.mkdirSync(join(context.folder, classes));
  // The empty source path stops javac from finding sources that we left out.
  const paths = ["-sourcepath", classes, "-cp", classPath(context, ".", [classes, ...libraries])];
  // Source that uses Lombok is not whole until Lombok has written its part.
  const lombok = libraries.find((path) => /(^|\/)lombok[^/]*\.jar$/.test(path));
  const extras = [
    ...lombok && sources.some(({ names }) => names.has("lombok"))
      ? ["-processorpath", classPath(context, ".", [lombok])]
      : ["-proc:none"],
    ...moduleOptions(context, ".", modules),
  ];
  const result = await context.runTool({
    words: [javac, ...OPTIONS, ...extras, ...paths, "-d", classes, `@${folder}/list`],
    cwd: context.folder,
  });

  const blocks = result.output.replaceAll("\r", "").split(/\n(?=\S+: error: |\d+ errors?$)/m);
  const errors = new Map<JavaSource, BuildProblem>();
  for (const [index, own] of Map.groupBy(blocks, (block) => ERROR.exec(block)?.[1])) {
    const source = sources[Number(index)];
    if (!source) continue;
    const [first = "", ...rest] = own[0]!.split("\n");
    const [, , line, message = ""] = ERROR.exec(first)!;
    const lack = await lacks.behind(source.text, own.join("\n"));
    const place = `${source.file}:${line}`;
    errors.set(source, lack ? lacking(lack) : didNotBuild(errorAt(place, message, rest)));
  }
  const problem = succeeded(result)
    ? undefined
    : mostTelling([...errors.values()]) ?? await failureOf(result, lacks);
  return { sources, classes, problem, errors, ranOutOfTime: !result.exit };
}

/** For a run whose errors are in none of the sources. */
async function failureOf(result: ToolResult, lacks: JavaLacks): Promise<BuildProblem> {
  const lack = /\blombok\.(javac|launch)\./.test(result.output)
    ? "Its Lombok does not work with this JDK. Install the JDK that it was written for."
    : await lacks.behind("", result.output);
  return lack ? lacking(lack) : toolFailed("javac", result);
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
