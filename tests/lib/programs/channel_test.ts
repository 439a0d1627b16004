import assert from "node:assert/strict";
import { memoryTransports } from "../../../lib/net/transport.ts";
import { Channel } from "../../../lib/programs/sandbox/channel.ts";

/** A channel on which these pieces have come, and that is still open. */
function channelWith(...pieces: string[]) {
  const [ours, theirs] = memoryTransports(["agent", "us"]);
  for (const piece of pieces) theirs.write(new TextEncoder().encode(piece));
  return new Channel(ours);
}

Deno.test("lines are read however they arrive, and the bytes after them are kept", async () => {
  const channel = channelWith('{"a"', ":1}\n2\nre", "st");
  assert.deepEqual([await channel.receive(), await channel.receive()], [{ a: 1 }, 2]);
  const rest = channel.rest();
  const texts = [await rest.read(), await rest.read()].map((bytes) =>
    new TextDecoder().decode(bytes)
  );
  assert.deepEqual(texts, ["re", "st"]);
});

Deno.test("a line that is not JSON, or that passes a megabyte, gives nothing", async () => {
  assert.equal(await channelWith("{\n").receive(), undefined);
  assert.equal(await channelWith(" ".repeat(2 ** 20 - 1), "1\n").receive(), 1);
  assert.equal(await channelWith(" ".repeat(2 ** 20), "1\n").receive(), undefined);
});
