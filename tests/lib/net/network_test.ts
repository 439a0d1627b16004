import assert from "node:assert/strict";
import { LOCAL_NETWORK } from "../../../lib/net/network.ts";
import { aloneTest } from "../../support/alone.ts";
import { holdPort } from "../../support/held_port.ts";

aloneTest(import.meta, "a listener's port is free as soon as it has closed", async () => {
  using held = await holdPort();
  for (let tries = 0; tries < 20; tries++) {
    const listener = await LOCAL_NETWORK.listen(held.port);
    await listener.close();
    assert.doesNotThrow(() => Deno.listen({ hostname: "127.0.0.1", port: listener.port }).close());
  }
});
