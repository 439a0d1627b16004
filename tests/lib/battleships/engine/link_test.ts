import assert from "node:assert/strict";
import { Link } from "../../../../lib/battleships/engine/link.ts";
import { CELLS } from "../../../../lib/battleships/rules/cell.ts";
import { memoryTransports } from "../../../../lib/net/transport.ts";

Deno.test("a link keeps the last six frames as evidence, oldest first", async () => {
  const [near, far] = memoryTransports(["near", "far"]);
  const [ours, theirs] = [new Link(near), new Link(far)];
  const frames = [];
  for (const cell of CELLS.slice(0, 5)) {
    await ours.send({ type: "fire", cell });
    await theirs.send({ type: "miss", cell });
    await ours.peek();
    ours.take();
    frames.push(["sent", { type: "fire", cell }], ["received", { type: "miss", cell }]);
    const kept = ours.recent.map(({ direction, message }) => [direction, message]);
    assert.deepEqual(kept, frames.slice(-6));
  }
});
