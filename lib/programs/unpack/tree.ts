import { byName, type Entry, type FileEntry } from "./entry.ts";
import { Budget, DOWNLOAD_LIMIT } from "./limits.ts";
import { isJunk, safeParts } from "./names.ts";

/** Gathers an archive's flat list of paths into folders. */
export class Tree {
  readonly #top = new Branch();
  /** Junk costs a student nothing, but there must be an end to it. */
  readonly #everything = new Budget(DOWNLOAD_LIMIT);
  #count = 0;

  constructor(private readonly budget: Budget) {}

  /** Without `file`, the path is a folder's. The later of two files with one path wins. */
  add(path: string, file?: Omit<FileEntry, "name" | "kind">): void {
    this.#everything.spend({ entries: 1 });
    const parts = safeParts(path);
    const junkAt = parts.findIndex(isJunk);
    if (junkAt >= 0 && junkAt < parts.length - 1) {
      this.#branchAt(parts.slice(0, junkAt + 1));
    } else if (!file || /[\\/]$/.test(path)) {
      this.#branchAt(parts);
    } else if (parts.length > 0) {
      const name = parts.pop()!;
      this.#branchAt(parts).files.set(name, { ...file, kind: "file", name });
      this.#grow();
    }
  }

  entries(): Entry[] {
    return this.#top.entries();
  }

  #branchAt(parts: readonly string[]): Branch {
    let branch = this.#top;
    for (const part of parts) {
      if (!branch.folders.has(part)) {
        this.#grow();
        branch.folders.set(part, new Branch());
      }
      branch = branch.folders.get(part)!;
    }
    return branch;
  }

  #grow(): void {
    this.#count++;
    this.budget.expect({ entries: this.#count });
  }
}

class Branch {
  readonly folders = new Map<string, Branch>();
  readonly files = new Map<string, FileEntry>();

  entries(): Entry[] {
    const folders = [...this.folders].map(([name, branch]): Entry => (
      { kind: "folder", name, list: () => Promise.resolve(branch.entries()) }
    ));
    // Some archivers write a folder's own entry as an empty file.
    const files = [...this.files.values()].filter(({ name, size }) =>
      size > 0 || !this.folders.has(name)
    );
    return [...folders, ...files].sort(byName);
  }
}
