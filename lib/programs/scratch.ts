// The only place that makes temporary folders. A run's folders are named after a file that it keeps
// locked. The lock ends with the process, so a later run can tell which folders were left behind.
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Failure, ignoringErrors, systemReason } from "../common/errors.ts";
import { infoOf } from "../common/text_file.ts";
import { namesIn } from "./proc_files.ts";

const LOCK_NAME = /^(battleships-[\da-f]{8})\.lock$/;

interface RunLock {
  readonly parent: string;
  /** How the names of the file and the folders begin. */
  readonly stem: string;
  readonly file: Deno.FsFile;
}

/** One lock serves all the folders that are in use at a time. */
let shared: { readonly locking: Promise<RunLock>; users: number } | undefined;
const releases = new Map<string, () => Promise<void>>();

/** Runs `work` with a new folder for unpacking and building, and removes that afterwards. */
export async function withScratchFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await makeScratchFolder();
  try {
    return await work(folder);
  } finally {
    await removeQuietly(folder);
  }
}

/** A new folder, to be given to `removeQuietly`. If this run is killed, the next removes it. */
export async function makeScratchFolder(): Promise<string> {
  const use = shared ??= { locking: startRun(), users: 0 };
  use.users++;
  const release = async (): Promise<void> => {
    if (--use.users > 0) return;
    shared = undefined;
    await use.locking.then(clearRun, () => {});
  };
  try {
    const { parent, stem } = await use.locking;
    const folder = await Deno.makeTempDir({ dir: parent, prefix: `${stem}-` });
    releases.set(folder, release);
    return folder;
  } catch (error) {
    await release();
    throw new Failure(`Cannot make a temporary folder: ${systemReason(error)}.`);
  }
}

/** A program may have left something that we cannot remove. That must not cost a result. */
export async function removeQuietly(folder: string): Promise<void> {
  const release = releases.get(folder);
  releases.delete(folder);
  await removeTree(folder);
  await release?.();
}

async function startRun(): Promise<RunLock> {
  const parent = await Deno.realPath(tmpdir());
  await clearDeadRuns(parent);
  while (true) {
    const stem = `battleships-${crypto.randomUUID().slice(0, 8)}`;
    const path = join(parent, `${stem}.lock`);
    const file = Deno.openSync(path, { write: true, createNew: true, mode: 0o600 });
    // Where there are no locks, no other run can take this one either.
    const isLocked = await file.tryLock(true).catch(() => true);
    // Until it was locked, another run could take it for a dead run's.
    if (isLocked && infoOf(path)) return { parent, stem, file };
    file.close();
  }
}

async function clearDeadRuns(parent: string): Promise<void> {
  for (const name of namesIn(parent)) {
    const stem = LOCK_NAME.exec(name)?.[1];
    const path = join(parent, name);
    if (!stem || !ownInfo(path)?.isFile) continue;
    const file = ignoringErrors(() => Deno.openSync(path, { write: true }));
    if (!file) continue;
    if (await file.tryLock(true).catch(() => false)) await clearRun({ parent, stem, file });
    else file.close();
  }
}

/** The lock's file stays as long as any folder does, so that a later run tries again. */
async function clearRun({ parent, stem, file }: RunLock): Promise<void> {
  const folders = namesIn(parent).filter((name) => name.startsWith(`${stem}-`))
    .map((name) => join(parent, name)).filter((path) => ownInfo(path)?.isDirectory);
  for (const folder of folders) await removeTree(folder);
  if (!folders.some(ownInfo)) ignoringErrors(() => Deno.removeSync(join(parent, `${stem}.lock`)));
  file.close();
}

async function removeTree(folder: string): Promise<void> {
  const remove = (): Promise<void> => Deno.remove(folder, { recursive: true });
  await remove().catch(() => {
    makeWritable(folder);
    return remove().catch(() => {});
  });
}

/** Some tools make their folders read-only, which keeps even the owner from emptying them. */
function makeWritable(path: string): void {
  if (!ownInfo(path)?.isDirectory) return;
  ignoringErrors(() => Deno.chmodSync(path, 0o700));
  for (const name of namesIn(path)) makeWritable(join(path, name));
}

/** Undefined unless it is this user's. A link is not followed. */
function ownInfo(path: string): Deno.FileInfo | undefined {
  const info = ignoringErrors(() => Deno.lstatSync(path));
  const user = Deno.uid();
  return user === null || info?.uid === user ? info : undefined;
}
