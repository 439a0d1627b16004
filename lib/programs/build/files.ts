import { Buffer } from "node:buffer";
import { dirname, isAbsolute, join, posix, relative, sep } from "node:path";
import { MEGABYTE } from "../../common/text_file.ts";
import type { Project } from "./types.ts";

/** Where everything that we make goes, inside the project's folder. */
export const BUILD_FOLDER = ".battleships-build";

const MAX_FILE_BYTES = 4 * MEGABYTE;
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
  try {
    return Deno.lstatSync(path).isFile;
  } catch {
    return false;
  }
}

export const folderOf = (file: string): string => posix.dirname(file);
export const nameOf = (file: string): string => posix.basename(file);
export const stemOf = (file: string): string => posix.parse(file).name;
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

/** The start of a file, which is all of any real source file. Empty if it cannot be read. */
export function readBytes(path: string, most = MAX_FILE_BYTES): Uint8Array {
  let file: Deno.FsFile | undefined;
  try {
    file = Deno.openSync(path);
    const bytes = new Uint8Array(Math.min(most, file.statSync().size));
    return bytes.subarray(0, file.readSync(bytes) ?? 0);
  } catch {
    return new Uint8Array();
  } finally {
    file?.close();
  }
}

export function encodingOf(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return "utf-16be";
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return "utf-8";
  } catch {
    return "windows-1252";
  }
}

/** Text however it was saved, with `\n` endings and no byte-order mark. */
export function decode(bytes: Uint8Array): string {
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes);
  return text.replace(/^ï»¿/, "").replace(/\r{1,2}\n?/g, "\n");
}

export function readText({ folder }: Project, file: string): string {
  return decode(readBytes(join(folder, file)));
}

/** Writes a file, if that changes it. One that is too large to have been read whole is left. */
export function writeText({ folder }: Project, file: string, text: string): void {
  const path = join(folder, file);
  const old = readBytes(path);
  if (old.length === MAX_FILE_BYTES || (text !== "" && Buffer.from(text).equals(old))) return;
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
