import type { Command } from "commander";
import { abortable } from "../common/wait.ts";
import { type Output, stdout } from "../terminal/output.ts";
import type { PageApp } from "../web/app.ts";
import { openPage, type PageContext } from "../web/open_page.ts";
import { WebServer } from "../web/server.ts";
import { webPortFlag } from "./flags.ts";
import type { Run } from "./run.ts";

export interface PageFlags {
  readonly webHost?: string;
  readonly webPort?: number;
  readonly open?: boolean;
}

export function addPageFlags(command: Command): Command {
  return command
    .option("--no-open", "print the page's address without opening the browser")
    .option("--web-host <HOST>", "serve the page on this address (default: 127.0.0.1)")
    .addOption(webPortFlag("page"));
}

/** Makes a run's one web server, which takes no port until a page is opened. */
export function pageContextFor({ webHost, webPort, open }: PageFlags, output: Output): PageContext {
  return { web: new WebServer({ host: webHost, port: webPort }), opensBrowser: open, output };
}

/** Serves a page that never changes, until the program is stopped. */
export async function showPage<State extends object>(
  app: PageApp<State, unknown>,
  state: NoInfer<State>,
  flags: PageFlags,
  run: Run,
): Promise<void> {
  const context = pageContextFor(flags, stdout);
  try {
    openPage(context, app).publish(state);
    stdout.line("Press Ctrl-C to stop.");
    await abortable(new Promise(() => {}), run.signal);
  } finally {
    await context.web.close();
  }
}
