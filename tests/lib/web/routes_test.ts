import assert from "node:assert/strict";
import { sleep } from "../../../lib/common/wait.ts";
import { shared } from "../../../lib/web/events.ts";
import { Feed } from "../../../lib/web/feed.ts";
import { NO_SIGN_MS } from "../../../lib/web/heartbeat.ts";
import { respond } from "../../../lib/web/routes.ts";
import { keyOf, newSecret } from "../../../lib/web/secrets.ts";
import { virtualTest } from "../../support/virtual_time.ts";

const page = { script: "", style: "", feed: new Feed(), receive() {} };
const SITE = {
  hostnames: ["localhost", "::1"],
  proxyOrigin: "https://games.example",
  pages: new Map([[keyOf("secret"), page]]),
};

function ask(path: string, headers: Record<string, string> = {}, method = "GET") {
  const init = { method, headers: { host: "localhost:80", ...headers } };
  return respond(new Request(`http://localhost${path}`, init), "127.0.0.1", SITE);
}

const statusOf = async (...args: Parameters<typeof ask>) => (await ask(...args)).status;

Deno.test("a page needs its secret, one of the server's names, and its own origin", async () => {
  const allowed: Record<string, string>[] = [
    { host: "LOCALHOST" },
    { host: "[::1]:80" },
    { origin: "http://localhost:80" },
    { origin: "https://games.example" },
  ];
  const refused: Record<string, string>[] = [{ host: "localhost.example" }, {
    origin: "http://localhost:81",
  }, { origin: "null" }];
  for (const headers of allowed) assert.equal(await statusOf("/secret/", headers), 200);
  for (const headers of refused) assert.equal(await statusOf("/secret/", headers), 403);
  assert.equal(await statusOf(`/${keyOf("secret")}/`), 403);
  assert.equal(await statusOf("/secret/other"), 404);
  assert.equal(await statusOf("/secret/", {}, "POST"), 405);
});

Deno.test("a message states its length, which is at most 4,096 bytes", async () => {
  const post = (headers: Record<string, string>) => statusOf("/secret/messages", headers, "POST");
  assert.equal(await post({ "content-length": "4096" }), 204);
  assert.equal(await post({ "content-length": "4097" }), 413);
  assert.equal(await post({}), 411);
  assert.equal(await post({ "content-length": "1", "transfer-encoding": "chunked" }), 411);
});

Deno.test("even a refusal is not stored, framed or sniffed, and leaks no address", async () => {
  const { headers } = await ask("/");
  assert.match(
    headers.get("content-security-policy")!,
    /^default-src 'none'; script-src 'self';.*frame-ancestors 'none'/,
  );
  assert.match(headers.get("cache-control")!, /no-store/);
  assert.equal(headers.get("referrer-policy"), "same-origin");
  assert.equal(headers.get("x-content-type-options"), "nosniff");
});

Deno.test("a secret has 128 bits, and is new each time", () => {
  const secrets = Array.from({ length: 50 }, () => newSecret());
  assert.equal(new Set(secrets.filter((secret) => /^[0-9a-f]{32}$/.test(secret))).size, 50);
});

Deno.test("a full feed turns a viewer away until another leaves", async () => {
  const feed = new Feed(2);
  const [first, second, third] = [feed.subscribe(), feed.subscribe(), feed.subscribe()];
  assert.deepEqual([second.status, third.status], [200, 503]);
  await first.body!.cancel();
  assert.equal(feed.isWatched, true);
  await second.body!.cancel();
  assert.deepEqual([feed.isWatched, feed.subscribe().status], [false, 200]);
});

Deno.test("viewers skip to the latest state, which is worked out once", async () => {
  const feed = new Feed();
  const viewers = [feed.subscribe(), feed.subscribe()];
  let calls = 0;
  feed.publish(() => assert.fail());
  feed.publish(() => ({ calls: ++calls }));
  feed.close(undefined);
  for (const viewer of viewers) {
    const events = (await viewer.text()).match(/(?<=^(event|data): ).*/gm);
    assert.deepEqual(events, ["state", '{"calls":1}', "heartbeat", "null"]);
  }
});

virtualTest("a viewer with a name is kept only while it gives signs of life", async () => {
  const { body } = await ask("/secret/events?viewer=phone");
  for (const name of ["phone", "phone", "tablet"]) {
    await sleep(NO_SIGN_MS - 1);
    assert.equal(page.feed.isWatched, true);
    assert.equal(await statusOf(`/secret/alive?viewer=${name}`, {}, "POST"), 204);
  }
  assert.equal(page.feed.silentMs, NO_SIGN_MS - 1);
  await sleep(2);
  assert.deepEqual([page.feed.isWatched, page.feed.silentMs], [false, Infinity]);
  await assert.rejects(body!.getReader().read(), /silent/);
});

virtualTest("a program that only reads the events need give no sign of life", async () => {
  const feed = new Feed();
  feed.subscribe();
  await sleep(10 * NO_SIGN_MS);
  assert.deepEqual([feed.isWatched, feed.silentMs], [true, 0]);
});

virtualTest("a page that connects again takes the place of its dead stream", async () => {
  const feed = new Feed(1);
  const dead = feed.subscribe(undefined, "phone");
  await sleep(NO_SIGN_MS - 1);
  assert.equal(feed.subscribe(undefined, "phone").status, 200);
  await assert.rejects(dead.text(), /connected again/);
  await sleep(NO_SIGN_MS - 1);
  assert.equal(feed.isWatched, true);
});

virtualTest("a dead stream that is noticed late does not end the page's new one", async () => {
  const feed = new Feed();
  const oldRequest = new AbortController();
  feed.subscribe(oldRequest.signal, "phone");
  const renewed = feed.subscribe(undefined, "phone");
  oldRequest.abort();
  assert.equal(feed.isWatched, true);
  feed.publish({ turn: 2 });
  feed.close("Over.");
  assert.match(await renewed.text(), /"turn":2.*Over/s);
});

Deno.test("a shared field is encoded once, and arrives like any other", async () => {
  let encodings = 0;
  const hall = shared({ toJSON: () => ({ names: ["Zoë"], encodings: ++encodings }) });
  for (const state of [{ hall }, { first: null, hall, last: 0 }]) {
    const feed = new Feed();
    const viewer = feed.subscribe();
    feed.publish(state);
    feed.close("");
    const [data] = (await viewer.text()).match(/(?<=^data: ).*/m)!;
    assert.deepEqual(JSON.parse(data), { ...state, hall: { names: ["Zoë"], encodings: 1 } });
  }
});
