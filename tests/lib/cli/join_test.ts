import assert from "node:assert/strict";
import { holdPort } from "../../support/held_port.ts";
import { runHere } from "../../support/in_process.ts";

Deno.test("--wait is in seconds, in both games", async () => {
  using closed = await holdPort();
  for (const command of [["join"], ["tank", "join"]]) {
    const { stderr } = await runHere(...command, closed.address, "--player", "ai", "--wait", "0.1");
    assert.match(stderr, /refused for 0\.1 s\./, command.join(" "));
  }
});
