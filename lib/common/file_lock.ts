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
