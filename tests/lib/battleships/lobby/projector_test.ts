import assert from "node:assert/strict";
import { CELLS, formatCell } from "../../../../lib/battleships/rules/cell.ts";
import { Room, roomTest, rowByRow } from "../../../support/lobby_room.ts";

const FOUR = ["Ann", "Bo", "Cy", "Dee"];
/** Fired at row by row, its first fourteen shots are hits. */
const SHIPS = [
  "carrier A1 across",
  "submarine F1 across",
  "tug I1 across",
  "cruiser A2 across",
  "tug J9 down",
];

const featured = ({ projector: { game, podium } }: Room) =>
  game ? Object.values(game.names).sort().join(" ") : podium?.number;

/** A test with Ann playing Bo and Cy playing Dee, with no hurry. */
function projectorTest(name: string, body: (room: Room) => Promise<void>) {
  Deno.test(name, async () => {
    const room = new Room(FOUR, { moveMs: 600_000 });
    await room.challengeAndAccept("Ann", "Bo");
    await room.challengeAndAccept("Cy", "Dee");
    for (const name of FOUR) await room.send(name, { type: "place", ships: SHIPS });
    await room.pass(1);
    await body(room).finally(() => room.lobby.close());
  });
}

async function tradeHits(room: Room, table: number, hits: number) {
  const { names, hits: [already] } = room.hall.games.find(({ id }) => id === table)!;
  for (const cell of CELLS.slice(already, hits)) {
    for (const name of names) await room.send(name, { type: "fire", cell: formatCell(cell) });
  }
}

projectorTest("the projector moves to a much closer game, after twenty seconds", async (room) => {
  await tradeHits(room, 2, 3);
  await room.pass(18);
  assert.equal(featured(room), "Ann Bo");
  await room.pass(1);
  assert.equal(featured(room), "Cy Dee");
  await tradeHits(room, 2, 4);
  await tradeHits(room, 1, 5);
  await room.pass(25);
  assert.equal(featured(room), "Cy Dee");
  const [{ id, hits, seas }] = room.projector.others as [typeof room.projector.others[0]];
  assert.deepEqual([id, hits, seas[0]], [1, [5, 5], "wwwww".padEnd(100, "u")]);
  assert.doesNotMatch(JSON.stringify(room.projector), /submarine|tug/);
});

for (const [hits, fate, shown] of [[13, "left", "Cy Dee"], [14, "kept", "Ann Bo"]] as const) {
  projectorTest(`a one-sided game is ${fate} when its leader has ${hits} hits`, async (room) => {
    const [first, second] = room.hall.games[0]!.names;
    for (let shot = 0; shot < hits; shot++) {
      await room.send(first!, { type: "fire", cell: formatCell(CELLS[shot]!) });
      await room.send(second!, { type: "fire", cell: formatCell(CELLS[50 + shot]!) });
    }
    await room.pass(25);
    assert.deepEqual([room.hall.games[0]!.hits, featured(room)], [[hits, 0], shown]);
  });
}

projectorTest(
  "a result stays up, large or small, and then the projector moves on",
  async (room) => {
    for (const name of ["Bo", "Dee"]) await room.send(name, { type: "leave" });
    await room.pass(3);
    const { game, others: [small] } = room.projector;
    assert.deepEqual([game?.view.phase, small!.names[small!.winner!]], ["over", "Cy"]);
    await room.pass(4);
    assert.deepEqual([featured(room), room.projector.others], ["Ann Bo", []]);
    await room.pass(1);
    assert.equal(featured(room), undefined);
  },
);

projectorTest("the host's pick stays until it ends", async (room) => {
  await room.host({ type: "show", table: 2 });
  await tradeHits(room, 1, 10);
  await room.pass(30);
  assert.deepEqual([featured(room), room.projector.isPicked], ["Cy Dee", true]);
  await room.send("Cy", { type: "leave" });
  await room.pass(8);
  assert.deepEqual([featured(room), room.projector.isPicked], ["Ann Bo", false]);
});

projectorTest("a podium is shown for a minute, and again when the host asks", async (room) => {
  for (const round of [1, 2]) {
    await room.host({ type: "round", minutes: 1 });
    await room.host({ type: "show", round });
    await room.pass(1);
    assert.deepEqual([featured(room), room.projector.pastRounds.length], ["Ann Bo", round - 1]);
    await room.host({ type: "end-round" });
    await room.pass(60);
    assert.equal(featured(room), round);
  }
  await room.pass(1);
  assert.equal(featured(room), "Ann Bo");
  await room.host({ type: "show", round: 1 });
  await room.pass(90);
  assert.equal(featured(room), 1);
  await room.host({ type: "show" });
  await room.pass(1);
  assert.equal(featured(room), "Ann Bo");
});

projectorTest(
  "a game with no shot for half a minute gives way, even near its end",
  async (room) => {
    await tradeHits(room, 1, 14);
    await room.pass(20);
    await tradeHits(room, 2, 1);
    await room.pass(10);
    assert.equal(featured(room), "Ann Bo");
    await room.pass(1);
    assert.equal(featured(room), "Cy Dee");
  },
);

roomTest(
  "a program's practice is never held up, and is played back at a pace",
  FOUR,
  async (room) => {
    await room.send("Ann", { type: "program", opponent: "ai:rows" });
    await room.runProgram("Ann", rowByRow("tug I1 across"));
    const shown = () => {
      const { shots, opponentShots, phase } = room.projector.game!.view;
      return [shots.length + opponentShots.length, phase === "over"];
    };
    await room.pass(4);
    assert.deepEqual([shown(), room.games.length], [[10, false], 1]);
    await room.pass(10);
    assert.deepEqual(shown(), [room.games[0]!.moves.split(",").length, true]);
    await room.pass(1);
    assert.equal(featured(room), undefined);

    await room.runProgram("Ann", rowByRow());
    await room.challengeAndAccept("Cy", "Dee");
    await room.pass(1);
    assert.deepEqual([featured(room), room.projector.others], ["Cy Dee", []]);
  },
);

roomTest("the way in stays large until a game with the AI is under way", FOUR, async (room) => {
  await room.send("Ann", { type: "play", level: "ai:rows" });
  await room.pass(1);
  assert.deepEqual([featured(room), room.projector.others.length], [undefined, 1]);
  await room.send("Ann", { type: "place", ships: SHIPS });
  await room.pass(1);
  room.away.add("Ann");
  await room.pass(29);
  assert.deepEqual(room.projector.game!.away, ["Ann"]);
  await room.pass(1);
  assert.equal(featured(room), undefined);
});
