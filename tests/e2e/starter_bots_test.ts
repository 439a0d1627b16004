import assert from "node:assert/strict";
import { java, python } from "../support/bots.ts";
import { inCheckout } from "../support/files.ts";
import { holdPort } from "../support/held_port.ts";
import { runHere } from "../support/in_process.ts";
import { Process, startServer } from "../support/program.ts";

const FAIR = ["--fair", "--player", "ai:hunt", "--seed", "1", "--json"];

const BOTS = [
  { file: "bot.py", tool: python, flags: [] },
  // Java would spend longer optimising its compiler than compiling the bot.
  { file: "Bot.java", tool: java, flags: ["-XX:TieredStopAtLevel=1"] },
];

for (const { file, tool, flags } of BOTS) {
  const bot = (...args: string[]) =>
    new Process([tool!, ...flags, inCheckout(`examples/${file}`), ...args]);

  Deno.test(`${file} plays fair when asked, and as a host`, { ignore: !tool }, async () => {
    const server = startServer(...FAIR);
    using held = await holdPort();
    const [guest, host, served, joined] = await Promise.all([
      bot("127.0.0.1", `${await server.port()}`).finished(),
      bot("--serve", `${held.port}`, "--fair").finished(),
      server.finished(),
      runHere("join", held.address, "--wait", "60", ...FAIR),
    ]);
    for (const { code, stderr } of [guest, host, served, joined]) assert.equal(code, 0, stderr);
    for (const { json } of [served, joined]) assert.equal(json()[0].fair, true);
  });
}
