import { IS_WINDOWS } from "../../lib/common/system.ts";
import { sleep, within } from "../../lib/common/wait.ts";
import { findProgram } from "../../lib/programs/command_line.ts";

/**
 * Finds a program that some tests need. Without it they are skipped with a message, unless
 * REQUIRE_TOOLS is set, as it is in CI.
 */
export function findTool(...names: string[]) {
  const found = names.flatMap((name) => name === "python3" && IS_WINDOWS ? "python" : name)
    .map((name) => findProgram(name)).find(Boolean);
  if (found) return found;
  if (Deno.env.get("REQUIRE_TOOLS")) throw new Error(`${names[0]} is required but not installed.`);
  console.warn(`Skipping the tests that need ${names[0]}, which is not installed.`);
}

/** Far longer than any wait takes on a busy machine. It only keeps a failure from hanging. */
export const PATIENCE_MS = 120_000;

/** Settles as `promise` does, or fails with a description of what was waited for. */
export function inTime<T>(promise: Promise<T>, describe: () => string, limitMs = PATIENCE_MS) {
  return within(limitMs, promise, () => {
    throw new Error(`Waited ${limitMs / 1000} s for ${describe()}`);
  });
}

/** Polls until `check` gives something. */
export async function eventually<T>(check: () => T | Promise<T>, describe = () => String(check)) {
  const deadline = performance.now() + PATIENCE_MS;
  while (performance.now() < deadline) {
    const result = await check();
    if (result) return result;
    await sleep(20);
  }
  throw new Error(`Waited ${PATIENCE_MS / 1000} s for ${describe()}`);
}
