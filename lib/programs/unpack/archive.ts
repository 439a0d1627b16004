import { Buffer } from "node:buffer";
import { InputError } from "../../common/errors.ts";
import { printable } from "../../common/text.ts";
import { zipEntries, type ZipEntry } from "../../common/zip.ts";
import { reading } from "./disk.ts";
import { type Entry, type FileEntry, startOf, type Take } from "./entry.ts";
import { type Budget, Refusal } from "./limits.ts";
import { addTar } from "./tar.ts";
import { Tree } from "./tree.ts";
import type { Workspace } from "./workspace.ts";

/** By their first bytes, since renaming a file to `.zip` is a common way to satisfy a form. */
const OTHER_FORMATS = { "Rar!": "RAR", "7z\xbc\xaf": "7z", "BZh": "bzip2", "\xfd7zXZ": "xz" };

const ZIP_HEADER = "PK\x03\x04";

/** The top of a zip or tar, without its links. It can be read until the workspace ends. */
export async function openArchive(
  archive: FileEntry,
  workspace: Workspace,
  budget: Budget,
): Promise<Entry[]> {
  const path = archive.path ?? workspace.newPath();
  if (!archive.path) await workspace.save(archive, path, budget);
  const file = reading(archive.name, () => Deno.openSync(path));
  workspace.closeLater(file);
  const head = Buffer.alloc(512);
  reading(archive.name, () => file.readSync(head));
  const start = head.toString("latin1");
  const name = printable(archive.name);
  for (const [mark, format] of Object.entries(OTHER_FORMATS)) {
    if (!start.startsWith(mark)) continue;
    throw new Refusal(`${name} is in ${format} format, which cannot be unpacked. Use a zip.`);
  }
  const isGzip = start.startsWith("\x1f\x8b");
  const tree = new Tree(budget);
  try {
    if (isGzip || start.startsWith("ustar", 257)) {
      await addTar(file, tree, { isGzip, workspace, budget });
    } else {
      const hasFirst = await addZip(file, tree, { name, budget, signal: workspace.signal });
      // In a zip that is cut short, the index of a zip inside it can pass for its own.
      if (!hasFirst && start.startsWith(ZIP_HEADER)) throw new Error("Its index is missing.");
    }
  } catch (error) {
    workspace.signal.throwIfAborted();
    if (error instanceof InputError) throw error;
    throw new Refusal(
      `${name} is damaged or cut short, or is not a ${isGzip ? "tar" : "zip"} file.`,
    );
  }
  return tree.entries();
}

/** The paths at the start of a zip, which can be read even if it cannot be opened. */
export async function firstPathsIn(zip: FileEntry): Promise<string[]> {
  const bytes = await startOf(zip);
  const paths: string[] = [];
  for (let at = 0; at >= 0 && at + 30 < bytes.length; at = bytes.indexOf(ZIP_HEADER, at + 1)) {
    if (bytes.toString("latin1", at, at + 4) !== ZIP_HEADER) break;
    paths.push(
      bytes.toString("utf8", at + 30, at + 30 + Math.min(bytes.readUInt16LE(at + 26), 500)),
    );
  }
  return paths.slice(0, 3);
}

/** Gives whether the index has an entry at the very start of the file. */
async function addZip(
  file: Deno.FsFile,
  tree: Tree,
  { name, budget, signal }: { name: string; budget: Budget; signal: AbortSignal },
): Promise<boolean> {
  let hasFirst = false;
  let left = 0;
  for await (const entry of zipEntries(file, (count) => left = count)) {
    signal.throwIfAborted();
    budget.expect({ entries: left });
    hasFirst ||= entry.offset === 0;
    if (entry.directory) tree.add(entry.filename);
    else if (!entry.symlink) {
      tree.add(entry.filename, {
        size: entry.uncompressedSize,
        isExecutable: entry.executable,
        read: (take) => readZipped(entry, name, take),
      });
    }
  }
  return hasFirst;
}

async function readZipped(entry: ZipEntry & { directory: false }, archive: string, take: Take) {
  if (entry.encrypted) throw new Refusal(`${archive} is locked with a password.`);
  let failure: unknown;
  const write = async (chunk: Uint8Array) => {
    try {
      await take(chunk);
    } catch (error) {
      failure = error;
      throw error;
    }
  };
  try {
    await entry.getData(new WritableStream({ write }));
  } catch {
    const problem = [0, 8, 9].includes(entry.compressionMethod)
      ? "is damaged"
      : "uses an unusual kind of compression";
    throw failure ??
      new Refusal(`${archive} ${problem}: ${printable(entry.filename)} cannot be unpacked.`);
  }
}
