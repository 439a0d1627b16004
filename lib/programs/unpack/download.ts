// Finds the level of a download at which each entry belongs to one student.
import { childrenOf, type Entry, isFile, isFolder, unlessRefused } from "./entry.ts";
import { areSeveralPeople, hasProjectMark } from "./guess.ts";
import { Budget, DOWNLOAD_LIMIT, MAX_ARCHIVE_DEPTH } from "./limits.ts";
import { isArchive, isDocument, isHidden, isJunk, isPackages, stemOf } from "./names.ts";
import { downloadsAmong, merged, openDownload } from "./sections.ts";
import { labelsOf } from "./sites/mod.ts";
import type { Workspace } from "./workspace.ts";

const MAX_WRAPPERS = 8;

export interface FolderLevel {
  /** One student's each, or one of several for a student whom a course site has named. */
  readonly entries: readonly Entry[];
  /** Entries that are not submissions, at this level or on the way down to it. */
  readonly skipped: readonly Entry[];
  /** All that is at this level. */
  readonly neighbours: readonly Entry[];
  /** Whether this seems to be a class and not one project. */
  readonly isClass: boolean;
}

/** Goes down through enclosing folders and archives to find a class, or else gives the top. */
export async function classLevel(
  top: Entry,
  workspace: Workspace,
  warn: (sentence: string) => void,
): Promise<FolderLevel> {
  const budget = new Budget(DOWNLOAD_LIMIT);

  async function levelIn(
    container: Entry,
    wrappers: number,
    archives: number,
  ): Promise<FolderLevel> {
    const found = await openDownload(container, workspace, budget);
    let level = await sorted(found);
    const downloads = await downloadsAmong(level.entries, workspace);
    if (downloads.length > 0) {
      const lists = [level.entries.filter((entry) => !downloads.includes(entry))];
      for (const one of downloads) lists.push(await openDownload(one, workspace, budget));
      const inner = await sorted(merged(lists, warn));
      level = { ...inner, skipped: [...level.skipped, ...inner.skipped] };
    }
    const [only, ...others] = level.entries;
    if (level.isClass || !only) return level;
    if (others.length > 0) {
      return {
        ...level,
        isClass: await areSeveralPeople(level.entries, level.neighbours, workspace),
      };
    }
    const depth = archives + Number(isFile(container));
    const canOpen = isFolder(only) || (isArchive(only.name) && depth < MAX_ARCHIVE_DEPTH);
    if (!canOpen || wrappers >= MAX_WRAPPERS) return level;
    // Further down, a link may be a student's, and lead anywhere.
    if (hasProjectMark(found) || (only.isLink && wrappers > 0)) return level;
    const inner = await unlessRefused(levelIn(only, wrappers + 1, depth));
    return inner?.isClass ? { ...inner, skipped: [...level.skipped, ...inner.skipped] } : level;
  }

  return await levelIn(top, 0, 0);
}

async function sorted(all: readonly Entry[]): Promise<FolderLevel> {
  const labels = labelsOf(all);
  const entries: Entry[] = [];
  const skipped: Entry[] = [];
  for (const entry of all) {
    const isWanted = (labels.has(entry.name) || mayBeSubmission(entry, all)) &&
      !await isUnpackedBeside(entry, all);
    (isWanted ? entries : skipped).push(entry);
  }
  const neighbours = all.filter((entry) => entries.includes(entry) || !isArchive(entry.name));
  return { entries, skipped, neighbours, isClass: labels.size > 0 };
}

/** False for junk, and for documents and other files that cannot be a submission. */
function mayBeSubmission(entry: Entry, neighbours: readonly Entry[]): boolean {
  const { name } = entry;
  if (isJunk(name) || isHidden(name) || isPackages(name)) return false;
  if (isFolder(entry)) return true;
  const outer = /^(.+?)\$.*\.class$/.exec(name)?.[1];
  if (outer && neighbours.some((other) => other.name === `${outer}.class`)) return false;
  return !isDocument(name) || (entry.isExecutable && !name.includes("."));
}

/** An archive next to a folder of its own name is the same work twice. */
async function isUnpackedBeside({ name, kind }: Entry, all: readonly Entry[]): Promise<boolean> {
  if (kind !== "file" || !isArchive(name)) return false;
  const folder = all.filter(isFolder).find((other) => other.name === stemOf(name));
  return folder !== undefined && (await childrenOf(folder)).length > 0;
}
