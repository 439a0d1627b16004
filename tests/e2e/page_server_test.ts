import assert from "node:assert/strict";
import { dirname } from "node:path";
import { pageAddress } from "../support/browser.ts";
import { inCheckout, scratchFile } from "../support/files.ts";
import { holdPort } from "../support/held_port.ts";
import { ON_LOOPBACK, Process, PROGRAM, start } from "../support/program.ts";
import { eventually, inTime } from "../support/tools.ts";

async function statusOf(url: URL, head: string, body = "") {
  const connection = await Deno.connect({ hostname: url.hostname, port: Number(url.port) });
  await connection.write(
    new TextEncoder().encode(`${head.replaceAll("\n", "\r\n")}\r\n\r\n${body}`),
  );
  const reply = new Uint8Array(12);
  await connection.read(reply);
  connection.close();
  return Number(new TextDecoder().decode(reply).slice(9));
}

Deno.test("the page's server checks the token, Host, Origin and size", async () => {
  const program = start("play", "--player", "web", "--no-open");
  const url = new URL(await pageAddress(program));
  const { host, pathname } = url;
  assert.equal(url.hostname, "127.0.0.1");
  const post = `POST ${pathname}messages HTTP/1.1\nHost: ${host}`;
  const cases: [number, string, string?][] = [
    [200, `GET ${pathname} HTTP/1.1\nHost: ${host}`],
    [403, `GET / HTTP/1.1\nHost: ${host}`],
    [403, `GET /${"0".repeat(32)}/events HTTP/1.1\nHost: ${host}`],
    [403, `GET ${pathname} HTTP/1.1\nHost: rebound.example:${url.port}`],
    [403, `${post}\nOrigin: http://other.example\nContent-Length: 2`, "{}"],
    [413, `${post}\nContent-Length: 5000`],
    [411, `${post}\nTransfer-Encoding: chunked`],
    [400, `${post}\nContent-Length: 2`, "{}"],
  ];
  for (const [status, head, body] of cases) {
    assert.equal(await statusOf(url, head, body), status, head);
  }
  await program.stop();
});

Deno.test("the page is never sent an enemy ship that has not sunk", async () => {
  const moves = scratchFile("m.txt", "tug A1 across\ncarrier J1 down\nA5 A6 A7 A8");
  const program = start("play", "--player", "web", "--no-open", "--opponent", `script:${moves}`);
  const url = await pageAddress(program);
  const events = (await fetch(`${url}events`)).body!.pipeThrough(new TextDecoderStream())
    .getReader();
  let received = "";
  const until = async (pattern: RegExp) => {
    while (!pattern.test(received)) {
      const { value } = await inTime(events.read(), () => `${pattern} in ${received}`);
      received += value ?? assert.fail(received);
    }
  };
  const send = async (message: object) => {
    const response = await fetch(`${url}messages`, {
      method: "POST",
      body: JSON.stringify(message),
    });
    assert.equal(await response.text(), "");
  };
  await until(/"placing"/);
  await send({ type: "place", ships: ["tug I10 across"] });
  await until(/"your-turn"/);
  for (const cell of ["J1", "A1", "B1"]) await send({ type: "fire", cell });
  await until(/"sunk"/);
  assert.doesNotMatch(received, /carrier/);
  await events.cancel();
  await program.stop();
});

for (
  const command of [
    ["play", "--player", "web", "--opponent", "web"],
    ["tank", "serve", ...ON_LOOPBACK, "--watch", "--player", "web"],
  ]
) {
  Deno.test(`two pages share one port: ${command.join(" ")}`, async () => {
    using held = await holdPort();
    const port = String(held.port);
    const program = start(...command, "--no-open", "--web-port", port);
    const [, ...urls] = await program.sees(/Open (http\S+).*Open (http\S+)/s);
    assert.notEqual(urls[0], urls[1]);
    const streams: Response[] = [];
    for (const url of urls) {
      assert.equal(new URL(url).port, port);
      streams.push(await fetch(`${url}events`));
    }
    assert.equal((await program.stop()).code, 130);
    for (const stream of streams) assert.match(await stream.text(), /closed\ndata: "Interrupted/);
  });
}

const ON_LINUX = { ignore: Deno.build.os !== "linux" };

/** Makes any xdg-open turn to `browser`, whatever the desktop. */
const startWithBrowser = (browser: string, path: string) =>
  new Process([...PROGRAM, "play", "--player", "web"], {
    PATH: path,
    BROWSER: browser,
    XDG_CURRENT_DESKTOP: "X-Generic",
    DISPLAY: "",
    WAYLAND_DISPLAY: "",
  });

Deno.test(
  "the browser is opened outside the process group that Ctrl-C stops",
  ON_LINUX,
  async () => {
    const log = scratchFile("browser.log", "");
    const printGroup = "cut -d' ' -f5 /proc/$$/stat";
    const browser = scratchFile("xdg-open", `#!/bin/sh\necho "$1 $(${printGroup})" > '${log}'\n`);
    Deno.chmodSync(browser, 0o755);
    const program = startWithBrowser(browser, `${dirname(browser)}:${Deno.env.get("PATH")}`);
    const url = await pageAddress(program);
    await eventually(() => Deno.readTextFileSync(log), () => "the browser to be opened");
    const ownGroup = Deno.readTextFileSync(`/proc/${program.child.pid}/stat`).split(" ")[4];
    await program.stop();
    const [opened, group] = Deno.readTextFileSync(log).trim().split(" ");
    assert.equal(opened, url);
    assert.notEqual(group, ownGroup);
  },
);

Deno.test("a browser that cannot be started is passed over in silence", async () => {
  using closed = await holdPort();
  const module = new URL("../../lib/web/open_page.ts", import.meta.url);
  const script = `import { openBrowser } from "${module}";
    await openBrowser("http://${closed.address}/");
    console.log("carried on");`;
  const flags = ["-A", "--deny-run", "--quiet", "--config", inCheckout("deno.json")];
  const opener = new Process([Deno.execPath(), "run", ...flags, scratchFile("open.ts", script)]);
  const { code, stdout, stderr } = await opener.finished();
  assert.deepEqual([code, stdout, stderr], [0, "carried on\n", ""]);
});
