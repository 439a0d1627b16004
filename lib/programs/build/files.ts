import { Buffer } from "node:buffer";
import { dirname, isAbsolute, join, posix, relative, sep } from "node:path";
import { decodeText } from "../../common/encoding.ts";
import { ignoringErrors } from "../../common/errors.ts";
import { MAX_SOURCE_BYTES, readBytes } from "../../common/text_file.ts";
import type { Project } from "./types.ts";

/** Where everything that we make goes, inside the project's folder. */
export const BUILD_FOLDER = ".battleships-build";

const NOT_THEIR_WORK =
  /(^|\/)(\.[^/]*|__MACOSX|__pycache__|node_modules|site-packages|CMakeFiles)(\/|$)/;

/** The regular files, without hidden ones, installed libraries and what tools leave behind. */
export function ownFiles({ folder, files }: Project): string[] {
  const environments = files.filter((file) => file.endsWith("/pyvenv.cfg")).map(folderOf);
  return files.filter((file) =>
    !NOT_THEIR_WORK.test(file) && !environments.some((name) => file.startsWith(`${name}/`)) &&
    isRegularFile(join(folder, file))
  );
}

function isRegularFile(path: string): boolean {
  return ignoringErrors(() => Deno.lstatSync(path).isFile) ?? false;
}

export const folderOf = (file: string): string => posix.dirname(file);
export const fileNameOf = (file: string): string => posix.basename(file);
export const depthOf = (file: string): number => file.split("/").length - 1;

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** How many folders apart two files are, counting a step up as far more than a step down. */
export function distance(from: string, to: string): number {
  const steps = posix.relative(`/${folderOf(from)}`, `/${folderOf(to)}`).split("/").filter(Boolean);
  return steps.reduce((sum, step) => sum + (step === ".." ? 100 : 1), 0);
}

export function readText({ folder }: Project, file: string): string {
  return decodeText(readBytes(join(folder, file)));
}

/** Writes a file, if that changes it. One that is too large to have been read whole is left. */
export function writeText({ folder }: Project, file: string, text: string): void {
  const path = join(folder, file);
  const old = readBytes(path);
  if (old.length === MAX_SOURCE_BYTES || (text !== "" && Buffer.from(text).equals(old))) return;
  makeWayFor(path);
  Deno.writeTextFileSync(path, text);
}

export function copyFile(from: string, to: string): void {
  makeWayFor(to);
  Deno.copyFileSync(from, to);
}

function makeWayFor(path: string): void {
  Deno.mkdirSync(dirname(path), { recursive: true });
  // The old file may be read-only.
  if (isRegularFile(path)) Deno.removeSync(path);
}

/** Every file under a folder, relative to it. */
export function filesUnder(folder: string): string[] {
  return [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) =>
    isDirectory ? filesUnder(join(folder, name)).map((file) => `${name}/${file}`) : [name]
  ).sort();
}
