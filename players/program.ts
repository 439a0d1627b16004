import { InputError } from "../lib/common/errors.ts";
import { printable } from "../lib/common/text.ts";
import { parseCommandLine } from "../lib/programs/command_line.ts";
import { describeProblem } from "../lib/programs/describe.ts";
import { entersMoves } from "../lib/programs/operate/recipe.ts";
import { prepareCommand, type PrepareOptions, prepareSubmission } from "../lib/programs/prepare.ts";
import { launchesByHand } from "../lib/programs/roles.ts";
import { unpackOne } from "../lib/programs/unpack/mod.ts";
import type { EntrantProgram } from "../lib/tournament/entrants.ts";

export const STARTUP_MS = 15_000;

/**
 * Builds and tries what `text` names: `exec:` and a command, or the path of a project.
 * One that cannot play by itself is for `options.person` to operate.
 */
export async function prepareProgram(
  text: string,
  scratch: string,
  options: Omit<PrepareOptions, "isSandboxed">,
): Promise<EntrantProgram & { isByHand: boolean }> {
  const how = { ...options, isSandboxed: false };
  const command = /^exec:(.*)$/is.exec(text)?.[1];
  const prepared = command === undefined
    ? await prepareSubmission(await unpackOne(text, scratch, options), how)
    : await prepareCommand(parseCommandLine(command), how);
  const { site, launches: [launch], problem } = prepared;
  if (launch && !entersMoves(launch.recipe)) return { site, launch, isByHand: false };
  const [byHand] = options.person ? launchesByHand(prepared, options.usualPort) : [];
  if (byHand) return { site, launch: byHand, isByHand: true };
  if (launch) {
    throw new InputError(`${printable(text)} has no AI, and the keyboard is not free for it.`);
  }
  throw new InputError(
    withOutput(`${text} cannot play. ${describeProblem(problem!)}`, problem!.output),
  );
}

export function withOutput(message: string, output: readonly string[]): string {
  return [message, ...output.map((line) => `  ${line}`)].map(printable).join("\n");
}
