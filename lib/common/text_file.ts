import { InputError, systemReason } from "./errors.ts";
import { printable, withCommas } from "./text.ts";

export const MEGABYTE = 1024 * 1024;
const CHUNK_BYTES = 64 * 1024;
/** The longest that we write is a two-hour tank game in which every player floods. */
const MAX_LINE_LENGTH = 16 * MEGABYTE;

export interface Line {
  /** Counted from 1. */
  readonly number: number;
  readonly text: string;
}

/**
 * The lines of a file however it was saved: UTF-8 or UTF-16, with or without a byte-order mark,
 * with any line ending. Only one chunk is in memory at a time.
 */
export function readLines(path: string, maxBytes: number): Generator<Line> {
  return linesOf(path, readChunks(path, maxBytes));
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
    // A power cut can leave more NULs than a line may hold, and one says as much as many.
    const texts = fresh.replace(/\0+/g, "\0").split(/\r{0,2}\n|\r/);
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
    decoder ??= new TextDecoder(encodingOf(chunk));
    yield decoder.decode(chunk, { stream: true });
  }
  if (decoder) yield decoder.decode();
}

/** The encoding of a text that starts with these bytes. */
export function encodingOf([first, second, third]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  if (first === 0xfe && second === 0xff) return "utf-16be";
  // Without a mark, UTF-16 still gives itself away: every other byte is zero, unlike a run of NULs.
  if (first && second === 0 && third !== 0) return "utf-16le";
  if (first === 0 && second && !third) return "utf-16be";
  return "utf-8";
}

/** Undefined if there is nothing at this path that we may look at. */
export function infoOf(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(path);
  } catch {
    return undefined;
  }
}

/** The bytes in a regular file; 0 if there is no such file. */
export function sizeOf(path: string): number {
  const info = infoOf(path);
  return info?.isFile ? info.size : 0;
}
