import assert from "node:assert/strict";
import { playGame } from "../../../../lib/battleships/engine/game.ts";
import { withObserver } from "../../../../lib/battleships/engine/player.ts";
import { type Room, roomTest, rowByRow } from "../../../support/lobby_room.ts";

async function startRound(room: Room) {
  await room.host({ type: "round", minutes: 1 });
  await room.pass(1);
}

const scores = (rows: readonly { name: string; wins: number; losses: number }[]) =>
  rows.map(({ name, wins, losses }) => `${name} ${wins}-${losses}`);

roomTest(
  "a round pairs people again five seconds after each result",
  ["Ann", "Bo"],
  async (room) => {
    await startRound(room);
    await room.win("Bo", "Ann");
    await room.pass(4);
    const { notice, offersRematch } = room.board("Ann");
    assert.deepEqual([room.pairs, notice, offersRematch], [
      [],
      "Your next game in round 1 is coming.",
      false,
    ]);
    await room.pass(1);
    assert.deepEqual(room.pairs, ["Ann Bo"]);
    assert.deepEqual(scores(room.hall.round!.standings), ["Bo 1-0", "Ann 0-1"]);
  },
);

roomTest(
  "a game that ends after the round counts only on the leaderboard",
  ["Ann", "Bo"],
  async (room) => {
    await startRound(room);
    await room.win("Bo", "Ann");
    await room.pass(5);
    await room.host({ type: "end-round" });
    await room.win("Bo", "Ann");
    assert.deepEqual(room.games.map(({ round }) => round), [1, undefined]);
    assert.deepEqual(scores(room.hall.round!.standings), ["Bo 1-0", "Ann 0-1"]);
    assert.deepEqual(scores(room.hall.leaderboard), ["Bo 2-0", "Ann 0-2"]);
    await room.pass(10);
    assert.deepEqual(room.pairs, []);
    await startRound(room);
    assert.deepEqual([room.hall.round!.number, room.hall.round!.standings], [2, []]);
  },
);

roomTest("a round lasts its minutes, and meanwhile does all the pairing", ["Ann"], async (room) => {
  room.lobby.enter("Bo", "");
  await room.send("Ann", { type: "challenge", name: "Bo" });
  await room.send("Ann", { type: "seek", wants: false });
  await room.host({ type: "round", minutes: 0.5 });
  assert.deepEqual([room.hallPage("Ann").challenged, room.hallPage("Ann").isSeeking], [
    undefined,
    true,
  ]);
  await room.send("Bo", { type: "seek", wants: false });
  await assert.rejects(room.send("Ann", { type: "challenge", name: "Bo" }), /does the pairing/);
  await assert.rejects(room.host({ type: "round", minutes: 1 }), /already on/);
  await room.send("Ann", { type: "seek", wants: true });
  await room.pass(29);
  assert.deepEqual([room.pairs, room.hall.round!.isOver], [[], false]);
  await room.pass(1);
  assert.deepEqual([room.hall.round!.isOver, room.hallPage("Ann").isSeeking], [true, false]);
  const logged = room.events.length;
  await room.host({ type: "end-round" });
  assert.equal(room.events.length, logged);
});

roomTest("whoever forfeits sits out until they join again", ["Ann", "Bo"], async (room) => {
  await startRound(room);
  assert.match(room.board("Ann").costOfLeaving!, /nobody loses/);
  await room.place("Ann", "Bo");
  assert.match(room.board("Ann").costOfLeaving!, /a loss, and you sit out/);
  await room.send("Ann", { type: "leave" });
  await room.pass(10);
  assert.deepEqual([room.pairs, room.gamePage("Ann").isSittingOut], [[], true]);
  await room.send("Ann", { type: "seek", wants: true });
  await room.pass(1);
  assert.deepEqual(room.pairs, ["Ann Bo"]);
});

roomTest("a game with the AI is no part of a round", ["Ann"], async (room) => {
  await startRound(room);
  await room.send("Ann", { type: "play", level: "ai:rows" });
  await room.place("Ann");
  await room.send("Ann", { type: "leave" });
  assert.deepEqual([room.games[0]!.round, room.board("Ann").offersRematch], [undefined, true]);
  await room.send("Ann", { type: "continue" });
  assert.equal(room.hallPage("Ann").isSeeking, true);
});

const FOUR = ["Ann", "Bo", "Cy", "Dee"];

roomTest(
  "two who have just met wait for others, and then winner meets winner",
  FOUR,
  async (room) => {
    await startRound(room);
    assert.deepEqual(room.pairs, ["Ann Bo", "Cy Dee"]);
    await room.win("Ann", "Bo");
    await room.pass(6);
    assert.deepEqual(room.pairs, ["Cy Dee"]);
    await room.win("Dee", "Cy");
    room.now += 4000;
    await room.pass(1);
    assert.deepEqual(room.pairs, ["Ann Dee", "Bo Cy"]);
  },
);

roomTest("a round does not pair someone who is away", ["Ann", "Bo", "Cy"], async (room) => {
  room.away.add("Ann");
  await startRound(room);
  assert.deepEqual(room.pairs, ["Bo Cy"]);
});

