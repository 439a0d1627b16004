import type { PageApp } from "./app.ts";
import type { Page, WebServer } from "./server.ts";

/** How a page reaches the user of this machine. */
export interface PageContext {
  /** Shared by every page of a run. Whoever made it closes it. */
  readonly web: WebServer;
  readonly opensBrowser?: boolean;
  /** What the page is for, as a verb, where a run may have several. */
  readonly purpose?: string;
  /** Where to print the address. */
  readonly output: { line(text: string): void };
}

/** Adds a page to the server, prints its address and opens the browser. */
export function openPage<State extends object, Message>(
  { web, opensBrowser, purpose, output }: PageContext,
  app: PageApp<State, Message>,
  onMessage?: (message: Message) => void,
): Page<State> {
  const page = web.addPage(app, onMessage);
  output.line(`Open ${page.url} in a browser${purpose ? ` to ${purpose}` : ""}.`);
  if (opensBrowser) openBrowser(page.url);
  return page;
}

export async function openBrowser(url: string): Promise<void> {
  try {
    // Loaded here, since most runs never need it and it is slow to load.
    const { default: open } = await import("open");
    // The package prefers its own xdg-open, which cannot be run from inside a compiled binary.
    await open(url).catch(() => open(url, { app: { name: "xdg-open" } }));
  } catch {
    // There is no browser to open. The address has been printed.
  }
}
