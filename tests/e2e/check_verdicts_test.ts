import assert from "node:assert/strict";
import { java, python, starter } from "../support/bots.ts";
import { apartFromStarts, AS_CLIENT, exceptions } from "../support/checker.ts";

Deno.test("both starter bots pass", { ignore: !python || !java }, async () => {
  const [javaClient, pythonClient, pythonServer] = await Promise.all([
    exceptions("--client", starter("java")),
    exceptions("--client", starter("python3")),
    exceptions("--server", starter("python3", "--serve")),
  ]);
  assert.deepEqual([javaClient, pythonClient], [AS_CLIENT, AS_CLIENT]);
  assert.deepEqual(apartFromStarts(pythonServer), ["framing.bad-input: note"]);
});
