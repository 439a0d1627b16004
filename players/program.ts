import { InputError } from "../lib/common/errors.ts";
import { printable } from "../lib/common/text.ts";
import { parseCommandLine } from "../lib/programs/command_line.ts";
import { describeProblem } from "../lib/programs/describe.ts";
import { prepareCommand, type PrepareOptions, prepareSubmission } from "../lib/programs/prepare.ts";
import { unpackOne } from "../lib/programs/unpack/mod.ts";
import type { EntrantProgram } from "../lib/tournament/entrants.ts";

export const STARTUP_MS = 15_000;

/** Builds and tries what `text` names: `exec:` and a command, or the path of a project. */
export async function prepareProgram(
  text: string,
  scratch: string,
  options: Omit<PrepareOptions, "isSandboxed">,
): Promise<EntrantProgram> {
  const how = { ...options, isSandboxed: false };
  const command = /^exec:(.*)$/is.exec(text)?.[1];
  const { site, launches: [launch], problem } = command === undefined
    ? await prepareSubmission(await unpackOne(text, scratch, options), how)
    : await prepareCommand(parseCommandLine(command), how);
  if (launch) return { site, launch };
  throw new InputError(
    withOutput(`${text} cannot play. ${describeProblem(problem!)}`, problem!.output),
  );
}

export function withOutput(message: string, output: readonly string[]): string {
  return [message, ...output.map((line) => `  ${line}`)].map(printable).join("\n");
}
