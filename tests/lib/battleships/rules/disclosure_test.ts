import assert from "node:assert/strict";
import { commitMessages, openingMessages } from "../../../../lib/battleships/rules/disclosure.ts";
import { Fleet } from "../../../../lib/battleships/rules/fleet.ts";
import type { Message } from "../../../../lib/battleships/rules/message.ts";
import { Protocol } from "../../../../lib/battleships/rules/protocol.ts";
import { parseShip } from "../../../../lib/battleships/rules/ship.ts";
import type { Role } from "../../../../lib/common/role.ts";
import { answerOf } from "./fixtures.ts";

const SALT = Array.from({ length: 16 }, (_, n) => n);
const TUG = "tug F7 across";
const openingOf = (ships: string[], salt: number[] = []) => ({ ships: ships.map(parseShip), salt });

/** A client that has lost, having missed at A1. It plays fair if the server has committed. */
function loser(commitment?: Message[]) {
  const protocol = new Protocol("client", { fair: commitment !== undefined });
  for (const message of commitment ?? []) protocol.receive(message);
  protocol.receive({ type: "player", starts: "server" });
  ["hit C3", "miss A1", "destroyed C4 tug C3 down"].map(answerOf).forEach((answer, turn) => {
    const [attack, defend] = turn === 1
      ? ["send", "receive"] as const
      : ["receive", "send"] as const;
    protocol[attack]({ type: "fire", cell: answer.cell });
    protocol[defend](answer);
  });
  return protocol;
}

const fairLoser = (ships = [TUG], role: Role = "server") =>
  loser(commitMessages(openingOf(ships, SALT), role));

function shown(protocol: Protocol, ships: string[], salt?: number[]) {
  for (const message of openingMessages(openingOf(ships, salt))) protocol.receive(message);
  return protocol;
}

Deno.test("a winner that reveals nothing is normal", () => {
  const protocol = loser();
  assert.deepEqual([protocol.winner, protocol.expected], ["opponent", { due: "reveal" }]);
  protocol.receiveClose();
  assert.deepEqual([protocol.state, protocol.revealed], [
    { due: "nothing", winner: "opponent" },
    undefined,
  ]);
});

Deno.test("a reveal is whole at the close, or at the sixth ship", () => {
  const small = shown(loser(), [TUG]);
  assert.equal(small.revealed, undefined);
  small.receiveClose();
  assert.deepEqual(small.revealed, [parseShip(TUG)]);

  const ships = [TUG, "tug A2 a", "sub A3 a", "cruiser A4 a", "destroyer A5 a", "carrier A6 a"];
  const full = shown(loser(), ships);
  assert.deepEqual(full.revealed, Fleet.of(ships).ships);
  assert.throws(() => shown(full, [TUG]), /sent REVEAL, the Tug at F7–G7 after the end/);
});

Deno.test("a revealed fleet must be legal, and give the answers that were given", () => {
  assert.throws(() => shown(loser(), ["sub A3 a"]).receiveClose(), /illegal fleet.*no Tug/);
  assert.throws(
    () => shown(loser(), ["tug A1 a"]).receiveClose(),
    /answered MISS A1, but.*gives HIT A1/,
  );
  assert.throws(() => shown(loser(), [TUG], SALT), /sent SALT after the end/);
});

Deno.test("our own fleet and salt go out after the end, and need no turn", () => {
  const protocol = fairLoser();
  for (const message of openingMessages(openingOf([TUG], SALT))) protocol.send(message);
  assert.deepEqual(protocol.state, { due: "opening", winner: "opponent" });
});

Deno.test("a commitment is the SHA-256 of salt, role and ships, in eight frames", async () => {
  for (const [role, code] of [["client", 8], ["server", 9]] as const) {
    const hashed = Uint8Array.of(...SALT, code, 16, 5, 6, 6, 6);
    const digest = [...new Uint8Array(await crypto.subtle.digest("SHA-256", hashed))];
    assert.deepEqual(
      commitMessages(openingOf([TUG], SALT), role),
      Array.from({ length: 8 }, () => ({ type: "commit", bytes: digest.splice(0, 4) })),
    );
  }
});

Deno.test("fair play starts only once the peer's whole commitment has come", () => {
  const server = new Protocol("server", { fair: true });
  const player = { type: "player", starts: "client" } as const;
  for (const message of commitMessages(openingOf([TUG], SALT), "client")) {
    server.send(message);
    assert.throws(() => server.send(player), /This side sent PLAYER/);
    assert.throws(() => server.receive(player), /without committing to its fleet/);
    server.receive(message);
  }
  assert.deepEqual(server.state, { due: "player", from: "you" });
  assert.throws(
    () => server.receive({ type: "commit", bytes: [1, 2, 3, 4] }),
    /COMMIT when we expected nothing/,
  );
});

Deno.test("an opening proves the fleet that was committed to, and a close proves nothing", () => {
  const protocol = shown(fairLoser(), [TUG], SALT.slice(0, 12));
  protocol.receiveClose();
  assert.deepEqual([protocol.state.due, protocol.revealed], ["opening", undefined]);
  shown(protocol, [], SALT.slice(12));
  assert.deepEqual([protocol.state.due, protocol.revealed], ["nothing", [parseShip(TUG)]]);
});

Deno.test("an opening with another fleet or salt is refused", () => {
  assert.throws(() => shown(fairLoser(), ["tug F7 down"], SALT), /moved a ship/);
  assert.throws(() => shown(fairLoser(), [TUG], SALT.toReversed()), /moved a ship/);
});

Deno.test("a rival behind a referee may have our own role, but not our own commitment", () => {
  const [ours, theirs] = [SALT, SALT.toReversed()].map((salt) => ({
    ships: [parseShip(TUG)],
    salt,
  }));
  function hearOpening(opening: Parameters<typeof openingMessages>[0]) {
    const protocol = new Protocol("client", { fair: true });
    for (const message of commitMessages(ours!, "client")) protocol.send(message);
    for (const message of commitMessages(opening, "client")) protocol.receive(message);
    protocol.receive({ type: "player", starts: "server" });
    const cell = parseShip(TUG);
    protocol.receive({ type: "fire", cell });
    protocol.send({ type: "destroyed", cell, ship: cell });
    for (const message of openingMessages(opening)) protocol.receive(message);
    return protocol.state.due;
  }
  assert.equal(hearOpening(theirs!), "nothing");
  assert.throws(() => hearOpening(ours!), /moved a ship/);
});

Deno.test("a true opening does not excuse a false answer, no fleet or a seventh ship", () => {
  assert.throws(() => shown(fairLoser(["tug A1 a"]), ["tug A1 a"], SALT), /gives HIT A1/);
  assert.throws(() => shown(fairLoser([]), [], SALT), /illegal fleet/);
  assert.throws(() => shown(fairLoser(), Array(7).fill(TUG)), /expected its fleet and its salt/);
});

Deno.test("a server that has won checks the client's opening too", () => {
  const server = new Protocol("server", { fair: true });
  for (const message of commitMessages(openingOf([TUG], SALT), "client")) server.receive(message);
  server.send({ type: "player", starts: "server" });
  ["hit F7", "miss A1", `destroyed G7 ${TUG}`].map(answerOf).forEach((answer, turn) => {
    server[turn === 1 ? "receive" : "send"]({ type: "fire", cell: answer.cell });
    server[turn === 1 ? "send" : "receive"](answer);
  });
  assert.deepEqual(shown(server, [TUG], SALT).state, { due: "nothing", winner: "you" });
});
