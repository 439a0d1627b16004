import assert from "node:assert/strict";
import { LOCAL_NETWORK } from "../../../lib/net/network.ts";

Deno.test("a listener's port is free as soon as it has closed", async () => {
  for (let tries = 0; tries < 20; tries++) {
    const listener = await LOCAL_NETWORK.listen(0);
    await listener.close();
    assert.doesNotThrow(() => Deno.listen({ hostname: "127.0.0.1", port: listener.port }).close());
  }
});
