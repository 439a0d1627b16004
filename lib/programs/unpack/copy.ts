import { join, sep } from "node:path";
import { printable } from "../../common/text.ts";
import { infoOf } from "../../common/text_file.ts";
import { openArchive } from "./archive.ts";
import {
  childrenOf,
  type Entry,
  type FileEntry,
  type FolderEntry,
  isFile,
  unlessRefused,
} from "./entry.ts";
import {
  ARCHIVE_LIMIT,
  Budget,
  FOLDER_LIMIT,
  MAX_ARCHIVE_DEPTH,
  MAX_FOLDER_DEPTH,
  OPENING_LIMIT,
  PACKAGES_LIMIT,
  Refusal,
} from "./limits.ts";
import { isArchive, isJunk, isPackages, safeParts, stemOf } from "./names.ts";
import { type Workspace, writing } from "./workspace.ts";

/** A project may share its folder with one, as after `python -m venv .`. */
const ENVIRONMENT_PART =
  /^(pyvenv\.cfg|bin|scripts|lib(64)?|include|share|etc|\.gitignore|CACHEDIR\.TAG)$/i;

interface Place {
  /** The steps from the top of the copy. */
  readonly parts: readonly string[];
  /** The folders being copied, outermost first. */
  readonly parents: readonly FolderEntry[];
  readonly archives: number;
  readonly isInPackages?: boolean;
}

/**
 * Writes one student's entries into a folder, with their archives expanded. The first file to take
 * a path keeps it. No link is ever made, so no later write can be led outside.
 */
export class Copier {
  /** What has been written, with forward slashes. */
  readonly files: string[] = [];
  hasExpanded = false;
  readonly #archiveBudget = new Budget(ARCHIVE_LIMIT);
  /** For the temporary copies that opening an archive needs, so that no byte is counted twice. */
  readonly #openingBudget = new Budget(OPENING_LIMIT);
  readonly #folderBudget = new Budget(FOLDER_LIMIT);
  readonly #packagesBudget = new Budget(PACKAGES_LIMIT);
  readonly #packages: [FolderEntry, Place][] = [];

  constructor(private readonly top: string, private readonly workspace: Workspace) {}

  async copy(
    entries: readonly Entry[],
    place: Place = { parts: [], parents: [], archives: 0 },
  ): Promise<void> {
    const wanted = entries.filter((entry) => !isJunk(entry.name) && staysInside(entry, place));
    const archives = wanted.filter(isFile).filter(({ name }) =>
      isArchive(name) && !place.isInPackages
    );
    for (const entry of wanted) {
      this.workspace.signal.throwIfAborted();
      this.#budgetFor(entry, place).spend({ entries: 1 });
      if (isFile(entry)) {
        if (!archives.includes(entry)) await this.#copyFile(entry, place);
      } else if (isPackages(entry.name) && !place.isInPackages) this.#packages.push([entry, place]);
      else await this.#copyFolder(entry, place);
    }
    const taken = new Set<string>();
    for (const archive of archives) await this.#expand(archive, place, taken);
  }

  /** Adds the libraries that `copy` passed over, if there is JavaScript to use them. */
  async copyPackages(): Promise<void> {
    if (!this.files.some((file) => /\.[cm]?[jt]s$/i.test(file))) return;
    for (const [folder, outer] of this.#packages) {
      const parts = [...outer.parts, folder.name];
      const place = { ...outer, parts, parents: [...outer.parents, folder], isInPackages: true };
      this.#makeFolder(parts);
      for (const entry of await childrenOf(folder)) await unlessRefused(this.copy([entry], place));
    }
  }

  async #copyFile(file: FileEntry, place: Place): Promise<void> {
    const names = safeParts(file.name);
    const parts = [...place.parts, ...names];
    const path = join(this.top, ...parts);
    if (names.length === 0 || infoOf(path)) return;
    if (names.length > 1) this.#makeFolder(parts.slice(0, -1));
    await this.workspace.save(file, path, this.#budgetFor(file, place));
    this.files.push(parts.join("/"));
  }

  async #copyFolder(folder: FolderEntry, place: Place): Promise<void> {
    const listed = await folder.list();
    // A Python environment is thousands of files that work only where they were made.
    const isEnvironment = listed.some(({ name }) => name === "pyvenv.cfg");
    const entries = listed.filter(({ name }) => !isEnvironment || !ENVIRONMENT_PART.test(name));
    if (isEnvironment && (entries.length === 0 || /env/i.test(folder.name))) return;
    const parts = [...place.parts, ...safeParts(folder.name)];
    this.#makeFolder(parts);
    await this.copy(entries, { ...place, parts, parents: [...place.parents, folder] });
  }

  /** `taken` is the names that other archives in the same folder have used. */
  async #expand(archive: FileEntry, place: Place, taken: Set<string>): Promise<void> {
    if (place.archives >= MAX_ARCHIVE_DEPTH) {
      throw new Refusal(
        `${printable(archive.name)} is past the limit of ${MAX_ARCHIVE_DEPTH} archives, ` +
          "one inside another.",
      );
    }
    const entries = await openArchive(archive, this.workspace, this.#openingBudget);
    this.hasExpanded = true;
    const names = entries.map(({ name }) => name).filter((name) => !isJunk(name));
    const own = [...place.parts, ...safeParts(stemOf(archive.name))];
    // Two archives must not mix, and one that was unzipped already must not appear twice.
    const needsOwnFolder = names.some((name) => taken.has(name)) ||
      (infoOf(join(this.top, ...own))?.isDirectory && !names.includes(own.at(-1)!));
    const parts = needsOwnFolder ? own : place.parts;
    if (!needsOwnFolder) names.forEach((name) => taken.add(name));
    this.#makeFolder(parts);
    await this.copy(entries, { ...place, parts, archives: place.archives + 1 });
  }

  #makeFolder(parts: readonly string[]): void {
    if (parts.length > MAX_FOLDER_DEPTH) {
      throw new Refusal(`Its folders are deeper than the limit of ${MAX_FOLDER_DEPTH}.`);
    }
    const path = join(this.top, ...parts);
    writing(parts.at(-1) ?? "", () => Deno.mkdirSync(path, { recursive: true }));
  }

  #budgetFor({ path }: Entry, { isInPackages }: Place): Budget {
    if (isInPackages) return this.#packagesBudget;
    return path ? this.#folderBudget : this.#archiveBudget;
  }
}

/** The submission itself may be a link. A link inside it must lead inside it, and not in a loop. */
function staysInside({ isLink, realPath }: Entry, { parents }: Place): boolean {
  if (!isLink || parents.length === 0) return true;
  const boundary = parents[0]!.realPath;
  if (!realPath || !boundary || !realPath.startsWith(boundary + sep)) return false;
  return !parents.some((parent) => parent.realPath === realPath);
}
