// Where a program runs, which decides whether it finds the files that it opens.
import { dirname, join, posix } from "node:path";
import { infoOf } from "../../common/text_file.ts";
import { captures, unique } from "./code.ts";
import { isInside, readText } from "./files.ts";
import type { Project } from "./types.ts";

const SOURCE = /\.(java|pyw?|c|cc|cpp|cxx|h|hpp|[cm]?[jt]s)$/i;
const QUOTED_PATH = /["']([\p{L}\d_.][\p{L}\d_ ./{}$%-]{0,200})(?=["'])/gu;
const MOST_SOURCES_READ = 300;
const MOST_PATHS_TRIED = 2000;

/** The project's root, as an IDE sees it: the folder above the one for sources or classes. */
function rootAbove(folder: string): string {
  return folder.replace(/(^|\/)(src|bin|out|build|dist|target)(\/.*)?$/, "") || ".";
}

/**
 * Of `folder` and those above it, the one from which most of the paths in the source lead to
 * something. With no such path it is `usual`.
 */
export function workingFolder(project: Project, folder: string, usual = rootAbove(folder)): string {
  if (folder === ".") return usual;
  const sources = project.files.filter((file) => SOURCE.test(file)).slice(0, MOST_SOURCES_READ);
  const paths = unique(sources.flatMap((file) => captures(readText(project, file), QUOTED_PATH)))
    // An import is found from its own file, wherever the program runs.
    .filter((path) => path !== "." && !SOURCE.test(path)).slice(0, MOST_PATHS_TRIED);
  const steps = folder.split("/");
  const choices = [".", ...steps.map((_, n) => posix.join(...steps.slice(0, n + 1)))];
  const scores = choices.map((choice) =>
    paths.reduce((sum, path) => sum + scoreOf(project, join(project.folder, choice), path), 0)
  );
  const best = Math.max(...scores);
  return best === 0 ? usual : choices[scores.indexOf(best)]!;
}

/** A file that is yet to be written, or whose name is worked out, still needs its folder. */
function scoreOf({ folder }: Project, cwd: string, path: string): number {
  const target = join(cwd, path);
  if (!isInside(folder, target)) return 0;
  const info = infoOf(target);
  if (info) return info.isFile ? 4 : 1;
  return /^[^.].*\//.test(path) && infoOf(dirname(target))?.isDirectory ? 1 : 0;
}
