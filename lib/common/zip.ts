// The library is loaded on first use, since most commands never see a zip.
import type { Entry } from "@zip.js/zip.js/lib/zip-core-native.js";

export type ZipEntry = Entry;

/** A zip that holds these files, by path. */
export async function zipOf(files: Record<string, string | Uint8Array>): Promise<Uint8Array> {
  return (await import("./zip_library.ts")).writeZip(files);
}

/**
 * The entries of a zip, whose contents are read from `file` only when asked for. Their names are
 * as the zip gives them, so they are not safe to use as paths. `onLeft` is told how many are still
 * to come.
 */
export async function* zipEntries(
  file: Deno.FsFile,
  onLeft?: (count: number) => void,
): AsyncIterable<ZipEntry> {
  yield* (await import("./zip_library.ts")).readZip(file, onLeft);
}
