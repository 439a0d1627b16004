import assert from "node:assert/strict";
import { HOME, Room, roomTest, rowByRow } from "../../../support/lobby_room.ts";

const ELSEWHERE = "192.0.2.2";
const portOf = (room: Room) => room.hallPage("Ann").program!;
const askForPort = (room: Room, opponent: string, allows?: string) =>
  room.send("Ann", { type: "program", opponent, allows });

roomTest(
  "a port takes programs from its visitor's address, or one that they allow",
  ["Ann"],
  async (room) => {
    await askForPort(room, "anyone", ELSEWHERE);
    for (const from of ["127.0.0.1", ELSEWHERE]) {
      const stranger = await room.dial("Ann", from);
      assert.deepEqual([portOf(room).isWaiting, portOf(room).stranger], [false, from]);
      assert.equal(await stranger.read(), undefined);
    }
    await askForPort(room, "anyone", "192.0.2.3");
    assert.equal(portOf(room).stranger, ELSEWHERE);
    await askForPort(room, "anyone", ELSEWHERE);
    assert.deepEqual(room.events.at(-1), {
      type: "port",
      name: "Ann",
      port: 5000,
      address: ELSEWHERE,
      opponent: "anyone",
    });
    await room.dial("Ann", ELSEWHERE);
    assert.deepEqual([portOf(room).isWaiting, portOf(room).stranger], [true, undefined]);
    await room.dial("Ann", HOME);
    assert.equal(portOf(room).stranger, HOME);
  },
);

roomTest("one address of localhost stands for the other", ["Ann"], async (room) => {
  room.lobby.connectProgram(room.lobby.find("Ann")!, "anyone", "::1");
  await room.dial("Ann", HOME);
  assert.equal(portOf(room).isWaiting, false);
  await room.dial("Ann", "127.0.0.1");
  assert.equal(portOf(room).isWaiting, true);
});

roomTest(
  "the newest connection replaces the last, and one that closes is noticed",
  ["Ann"],
  async (room) => {
    await askForPort(room, "anyone");
    const older = await room.dial("Ann");
    const newer = await room.dial("Ann");
    assert.equal(await older.read(), undefined);
    assert.deepEqual([portOf(room).isWaiting, portOf(room).report], [true, ""]);
    room.refreshed.clear();
    newer.close();
    await room.pass(1);
    assert.deepEqual([portOf(room).isWaiting, room.refreshed.has("Ann")], [false, true]);
    assert.match(portOf(room).report, /closed its connection before/);
  },
);

roomTest(
  "giving a port back closes it, and the connection that waits there",
  ["Ann"],
  async (room) => {
    await askForPort(room, "anyone");
    const waiting = await room.dial("Ann");
    await room.send("Ann", { type: "program" });
    assert.equal(await waiting.read(), undefined);
    assert.deepEqual([room.listeners.size, portOf(room)], [0, undefined]);
  },
);

roomTest(
  "a program plays the AI, and its author sees the last 30 frames and the result",
  ["Ann"],
  async (room) => {
    await askForPort(room, "ai:rows");
    assert.equal((await room.runProgram("Ann", rowByRow("tug I10 across"))).result, "win");
    assert.deepEqual([portOf(room).report, portOf(room).frames.length], ["It won.", 30]);
    assert.equal((await room.runProgram("Ann", rowByRow("tug A1 across"))).result, "loss");
    assert.equal(portOf(room).report, "It lost, and kept every rule.");
    assert.ok(portOf(room).frames.length < 12);
    assert.equal(room.hallPage("Ann").game?.isOwn, true);
    assert.deepEqual(room.games.map(({ isRated }) => isRated), [false, false]);
  },
);

roomTest("bytes that were sent before the game began are judged in it", ["Ann"], async (room) => {
  await askForPort(room, "anyone");
  const faulty = await room.dial("Ann");
  await faulty.write(new TextEncoder().encode("FIRE A1\n"));
  await askForPort(room, "ai:rows");
  await room.pass(1);
  assert.match(portOf(room).report, /^Ann forfeits\. The program /);
  assert.equal(room.games.length, 1);
});

roomTest(
  "a program plays its author, and waits while they look at the result",
  ["Ann"],
  async (room) => {
    await askForPort(room, "me");
    const playing = room.runProgram("Ann", rowByRow());
    await room.pass(1);
    await room.place("Ann");
    await room.send("Ann", { type: "leave" });
    await playing;
    assert.deepEqual([room.board("Ann").view.outcome?.result, room.games[0]!.isRated], [
      "loss",
      false,
    ]);
    await room.dial("Ann");
    await room.pass(1);
    assert.deepEqual(room.pairs, []);
    await room.send("Ann", { type: "rematch", accept: true });
    await room.pass(1);
    assert.deepEqual(room.pairs, ["Ann Ann"]);
    room.lobby.enter("Bo", "");
    await room.send("Bo", { type: "watch", table: 2 });
    assert.deepEqual(room.hallPage("Bo").game?.names, { you: "Ann", opponent: "Ann (2)" });
  },
);

roomTest(
  "a program takes its author's place while it is connected",
  ["Ann", "Bo"],
  async (room) => {
    await askForPort(room, "anyone");
    assert.deepEqual(room.hall.people[0], { name: "Ann", status: "away", isProgram: true });
    await assert.rejects(room.send("Ann", { type: "challenge", name: "Bo" }), /Start your program/);
    const playing = room.runProgram("Ann", rowByRow());
    await room.pass(1);
    await room.challengeAndAccept("Bo", "Ann");
    await room.place("Bo");
    for (const cell of ["A5", "B5"]) {
      if (!room.board("Bo").view.outcome) await room.send("Bo", { type: "fire", cell });
    }
    assert.equal((await playing).result, "win");
    assert.deepEqual(room.hall.leaderboard.map(({ name }) => name), ["Ann", "Bo"]);
  },
);

roomTest("there are at most 200 ports", ["Ann"], async (room) => {
  for (let n = 0; n < 200; n++) {
    room.lobby.enter(`Author ${n}`, "");
    room.lobby.connectProgram(room.lobby.find(`Author ${n}`)!, "me", HOME);
  }
  await assert.rejects(askForPort(room, "me"), /No port is left/);
});

roomTest("a program cannot start games faster than the limit", ["Ann"], async (room) => {
  await askForPort(room, "ai:rows");
  const { gameRate } = room.lobby.find("Ann")!.program!;
  gameRate.allows = () => false;
  await room.dial("Ann");
  assert.deepEqual([room.pairs, portOf(room).isWaiting], [[], true]);
});

Deno.test("a program that stays silent runs out of time", async () => {
  const room = new Room(["Ann"], { moveMs: 1 });
  await askForPort(room, "ai:rows");
  const silent = await room.dial("Ann");
  while (await silent.read());
  await room.pass(1);
  assert.match(portOf(room).report, /^Ann forfeits\. The program .*(nothing|within|time)/);
  room.lobby.close();
});

roomTest(
  "a program that keeps connecting uses up none of its author's limit",
  ["Ann"],
  async (room) => {
    await askForPort(room, "ai:rows");
    room.lobby.find("Ann")!.gameRate.allows = () => assert.fail("It was charged to the author.");
    await room.runProgram("Ann", rowByRow("tug A1 across"));
    assert.equal(room.games.length, 1);
  },
);
