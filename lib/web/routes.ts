import { attempt, InputError } from "../common/errors.ts";
import type { Feed } from "./feed.ts";
import { type PageMessage, parsePageMessage } from "./messages.ts";
import script from "./page.bundle.txt" with { type: "text" };
import html from "./page/index.html" with { type: "text" };
import baseStyle from "./page/base.css" with { type: "text" };
import boardStyle from "../battleships/page/board.css" with { type: "text" };
import arenaStyle from "../tank/page/arena.css" with { type: "text" };

const MAX_MESSAGE_BYTES = 4096;

const FILES = new Map([
  ["", { type: "text/html", body: html }],
  ["page.js", { type: "text/javascript", body: script }],
  ["page.css", { type: "text/css", body: baseStyle + boardStyle + arenaStyle }],
]);

const HEADERS = {
  "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; " +
    "connect-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'",
  // no-transform stops the runtime from compressing, which would hold events back.
  "cache-control": "no-store, no-transform",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
};

export interface Site {
  /** The first part of every path. Only the user is told it. */
  readonly token: string;
  /** The names that the server may be asked for by. Any other is a DNS-rebinding attempt. */
  readonly hostnames: readonly string[];
  readonly feed: Feed;
  /** Throws an {@link InputError} to refuse a message. */
  readonly onMessage: (message: PageMessage) => void;
}

export async function respond(request: Request, site: Site): Promise<Response> {
  const response = await route(request, site);
  for (const [name, value] of Object.entries(HEADERS)) response.headers.set(name, value);
  return response;
}

function route(request: Request, site: Site): Response | Promise<Response> {
  const host = request.headers.get("host") ?? "";
  const hostname = host.toLowerCase().replace(/:\d+$/, "").replace(/^\[(.*)\]$/, "$1");
  if (!site.hostnames.includes(hostname)) return refuse(403, "This server has another name.");
  if ((request.headers.get("origin") ?? `http://${host}`) !== `http://${host}`) {
    return refuse(403, "Other sites may not use this server.");
  }
  const [, token, path] = new URL(request.url).pathname.split("/");
  if (!isSameSecret(token ?? "", site.token)) {
    return refuse(403, "Open the whole address that battleships printed.");
  }
  if (path === undefined) {
    return new Response(null, { status: 308, headers: { location: `${token}/` } });
  }
  if (request.method === "POST" && path === "messages") return receive(request, site);
  if (request.method !== "GET") return refuse(405, "That method is not allowed.");
  if (path === "events") return site.feed.subscribe();
  const file = FILES.get(path);
  if (!file) return refuse(404, "There is no such page.");
  return new Response(file.body, { headers: { "content-type": `${file.type}; charset=utf-8` } });
}

async function receive(request: Request, site: Site): Promise<Response> {
  // The runtime holds a body to its stated length, so checking that is enough.
  const length = request.headers.get("content-length");
  if (length === null || request.headers.has("transfer-encoding")) {
    return refuse(411, "A message must state its length.");
  }
  if (Number(length) > MAX_MESSAGE_BYTES) return refuse(413, "That message is too large.");
  const text = await request.text();
  const problem = attempt(() => site.onMessage(parsePageMessage(text)));
  return problem instanceof InputError
    ? refuse(400, problem.message)
    : new Response(null, { status: 204 });
}

/** Takes as long for a near guess as for a wild one. */
function isSameSecret(guess: string, secret: string): boolean {
  let difference = guess.length ^ secret.length;
  for (let i = 0; i < secret.length; i++) difference |= guess.charCodeAt(i) ^ secret.charCodeAt(i);
  return difference === 0;
}

function refuse(status: number, reason: string): Response {
  return new Response(reason, { status, headers: { "content-type": "text/plain; charset=utf-8" } });
}
