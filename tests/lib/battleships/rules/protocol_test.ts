import assert from "node:assert/strict";
import { PeerError } from "../../../../lib/battleships/rules/peer_error.ts";
import { Protocol } from "../../../../lib/battleships/rules/protocol.ts";

const cell = { x: 1, y: 6 };

function clientToFire() {
  const protocol = new Protocol("client");
  const event = protocol.receive({ type: "player", starts: "client" });
  assert.deepEqual(event, { type: "start", first: "you" });
  return protocol;
}

Deno.test("turns alternate after a hit as after a miss", () => {
  const protocol = clientToFire();
  protocol.send({ type: "fire", cell });
  assert.deepEqual(protocol.state, { due: "answer", from: "opponent", cell });
  protocol.receive({ type: "hit", cell });
  assert.deepEqual(protocol.state, { due: "fire", from: "opponent" });
});

Deno.test("the error's type says whose fault it is", () => {
  assert.throws(() => clientToFire().receive({ type: "fire", cell }), PeerError);
  for (
    const message of [{ type: "miss", cell }, { type: "fire", cell: { x: 10, y: 0 } }] as const
  ) {
    assert.throws(() => clientToFire().send(message), (error) => !(error instanceof PeerError));
  }
});

Deno.test("an answer about another cell is refused, and a swap is pointed out", () => {
  const protocol = clientToFire();
  protocol.send({ type: "fire", cell });
  assert.throws(
    () => protocol.receive({ type: "miss", cell: { x: 6, y: 1 } }),
    { message: /FIRE B7 with MISS G2.*swapped/ },
  );
});
