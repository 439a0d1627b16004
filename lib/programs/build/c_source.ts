import { join } from "node:path";
import { decodeText, isUtf16 } from "../../common/encoding.ts";
import { readBytes } from "../../common/text_file.ts";
import { stemOf } from "../unpack/names.ts";
import { bareCode, captures, reachedFrom, sortedBy } from "./code.ts";
import { distance, fileNameOf, writeText } from "./files.ts";
import { rankOf } from "./ranking.ts";
import type { Project } from "./types.ts";

export const C_SOURCE = /\.(c|cc|cpp|cxx|c\+\+)$/i;
export const C_HEADER = /\.(h|hh|hpp|hxx)$/i;

/** A source file or a header, in C or C++. */
export interface CFile {
  readonly file: string;
  readonly isCpp: boolean;
  readonly hasMain: boolean;
  /** The names of the files that it includes, without their folders. */
  readonly includes: readonly string[];
  /** The same, as they are written. */
  readonly headers: readonly string[];
  readonly rank: number;
}

export function readCFiles(project: Project): CFile[] {
  return project.files.filter((file) => C_SOURCE.test(file) || C_HEADER.test(file)).map((file) => {
    const bytes = readBytes(join(project.folder, file));
    const text = decodeText(bytes);
    // Any other encoding compiles, and converting it would change the bytes of its strings.
    if (isUtf16(bytes)) writeText(project, file, text);
    const headers = captures(text, /^[ \t]*#\s*include\s*["<]([^">\n]+)/gm);
    const includes = headers.map(fileNameOf);
    return {
      file,
      isCpp: !/\.c$/i.test(file) || includes.includes("iostream"),
      hasMain: /(^|\b(int|void|auto)\s+)main\s*\(/m.test(bareCode(text)),
      includes,
      headers,
      rank: rankOf(file, text),
    };
  });
}

/** What could be linked with a main file: no other main, and nothing that is already included. */
export function partsFor(main: CFile, files: readonly CFile[]): CFile[] {
  const included = reachedFrom(main, (user) => nearest(user, files, user.includes, fileNameOf));
  return files.filter((other) =>
    C_SOURCE.test(other.file) && !other.hasMain && !included.includes(other)
  );
}

/** The files named like the headers that a main file includes, directly or not. */
export function relatedTo(main: CFile, files: readonly CFile[]): CFile[] {
  const sources = files.filter(({ file }) => C_SOURCE.test(file));
  return reachedFrom(main, (user) => [
    ...nearest(user, files, user.includes, fileNameOf),
    ...nearest(main, sources, user.includes.map(stemOf), stemOf),
  ]);
}

function nearest(
  from: CFile,
  files: readonly CFile[],
  names: readonly string[],
  nameFor: (file: string) => string,
): CFile[] {
  return names.flatMap((name) => {
    const matches = files.filter(({ file }) => nameFor(file) === name);
    return sortedBy(matches, ({ file }) => distance(from.file, file)).slice(0, 1);
  });
}
