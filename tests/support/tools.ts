import { IS_WINDOWS } from "../../lib/common/system.ts";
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

/** Polls until `check` gives something. The limit only keeps a failure from hanging. */
export async function eventually<T>(check: () => T | Promise<T>, describe = () => String(check)) {
  for (let tries = 0; tries < 1000; tries++) {
    const result = await check();
    if (result) return result;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  throw new Error(`Never happened: ${describe()}`);
}
