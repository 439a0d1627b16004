import { join, resolve } from "node:path";
import { systemCodeOf, systemReason } from "../../common/errors.ts";
import { printable } from "../../common/text.ts";
import { infoOf } from "../../common/text_file.ts";
import { FULL_DISK, isDiskFull, isFullDiskError, NO_SPACE } from "../full_disk.ts";
import { buildC } from "./c.ts";
import { sortedBy } from "./code.ts";
import { BUILD_FOLDER, depthOf, fileNameOf, ownFiles, readText } from "./files.ts";
import { describeFiles, noProgram } from "./found.ts";
import { buildForCommand, givenCommand } from "./given.ts";
import { buildJava } from "./java.ts";
import { gatherLibraries, LibraryUnread } from "./java_libraries.ts";
import { prebuiltJava } from "./java_prebuilt.ts";
import { buildJavaScript } from "./javascript.ts";
import { otherLanguage } from "./other_languages.ts";
import { lacking, problemOf, succeeded } from "./problems.ts";
import { buildPython } from "./python.ts";
import { likeliest, roleOf } from "./ranking.ts";
import { findScripts, repairPrograms } from "./scripts.ts";
import type {
  Build,
  BuildOptions,
  BuildProblem,
  Candidate,
  EntryPoint,
  JavaContext,
  LanguageBuild,
  Project,
} from "./types.ts";

export type { Build, BuildOptions, BuildProblem, Candidate, Project } from "./types.ts";
export { commandIn } from "./given.ts";

const MACHINE_ERROR = /^E(IO|ROFS|MFILE|NFILE|NOMEM|AGAIN)$/;

const LANGUAGES = [
  { sources: /\.java$/i, build: buildJava },
  { sources: /\.pyw?$/i, build: buildPython },
  { sources: /\.(c|cc|cpp|cxx)$/i, build: buildC },
  { sources: /\.[cm]?[jt]s$/i, build: buildJavaScript },
];

/** Compiles a submission and lists the ways that it might start. A student's mistake never throws. */
export async function build(project: Project, options: BuildOptions): Promise<Build> {
  const files = ownFiles(project);
  const own = { ...project, folder: resolve(project.folder), files };
  const textOf = (name: RegExp): string | undefined => {
    const file = sortedBy(files, depthOf).find((file) => name.test(fileNameOf(file)));
    return file && readText(own, file);
  };
  const facts = {
    found: describeFiles(files, project.files),
    input: textOf(/^input\.txt(\.txt)?$/i),
    recipe: textOf(/^recipe\.txt(\.txt)?$/i),
  };
  let ranOutOfRoom = false;
  const runTool: BuildOptions["runTool"] = async (command) => {
    const result = await options.runTool(command);
    // A compiler quotes the source, in lines that start with a space.
    ranOutOfRoom ||= !succeeded(result) && NO_SPACE.test(result.output.replace(/^\s.*/gm, ""));
    return result;
  };
  const built = await buildOwn(own, { ...options, runTool })
    .catch((error) => ({ candidates: [], problem: problemFor(error) }));
  // What did build may be only part of it.
  return ranOutOfRoom || (built.problem && isDiskFull(own.folder))
    ? { ...facts, candidates: [], problem: lacking(FULL_DISK) }
    : { ...facts, ...built };
}

async function buildOwn(
  project: Project,
  { run, jars, runTool }: BuildOptions,
): Promise<Omit<Build, "found">> {
  const ours = join(project.folder, BUILD_FOLDER);
  if (infoOf(ours)) Deno.removeSync(ours, { recursive: true });
  repairPrograms(project);
  const context = { ...project, runTool, libraries: gatherLibraries(project, jars) };
  const given = givenCommand(context, run);
  return await (given ? buildForCommand(context, given) : search(context));
}

function problemFor(error: unknown): BuildProblem {
  if (error instanceof LibraryUnread) return lacking(error.message);
  const code = systemCodeOf(error);
  if (!code) throw error;
  if (isFullDiskError(error)) return lacking(FULL_DISK);
  const reason = `Its files could not be prepared: ${systemReason(error)}.`;
  // The system refuses some names: too long, or a file's where a folder must go.
  return MACHINE_ERROR.test(code) ? lacking(reason) : problemOf("did-not-build", reason);
}

async function search(context: JavaContext): Promise<Omit<Build, "found">> {
  const { files } = context;
  const outcomes: LanguageBuild[] = [];
  const countOf = (sources: RegExp): number => files.filter((file) => sources.test(file)).length;
  const commonestFirst = sortedBy(LANGUAGES, ({ sources }) => -countOf(sources));
  for (const language of commonestFirst) outcomes.push(await language.build(context));
  const built = sortedBy(outcomes.flatMap(({ entries }) => entries), ({ rank }) => rank);
  outcomes.push(await prebuiltJava(context, built), findScripts(context, built));

  const entries = outcomes.flatMap(({ entries }) => entries);
  const candidates = candidatesFrom(entries);
  // A mistake in a helper script is not why the program itself fails.
  const relevant = candidates.length > 0 ? outcomes.slice(0, 1) : outcomes;
  const problems = relevant.flatMap(({ problem }) => problem ?? []);
  const failed = problems.find(({ kind }) => kind !== "no-program");
  // A script with a #! line runs, whatever its language.
  const unused = files.filter((file) => !entries.some((entry) => entry.file === file));
  const commonest = countOf(commonestFirst[0]!.sources);
  const ours = failed || candidates.length > 0 ? commonest : 0;
  // Beside anything that we can build or run, PowerShell is only there to start it.
  const hasOurs = commonest > 0 || candidates.length > 0;
  const foreign = unused.filter((file) => !hasOurs || !/\.ps1$/i.test(file));
  const problem = otherLanguage(foreign, ours) ?? failed;
  if (problem) return { candidates, problem };
  if (candidates.length > 0) return { candidates };
  return { candidates, problem: noProgram(files, problems[0]?.reason) };
}

function candidatesFrom(entries: readonly EntryPoint[]): Candidate[] {
  const distinct = sortedBy(entries, ({ rank }) => rank).filter((entry, index, sorted) =>
    sorted.findIndex(({ command }) => command === entry.command) === index
  );
  return likeliest(distinct).map(({ label, file, command }, _, chosen) => {
    const isShared = chosen.filter((other) => other.label === label).length > 1;
    const role = roleOf(file) ?? roleOf(label);
    return {
      label: printable(isShared ? `${label} (${file})` : label),
      command,
      isGiven: false,
      ...role ? { role } : {},
    };
  });
}
