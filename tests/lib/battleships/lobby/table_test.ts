import assert from "node:assert/strict";
import { type Room, roomTest } from "../../../support/lobby_room.ts";

/** Starts a game between Ann and Bo, and gives their names with the first to fire first. */
async function begin(room: Room) {
  await room.challengeAndAccept("Ann", "Bo");
  await room.place("Ann", "Bo");
  return room.hall.games[0]!.names as [string, string];
}

roomTest(
  "a game is logged with its moves, and each side is told its result",
  ["Ann", "Bo"],
  async (room) => {
    const [first, second] = await begin(room);
    await assert.rejects(room.place(first), /cannot be placed now/);
    await assert.rejects(room.send(second, { type: "fire", cell: "A1" }), /not your turn/);
    await room.send(first, { type: "fire", cell: "A1" });
    assert.deepEqual(room.hall.games[0]!.hits, [1, 0]);
    await room.send(second, { type: "fire", cell: "C3" });
    await assert.rejects(room.send(first, { type: "fire", cell: "A1" }), /already fired/);
    await room.send(first, { type: "fire", cell: "B1" });
    assert.deepEqual(room.games, [{
      type: "game",
      game: 1,
      names: [first, second],
      scores: [1, 0],
      shots: 2,
      loserHits: 0,
      moves: "A1h,C3m,B1d tug A1 across",
      isRated: true,
      round: undefined,
    }]);
    assert.deepEqual(room.board(first).view.outcome, { result: "win" });
    assert.deepEqual(room.board(second).view.outcome, { result: "loss" });
    assert.deepEqual(room.hall.games, []);
  },
);

roomTest("whoever leaves forfeits, even on the other's turn", ["Ann", "Bo"], async (room) => {
  const [first, second] = await begin(room);
  await room.send(second, { type: "leave" });
  const error = `${second} forfeits. They left the game.`;
  assert.deepEqual(room.board(first).view.outcome, {
    result: "win",
    error,
    forfeitedBy: ["opponent"],
  });
  assert.deepEqual(room.board(second).view.outcome, {
    result: "loss",
    error: "You left the game.",
    forfeitedBy: ["you"],
  });
  assert.deepEqual(room.games[0]!.forfeits, [{ seat: 1, reason: "They left the game." }]);
});

roomTest(
  "whoever does not move in time forfeits, and each move has its own time",
  ["Ann", "Bo"],
  async (room) => {
    const [first, second] = await begin(room);
    const dueAt = room.now + 10_000;
    assert.deepEqual([first, second].map((name) => room.gamePage(name).dueAt), [dueAt, dueAt]);
    await room.pass(9);
    await room.send(first, { type: "fire", cell: "C3" });
    await room.send(second, { type: "fire", cell: "C3" });
    await room.pass(10);
    assert.equal(room.games.length, 0);
    await room.pass(1);
    assert.deepEqual(room.games[0]!.forfeits, [{ seat: 0, reason: "Their time ran out." }]);
    assert.equal(room.gamePage(first).dueAt, undefined);
  },
);

roomTest(
  "whoever has lost the connection gets two moves' time more",
  ["Ann", "Bo"],
  async (room) => {
    const [first, second] = await begin(room);
    room.away.add(first);
    await room.pass(30);
    assert.equal(room.board(second).notice, `${first} has lost the connection.`);
    assert.deepEqual([room.games.length, room.gamePage(second).dueAt], [0, room.now + 1000]);
    await room.pass(1);
    assert.deepEqual(room.games[0]!.forfeits, [{ seat: 0, reason: "They did not come back." }]);
  },
);

roomTest(
  "placing gets three moves' time, and then the game is called off",
  ["Ann", "Bo"],
  async (room) => {
    await room.challengeAndAccept("Ann", "Bo");
    await room.place("Ann");
    await room.pass(30);
    assert.deepEqual([room.board("Ann").notice, room.board("Bo").notice], [
      "Bo is still placing.",
      "Ann is ready.",
    ]);
    await room.pass(1);
    const outcome = { result: "aborted", error: "Bo called the game off. Their time ran out." };
    assert.deepEqual([room.board("Ann").view.outcome, room.board("Bo").view.outcome], [
      outcome,
      { ...outcome, error: "Your time ran out." },
    ]);
    assert.deepEqual([room.games, room.hall.games], [[], []]);
  },
);

roomTest(
  "only a game with the AI has hints, and it has half an hour a move",
  ["Ann", "Bo", "Cy"],
  async (room) => {
    await begin(room);
    assert.equal((await room.advisedBoard("Ann")).hint, undefined);
    assert.notEqual(room.board("Ann").layoutSeed, room.board("Bo").layoutSeed);
    await room.send("Ann", { type: "leave" });
    await room.send("Cy", { type: "play", level: "ai:rows" });
    await room.place("Cy");
    room.away.add("Cy");
    await room.pass(1);
    room.now += 1_798_000;
    await room.pass(1);
    const [{ opponent, dueAt }, board] = [room.gamePage("Cy"), await room.advisedBoard("Cy")];
    assert.deepEqual([opponent, dueAt, board.hint, board.view.phase], [
      "ai:rows",
      undefined,
      [0],
      "your-turn",
    ]);
    await room.pass(1);
    assert.deepEqual(room.games.map(({ game, isRated }) => [game, isRated]), [[1, true], [
      2,
      false,
    ]]);
    assert.deepEqual(room.hall.leaderboard.map(({ name }) => name), ["Bo", "Ann"]);
  },
);

