import { ignoringErrors, InputError } from "./errors.ts";
import { IS_WINDOWS } from "./system.ts";
import { printable } from "./text.ts";
import { infoOf } from "./text_file.ts";
import { sleep } from "./wait.ts";

const RETRY_MS = 25;

/** Waits until no other process holds the file in a way that conflicts. Closing it lets go. */
export async function waitForLock(
  file: Deno.FsFile,
  { isExclusive, signal }: { isExclusive: boolean; signal: AbortSignal },
): Promise<void> {
  // Polled, since a blocking wait could not be interrupted.
  while (!await file.tryLock(isExclusive)) await sleep(RETRY_MS, signal);
}

/**
 * Keeps other runs from a file, creating it if need be, and gives the function that lets go. The
 * lock is the system's own, so it ends with the process, however that ends.
 */
export async function lockFile(path: string, { isReplaced = false } = {}): Promise<() => void> {
  const before = infoOf(path);
  // A device or a pipe is never read back.
  if (before && !before.isFile && !before.isDirectory) return () => {};
  const open = (path: string): Deno.FsFile => Deno.openSync(path, { create: true, append: true });
  open(path).close();
  const real = Deno.realPathSync(path);
  // On Windows a lock on the file would keep out readers, and a replaced file would lose its lock.
  const locked = IS_WINDOWS || isReplaced ? `${real}.lock` : real;
  const file = open(locked);
  // Some file systems have no locks. There the run goes ahead without one.
  const isLocked = await file.tryLock(true).catch(() => true);
  // The run that held it may have removed it since we opened it.
  if (!isLocked || (!IS_WINDOWS && file.statSync().ino !== infoOf(locked)?.ino)) {
    file.close();
    throw new InputError(
      `${printable(path)} is in use by another run. Wait for that to end, or choose another name.`,
    );
  }
  return () => {
    // If we created the file and never wrote to it, it is removed.
    if (!before && infoOf(real)?.size === 0) Deno.removeSync(real);
    if (!IS_WINDOWS && locked !== real && infoOf(locked)?.size === 0) Deno.removeSync(locked);
    // Closing is not enough while a process that is just being started still shares the file.
    ignoringErrors(() => file.unlockSync());
    file.close();
  };
}
