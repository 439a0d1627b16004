import assert from "node:assert/strict";
import { readSavedGames, SavedGames } from "../../../../lib/battleships/lobby/saved_games.ts";
import { logAt } from "../../../../lib/common/log.ts";
import { CELLS } from "../../../../lib/battleships/rules/cell.ts";
import { Fleet } from "../../../../lib/mod.ts";
import { inCheckout, scratchPath } from "../../../support/files.ts";
import { roomTest, rowByRow } from "../../../support/lobby_room.ts";

roomTest(
  "a game between people carries on from its last move, in its round",
  ["Ann", "Bo"],
  async (room) => {
    await room.host({ type: "round", minutes: 5 });
    await room.pass(1);
    await room.place("Ann", "Bo");
    const [first, second] = room.hall.games[0]!.names as [string, string];
    await room.send(first, { type: "fire", cell: "A1" });
    const boards = [room.board("Ann"), room.board("Bo")];
    await room.pass(9);

    const later = await room.restarted();
    assert.deepEqual([later.board("Ann"), later.board("Bo")], boards);
    assert.equal(later.gamePage(second).dueAt, later.now + 10_000);
    await later.send(second, { type: "fire", cell: "C3" });
    await later.send(first, { type: "fire", cell: "B1" });
    assert.deepEqual(later.games.map(({ moves, round }) => [moves, round]), [[
      "A1h,C3m,B1d tug A1 across",
      1,
    ]]);
    assert.equal(later.saved.size, 0);
  },
);

roomTest("placing and a game with the AI carry on too, and the log has no fleet", [
  "Ann",
  "Bo",
  "Cy",
  "Dee",
], async (room) => {
  await room.challengeAndAccept("Ann", "Bo");
  await room.place("Ann");
  await room.send("Cy", { type: "play", level: "ai:rows" });
  await room.send("Cy", { type: "place", ships: ["tug J9 down"] });
  await room.send("Cy", { type: "fire", cell: "A10" });
  const boards = ["Bo", "Cy"].map((name) => room.board(name).view);
  assert.doesNotMatch(JSON.stringify(room.events), /tug/);

  const later = await room.restarted();
  assert.deepEqual(["Bo", "Cy"].map((name) => later.board(name).view), boards);
  assert.deepEqual([later.board("Ann").view.ships.length, later.board("Bo").notice], [
    1,
    "Ann is ready.",
  ]);
  await later.send("Cy", { type: "fire", cell: "B10" });
  assert.equal(later.board("Cy").view.outcome?.result, "win");
  await later.send("Dee", { type: "play", level: "ai:rows" });
  assert.deepEqual(later.hall.games.map(({ id }) => id), [1, 3]);
  later.lobby.close();
});

roomTest(
  "a game with a program cannot carry on, and both sides are told",
  ["Ann", "Bo"],
  async (room) => {
    await room.send("Ann", { type: "program", opponent: "anyone" });
    const playing = room.runProgram("Ann", rowByRow());
    await room.pass(1);
    await room.challengeAndAccept("Bo", "Ann");
    const later = await room.restarted();
    await playing;
    for (const name of ["Ann", "Bo"]) {
      assert.match(later.hallPage(name).notice, /counts for nobody/);
    }
    assert.deepEqual([later.pairs, later.games, later.saved.size], [[], [], 0]);
    later.lobby.close();
  },
);

roomTest("sitting out is remembered, until the next round", ["Ann", "Bo"], async (room) => {
  await room.host({ type: "round", minutes: 1 });
  await room.send("Ann", { type: "seek", wants: false });
  const later = await room.restarted();
  await later.pass(60);
  assert.deepEqual(later.pairs, []);
  await later.host({ type: "round", minutes: 1 });
  await later.pass(1);
  assert.deepEqual(later.pairs, ["Ann Bo"]);
  later.lobby.close();
});

const gameAfter = (shots: number) => ({
  seats: [
    { name: "Ann", kind: "person" as const, layoutSeed: "a", fleet: Fleet.random(1) },
    { name: "ai", kind: "ai" as const, layoutSeed: "b" },
  ],
  round: 2,
  shots: CELLS.slice(0, shots),
});

Deno.test("the file has each game's last state, stays small, and goes with the last game", async () => {
  const log = scratchPath("lobby.jsonl");
  const saved = await SavedGames.beside(log, assert.fail);
  for (let moves = 0; moves <= 10_003; moves++) saved.save(1 + moves % 2, gameAfter(moves % 5));
  saved.save(1, undefined);
  saved.close();
  const { size, mode } = Deno.statSync(`${log}.playing`);
  assert.ok(size < 5000);
  if (Deno.build.os !== "windows") assert.equal(mode! & 0o777, 0o600);

  Deno.writeTextFileSync(`${log}.playing`, '{"table":2,"game":{"sea', { append: true });
  const later = await SavedGames.beside(log, () => {});
  const { seats, round, shots } = later.all.get(2)!;
  assert.deepEqual(
    [later.all.size, seats[0]!.fleet!.ships, seats[1]!.fleet, round, shots],
    [1, Fleet.random(1).ships, undefined, 2, CELLS.slice(0, 3)],
  );
  later.save(2, undefined);
  later.close();
  assert.throws(() => Deno.statSync(`${log}.playing`), Deno.errors.NotFound);
});

Deno.test("saved games of version 1 can be read", () => {
  const games = readSavedGames(logAt(inCheckout("tests/samples/lobby_v2.jsonl.playing")));
  assert.deepEqual(
    [...games.values()].map(({ seats, shots }) =>
      `${seats.map(({ name }) => name).sort()} ${shots.length}`
    ),
    ["Ann,Cyrène 3"],
  );
});

Deno.test("a saved game that makes no sense is refused, with the way out", async () => {
  const log = scratchPath("lobby.jsonl");
  const sample = Deno.readTextFileSync(inCheckout("tests/samples/lobby_v2.jsonl.playing"));
  Deno.writeTextFileSync(`${log}.playing`, sample.replaceAll("J10", "K10"));
  await assert.rejects(
    SavedGames.beside(log, assert.fail),
    /playing:\d+: .*K10.* Deleting this file/,
  );
});
