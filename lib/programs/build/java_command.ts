import { delimiter, join, relative } from "node:path";
import type { CommandLine } from "../command_line.ts";
import { sortedBy, unique } from "./code.ts";
import { distance } from "./files.ts";
import type { Project } from "./types.ts";

/** The jars that a file may use, nearest first. */
export function jarsFor({ files }: Project, file: string): string[] {
  const jars = files.filter((name) => /\.jar$/i.test(name) && !/-wrapper\.jar$/.test(name));
  return sortedBy(jars, (jar) => distance(file, jar));
}

/** Relative, since Java cannot read a folder's name that is outside the locale's character set. */
export function classPath({ folder }: Project, cwd: string, paths: readonly string[]): string {
  return unique(paths).map((path) => `./${relative(join(folder, cwd), join(folder, path))}`)
    .filter((path) => !path.includes(delimiter)).join(delimiter);
}

export interface MainClass {
  readonly name: string;
  /** The folder that its packages start from. */
  readonly root: string;
  /** Its class path, relative to the project. */
  readonly paths: readonly string[];
}

export function javaCommand(java: string, project: Project, main: MainClass): CommandLine {
  // An IDE runs a program in the folder above its sources or classes.
  const cwd = main.root.replace(/(^|\/)(src|bin|out|build|target)(\/.*)?$/, "") || ".";
  return {
    words: [java, "-cp", classPath(project, cwd, main.paths), main.name],
    cwd: join(project.folder, cwd),
  };
}
