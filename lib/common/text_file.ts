import { decodeText, LINE_END, unicodeFormOf } from "./encoding.ts";
import { ignoringErrors, InputError, systemReason } from "./errors.ts";
import { printable, withCommas } from "./text.ts";

export const MEGABYTE = 1024 * 1024;
/** More than any real source file has. */
export const MAX_SOURCE_BYTES = 4 * MEGABYTE;
const CHUNK_BYTES = 64 * 1024;
/** The longest that we write is a two-hour tank game in which every player floods. */
const MAX_LINE_LENGTH = 16 * MEGABYTE;

export interface Line {
  /** Counted from 1. */
  readonly number: number;
  readonly text: string;
}

/** The whole of a small file that a person wrote. */
export function readTextFile(path: string): string {
  return decodeText(readWhole(path, MEGABYTE));
}

/** Refuses a file that cannot be read, or is larger than `maxBytes`. */
export function readWhole(path: string, maxBytes: number): Uint8Array {
  const chunks = Array.from(readChunks(path, maxBytes), (chunk) => chunk.slice());
  const whole = new Uint8Array(chunks.reduce((size, { length }) => size + length, 0));
  let start = 0;
  for (const chunk of chunks) {
    whole.set(chunk, start);
    start += chunk.length;
  }
  return whole;
}

/** The lines of a file of any size, in UTF-8 or UTF-16. Only one chunk is in memory at a time. */
export function readLines(path: string): Generator<Line> {
  return linesOf(path, readChunks(path, Infinity));
}

/** The same, for bytes from anywhere. `path` is only for errors. */
export function* linesOf(path: string, chunks: Iterable<Uint8Array>): Generator<Line> {
  let number = 0;
  let unfinished = "";
  let afterReturn = false;
  for (const chunk of decode(chunks)) {
    // A CR at the end of one chunk and an LF at the start of the next are one line ending.
    const fresh = afterReturn ? chunk.replace(/^\n/, "") : chunk;
    afterReturn = chunk.endsWith("\r");
    // A power cut can leave more NULs than a line may hold, so each run becomes one.
    const texts = fresh.replace(/\0+/g, "\0").split(LINE_END);
    texts[0] = unfinished + texts[0];
    unfinished = texts.pop()!;
    for (const text of texts) yield { number: ++number, text };
    if (unfinished.length > MAX_LINE_LENGTH) {
      throw new InputError(`${at(path, number + 1)} This line is longer than 16 MB.`);
    }
  }
  if (unfinished !== "") yield { number: ++number, text: unfinished };
}

/** The `file:line:` that starts a message about a line. */
export function at(path: string, line: number): string {
  return `${printable(path)}:${line}:`;
}

function* readChunks(path: string, maxBytes: number): Generator<Uint8Array> {
  const name = printable(path);
  const tooLarge = (): InputError =>
    new InputError(`${name} is larger than the limit of ${withCommas(maxBytes / MEGABYTE)} MB.`);
  let file: Deno.FsFile | undefined;
  try {
    if (Deno.statSync(path).size > maxBytes) throw tooLarge();
    file = Deno.openSync(path);
    const buffer = new Uint8Array(CHUNK_BYTES);
    // A pipe has no size to ask for, so the bytes are counted too.
    let total = 0;
    for (let count = file.readSync(buffer); count !== null; count = file.readSync(buffer)) {
      total += count;
      if (total > maxBytes) throw tooLarge();
      yield buffer.subarray(0, count);
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`Cannot read ${name}: ${systemReason(error)}.`);
  } finally {
    file?.close();
  }
}

function* decode(chunks: Iterable<Uint8Array>): Generator<string> {
  let decoder: TextDecoder | undefined;
  for (const chunk of chunks) {
    decoder ??= new TextDecoder(unicodeFormOf(chunk));
    yield decoder.decode(chunk, { stream: true });
  }
  if (decoder) yield decoder.decode();
}

/** Undefined if there is nothing at this path that we may look at. */
export function infoOf(path: string): Deno.FileInfo | undefined {
  return ignoringErrors(() => Deno.statSync(path));
}

/** The bytes in a regular file; 0 if there is no such file. */
export function sizeOf(path: string): number {
  const info = infoOf(path);
  return info?.isFile ? info.size : 0;
}

/** Up to `most` bytes of a regular file, from `start` on. Empty if it cannot be read. */
export function readBytes(path: string, most = MAX_SOURCE_BYTES, start = 0): Uint8Array {
  const bytes = new Uint8Array(Math.max(0, Math.min(most, sizeOf(path) - start)));
  const file = bytes.length > 0 && ignoringErrors(() => Deno.openSync(path));
  if (!file) return new Uint8Array();
  try {
    file.seekSync(start, Deno.SeekMode.Start);
    return bytes.subarray(0, ignoringErrors(() => file.readSync(bytes)) ?? 0);
  } finally {
    file.close();
  }
}
