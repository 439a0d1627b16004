import * as v from "valibot";
import { Failure, InputError, systemReason } from "./errors.ts";
import { printable } from "./text.ts";
import { at, encodingOf, type Line, readLines, sizeOf } from "./text_file.ts";

/** Names a kind of generated file. Its first line carries both fields. */
export interface Format {
  readonly format: string;
  readonly version: number;
}

/** A file that a later release wrote. Nothing is wrong with it. */
export class NewerFormat extends InputError {}

export interface JsonLine {
  readonly number: number;
  /** Undefined for a line that was cut short, as by a kill in the middle of a write. */
  readonly value: unknown;
  readonly text: string;
}

/** Parses the lines of a file that must be of the given format. */
export function* parseJsonLines(
  name: string,
  lines: Iterable<Line>,
  format: Format,
): Generator<JsonLine> {
  let opened = false;
  for (const { number, text } of lines) {
    if (text.trim() === "") continue;
    const value = parseJson(text.trim());
    const header = headerOf(value);
    // A kill can cut even the first line; what is left of it still shows whose file this is.
    const cutHeader = value === undefined && isCutHeader(text, format);
    if (header ? header.format !== format.format : !opened && !cutHeader) {
      const actual = header ? `, but a ${printable(header.format.slice(0, 40))} file` : "";
      throw new InputError(`${at(name, number)} This is not a ${format.format} file${actual}.`);
    }
    if (header && header.version > format.version) {
      throw new NewerFormat(
        `${at(name, number)} This file has format version ${header.version}, and this program ` +
          `reads up to version ${format.version}. Use a newer battleships.`,
      );
    }
    opened ||= header !== undefined;
    yield { number, value, text };
  }
}

/**
 * The format that a file says it has, or undefined if it is not one of our generated files. It is
 * empty if the file was cut before it could say.
 */
export function formatOf(lines: Iterable<Line>): string | undefined {
  let format: string | undefined;
  for (const { text } of lines) {
    if (text.trim() === "") continue;
    const named = /^[\s\0]*\{.*?"format"\s*:\s*"([\w-]*)"/.exec(text)?.[1];
    if (named !== undefined) return named;
    const opening = withoutNulTail(text).replace(/(?<=:")[\w-]+$/, "");
    if (!'{"format":"'.startsWith(opening)) break;
    format = "";
  }
  return format;
}

/** Checks a line's value against its schema, or says which field is wrong. */
export function checkLine<T>(
  name: string,
  line: JsonLine,
  schema: v.GenericSchema<unknown, T>,
): T {
  const result = v.safeParse(schema, line.value, { abortEarly: true });
  if (result.success) return result.output;
  const field = v.getDotPath(result.issues[0]);
  const cause = `${field ? `Field ${field}: ` : ""}${result.issues[0].message}`.slice(0, 200);
  throw new InputError(`${at(name, line.number)} ${printable(cause).replace(/\.?$/, ".")}`);
}

/** A string field that `parse` turns into a value, failing with the parser's own message. */
export function parsedString<T>(parse: (text: string) => T): v.GenericSchema<string, T> {
  return v.pipe(
    v.string(),
    v.rawTransform(({ dataset, addIssue, NEVER }) => {
      try {
        return parse(dataset.value);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        addIssue({ message: error.message });
        return NEVER;
      }
    }),
  );
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function headerOf(value: unknown): Format | undefined {
  const { format, version } = (value ?? {}) as Record<string, unknown>;
  if (typeof format === "string" && typeof version === "number") return { format, version };
}

function isCutHeader(text: string, { format }: Format): boolean {
  const opening = `{"format":"${format}"`;
  return opening.startsWith(withoutNulTail(text)) || text.startsWith(opening);
}

/** A power cut leaves NULs in place of what had not reached the disk. */
function withoutNulTail(text: string): string {
  return text.replace(/\0+$/, "");
}

/** Adds lines to a file, each written at once, and never changes what the file already holds. */
export class JsonLinesWriter {
  readonly #name: string;
  readonly #file: Deno.FsFile;
  /** True when the file ends in the middle of a line, which the next write must first close. */
  #midLine: boolean;

  /** Creates the file, or opens it if it is already of this format. */
  constructor(path: string, format: Format) {
    this.#name = printable(path);
    try {
      this.#midLine = inspectExisting(path, format);
      this.#file = Deno.openSync(path, { create: true, append: true });
    } catch (error) {
      throw new InputError(
        error instanceof InputError
          ? `${error.message} It was left as it is; choose another name.`
          : `Cannot write ${this.#name}: ${systemReason(error)}.`,
      );
    }
  }

  append(...values: object[]): void {
    const lines = values.map((value) => `${JSON.stringify(value)}\n`).join("");
    let bytes = new TextEncoder().encode(this.#midLine ? `\n${lines}` : lines);
    this.#midLine = true;
    try {
      while (bytes.length > 0) bytes = bytes.subarray(this.#file.writeSync(bytes));
    } catch (error) {
      throw new Failure(
        `Cannot write ${this.#name}: ${systemReason(error)}. What it already holds is safe.`,
      );
    }
    this.#midLine = false;
  }

  close(): void {
    this.#file.close();
  }
}

/** Refuses a file that we could not add to safely. Returns whether it ends in mid-line. */
function inspectExisting(path: string, format: Format): boolean {
  if (sizeOf(path) === 0) return false;
  for (const { value } of parseJsonLines(path, readLines(path, Infinity), format)) {
    if (value !== undefined) break;
  }
  const file = Deno.openSync(path);
  try {
    const bytes = new Uint8Array(3);
    if (encodingOf(bytes.subarray(0, file.readSync(bytes) ?? 0)) !== "utf-8") {
      throw new InputError(`${printable(path)} is saved as UTF-16, and new lines would be UTF-8.`);
    }
    file.seekSync(-1, Deno.SeekMode.End);
    file.readSync(bytes);
    return bytes[0] !== 10;
  } finally {
    file.close();
  }
}
