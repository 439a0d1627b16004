import { Failure, systemReason } from "../common/errors.ts";

/** Runs `work` with a new folder for unpacking and building, and removes that afterwards. */
export async function withScratchFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await Deno.makeTempDir({ prefix: "battleships-" }).then(Deno.realPath, (error) => {
    throw new Failure(`Cannot make a temporary folder: ${systemReason(error)}.`);
  });
  try {
    return await work(folder);
  } finally {
    await removeQuietly(folder);
  }
}

/** A program may have left something that we cannot remove. That must not cost a result. */
export function removeQuietly(folder: string): Promise<void> {
  return Deno.remove(folder, { recursive: true }).catch(() => {});
}
