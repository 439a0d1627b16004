import assert from "node:assert/strict";
import { java, python } from "../support/bots.ts";
import { inCheckout } from "../support/files.ts";
import { Process, run, startServer } from "../support/program.ts";

const FAIR = ["--fair", "--player", "ai:hunt", "--seed", "1", "--json"];

function freePort() {
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const { port } = listener.addr;
  listener.close();
  return port;
}

for (const [tool, file] of [[python, "bot.py"], [java, "Bot.java"]]) {
  const bot = (...args: string[]) => new Process([tool!, inCheckout(`examples/${file}`), ...args]);

  Deno.test(`${file} plays fair when asked, and as a host`, { ignore: !tool }, async () => {
    const server = startServer(...FAIR);
    const port = freePort();
    const [guest, host, served, joined] = await Promise.all([
      bot("127.0.0.1", `${await server.port()}`).finished(),
      bot("--serve", `${port}`, "--fair").finished(),
      server.finished(),
      run("join", `127.0.0.1:${port}`, "--wait", "60", ...FAIR),
    ]);
    for (const { code, stderr } of [guest, host, served, joined]) assert.equal(code, 0, stderr);
    for (const { json } of [served, joined]) assert.equal(json()[0].fair, true);
  });
}
