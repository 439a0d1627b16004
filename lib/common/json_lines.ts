// Reads a log: a file of JSON lines whose first names its format. `log.ts` opens and writes one.
import * as v from "valibot";
import { InputError } from "./errors.ts";
import { parseJson } from "./schemas.ts";
import { printable } from "./text.ts";
import { at, type Line } from "./text_file.ts";

/** Names a kind of log. Its first line carries both fields. */
export interface Format {
  readonly format: string;
  readonly version: number;
}

export interface LogSource {
  readonly name: string;
  /** Reads from the start each time that it is called. */
  readonly lines: () => Iterable<Line>;
  /** Told of each line that is skipped. */
  readonly warn?: (message: string) => void;
}

export interface JsonLine extends Line {
  /** The log's name, for errors. */
  readonly name: string;
  /** Undefined for a line that was cut short, as by a kill in the middle of a write. */
  readonly value: unknown;
  /** Whether it names the format. The first line does, and a later run may add another. */
  readonly isHeader: boolean;
}

/** The whole lines of a log. Refuses a file of another format or of a newer version. */
export function* readLog(source: LogSource, format: Format): Generator<JsonLine> {
  for (const line of readLogWithCuts(source, format)) if (line.value !== undefined) yield line;
}

/** The same, and also the lines that were cut short. */
export function* readLogWithCuts(
  { name, lines, warn }: LogSource,
  format: Format,
): Generator<JsonLine> {
  let hasHeader = false;
  for (const { number, text } of lines()) {
    if (text.trim() === "") continue;
    const value = parseJson(text.trim());
    const header = headerOf(value);
    // A kill can cut even the first line; what is left of it still shows whose file this is.
    const cutHeader = value === undefined && isCutHeader(text, format);
    if (header ? header.format !== format.format : !hasHeader && !cutHeader) {
      const actual = header ? `, but a ${printable(header.format.slice(0, 40))} file` : "";
      throw new InputError(`${at(name, number)} This is not a ${format.format} file${actual}.`);
    }
    if (header && header.version > format.version) {
      throw new InputError(
        `${at(name, number)} This file has format version ${header.version}, and this program ` +
          `reads up to version ${format.version}. Use a newer battleships.`,
      );
    }
    if (value === undefined) warn?.(`${at(name, number)} This line was cut short; skipped.`);
    hasHeader ||= header !== undefined;
    yield { name, number, text, value, isHeader: header !== undefined };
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
export function checkLine<T>(line: JsonLine, schema: v.GenericSchema<unknown, T>): T {
  const result = v.safeParse(schema, line.value, { abortEarly: true });
  if (result.success) return result.output;
  const field = v.getDotPath(result.issues[0]);
  const cause = `${field ? `Field ${field}: ` : ""}${result.issues[0].message}`.slice(0, 200);
  throw badLine(line, printable(cause).replace(/\.?$/, "."));
}

export function badLine({ name, number }: JsonLine, reason: string): InputError {
  return new InputError(`${at(name, number)} ${reason}`);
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
