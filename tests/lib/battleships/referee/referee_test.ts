import assert from "node:assert/strict";
import { playGame } from "../../../../lib/battleships/engine/game.ts";
import { referee } from "../../../../lib/battleships/referee/referee.ts";
import type { SeatConnection } from "../../../../lib/battleships/referee/seat.ts";
import { STANDARD_DIALECT } from "../../../../lib/battleships/rules/wire.ts";
import { Random } from "../../../../lib/common/random.ts";
import { memoryTransports } from "../../../../lib/net/transport.ts";
import { bytes, outcomeOf, puppet } from "../../../support/peer.ts";

const SEAT = { role: "client", dialect: STANDARD_DIALECT, moveMs: undefined } as const;

/** A side that sends these bytes, and then closes unless it has a time limit to run into. */
function scripted(script: string, changes: Partial<SeatConnection> = {}): SeatConnection {
  const [transport, far] = memoryTransports(["side", "referee"]);
  if (script) far.write(bytes(script));
  if (!changes.moveMs) far.close();
  return { ...SEAT, transport, ...changes };
}

function playing(player = puppet(["tug A1 across"]), options = {}) {
  const [transport, far] = memoryTransports(["side", "referee"]);
  const done = playGame(player, far, { role: "client", ...options }).catch(() => {});
  return { ...SEAT, transport, done };
}

const offencesOf = async (...seats: SeatConnection[]) =>
  (await referee(seats)).offences.map(({ seat, fault }) => `${seat} ${fault.kind}`);

const SINKS_A1 = "5 3 10 0 0 6  5 3 12 0 0 6  5 3 10 1 0 6";

Deno.test("the first seat fires first, and the answers of both are kept in turn", async () => {
  const { first, answers, offences } = await referee([playing(), playing()]);
  assert.deepEqual([first, offences], [0, []]);
  assert.deepEqual(answers.map(({ type }) => type), ["hit", "hit", "destroyed"]);
});

Deno.test("an offence belongs to the side that made it", async () => {
  assert.deepEqual(await offencesOf(scripted("5 3 10 0 11 6"), playing()), ["0 cell-off-board"]);
  assert.deepEqual(await offencesOf(playing(), scripted("5 3 12 4 4 6")), ["1 wrong-cell"]);
  assert.deepEqual(await offencesOf(playing(), scripted("")), ["1 closed"]);
  assert.deepEqual(await offencesOf(playing(), scripted("5 3 12 0 0 6", { moveMs: 1 })), [
    "1 timeout",
  ]);
});

Deno.test("each frame of the evidence is marked with who sent it", async () => {
  const { offences } = await referee([playing(), scripted("5 3 12 4 4 6")]);
  assert.deepEqual(offences[0]!.frames.map((line) => line.split(/ +/, 4).join(" ")), [
    "referee 5 2 7",
    "referee 5 3 10",
    "program 5 3 12",
  ]);
});

Deno.test("a winner's reveal can prove a lie, and anything else that it sends is harmless", async () => {
  const after = (tail: string) => offencesOf(scripted(`${SINKS_A1} ${tail}`), playing());
  assert.deepEqual(await after("5 6 21 16 0 1 0 0 6"), ["0 false-reveal"]);
  for (const tail of ["", "5 6 21 16 0 1 9 9 6", "5 3 21 1 1 6", "72 105"]) {
    assert.deepEqual(await after(tail), []);
  }
});

Deno.test("a game that nobody wins is an offence by both", async () => {
  const stuck = () => playing(puppet(["tug A1 across"], ["J10"]));
  assert.deepEqual(await offencesOf(stuck(), stuck()), ["0 endless", "1 endless"]);
});

Deno.test("a bug of ours is thrown, and is nobody's offence", async () => {
  const broken = { ...puppet(["tug A1 across"]), chooseShot: () => assert.fail("jammed") };
  await assert.rejects(referee([playing(broken), playing()]), /jammed/);
});

Deno.test("a server chooses who starts, and two that disagree have no game", async () => {
  const server = (script: string) => scripted(script, { role: "server" });
  const ruling = await referee([playing(), server(`5 2 7 9 6 ${SINKS_A1}`)]);
  assert.deepEqual([ruling.first, ruling.offences, ruling.answers.length], [1, [], 3]);
  for (const starter of ["8", "9"]) {
    const both = [0, 1].map(() => server(`5 2 7 ${starter} 6`));
    assert.deepEqual(await referee(both), { first: undefined, answers: [], offences: [] });
  }
});

Deno.test("in fair play each side's proof reaches the other, and a side without one offends", async () => {
  const players = [puppet(["tug A1 across"]), puppet(["tug C1 across"])];
  const seats = players.map((player) => playing(player, { fair: true, random: new Random(1) }));
  assert.deepEqual((await referee(seats, { fair: true })).offences, []);
  await Promise.all(seats.map(({ done }) => done));
  assert.deepEqual(players.map((player) => outcomeOf(player).revealed![0]!.x), [2, 0]);
  const unproved = [playing(undefined, { fair: true }), scripted("5 3 10 0 0 6")];
  const { offences } = await referee(unproved, { fair: true });
  assert.deepEqual(offences.map(({ seat, fault }) => [seat, fault.kind]), [[1, "no-commit"]]);
});
