// Finds the level of a download at which each entry belongs to one student.
import { openArchive } from "./archive.ts";
import { childrenOf, type Entry, isFile, isFolder, unlessRefused } from "./entry.ts";
import { areSeveralPeople, hasProjectMark, mayBeSubmission } from "./evidence.ts";
import { labelsOf } from "./labels.ts";
import { ARCHIVE_LIMIT, Budget, DOWNLOAD_LIMIT, MAX_ARCHIVE_DEPTH } from "./limits.ts";
import { isArchive, stemOf } from "./names.ts";
import { Workspace } from "./workspace.ts";

const MAX_WRAPPERS = 8;

export interface Level {
  /** One student's each, or one of several for a student whom a course site has named. */
  readonly entries: readonly Entry[];
  /** Nobody's, at this level or on the way down to it. */
  readonly skipped: readonly Entry[];
  /** All that is at this level. */
  readonly neighbours: readonly Entry[];
  /** Whether the evidence says that this is a class and not one project. */
  readonly isClass: boolean;
}

/** Looks inside wrappers only if it finds a class there. Otherwise it gives the top. */
export function classLevel(top: Entry, workspace: Workspace): Promise<Level> {
  const budget = new Budget(DOWNLOAD_LIMIT);

  async function levelIn(container: Entry, wrappers: number, archives: number): Promise<Level> {
    const listed = isFolder(container)
      ? await container.list({ isThorough: true })
      : await openArchive(container, workspace, budget);
    const level = await sorted(await withDownloadsOpened(listed, workspace));
    const [only, ...others] = level.entries;
    if (level.isClass || !only) return level;
    if (others.length > 0) return { ...level, isClass: await areSeveralPeople(level.neighbours) };
    const depth = archives + Number(isFile(container));
    const canOpen = isFolder(only) || (isArchive(only.name) && depth < MAX_ARCHIVE_DEPTH);
    if (!canOpen || wrappers >= MAX_WRAPPERS || hasProjectMark(listed)) return level;
    // Further down, a link may be a student's, and lead anywhere.
    if (only.isLink && wrappers > 0) return level;
    const inner = await unlessRefused(levelIn(only, wrappers + 1, depth));
    return inner?.isClass ? { ...inner, skipped: [...level.skipped, ...inner.skipped] } : level;
  }

  return levelIn(top, 0, 0);
}

async function sorted(all: readonly Entry[]): Promise<Level> {
  const labels = labelsOf(all.filter(({ name }) => !name.startsWith("._")));
  const entries: Entry[] = [];
  const skipped: Entry[] = [];
  for (const entry of all) {
    const isWanted = (labels.has(entry) || mayBeSubmission(entry, all)) &&
      !await isUnpackedBeside(entry, all);
    (isWanted ? entries : skipped).push(entry);
  }
  const neighbours = all.filter((entry) => entries.includes(entry) || !isArchive(entry.name));
  return { entries, skipped, neighbours, isClass: labels.size > 0 };
}

/** An archive next to a folder of its own name is the same work twice. */
async function isUnpackedBeside({ name, kind }: Entry, all: readonly Entry[]): Promise<boolean> {
  if (kind !== "file" || !isArchive(name)) return false;
  const folder = all.filter(isFolder).find((other) => other.name === stemOf(name));
  return folder !== undefined && (await childrenOf(folder)).length > 0;
}

/** A folder may hold a download for each section, or one next to what was unzipped from it. */
async function withDownloadsOpened(listed: Entry[], workspace: Workspace): Promise<Entry[]> {
  const labels = labelsOf(listed);
  const entries = new Set(listed);
  for (const zip of listed.filter(isFile)) {
    if (!zip.path || !/^[^.].*\.zip$/i.test(zip.name) || labels.has(zip)) continue;
    if (await isUnpackedBeside(zip, listed)) continue;
    const open = (space: Workspace) => openArchive(zip, space, new Budget(ARCHIVE_LIMIT));
    // Most are one student's, and are closed again at once.
    const seen = await unlessRefused(Workspace.run(workspace.scratch, workspace.signal, open));
    // One name might be a student's own doing, and must not pass their work off as a classmate's.
    if (new Set([...labelsOf(seen ?? []).values()].map(({ id }) => id)).size < 2) continue;
    const inside = await open(workspace);
    entries.delete(zip);
    const names = new Set([...entries].map(({ name }) => name.normalize("NFC")));
    for (const entry of inside) if (!names.has(entry.name)) entries.add(entry);
  }
  return [...entries];
}
