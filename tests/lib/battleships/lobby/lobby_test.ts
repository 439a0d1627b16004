import assert from "node:assert/strict";
import { parseLobbyLog } from "../../../../lib/battleships/lobby/log.ts";
import { readResults } from "../../../../lib/cli/results_files.ts";
import { logAt } from "../../../../lib/common/log.ts";
import { mergeResults } from "../../../../lib/tournament/merge.ts";
import { inCheckout } from "../../../support/files.ts";
import { Room, roomTest } from "../../../support/lobby_room.ts";

Deno.test("an event that cannot be logged has no effect", () => {
  const { lobby } = new Room([], { write: () => assert.fail("The disk is full.") });
  assert.throws(() => lobby.enter("Ann", ""), /disk is full/);
  assert.equal(lobby.visitors.size, 0);
});

roomTest("the log brings back the visitors, their ports, the door, the round and the scores", [
  "Ann",
  "Bo",
  "Cy",
  "Dee",
], async (room) => {
  await room.host({ type: "remove", name: "Dee" });
  await room.send("Bo", { type: "program", opponent: "me" });
  await room.send("Cy", { type: "program", opponent: "anyone" });
  await room.send("Bo", { type: "program" });
  await room.host({ type: "round", minutes: 1 });
  await room.host({ type: "door", isOpen: false });
  await room.pass(1);
  await room.win("Ann", "Bo");

  const later = new Room();
  later.lobby.restore(room.events, new Map(), assert.fail);
  assert.deepEqual([later.hall, later.lobby.isDoorOpen, later.events], [room.hall, false, []]);
  assert.deepEqual([...later.listeners.keys()], [5001]);
  await later.dial("Cy");
  assert.equal(later.hallPage("Cy").program?.isWaiting, true);
  await later.pass(1);
  await later.win("Bo", "Ann");
  assert.deepEqual(later.games.map(({ game, round }) => [game, round]), [[2, 1]]);
  later.lobby.close();
  assert.equal(later.listeners.size, 0);
});

roomTest("a port that cannot be opened again costs only a warning", ["Ann"], async (room) => {
  await room.send("Ann", { type: "program", opponent: "me" });
  const later = new Room([], { listen: () => assert.fail("It is in use.") });
  const warnings: string[] = [];
  later.lobby.restore(room.events, new Map(), (text) => warnings.push(text));
  assert.deepEqual(warnings, ["Ann must connect their program again. It is in use."]);
  assert.equal(later.hallPage("Ann").program, undefined);
});

Deno.test("a game that both forfeited has no winner", () => {
  const room = new Room(["Ann", "Bo"]);
  room.lobby.recordGame({ names: ["Ann", "Bo"], scores: [0, 0], moves: "", isRated: true });
  assert.deepEqual([room.games.length, room.hall.leaderboard], [1, []]);
});

for (const version of [1, 2]) {
  Deno.test(`a log of version ${version} gives the lobby and the report the same leaderboard`, () => {
    const path = inCheckout(`tests/samples/lobby_v${version}.jsonl`);
    const room = new Room();
    const events = Array.from(parseLobbyLog(logAt(path, assert.fail)), ({ event }) => event);
    room.lobby.restore(events, new Map(), () => {});
    const { standings } = mergeResults(
      [path],
      (it) => readResults(it, { ratedOnly: true }),
    )!.summary();
    const rows = (placings: readonly { name: string; elo?: number; wins: number }[]) =>
      placings.map(({ name, elo, wins }) => `${name} ${elo} ${wins}`).sort();
    assert.ok(standings.length >= 4);
    assert.deepEqual(rows(room.hall.leaderboard), rows(standings));
  });
}