roomTest(
  "an onlooker is shown each shot, and nobody a ship that is afloat",
  ["Ann", "Bo", "Cy"],
  async (room) => {
    await room.challengeAndAccept("Ann", "Bo");
    const { id, names: [first, second] } = room.hall.games[0]!;
    await room.send("Cy", { type: "watch", table: id });
    const watched = () => room.hallPage("Cy").game!;
    assert.deepEqual([watched().names, watched().isOwn, watched().view.phase], [
      { you: first, opponent: second },
      false,
      "waiting",
    ]);
    await room.send(first!, { type: "place", ships: ["tug A1 across", "carrier A5 across"] });
    await room.place(second!);
    assert.equal(watched().view.phase, "your-turn");
    await assert.rejects(room.send("Cy", { type: "fire", cell: "A1" }), /not in a game/);
    room.refreshed.clear();
    await room.send(first!, { type: "fire", cell: "A1" });
    assert.equal(room.refreshed.size, 3);
    const { phase, shots, opponentShots } = watched().view;
    assert.deepEqual([phase, shots.length, opponentShots.length], ["their-turn", 1, 0]);

    await room.send("Cy", { type: "watch" });
    room.refreshed.clear();
    await room.send(second!, { type: "fire", cell: "J9" });
    assert.deepEqual([room.refreshed.has("Cy"), room.hallPage("Cy").game], [false, undefined]);

    await room.send("Cy", { type: "watch", table: id });
    await room.send(first!, { type: "fire", cell: "B1" });
    assert.deepEqual([watched().view.phase, watched().view.outcome], ["over", { result: "win" }]);
    assert.match(JSON.stringify(room.stateOf(first!)), /carrier/);
    assert.doesNotMatch(
      JSON.stringify([room.stateOf(second!), room.stateOf("Cy"), room.events]),
      /carrier/,
    );
    await assert.rejects(room.send("Cy", { type: "watch", table: id }), /game is over/);
  },
);

roomTest(
  "a game that is on when the lobby closes is nobody's loss",
  ["Ann", "Bo"],
  async (room) => {
    await begin(room);
    room.lobby.close();
    await room.pass(1);
    assert.deepEqual(room.games, []);
  },
);

roomTest("a shot is shown as pending until it is answered", ["Ann", "Bo"], async (room) => {
  const [first] = await begin(room);
  const sending = room.send(first, { type: "fire", cell: "C2" });
  assert.deepEqual(room.board(first).pendingShot, { x: 2, y: 1 });
  await sending;
  assert.equal(room.board(first).pendingShot, undefined);
});

roomTest("a new turn never shows the last turn's deadline", ["Ann", "Bo"], async (room) => {
  const [first, second] = await begin(room);
  await room.pass(1);
  await room.send(first, { type: "fire", cell: "C3" });
  await room.pass(1);
  await room.send(second, { type: "fire", cell: "C3" });
  assert.equal(room.gamePage(first).dueAt, room.now + 10_000);
});

roomTest(
  "a link that dies late in a turn costs only spare time, while that lasts",
  ["Ann", "Bo"],
  async (room) => {
    const [first] = await begin(room);
    async function secondsLeftAfterDrop(seconds: number) {
      room.silentSince.set(first, room.now);
      await room.pass(seconds - 1);
      room.silentSince.delete(first);
      await room.pass(1);
      return (room.gamePage(first).dueAt! - room.now) / 1000;
    }
    room.gamePage(first);
    await room.pass(6);
    assert.equal(await secondsLeftAfterDrop(9), 4);
    assert.equal(await secondsLeftAfterDrop(2), 2, "signs of life are always a few seconds apart");
    assert.equal(await secondsLeftAfterDrop(12), 1);
    await room.pass(1);
    assert.deepEqual(room.games[0]!.forfeits, [{ seat: 0, reason: "Their time ran out." }]);
  },
);

roomTest(
  "a hint follows the shots, and the last stays until the next has come",
  ["Ann"],
  async (room) => {
    await room.send("Ann", { type: "play", level: "ai:rows" });
    assert.equal((await room.advisedBoard("Ann")).hint, undefined);
    await room.send("Ann", { type: "place", ships: ["tug J9 down"] });
    await room.advisedBoard("Ann");
    await room.send("Ann", { type: "fire", cell: "A1" });
    assert.deepEqual(room.board("Ann").hint, [0]);
    room.refreshed.clear();
    assert.deepEqual([(await room.advisedBoard("Ann")).hint, [...room.refreshed]], [[1], ["Ann"]]);
  },
);

roomTest("if both leave at once, the first to do so forfeits", ["Ann", "Bo"], async (room) => {
  await begin(room);
  await Promise.all(["Bo", "Ann"].map((name) => room.send(name, { type: "leave" })));
  assert.equal(room.board("Ann").view.outcome?.result, "win");
});

roomTest("leaving just after the winning shot costs nothing", ["Ann", "Bo"], async (room) => {
  await room.challengeAndAccept("Ann", "Bo");
  const { table, seat } = room.lobby.find("Ann")!.game!;
  table.viewers.add({ refresh: () => table.hits[seat] === 2 && table.quit(seat, "left") });
  await room.win("Ann", "Bo");
  assert.deepEqual(room.board("Ann").view.outcome, { result: "win" });
  assert.ok((await room.advisedBoard("Ann")).review);
});

roomTest("either may fire first", ["Ann"], async (room) => {
  const firsts = new Set<string>();
  for (let games = 0; games < 8; games++) {
    await room.send("Ann", { type: "play", level: "ai:rows" });
    firsts.add(room.hall.games[0]!.names[0]!);
    await room.send("Ann", { type: "leave" });
  }
  assert.equal(firsts.size, 2);
});
