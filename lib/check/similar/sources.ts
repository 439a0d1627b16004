// Which files are compared.
import { basename, dirname, join } from "node:path";
import { ignoringErrors, InputError } from "../../common/errors.ts";
import { printable } from "../../common/text.ts";
import { infoOf, sizeOf } from "../../common/text_file.ts";
import { filesUnder, ownFiles, readText } from "../../programs/build/files.ts";
import type { Project } from "../../programs/build/types.ts";
import { grammarOf } from "./grammars.ts";

export type SourceFile = { readonly path: string; readonly text: string };

const MOST_FILE_BYTES = 200_000;
const MOST_WORK_BYTES = 400_000;
const MOST_FILES = 200;

const LIKELY_GENERATED =
  /(^|\/)(build|dist|out|target|vendor|third[-_]?party|cmake-build-[^/]*)\/|\.(min\.js|d\.ts)$/i;

/** A submission's own source. A file that would take it past a limit is left out. */
export function sourceFilesOf(project: Project): SourceFile[] {
  const paths = sourcePaths(project);
  const written = paths.filter((path) => !LIKELY_GENERATED.test(path));
  const sources: SourceFile[] = [];
  let room = MOST_WORK_BYTES;
  for (const path of written.length > 0 ? written : paths) {
    const size = sizeOf(join(project.folder, path));
    if (size > Math.min(room, MOST_FILE_BYTES)) continue;
    const text = readText(project, path);
    if (!isText(text) || sources.some((source) => source.text === text)) continue;
    room -= size;
    if (sources.push({ path, text }) === MOST_FILES) break;
  }
  return sources;
}

/** All the source in a file or folder that the teacher names. */
export function readHandedOut(path: string): SourceFile[] {
  const name = printable(path);
  const real = ignoringErrors(() => Deno.realPathSync(path));
  if (real === undefined) throw new InputError(`There is no file or folder at ${name}.`);
  const files = infoOf(real)?.isDirectory ? ignoringErrors(() => filesUnder(real)) : null;
  if (files === undefined) throw new InputError(`Cannot read all of the folder ${name}.`);
  const project = files
    ? { folder: real, files }
    : { folder: dirname(real), files: [basename(real)] };
  const sources = sourcePaths(project).map((path) => ({ path, text: readText(project, path) }))
    .filter(({ text }) => isText(text));
  if (sources.length > 0) return sources;
  throw new InputError(
    `${name} has no Java, Python, C, C++, JavaScript or TypeScript source. ` +
      "Name a source file or a folder of them, and unpack an archive first.",
  );
}

function sourcePaths(project: Project): string[] {
  return ownFiles(project).filter(grammarOf);
}

function isText(text: string): boolean {
  return text.trim() !== "" && !text.includes("\0");
}