roomTest("a program is paired again at once", ["Ann", "Bo"], async (room) => {
  const authors = ["Ann", "Bo"];
  for (const name of authors) await room.send(name, { type: "program", opponent: "anyone" });
  await startRound(room);
  for (const games of [1, 2]) {
    const playing = authors.map((name) => room.runProgram(name, rowByRow("tug A1 across")));
    await room.pass(4);
    assert.equal(room.games.length, games);
    await Promise.all(playing);
  }
});

roomTest("a game with the AI does not make a repeat look new", ["Ann", "Bo"], async (room) => {
  await room.challengeAndAccept("Ann", "Bo");
  await room.win("Ann", "Bo");
  await room.send("Ann", { type: "play", level: "ai:rows" });
  assert.equal(room.lobby.find("Ann")!.lastOpponent, "Bo");
});

roomTest("a removed visitor leaves the round's standings", ["Ann", "Bo"], async (room) => {
  await startRound(room);
  await room.win("Ann", "Bo");
  await room.host({ type: "remove", name: "Bo" });
  assert.deepEqual(scores(room.hall.round!.standings), ["Ann 1-0"]);
});

roomTest("a game counts only in the round that it began in, and its players are told", [
  "Ann",
  "Bo",
], async (room) => {
  await room.challengeAndAccept("Ann", "Bo");
  await room.place("Bo");
  await startRound(room);
  assert.match(
    room.board("Ann").notice,
    /^Bo is ready\. Round 1 is on\. To join it, finish this game/,
  );
  await room.send("Ann", { type: "place", ships: ["tug A1 across"] });
  await room.send("Ann", { type: "leave" });
  await room.pass(5);
  await room.place("Ann", "Bo");
  assert.equal(room.board("Ann").notice, "");
  await room.host({ type: "end-round" });
  assert.equal(
    room.board("Ann").notice,
    "Round 1 is over, so this game counts only on the leaderboard.",
  );
  await startRound(room);
  await room.send("Bo", { type: "leave" });
  assert.deepEqual(room.games.map(({ round }) => round), [undefined, undefined]);
  assert.deepEqual([room.hall.round!.standings, room.hall.leaderboard.length], [[], 2]);
});

roomTest("a result's screen says how the round ended", ["Ann", "Bo"], async (room) => {
  await startRound(room);
  await room.win("Ann", "Bo");
  await room.host({ type: "end-round" });
  assert.equal(room.board("Bo").notice, "Round 1 is over, and you are number 2.");
});

for (
  const [name, prepare, sitsOut] of [
    ["has vanished", (room: Room) => room.away.add("Bo"), false],
    ["does not place", (room: Room) => room.place("Ann"), false],
    ["is placing too", () => {}, true],
    ["is ready", (room: Room) => room.place("Bo"), true],
  ] as const
) {
  roomTest(`calling a game off when the opponent ${name}`, ["Ann", "Bo"], async (room) => {
    await startRound(room);
    await prepare(room);
    await room.pass(4);
    await room.send("Ann", { type: "leave" });
    assert.deepEqual([room.gamePage("Ann").isSittingOut, room.gamePage("Bo").isSittingOut], [
      sitsOut,
      false,
    ]);
  });
}

/** Connects Ann's program, which closes its connection at this event. */
async function runLeaver(room: Room, at: "start" | "shot") {
  const connection = await room.dial("Ann");
  const leaver = withObserver(rowByRow(), ({ type }) => type === at && connection.close());
  await playGame(leaver, connection, { role: "client" });
}

for (const [movesFirst, wins] of [[false, []], [true, ["Bo 1-0", "Ann 0-1"]]] as const) {
  roomTest(`a program that keeps leaving gives ${Number(movesFirst)} wins, and sits out`, [
    "Ann",
    "Bo",
  ], async (room) => {
    for (const name of ["Ann", "Bo"]) {
      await room.send(name, { type: "program", opponent: "anyone" });
    }
    await startRound(room);
    for (let tries = 0; tries < 5; tries++) {
      room.runProgram("Bo", rowByRow());
      runLeaver(room, movesFirst ? "shot" : "start");
      await room.pass(5);
    }
    assert.deepEqual(scores(room.hall.round!.standings), wins);
    assert.equal(room.hallPage("Ann").isSittingOut, true);
  });
}

roomTest("a program that goes while a person is placing sits out, and the person does not", [
  "Ann",
  "Bo",
], async (room) => {
  await room.send("Bo", { type: "program", opponent: "anyone" });
  const connection = await room.dial("Bo");
  await startRound(room);
  connection.close();
  await room.pass(1);
  assert.match(room.board("Ann").view.outcome!.error!, /^Bo called the game off\. Their program/);
  assert.deepEqual([room.gamePage("Ann").isSittingOut, room.hallPage("Bo").isSittingOut], [
    false,
    true,
  ]);
});

roomTest(
  "someone who is playing the AI is told for a minute that a round has ended",
  ["Ann"],
  async (room) => {
    await room.send("Ann", { type: "play", level: "ai:rows" });
    await startRound(room);
    await room.pass(119);
    assert.equal(room.board("Ann").notice, "Round 1 is over.");
    await room.pass(1);
    assert.equal(room.board("Ann").notice, "");
  },
);
