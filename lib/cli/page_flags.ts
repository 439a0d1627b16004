import type { Command } from "commander";
import { abortable } from "../common/wait.ts";
import { stdout } from "../terminal/output.ts";
import { openPage, type PageOptions } from "../web/open_page.ts";
import type { PageState } from "../web/state.ts";
import { wholeNumber } from "./flags.ts";
import type { Run } from "./run.ts";

export type PageFlags = Omit<PageOptions, "output">;

export function addPageFlags(command: Command): Command {
  return command
    .option("--no-open", "print the page's address without opening the browser")
    .option("--web-host <HOST>", "serve the page on this address (default: 127.0.0.1)")
    .option(
      "--web-port <PORT>",
      "serve the page on this port (default: a free one)",
      wholeNumber(0, 65535),
    );
}

/** Serves a page that never changes, until the program is stopped. */
export async function showPage(state: PageState, flags: PageFlags, run: Run): Promise<void> {
  const page = openPage({ ...flags, output: stdout });
  page.publish(state);
  stdout.line("Press Ctrl-C to stop.");
  try {
    await abortable(new Promise(() => {}), run.signal);
  } finally {
    await page.close();
  }
}
