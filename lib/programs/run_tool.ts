import { abortable, within } from "../common/wait.ts";
import type { ToolResult } from "./build/types.ts";
import type { CommandLine } from "./command_line.ts";
import type { Machine } from "./machine.ts";

const BUILD_LIMIT_MS = 120_000;
const TOOL_OUTPUT_LENGTH = 64 * 1024;

export async function runToEnd(
  machine: Machine,
  command: CommandLine,
  signal: AbortSignal,
): Promise<ToolResult> {
  let output = "";
  const process = machine.spawn(command, (text) => {
    if (output.length < TOOL_OUTPUT_LENGTH) output += text;
  });
  process.endInput();
  try {
    const exit = await within(BUILD_LIMIT_MS, abortable(process.exited, signal), () => undefined);
    return { exit, output };
  } finally {
    await process.stop();
  }
}
