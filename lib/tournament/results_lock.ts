import { InputError, systemReason } from "../common/errors.ts";
import { IS_WINDOWS } from "../common/system.ts";
import { printable } from "../common/text.ts";
import { infoOf } from "../common/text_file.ts";

/**
 * Keeps other runs from a results file, creating it if need be, and gives the function that lets
 * go. The lock is the system's own, so it ends with the process, however that ends.
 */
export async function lockResults(path: string): Promise<() => void> {
  const before = infoOf(path);
  // A device or a pipe is never read back.
  if (before && !before.isFile && !before.isDirectory) return () => {};
  // On Windows a lock would keep out readers too, and our own writer, so it is on a second file.
  const isBeside = IS_WINDOWS;
  const open = (path: string): Deno.FsFile => Deno.openSync(path, { create: true, append: true });
  let file: Deno.FsFile;
  try {
    if (isBeside) open(path).close();
    file = open(isBeside ? `${Deno.realPathSync(path)}.lock` : path);
  } catch (error) {
    throw new InputError(`Cannot write ${printable(path)}: ${systemReason(error)}.`);
  }
  // A file system that has no locks is no reason not to play.
  const isLocked = await file.tryLock(true).catch(() => true);
  // The run that held it may have removed it since we opened it.
  if (!isLocked || (!isBeside && file.statSync().ino !== infoOf(path)?.ino)) {
    file.close();
    throw new InputError(
      `${printable(path)} is in use by another run. Wait for that to end, or choose another file.`,
    );
  }
  return () => {
    // A run that never began leaves nothing behind.
    if (!before && infoOf(path)?.size === 0) Deno.removeSync(Deno.realPathSync(path));
    file.close();
  };
}
