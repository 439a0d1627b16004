import assert from "node:assert/strict";
import { formatShip } from "../../../../lib/battleships/rules/ship.ts";
import { join, type JoinOptions, play, type Player } from "../../../../lib/mod.ts";
import { outcomeOf, puppet, RawPeer } from "../../../support/peer.ts";

/** Our client against a server that sends `script` and then does as `ending` says. */
async function against(script: string, ending: "close" | "stay", options: JoinOptions = {}) {
  const { port, accepted } = RawPeer.listen();
  const player = puppet(["tug A1 across"], ["F7", "G7"]);
  const joined = join(`127.0.0.1:${port}`, () => player, options);
  const peer = await accepted;
  await peer.send(script);
  if (ending === "close") await peer.connection.closeWrite();
  await joined;
  const sent = await peer.read(1000);
  peer.close();
  return { ...outcomeOf(player), sent };
}

const WE_LOSE = "5 2 7 9 6  5 3 10 0 0 6  5 3 12 5 6 6  5 3 10 1 0 6";

Deno.test("a bad peer ends the game with what came and what was expected", async () => {
  const cases: [string, "close" | "stay", RegExp][] = [
    ["", "close", /closed the connection.*expected PLAYER/],
    ["5 2 7 8 6 5 3 12", "close", /middle of a frame, after the bytes 5 3 12/],
    ["5 3 10 0 0 6", "stay", /sent FIRE A1 when we expected PLAYER.*5 3 10 0 0 6/],
    ["5 2 7 8 6 5 3 10 0 0 6", "stay", /expected the answer to FIRE F7/],
    ["5 2 7 8 6 5 3 12 1 1 6", "stay", /answered FIRE F7 with MISS B2/],
    ["5 2 7 8 6 5 3 11 5 6 6", "stay", /had not been shot before/],
    ["5 2 7 8 6 5 3 24 1 1 6", "stay", /24 is not a message type/],
    ["5 2 7 8 6 5 1 24 6", "stay", /24 is not a message type/],
    ["5 1 25 6", "stay", /25 is not a message type/],
    ["1 2 3", "stay", /bytes 1 2 3/],
  ];
  for (const [script, ending, expected] of cases) {
    const { result, error } = await against(script, ending);
    assert.equal(result, "aborted");
    assert.match(error!, expected);
  }
});

Deno.test("silence past the time limit ends the game", async () => {
  const { fault, error } = await against("", "stay", { timeoutMs: 20 });
  assert.equal(fault, "timeout");
  assert.match(error!, /nothing in 0.02 s.*PLAYER/);
});

Deno.test("a peer is answered in its own length form, and from 1 if asked", async () => {
  assert.equal((await against("5 5 7 8 6", "close")).sent, "5 6 10 5 6 6");
  assert.equal((await against("5 2 7 8 6", "close", { firstCoordinate: 1 })).sent, "5 3 10 6 7 6");
});

Deno.test("a revealed fleet is shown if true, refused if false, and may be left out", async () => {
  const honest = await against(`${WE_LOSE} 5 6 21 16 0 1 9 9 6`, "close");
  assert.deepEqual(honest.revealed!.map(formatShip), ["tug A10 across"]);
  const liar = await against(`${WE_LOSE} 5 6 21 16 5 6 6 6 6`, "close");
  assert.match(liar.error!, /answered MISS F7, but the fleet that it revealed gives HIT F7/);
  for (const [tail, ending] of [["", "close"], ["", "stay"], ["9 9", "close"]] as const) {
    const { result, revealed } = await against(`${WE_LOSE} ${tail}`, ending);
    assert.deepEqual([result, revealed], ["loss", undefined]);
  }
});

Deno.test("the peer's leaving is noticed while the player is still thinking", async () => {
  for (const method of ["placeFleet", "chooseShot"]) {
    const { port, accepted } = RawPeer.listen();
    const asked = Promise.withResolvers<AbortSignal>();
    const ponder = (...args: unknown[]) =>
      new Promise(() => asked.resolve(args.at(-1) as AbortSignal));
    const player = { ...puppet(["tug A1 across"]), [method]: ponder };
    const joined = join(`127.0.0.1:${port}`, () => player);
    const peer = await accepted;
    await peer.send("5 2 7 8 6");
    const signal = await asked.promise;
    peer.close();
    assert.equal((await joined).aborted, 1);
    assert.ok(signal.aborted);
    assert.equal(outcomeOf(player).fault, "closed");
  }
});

Deno.test("a game that never ends is aborted after 1,000 shots", async () => {
  const player = puppet(["tug A1 across"], ["J10"]);
  await assert.rejects(play(() => player, () => puppet(["tug A1 across"], ["J10"])), /1,000 shots/);
  assert.equal(player.events.filter(({ type }) => type === "shot").length, 2000);
});

Deno.test("a player's own error aborts the game and reaches the caller", async () => {
  const broken: Player = { ...puppet(["tug A1 across"]), chooseShot: () => assert.fail("jammed") };
  const player = puppet(["tug A1 across"]);
  await assert.rejects(play(() => player, () => broken), /jammed/);
  assert.deepEqual(outcomeOf(player), { result: "aborted", error: "jammed" });
});
