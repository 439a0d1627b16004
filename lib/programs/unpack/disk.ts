import { basename, join } from "node:path";
import { ignoringErrors, systemReason } from "../../common/errors.ts";
import { IS_WINDOWS } from "../../common/system.ts";
import { printable } from "../../common/text.ts";
import { infoOf } from "../../common/text_file.ts";
import { byName, type Entry, type Take } from "./entry.ts";
import { Refusal } from "./limits.ts";
import { rawNamesIn } from "./raw_names.ts";
import type { Workspace } from "./workspace.ts";

const CHUNK_BYTES = 256 * 1024;
/** What the runtime puts in a name for bytes that are not UTF-8. */
const REPLACEMENT = "\ufffd";

/**
 * What is at an absolute path. Something that cannot be looked at is a file that refuses to be
 * read. Pipes and devices give undefined.
 */
export function diskEntry(
  path: string,
  workspace: Workspace,
  { name = basename(path), isLink = false, isRaw = false } = {},
): Entry | undefined {
  const info = infoOf(path);
  const located = { name, path, isLink, realPath: realPathOf(path) };
  if (info?.isDirectory) {
    // A folder whose own name is not UTF-8 is likely to hold more such names.
    const list = (options = { isThorough: isRaw }) => entriesIn(path, name, workspace, options);
    return { ...located, kind: "folder", list };
  }
  if (info && !info.isFile) return undefined;
  return {
    ...located,
    kind: "file",
    size: info?.size ?? 0,
    isExecutable: !IS_WINDOWS && Boolean((info?.mode ?? 0) & 0o111),
    read: (take) => readFile(path, name, take),
  };
}

async function entriesIn(
  folder: string,
  name: string,
  workspace: Workspace,
  { isThorough }: { isThorough: boolean },
): Promise<Entry[]> {
  workspace.signal.throwIfAborted();
  const listed = reading(name, () => [...Deno.readDirSync(folder)]);
  const garbled = listed.filter(({ name }) =>
    name.includes(REPLACEMENT) && !infoOf(join(folder, name))
  );
  const raw = isThorough || garbled.length > 0 ? await rawNamesIn(folder, workspace) : undefined;
  const scratch = workspace.scratch && realPathOf(workspace.scratch);
  const plain = listed.filter((entry) => !raw || !garbled.includes(entry));
  return [
    ...plain.map(({ name, isSymlink }) =>
      diskEntry(join(folder, name), workspace, { isLink: isSymlink })
    ),
    ...(raw ?? []).map((found) => diskEntry(found.alias, workspace, { ...found, isRaw: true })),
  ].filter((entry) => entry !== undefined)
    // The scratch folder may be inside the one that is being copied.
    .filter(({ realPath }) => !realPath || realPath !== scratch)
    .sort(byName);
}

function realPathOf(path: string): string | undefined {
  const real = ignoringErrors(() => Deno.realPathSync(path));
  return real?.includes(REPLACEMENT) && !infoOf(real) ? undefined : real;
}

export async function readFile(path: string, name: string, take: Take): Promise<void> {
  const file = reading(name, () => Deno.openSync(path));
  try {
    const buffer = new Uint8Array(CHUNK_BYTES);
    while (true) {
      const count = reading(name, () => file.readSync(buffer));
      if (count === null) return;
      await take(buffer.subarray(0, count));
    }
  } finally {
    file.close();
  }
}

/** Asks the system about the file or folder called `name`, and refuses if it will not say. */
export function reading<T>(name: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new Refusal(`Cannot read ${printable(name)}: ${printable(systemReason(error))}.`);
  }
}
