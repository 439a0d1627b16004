import { IS_WINDOWS } from "./system.ts";

/** How many more files this process may open, counting no further than `most`. */
export function spareDescriptors(most: number): number {
  if (IS_WINDOWS) return most;
  // No portable call gives the limit, so it is found by trying.
  const files: Deno.FsFile[] = [];
  try {
    while (files.length < most) files.push(Deno.openSync("/dev/null"));
    return most;
  } catch (error) {
    const isUnknown = error instanceof Deno.errors.NotFound ||
      error instanceof Deno.errors.PermissionDenied;
    return isUnknown ? most : files.length;
  } finally {
    for (const file of files) file.close();
  }
}
