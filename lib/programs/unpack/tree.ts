import { byName, type Entry, type FileEntry } from "./entry.ts";
import type { Budget } from "./limits.ts";
import { isJunk, safeParts } from "./names.ts";

/** Gathers an archive's flat list of paths into folders. */
export class Tree {
  readonly #top = new Branch();

  constructor(private readonly budget: Budget) {}

  /** Without `file`, the path is a folder's. The later of two files with one path wins. */
  add(path: string, file?: Omit<FileEntry, "name" | "kind">): void {
    this.budget.spend({ entries: 1 });
    const parts = safeParts(path);
    const junkAt = parts.findIndex(isJunk);
    if (junkAt >= 0 && junkAt < parts.length - 1) {
      this.#branchAt(parts.slice(0, junkAt + 1));
    } else if (!file || /[\\/]$/.test(path)) {
      this.#branchAt(parts, { isPaidFor: true });
    } else if (parts.length > 0) {
      const name = parts.pop()!;
      this.#branchAt(parts).files.set(name, { ...file, kind: "file", name });
    }
  }

  entries(): Entry[] {
    return this.#top.entries();
  }

  /** A folder that the archive does not list itself costs an entry too. */
  #branchAt(parts: readonly string[], { isPaidFor = false } = {}): Branch {
    let branch = this.#top;
    for (const [index, part] of parts.entries()) {
      if (!branch.folders.has(part)) {
        if (!isPaidFor || index < parts.length - 1) this.budget.spend({ entries: 1 });
        branch.folders.set(part, new Branch());
      }
      branch = branch.folders.get(part)!;
    }
    return branch;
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
