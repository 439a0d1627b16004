import { fileURLToPath } from "node:url";
import { Failure } from "../lib/common/errors.ts";

/** The checkout, ending in a separator. */
export const ROOT: string = fileURLToPath(new URL("..", import.meta.url));

/** What the binary may do. `docs/install.md` gives the reason. */
export const PERMISSIONS: readonly string[] = ["--allow-all"];

/** Runs a program to its end and gives its output. If it fails, the error holds what it said. */
export async function runTool(
  program: string,
  args: readonly string[],
  options: Deno.CommandOptions = {},
): Promise<string> {
  const command = new Deno.Command(program, { cwd: ROOT, ...options, args: [...args] });
  const { success, stdout, stderr } = await command.output();
  const decoder = new TextDecoder();
  if (!success) throw new Failure(`${program} ${args[0]} failed:\n${decoder.decode(stderr)}`);
  return decoder.decode(stdout);
}
