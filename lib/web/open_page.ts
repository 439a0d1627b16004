import { formatAddress, LOOPBACK } from "../net/address.ts";
import { InputError, systemReason } from "../common/errors.ts";
import { reachableAt } from "../net/sockets.ts";
import { within } from "../common/wait.ts";
import { Feed } from "./feed.ts";
import type { PageMessage } from "./messages.ts";
import { respond, type Site } from "./routes.ts";
import type { PageState } from "./state.ts";

/** How long open pages get to hear that the program is ending. */
const FAREWELL_MS = 500;

export interface PageOptions {
  /** Loopback by default. */
  readonly webHost?: string;
  /** A free one by default. */
  readonly webPort?: number;
  /** Whether to open the user's browser. */
  readonly open?: boolean;
  /** Where to print the address. */
  readonly output: { line(text: string): void };
}

export interface Page {
  /** Settles when a browser first shows the page. */
  readonly opened: Promise<void>;
  publish(state: PageState): void;
  close(reason?: string): Promise<void>;
}

function refuseAll(): never {
  throw new InputError("This page is only for watching.");
}

/** Serves the page, prints its address and opens the browser. */
export function openPage(
  { webHost = LOOPBACK, webPort = 0, open, output }: PageOptions,
  onMessage: (message: PageMessage) => void = refuseAll,
): Page {
  const feed = new Feed();
  const hostnames = ["localhost", LOOPBACK, "::1"];
  const token = crypto.randomUUID().replaceAll("-", "");
  const site: Site = { token, hostnames, feed, onMessage };

  let port = webPort;
  let server: Deno.HttpServer;
  try {
    server = Deno.serve({
      hostname: webHost,
      port,
      onListen: (address) => port = address.port,
      onError: () => new Response("Bad request.", { status: 400 }),
    }, (request) => respond(request, site));
  } catch (error) {
    const where = formatAddress({ host: webHost, port });
    throw new InputError(
      `Cannot serve the page on ${where}: ${systemReason(error)}.`,
      "other-page-address",
    );
  }

  const addresses = reachableAt({ hostname: webHost, port });
  hostnames.push(...addresses.map(({ host }) => host.toLowerCase()));
  const url = `http://${formatAddress(addresses[0]!)}/${token}/`;
  output.line(`Open ${url} in a browser.`);
  if (open) openBrowser(url);

  return {
    opened: feed.firstViewer,
    publish: (state) => feed.publish(state),
    async close(reason = "") {
      feed.close(reason);
      await within(FAREWELL_MS, server.shutdown(), () => server.unref());
    },
  };
}

function openBrowser(url: string): void {
  const [program, ...args] = Deno.build.os === "windows"
    ? ["rundll32", "url.dll,FileProtocolHandler", url]
    : [Deno.build.os === "darwin" ? "open" : "xdg-open", url];
  try {
    const silent = { stdin: "null", stdout: "null", stderr: "null" } as const;
    // In a group of its own, so that our Ctrl-C does not close the browser.
    const detached = Deno.build.os !== "windows";
    new Deno.Command(program!, { args, ...silent, detached }).spawn().unref();
  } catch {
    // There is no browser to open. The address has been printed.
  }
}
