import { join, parse } from "node:path";
import { attempt, Failure, InputError, systemReason } from "./errors.ts";
import { formatOf } from "./json_lines.ts";
import { IS_WINDOWS } from "./system.ts";
import { printable } from "./text.ts";
import { infoOf, readLines, sizeOf } from "./text_file.ts";

/** On Windows, Excel lets nobody else write a file that it has open. */
const MAY_BE_OPEN = "It may be open in another program.";

/**
 * Checks now that a report could be written, so that a long run does not end in a bad path, and
 * gives the function that writes it. An older report is replaced only by a complete new one.
 */
export function prepareReport(path: string): (text: string) => void {
  if (path === "") throw new InputError("A report needs a file name, and this one is empty.");
  const name = printable(path);
  // A device or a pipe, such as /dev/stdout, cannot be replaced and is simply written to.
  const isDevice = path.startsWith("/dev/std") || infoOf(path)?.isFile === false;
  const target = !isDevice && infoOf(path) ? Deno.realPathSync(path) : path;
  const draft = draftFor(target);
  const refuseOurOwnFiles = (): void => {
    const format = sizeOf(path) > 0 && attempt(() => formatOf(readLines(path)));
    if (!format || format instanceof InputError) return;
    throw new InputError(
      `${name} holds games, and a report would replace them. Choose another name.`,
    );
  };
  refuseOurOwnFiles();
  try {
    // Opening a named pipe would wait for its reader, and closing it would end the reader's input.
    const info = infoOf(path);
    if (info ? !info.isFifo : isDevice) Deno.openSync(path, { append: true }).close();
    if (!isDevice) {
      Deno.writeTextFileSync(draft, "");
      Deno.removeSync(draft);
    }
  } catch (error) {
    const hint = IS_WINDOWS && infoOf(path)?.isFile ? ` ${MAY_BE_OPEN}` : "";
    throw new InputError(cannotWrite(path, error) + hint);
  }
  return (text) => {
    refuseOurOwnFiles();
    if (!isDevice) return replaceFile(target, text);
    try {
      Deno.writeTextFileSync(path, text, { append: true });
    } catch (error) {
      throw new Failure(cannotWrite(path, error));
    }
  };
}

/** Writes a file whole or not at all. If it cannot be replaced, the new one is kept beside it. */
export function replaceFile(path: string, content: string | Uint8Array): void {
  const draft = draftFor(path);
  try {
    Deno.writeFileSync(
      draft,
      typeof content === "string" ? new TextEncoder().encode(content) : content,
    );
  } catch (error) {
    if (infoOf(draft)) Deno.removeSync(draft);
    throw new Failure(cannotWrite(path, error));
  }
  try {
    Deno.renameSync(draft, path);
  } catch (error) {
    const spare = spareNameFor(path);
    Deno.renameSync(draft, spare);
    throw new Failure(
      `${cannotWrite(path, error)} ${MAY_BE_OPEN} The new one is ${printable(spare)}.`,
    );
  }
}

export function cannotWrite(path: string, error: unknown): string {
  return `Cannot write ${printable(path)}: ${systemReason(error)}.`;
}

/** `marks (2).csv`, or the next such name that is free. */
function spareNameFor(path: string): string {
  const { dir, name, ext } = parse(path);
  for (let copy = 2;; copy++) {
    const spare = join(dir, `${name} (${copy})${ext}`);
    if (!infoOf(spare)) return spare;
  }
}

function draftFor(path: string): string {
  return `${path}.${Deno.pid}.tmp`;
}
