import assert from "node:assert/strict";
import { dirname } from "node:path";
import { java, python, starter } from "../support/bots.ts";
import { apartFromStarts, AS_CLIENT, exceptions } from "../support/checker.ts";
import { inCheckout, scratchPath } from "../support/files.ts";
import { Process, quoted } from "../support/program.ts";
import { findTool } from "../support/tools.ts";

const javac = findTool("javac");

/** Compiled once, since running the source would compile it for every game. */
async function javaStarter() {
  const classes = dirname(scratchPath("Bot.class"));
  await new Process([javac!, "-d", classes, inCheckout("examples/Bot.java")]).finished();
  return quoted([java!, "-cp", classes, "Bot", "{host}", "{port}"]);
}

Deno.test("both starter bots pass", { ignore: !python || !java || !javac }, async () => {
  const [javaClient, pythonClient, pythonServer] = await Promise.all([
    javaStarter().then((command) => exceptions("--client", command)),
    exceptions("--client", starter("python3")),
    exceptions("--server", starter("python3", "--serve")),
  ]);
  assert.deepEqual([javaClient, pythonClient], [AS_CLIENT, AS_CLIENT]);
  assert.deepEqual(apartFromStarts(pythonServer), ["framing.bad-input: note"]);
});
