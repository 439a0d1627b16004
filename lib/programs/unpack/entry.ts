// Folders and archives are both seen as a tree of entries, so one set of rules serves for both.
import { Buffer } from "node:buffer";
import { decodeText } from "../../common/encoding.ts";
import { MEGABYTE } from "../../common/text_file.ts";
import { Refusal } from "./limits.ts";
import { isJunk, isPackages } from "./names.ts";

interface Located {
  readonly name: string;
  /** Where it can be opened, unless it is in an archive. */
  readonly path?: string;
  /** The same with every link followed, if that can be told. */
  readonly realPath?: string;
  readonly isLink?: boolean;
}

export type Take = (chunk: Uint8Array) => void | Promise<void>;

export interface FileEntry extends Located {
  readonly kind: "file";
  /** As declared. */
  readonly size: number;
  readonly isExecutable: boolean;
  /** Passes on whatever `take` throws. Any other problem is a {@link Refusal}. */
  read(take: Take): Promise<void>;
}

export interface FolderEntry extends Located {
  readonly kind: "folder";
  /** Sorted. `isThorough` also looks for names that some runtimes leave out, which is slower. */
  list(options?: { isThorough: boolean }): Promise<Entry[]>;
}

export type Entry = FileEntry | FolderEntry;

export const isFile = (entry: Entry): entry is FileEntry => entry.kind === "file";
export const isFolder = (entry: Entry): entry is FolderEntry => entry.kind === "folder";

/** The same order in every locale. */
export function byName(a: { name: string }, b: { name: string }): number {
  return Number(a.name > b.name) - Number(a.name < b.name);
}

/** Ignores a refusal while looking ahead, since it is reported when the entry is unpacked. */
export async function unlessRefused<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** What can be seen in a folder, without junk. */
export async function childrenOf(folder: FolderEntry): Promise<Entry[]> {
  return (await unlessRefused(folder.list()) ?? []).filter(({ name }) => !isJunk(name));
}

/** The first few files under a folder, nearest first, each with the folders that lead to it. */
export async function sampleOf(folder: FolderEntry): Promise<[FileEntry, string[]][]> {
  const most = 200;
  const files: [FileEntry, string[]][] = [];
  const queue: [FolderEntry, string[]][] = [[folder, [folder.name]]];
  for (const [next, parents] of queue) {
    for (const entry of await childrenOf(next)) {
      if (entry.isLink || isPackages(entry.name)) continue;
      if (isFile(entry)) files.push([entry, parents]);
      else if (queue.length < most) queue.push([entry, [...parents, entry.name]]);
    }
    if (files.length >= most) break;
  }
  return files.slice(0, most);
}

export const textOf = async (file: FileEntry): Promise<string> => decodeText(await startOf(file));

/** The start of a file, to search for words in. Empty if it cannot be read. */
export async function startOf(file: FileEntry): Promise<Buffer> {
  let bytes = Buffer.alloc(0);
  await unlessRefused(file.read((chunk) => {
    bytes = Buffer.concat([bytes, chunk]);
    if (bytes.length > MEGABYTE / 4) throw new Refusal("That is enough to go by.");
  }));
  return bytes;
}
