import assert from "node:assert/strict";
import type { Message } from "../../../../lib/battleships/rules/message.ts";
import { PeerError } from "../../../../lib/battleships/rules/peer_error.ts";
import { Protocol } from "../../../../lib/battleships/rules/protocol.ts";
import { answerOf, peerErrorOf } from "./fixtures.ts";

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

Deno.test("an answer that is wrong in only x or only y is refused too", () => {
  for (const text of ["miss B8", "miss C7"]) {
    const protocol = clientToFire();
    protocol.send({ type: "fire", cell });
    assert.throws(() => protocol.receive(answerOf(text)), /own x and y\.$/);
  }
});

Deno.test("in each state of a game, only the due message from the due side is taken", () => {
  const samples: Message[] = [
    { type: "player", starts: "server" },
    { type: "fire", cell },
    { type: "hit", cell },
    { type: "commit", bytes: [1, 2, 3, 4] },
    { type: "salt", bytes: [1, 2, 3, 4] },
    { type: "reveal", ship: { type: "tug", x: 0, y: 0, direction: "down" } },
  ];
  const steps = [["send", 0], ["send", 1], ["receive", 2], ["receive", 1], ["send", 2]] as const;
  const protocol = new Protocol("server");
  const expected = steps.map(([dueWay, due]) => {
    for (const way of ["send", "receive"] as const) {
      for (const message of samples) {
        if (way === dueWay && message === samples[due]) continue;
        const blamed = way === "send" ? /This side sent/ : /The opponent sent/;
        assert.throws(() => protocol[way](message), blamed);
      }
    }
    const { expected } = protocol;
    protocol[dueWay](samples[due]!);
    return expected.due;
  });
  assert.deepEqual(expected, ["silence", "silence", "answer", "fire", "silence"]);
  assert.deepEqual([protocol.first, protocol.winner], ["you", undefined]);
});

Deno.test("PLAYER says who starts, for each role", () => {
  const [server, client] = [new Protocol("server"), new Protocol("client")];
  assert.deepEqual(server.send({ type: "player", starts: "client" }), {
    type: "start",
    first: "opponent",
  });
  client.receive({ type: "player", starts: "server" });
  assert.deepEqual(client.state, { due: "fire", from: "opponent" });
});

Deno.test("the peer's answers are audited", () => {
  const protocol = clientToFire();
  protocol.send({ type: "fire", cell });
  const error = peerErrorOf(() => protocol.receive({ type: "repeat", cell }));
  assert.equal(error?.fault.kind, "false-repeat");
});

Deno.test("a repeated shot spends the turn, and a side may fire 1,000 shots but no more", () => {
  const protocol = new Protocol("client");
  protocol.receive({ type: "player", starts: "server" });
  for (let turn = 0; turn < 1000; turn++) {
    const answer = { type: turn === 0 ? "miss" : "repeat", cell } as const;
    protocol.receive({ type: "fire", cell });
    protocol.send(answer);
    protocol.send({ type: "fire", cell });
    protocol.receive(answer);
  }
  assert.equal(protocol.shotsBy("opponent").length, 1000);
  assert.throws(() => protocol.receive({ type: "fire", cell }), /opponent fired 1,000 shots/);
});
