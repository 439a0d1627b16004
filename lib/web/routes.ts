import { attempt, InputError } from "../common/errors.ts";
import type { Feed } from "./feed.ts";
import baseStyle from "./page/base.css" with { type: "text" };
import html from "./page/index.html" with { type: "text" };
import { keyOf } from "./secrets.ts";

const MAX_MESSAGE_BYTES = 4096;

const HEADERS = {
  "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; " +
    "connect-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'",
  // no-transform stops the runtime from compressing, which would hold events back.
  "cache-control": "no-store, no-transform",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
};

export interface ServedPage {
  readonly script: string;
  readonly style: string;
  readonly feed: Feed;
  /** Throws an {@link InputError} to refuse a message. */
  readonly receive: (text: string, from: string) => void;
}

export interface ServedSite {
  /** The names that the server may be asked for by. Any other is a DNS-rebinding attempt. */
  readonly hostnames: readonly string[];
  /** The origin of a proxy in front of the server, if there is one. */
  readonly proxyOrigin?: string;
  /** By the key of their secrets. */
  readonly pages: ReadonlyMap<string, ServedPage>;
}

/** `ended` aborts when the browser has gone. */
export async function respond(
  request: Request,
  from: string,
  site: ServedSite,
  ended?: AbortSignal,
): Promise<Response> {
  const response = await route(request, from, site, ended);
  for (const [name, value] of Object.entries(HEADERS)) response.headers.set(name, value);
  return response;
}

function route(
  request: Request,
  from: string,
  site: ServedSite,
  ended?: AbortSignal,
): Response | Promise<Response> {
  const host = request.headers.get("host") ?? "";
  const hostname = host.toLowerCase().replace(/:\d+$/, "").replace(/^\[(.*)\]$/, "$1");
  if (!site.hostnames.includes(hostname)) return refuse(403, "This server has another name.");
  const origin = request.headers.get("origin");
  if (origin !== null && origin !== `http://${host}` && origin !== site.proxyOrigin) {
    return refuse(403, "Other sites may not use this server.");
  }
  const { pathname, searchParams } = new URL(request.url);
  const [, token = "", path] = pathname.split("/");
  const page = site.pages.get(keyOf(token));
  if (!page) {
    return refuse(403, "No page has this address now. Open the whole address that you were given.");
  }
  if (path === undefined) {
    return new Response(null, { status: 308, headers: { location: `${token}/` } });
  }
  if (request.method === "POST" && path === "messages") return receive(request, from, page);
  const viewer = searchParams.get("viewer") ?? undefined;
  if (request.method === "POST" && path === "alive" && viewer !== undefined) {
    page.feed.noteSignOfLife(viewer);
    return new Response(null, { status: 204 });
  }
  if (request.method !== "GET") return refuse(405, "That method is not allowed.");
  if (path === "events") return page.feed.subscribe(ended, viewer);
  if (path === "") return file("text/html", html);
  if (path === "page.js") return file("text/javascript", page.script);
  if (path === "page.css") return file("text/css", baseStyle + page.style);
  return refuse(404, "There is no such page.");
}

async function receive(request: Request, from: string, page: ServedPage): Promise<Response> {
  // The runtime holds a body to its stated length, so checking that is enough.
  const length = request.headers.get("content-length");
  if (length === null || request.headers.has("transfer-encoding")) {
    return refuse(411, "A message must state its length.");
  }
  if (Number(length) > MAX_MESSAGE_BYTES) return refuse(413, "That message is too large.");
  const text = await request.text();
  const problem = attempt(() => page.receive(text, from));
  return problem instanceof InputError
    ? refuse(400, problem.message)
    : new Response(null, { status: 204 });
}

function file(type: string, body: string): Response {
  return new Response(body, { headers: { "content-type": `${type}; charset=utf-8` } });
}

function refuse(status: number, reason: string): Response {
  return new Response(reason, { status, headers: { "content-type": "text/plain; charset=utf-8" } });
}
