import { join, resolve } from "node:path";
import { systemReason } from "../../common/errors.ts";
import { printable } from "../../common/text.ts";
import { infoOf } from "../../common/text_file.ts";
import { buildC } from "./c.ts";
import { sortedBy } from "./code.ts";
import { BUILD_FOLDER, depthOf, nameOf, ownFiles, readText } from "./files.ts";
import { describeFiles, noProgram } from "./found.ts";
import { buildForCommand, givenCommand } from "./given.ts";
import { buildJava } from "./java.ts";
import { prebuiltJava } from "./java_prebuilt.ts";
import { buildJavaScript } from "./javascript.ts";
import { problemOf } from "./problems.ts";
import { buildPython } from "./python.ts";
import { likeliest, roleOf } from "./ranking.ts";
import { findScripts, repairPrograms } from "./scripts.ts";
import type {
  Build,
  BuildOptions,
  Candidate,
  Entry,
  Outcome,
  Project,
  Workspace,
} from "./types.ts";

export type { Build, BuildOptions, BuildProblem, Candidate, Project } from "./types.ts";

const LANGUAGES = [
  { sources: /\.java$/i, build: buildJava },
  { sources: /\.pyw?$/i, build: buildPython },
  { sources: /\.(c|cc|cpp|cxx)$/i, build: buildC },
  { sources: /\.[cm]?[jt]s$/i, build: buildJavaScript },
];

/** Compiles a submission and lists the ways that it might start. A student's mistake never throws. */
export async function build(project: Project, { run, runTool }: BuildOptions): Promise<Build> {
  const files = ownFiles(project);
  const workspace = { ...project, folder: resolve(project.folder), files, runTool };
  const inputFile = sortedBy(files, depthOf).find((file) =>
    /^input\.txt(\.txt)?$/i.test(nameOf(file))
  );
  const facts = {
    found: describeFiles(files, project.files),
    ...inputFile ? { input: readText(workspace, inputFile) } : {},
  };
  try {
    const ours = join(workspace.folder, BUILD_FOLDER);
    if (infoOf(ours)) Deno.removeSync(ours, { recursive: true });
    repairPrograms(workspace);
    const given = givenCommand(workspace, run);
    return { ...facts, ...await (given ? buildForCommand(workspace, given) : search(workspace)) };
  } catch (error) {
    // The system refuses some names: too long, or a file's where a folder must go.
    if (!(error instanceof Error && /os error|NUL byte/i.test(error.message))) throw error;
    const reason = `Its files could not be prepared: ${systemReason(error)}.`;
    return { ...facts, candidates: [], problem: problemOf("did-not-build", reason) };
  }
}

async function search(workspace: Workspace): Promise<Omit<Build, "found">> {
  const { files } = workspace;
  const outcomes: Outcome[] = [];
  const commonestFirst = sortedBy(
    LANGUAGES,
    ({ sources }) => -files.filter((file) => sources.test(file)).length,
  );
  for (const language of commonestFirst) outcomes.push(await language.build(workspace));
  const built = sortedBy(outcomes.flatMap(({ entries }) => entries), ({ rank }) => rank);
  outcomes.push(await prebuiltJava(workspace, built), findScripts(workspace, built));

  const candidates = candidatesFrom(outcomes.flatMap(({ entries }) => entries));
  // A mistake in a helper script is not why the program itself fails.
  const relevant = candidates.length > 0 ? outcomes.slice(0, 1) : outcomes;
  const problems = relevant.flatMap(({ problem }) => problem ?? []);
  const problem = problems.find(({ kind }) => kind !== "no-program");
  if (problem) return { candidates, problem };
  if (candidates.length > 0) return { candidates };
  return { candidates, problem: noProgram(files, problems[0]?.reason) };
}

function candidatesFrom(entries: readonly Entry[]): Candidate[] {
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
