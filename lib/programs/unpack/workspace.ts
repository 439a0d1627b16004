import { join } from "node:path";
import { InputError, systemReason } from "../../common/errors.ts";
import { printable, quote } from "../../common/text.ts";
import { isFullDiskError } from "../full_disk.ts";
import type { FileEntry } from "./entry.ts";
import { type Budget, Refusal } from "./limits.ts";

/** Temporary files and open archives, which last as long as one piece of work. */
export class Workspace {
  readonly #open: Deno.FsFile[] = [];
  #folder: string | undefined;
  #count = 0;

  /** Without `scratch`, the system's temporary folder is used, and only if there is need. */
  private constructor(readonly scratch: string | undefined, readonly signal: AbortSignal) {}

  static async run<T>(
    scratch: string | undefined,
    signal: AbortSignal,
    work: (workspace: Workspace) => Promise<T>,
  ): Promise<T> {
    signal.throwIfAborted();
    const workspace = new Workspace(scratch, signal);
    try {
      return await work(workspace);
    } finally {
      for (const file of workspace.#open) file.close();
      if (workspace.#folder) await Deno.remove(workspace.#folder, { recursive: true });
    }
  }

  /** A path at which there is nothing yet. */
  newPath(): string {
    this.#folder ??= Deno.makeTempDirSync({ dir: this.scratch, prefix: "unpacking-" });
    return join(this.#folder, String(this.#count++));
  }

  closeLater(file: Deno.FsFile): void {
    this.#open.push(file);
  }

  /** Writes a new file, which its owner may change whatever the original allowed. */
  async save(
    file: Pick<FileEntry, "name" | "size" | "isExecutable" | "read">,
    path: string,
    budget?: Budget,
  ): Promise<void> {
    budget?.expect({ bytes: file.size });
    const mode = file.isExecutable ? 0o755 : 0o644;
    const target = writing(
      file.name,
      () => Deno.openSync(path, { write: true, createNew: true, mode }),
    );
    try {
      await file.read(async (chunk) => {
        this.signal.throwIfAborted();
        budget?.spend({ bytes: chunk.length });
        for (let done = 0; done < chunk.length;) {
          done += await target.write(chunk.subarray(done)).catch((error) => {
            throw writeProblem(file.name, error);
          });
        }
      });
    } finally {
      target.close();
    }
  }
}

/** Does something to the disk on behalf of the file or folder called `name`. */
export function writing<T>(name: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    throw writeProblem(name, error);
  }
}

function writeProblem(name: string, error: unknown): InputError {
  const reason = printable(systemReason(error));
  // A full disk is not the student's fault and would fail for everyone, so it stops the whole run.
  return isFullDiskError(error)
    ? new InputError(`Cannot unpack into the temporary folder: ${reason}.`)
    : new Refusal(`Cannot unpack ${quote(name)}: ${reason}.`);
}
