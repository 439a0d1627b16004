import assert from "node:assert/strict";
import * as v from "valibot";
import { InputError } from "../../../lib/common/errors.ts";
import type { PageApp } from "../../../lib/web/app.ts";
import { WebServer } from "../../../lib/web/server.ts";
import { eventually } from "../../support/tools.ts";

const appNamed = (name: string): PageApp<{ count: number }, string> => ({
  script: `// ${name}`,
  style: `.${name} {}`,
  messages: v.literal(name),
});
const [RED, BLUE] = [appNamed("red"), appNamed("blue")];

async function ask(url: string, message?: string) {
  const response = await fetch(url, message ? { method: "POST", body: `"${message}"` } : {});
  return { status: response.status, text: await response.text() };
}

function serverTest(name: string, body: (web: WebServer) => Promise<void>) {
  Deno.test(name, async () => {
    const web = new WebServer();
    try {
      await body(web);
    } finally {
      await web.close();
    }
  });
}

serverTest("pages on one port each have their own files and messages", async (web) => {
  const heard: string[] = [];
  const red = web.addPage(RED, (message) => heard.push(`first ${message}`));
  const blue = web.addPage(BLUE, (message) => heard.push(`second ${message}`));
  const watcher = web.addPage(RED);
  assert.equal(new URL(red.url).origin, new URL(blue.url).origin);
  assert.equal((await ask(`${red.url}page.js`)).text, "// red");
  assert.equal((await ask(`${blue.url}page.js`)).text, "// blue");
  assert.match((await ask(`${blue.url}page.css`)).text, /^:root.*\.blue \{\}$/s);

  assert.equal((await ask(`${blue.url}messages`, "blue")).status, 204);
  assert.equal((await ask(`${red.url}messages`, "blue")).status, 400);
  assert.deepEqual(await ask(`${watcher.url}messages`, "red"), {
    status: 400,
    text: "This page is only for watching.",
  });
  assert.deepEqual(heard, ["second blue"]);
});

serverTest("closing a page tells its viewers, and leaves the others open", async (web) => {
  const [first, second] = [web.addPage(RED), web.addPage(RED)];
  first.publish({ count: 1 });
  second.publish({ count: 2 });
  const firstEvents = await fetch(`${first.url}events`);
  const secondEvents = await fetch(`${second.url}events`);
  const data = async (events: Response) => (await events.text()).match(/(?<=^data: ).*/gm);

  first.close("Won.");
  assert.deepEqual(await data(firstEvents), ['{"count":1}', '"Won."']);
  assert.equal((await ask(first.url)).status, 403);
  assert.equal((await ask(second.url)).status, 200);
  await web.close();
  assert.deepEqual(await data(secondEvents), ['{"count":2}', '""']);
});

serverTest("an idle stream carries a heartbeat", async (web) => {
  const events = (await fetch(`${web.addPage(RED).url}events`)).body!.getReader();
  assert.match(new TextDecoder().decode((await events.read()).value), /^event: heartbeat$/m);
  await events.cancel();
});

serverTest("hundreds of pages come and go on the same port", async (web) => {
  const pages = Array.from({ length: 500 }, (_, n) => web.addPage(appNamed(`n${n}`)));
  assert.equal((await ask(`${pages[499]!.url}page.js`)).text, "// n499");
  for (const page of pages) page.close();
  const late = web.addPage(RED);
  assert.equal(new URL(late.url).origin, new URL(pages[0]!.url).origin);
  assert.equal((await ask(late.url)).status, 200);
  assert.equal((await ask(late.url.slice(0, -2))).status, 403);
});

serverTest("the port is not taken until there is a page", async (web) => {
  const port = Number(new URL(web.addPage(RED).url).port);
  const other = new WebServer({ port });
  assert.throws(
    () => other.addPage(RED),
    (error) => error instanceof InputError && error.remedy === "other-page-address",
  );
  await other.close();
});

serverTest("a viewer whose connection ends is no longer counted", async (web) => {
  const page = web.addPage(RED);
  const events = await fetch(`${page.url}events`);
  assert.ok(page.isWatched());
  await events.body!.cancel();
  await eventually(() => !page.isWatched());
});

serverTest(
  "a proxy's HTTP/1.0 is answered, and other bytes end only their connection",
  async (web) => {
    const { pathname, port } = new URL(web.addPage(RED).url);
    async function answerTo(text: string) {
      const connection = await Deno.connect({ hostname: "127.0.0.1", port: Number(port) });
      await connection.write(new TextEncoder().encode(text));
      return await new Response(connection.readable).text();
    }
    assert.doesNotMatch(await answerTo("JOIN#\r\n\r\n"), / 200 /);
    const answer = await answerTo(`GET ${pathname}page.js HTTP/1.0\r\nhost: localhost\r\n\r\n`);
    assert.match(answer, /^HTTP\/1.0 200 .*\/\/ red$/s);
  },
);
