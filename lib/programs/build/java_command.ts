import { delimiter, isAbsolute, join, relative } from "node:path";
import type { CommandLine } from "../command_line.ts";
import { sortedBy, unique } from "./code.ts";
import { distance } from "./files.ts";
import type { JavaContext, Project } from "./types.ts";
import { workingFolder } from "./working_folder.ts";

/** The jars that a file may use: the project's own, and then those that we brought in. */
export function jarsFor(context: JavaContext, file: string): string[] {
  return [...ownJars(context, file), ...context.libraries.jars];
}

/** Nearest to the file first. */
export function ownJars({ files }: Project, file: string): string[] {
  const jars = files.filter((name) => /\.jar$/i.test(name) && !/-wrapper\.jar$/.test(name));
  return sortedBy(jars, (jar) => distance(file, jar));
}

/** Relative, since Java cannot read a folder's name that is outside the locale's character set. */
export function classPath({ folder }: Project, cwd: string, paths: readonly string[]): string {
  return unique(paths).map((path) => `./${relative(join(folder, cwd), join(folder, path))}`)
    .filter((path) => !path.includes(delimiter)).join(delimiter);
}

/** JavaFX starts only from the module path. Both tools take these options. */
export function moduleOptions(
  project: Project,
  cwd: string,
  modules: string | undefined,
): string[] {
  if (modules === undefined) return [];
  const path = isAbsolute(modules) ? modules : classPath(project, cwd, [modules]);
  return [`--module-path=${path}`, "--add-modules=ALL-MODULE-PATH"];
}

export interface MainClass {
  readonly name: string;
  /** The folder that its packages start from. */
  readonly root: string;
  /** Its class path, relative to the project. */
  readonly paths: readonly string[];
  readonly modules?: string;
}

export function javaCommand(java: string, project: Project, main: MainClass): CommandLine {
  const cwd = workingFolder(project, main.root);
  return {
    words: [
      java,
      ...moduleOptions(project, cwd, main.modules),
      "-cp",
      classPath(project, cwd, main.paths),
      main.name,
    ],
    cwd: join(project.folder, cwd),
  };
}
