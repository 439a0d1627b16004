import { isUtf16 } from "./encoding.ts";
import { attempt, Failure, InputError } from "./errors.ts";
import { lockFile } from "./file_lock.ts";
import { type Format, type LogSource, readLog } from "./json_lines.ts";
import { cannotWrite, replaceFile } from "./report_file.ts";
import { printable } from "./text.ts";
import { type Line, readBytes, readLines, sizeOf } from "./text_file.ts";

export interface LogOptions extends Pick<LogSource, "warn"> {
  /** Whether other programs may add to it at the same time. Otherwise it is locked until closed. */
  readonly isShared?: boolean;
  /** Whether the caller will `replace` its contents before adding to them. */
  readonly isReplaced?: boolean;
}

/** A log that is only to be read, which needs no lock. */
export function logAt(path: string, warn?: LogSource["warn"]): LogSource {
  return { name: path, lines: () => readLines(path), warn };
}

/** A log that is open for adding to. Results, lobbies, grades, records and memories all use it. */
export class Log<Entry extends object = object> implements LogSource {
  #file: Deno.FsFile;
  /** True when the file ends in the middle of a line, which the next write must first end. */
  #isMidLine: boolean;

  /** Creates the file, or opens it if it is of this format. Any other is left as it is. */
  static async open<Entry extends object>(
    path: string,
    format: Format,
    { warn, isShared, isReplaced }: LogOptions = {},
  ): Promise<Log<Entry>> {
    let unlock: (() => void) | undefined;
    try {
      if (!isShared) unlock = await lockFile(path, { isReplaced });
      refuseOtherFormats(path, format);
      if (!isReplaced && isUtf16(readBytes(path, 3))) {
        throw new InputError(
          `${printable(path)} is saved as UTF-16, and new lines would be UTF-8.`,
        );
      }
      return new Log(path, warn, unlock);
    } catch (error) {
      unlock?.();
      if (error instanceof InputError) throw error;
      throw new InputError(cannotWrite(path, error));
    }
  }

  private constructor(
    readonly name: string,
    readonly warn: LogSource["warn"],
    private readonly unlock?: () => void,
  ) {
    this.#isMidLine = sizeOf(name) > 0 && readBytes(name, 1, sizeOf(name) - 1)[0] !== 10;
    this.#file = Deno.openSync(name, { create: true, append: true });
  }

  /** None for a device or a pipe, which cannot be read back. */
  readonly lines = (): Iterable<Line> => sizeOf(this.name) > 0 ? readLines(this.name) : [];

  /** The entries go in one write, so that another program's lines cannot come between them. */
  append(...entries: Entry[]): void {
    let bytes = new TextEncoder().encode((this.#isMidLine ? "\n" : "") + textOf(entries));
    this.#isMidLine = true;
    try {
      while (bytes.length > 0) bytes = bytes.subarray(this.#file.writeSync(bytes));
    } catch (error) {
      throw new Failure(`${cannotWrite(this.name, error)} What it already holds is safe.`);
    }
    this.#isMidLine = false;
  }

  /** A kill leaves either the old contents or the new. */
  replace(entries: readonly Entry[]): void {
    const path = Deno.realPathSync(this.name);
    // Windows will not replace a file that is open.
    this.#file.close();
    try {
      replaceFile(path, textOf(entries));
      this.#isMidLine = false;
    } finally {
      this.#file = Deno.openSync(path, { append: true });
    }
  }

  close(): void {
    this.#file.close();
    this.unlock?.();
  }
}

function textOf(entries: readonly object[]): string {
  return entries.map((entry) => `${JSON.stringify(entry)}\n`).join("");
}

function refuseOtherFormats(path: string, format: Format): void {
  if (sizeOf(path) === 0) return;
  const first = attempt(() => {
    const [line] = readLog(logAt(path), format);
    return line;
  });
  if (first instanceof InputError) {
    throw new InputError(`${first.message} It was left as it is; choose another name.`);
  }
}
