import assert from "node:assert/strict";
import { actAtDoor, actFor } from "../../../../lib/battleships/lobby/actions.ts";
import { keyOf } from "../../../../lib/web/secrets.ts";
import { HOME, roomTest } from "../../../support/lobby_room.ts";

const THREE = ["Ann", "Bo", "Cy"];

roomTest(
  "a challenge is shown to both, and can be replaced, taken back or declined",
  THREE,
  async (room) => {
    await room.send("Ann", { type: "challenge", name: "bo" });
    assert.deepEqual([room.hallPage("Ann").challenged, room.hallPage("Bo").challengers], ["Bo", [
      "Ann",
    ]]);
    room.refreshed.clear();
    await room.send("Ann", { type: "challenge", name: "Cy" });
    assert.deepEqual([room.hallPage("Bo").challengers, room.refreshed.size], [[], 3]);
    await room.send("Bo", { type: "decline", name: "Ann" });
    assert.deepEqual(room.hallPage("Cy").challengers, ["Ann"]);
    await room.send("Cy", { type: "decline", name: "Ann" });
    assert.deepEqual([room.hallPage("Ann").notice, room.hallPage("Ann").challenged], [
      "Cy said no.",
      undefined,
    ]);
    await room.send("Ann", { type: "challenge", name: "Bo" });
    await room.send("Ann", { type: "challenge" });
    assert.deepEqual([room.hallPage("Ann").notice, room.hallPage("Bo").challengers, room.pairs], [
      "",
      [],
      [],
    ]);
  },
);

roomTest("only someone who is here and free can be challenged", THREE, async (room) => {
  const challenge = (name: string) => room.send("Ann", { type: "challenge", name });
  const statuses = () => room.hall.people.map(({ status }) => status);
  await assert.rejects(challenge("Ann"), /not here/);
  await assert.rejects(challenge("Dee"), /not here/);
  await room.send("Bo", { type: "play", level: "ai:rows" });
  await assert.rejects(challenge("Bo"), /Bo is not free/);
  await assert.rejects(room.send("Bo", { type: "challenge", name: "Ann" }), /Finish the game/);
  await room.pass(1);
  room.away.add("Cy");
  await room.pass(3);
  assert.deepEqual(statuses(), ["free", "playing", "free"]);
  await room.pass(1);
  assert.deepEqual(statuses(), ["free", "playing", "away"]);
  await assert.rejects(challenge("Cy"), /Cy is not free/);
});

roomTest("two who look for a game are paired once, and nobody else is", THREE, async (room) => {
  await room.send("Cy", { type: "seek", wants: true });
  await room.send("Cy", { type: "seek", wants: false });
  await room.send("Ann", { type: "seek", wants: true });
  await room.pass(1);
  assert.deepEqual(THREE.map((name) => room.hallPage(name).isSeeking), [true, false, false]);
  await room.send("Bo", { type: "seek", wants: true });
  await room.pass(1);
  assert.deepEqual(room.pairs, ["Ann Bo"]);
  await room.win("Ann", "Bo");
  await room.pass(10);
  assert.deepEqual(room.pairs, []);
});

roomTest(
  "a rematch needs both, and each is told what the other has chosen",
  THREE,
  async (room) => {
    await room.challengeAndAccept("Ann", "Bo");
    assert.equal(room.board("Ann").offersRematch, false);
    await room.send("Ann", { type: "continue" });
    await room.win("Ann", "Bo");
    await room.send("Ann", { type: "rematch", accept: true });
    assert.deepEqual(
      ["Ann", "Bo"].map((name) => [room.board(name).notice, room.board(name).offersRematch]),
      [["Waiting for Bo to accept the rematch.", false], ["Ann wants a rematch.", true]],
    );
    await room.send("Bo", { type: "rematch", accept: true });
    await room.win("Bo", "Ann");
    room.refreshed.clear();
    await room.send("Bo", { type: "rematch", accept: false });
    assert.ok(room.refreshed.has("Ann"));
    assert.equal(room.board("Ann").notice, "Bo has gone back to the lobby.");
    assert.equal(room.hallPage("Bo").game, undefined);
    await assert.rejects(room.send("Bo", { type: "rematch", accept: true }), /not in a game/);
  },
);

roomTest("the lobby offers the AIs that it was given, and no other", THREE, async (room) => {
  assert.deepEqual(room.hallPage("Ann").levels, [{ name: "ai:rows", label: "Rows" }]);
  await assert.rejects(
    room.send("Ann", { type: "play", level: "ai:hunt" }),
    /no AI called "ai:hunt"/,
  );
  await assert.rejects(room.send("Ann", { type: "program", opponent: "Bo" }), /no AI called "Bo"/);
  assert.equal(room.hallPage("Ann").program, undefined);
  await room.send("Ann", { type: "play", level: "ai:rows" });
  await assert.rejects(room.send("Ann", { type: "play", level: "ai:rows" }), /Finish the game/);
  await assert.rejects(room.send("Ann", { type: "rematch", accept: true }), /Finish the game/);
  await room.send("Ann", { type: "leave" });
  await room.send("Ann", { type: "rematch", accept: true });
  assert.deepEqual(room.pairs, ["Ann ai:rows"]);
});

roomTest(
  "a flood of messages is refused, and sooner if they change the hall",
  THREE,
  async (room) => {
    /** How many are let through before the first that is too many. */
    function flood(name: string, message: Parameters<typeof actFor>[2]) {
      for (let sent = 0; sent < 1000; sent++) {
        try {
          actFor(room.lobby.find(name)!, room.lobby, message, HOME);
        } catch (error) {
          if (/too many/.test((error as Error).message)) return sent;
        }
      }
      assert.fail("None was refused.");
    }
    const inHall = flood("Ann", { type: "continue" });
    assert.ok(inHall >= 20 && inHall < 60, `${inHall}`);
    assert.ok(flood("Bo", { type: "fire", cell: { x: 0, y: 0 } }) >= 60);
    await room.send("Cy", { type: "continue" });
  },
);

roomTest("a removed visitor forfeits, is hidden, and cannot come back", THREE, async (room) => {
  await room.send("Cy", { type: "challenge", name: "Ann" });
  await room.send("Ann", { type: "program", opponent: "ai:rows" });
  await room.challengeAndAccept("Ann", "Bo");
  await room.place("Ann", "Bo");
  await room.host({ type: "remove", name: "ann" });
  assert.equal(room.board("Bo").view.outcome?.error, "(removed) forfeits. The host removed them.");
  assert.deepEqual([room.closedPages, room.listeners.size, room.hallPage("Cy").challenged], [
    ["Ann"],
    0,
    undefined,
  ]);
  assert.doesNotMatch(JSON.stringify(room.hall), /Ann/);
  assert.throws(() => room.lobby.enter("ANN", ""), /taken/);
});

roomTest("the door lets in new names, while it is open and there is room", THREE, async (room) => {
  assert.throws(() => room.lobby.enter("a nn", ""), /taken/);
  await room.host({ type: "door", isOpen: false });
  assert.throws(() => room.lobby.enter("Dee", ""), /closed the door/);
  await room.host({ type: "door", isOpen: true });
  for (let n = THREE.length; n < 1000; n++) room.lobby.enter(`Visitor ${n}`, "");
  assert.throws(() => room.lobby.enter("Dee", ""), /full/);
});

roomTest("of three who look for a game, the two who asked first get one", THREE, async (room) => {
  for (const name of ["Cy", "Bo", "Ann"]) {
    await room.send(name, { type: "seek", wants: true });
    room.now += 1;
  }
  room.refreshed.clear();
  await room.pass(1);
  assert.deepEqual([room.pairs, [...room.refreshed].sort()], [["Bo Cy"], ["Bo", "Cy"]]);
});

roomTest("a game that starts replaces what was watched, and an old notice", THREE, async (room) => {
  await room.send("Bo", { type: "play", level: "ai:rows" });
  await room.send("Ann", { type: "program", opponent: "ai:rows" });
  await room.send("Ann", { type: "watch", table: 1 });
  await room.send("Ann", { type: "challenge", name: "Cy" });
  await room.send("Cy", { type: "decline", name: "Ann" });
  await room.dial("Ann");
  assert.deepEqual([room.hallPage("Ann").game?.isOwn, room.hallPage("Ann").notice], [true, ""]);
  await room.send("Ann", { type: "watch", table: 1 });
  assert.equal(room.hallPage("Ann").game?.isOwn, false);
});

roomTest("each change to the hall marks it for sending", THREE, async (room) => {
  await room.send("Ann", { type: "seek", wants: true });
  const changes = {
    door: () => room.host({ type: "door", isOpen: false }),
    message: () => room.send("Bo", { type: "seek", wants: true }),
    start: () => room.pass(1),
    end: () => room.pass(31),
    port: () => room.send("Cy", { type: "program", opponent: "anyone" }),
    connection: () => room.dial("Cy"),
  };
  for (const [name, change] of Object.entries(changes)) {
    room.lobby.hasChanged = false;
    await change();
    assert.ok(room.lobby.hasChanged, name);
  }
});

roomTest(
  "a button from a page that is out of date is refused, or does nothing",
  THREE,
  async (room) => {
    await assert.rejects(room.send("Ann", { type: "fire", cell: "A1" }), /not in a game/);
    await assert.rejects(room.send("Ann", { type: "watch", table: 9 }), /That game is over/);
    const logged = room.events.length;
    await room.send("Ann", { type: "leave" });
    await room.send("Ann", { type: "decline", name: "Dee" });
    await room.host({ type: "remove", name: "Dee" });
    await room.host({ type: "end-round" });
    assert.equal(room.events.length, logged);
  },
);

roomTest(
  "a challenge reaches someone who is watching, or looking at a result",
  THREE,
  async (room) => {
    await room.send("Ann", { type: "play", level: "ai:rows" });
    await room.send("Bo", { type: "watch", table: 1 });
    await room.send("Ann", { type: "leave" });
    await room.send("Cy", { type: "challenge", name: "Bo" });
    assert.deepEqual(room.hallPage("Bo").challengers, ["Cy"]);
    await room.send("Cy", { type: "challenge", name: "Ann" });
    assert.deepEqual(room.gamePage("Ann").challengers, ["Cy"]);
    await room.send("Ann", { type: "rematch", accept: true });
    await room.pass(1);
    const { challenged, notice } = room.hallPage("Cy");
    assert.deepEqual([challenged, notice], [undefined, "Ann is no longer free."]);
    await room.send("Cy", { type: "seen" });
    assert.equal(room.hallPage("Cy").notice, "");
  },
);

roomTest("a rematch that cannot be had says why, and is no longer offered", THREE, async (room) => {
  await room.challengeAndAccept("Ann", "Bo");
  await room.win("Ann", "Bo");
  await room.send("Ann", { type: "rematch", accept: true });
  assert.deepEqual([room.gamePage("Ann").challenged, room.gamePage("Bo").challengers], [
    undefined,
    [],
  ]);
  await room.send("Bo", { type: "rematch", accept: false });
  assert.deepEqual([room.gamePage("Ann").notice, room.hallPage("Bo").challengers], [
    "Bo said no.",
    [],
  ]);
  await room.send("Bo", { type: "play", level: "ai:rows" });
  await assert.rejects(room.send("Ann", { type: "rematch", accept: true }));
  const { notice, board } = room.gamePage("Ann");
  assert.deepEqual([notice, board.notice, board.offersRematch], [
    "Bo is not free just now.",
    "Bo is in another game.",
    false,
  ]);
});

roomTest(
  "a removed name leaves every screen, even of a game that had ended",
  THREE,
  async (room) => {
    await room.challengeAndAccept("Ann", "Bo");
    await room.send("Cy", { type: "watch", table: 1 });
    await room.place("Ann", "Bo");
    await room.send("Ann", { type: "leave" });
    await room.send("Cy", { type: "challenge", name: "Ann" });
    await room.send("Ann", { type: "decline", name: "Cy" });
    const screens = () =>
      [room.stateOf("Bo"), room.stateOf("Cy"), room.projector].map((state) =>
        JSON.stringify(state).includes("Ann")
      );
    assert.deepEqual(screens(), [true, true, true]);
    room.refreshed.clear();
    await room.host({ type: "remove", name: "Ann" });
    assert.deepEqual(screens(), [false, false, false]);
    assert.ok(room.refreshed.has("Bo") && room.refreshed.has("Cy"));
  },
);

roomTest(
  "the host can move a name, with its game, to the browser that shows the right code",
  THREE,
  async (room) => {
    const claim = (name: string, code: string) =>
      actAtDoor({ type: "claim", name, code, secret: code.repeat(8) }, room.lobby);
    await room.challengeAndAccept("Ann", "Bo");
    await room.host({ type: "door", isOpen: false });
    assert.throws(() => claim("Dee", "0000"), /Nobody here has that name/);
    for (const code of ["1111", "2222", "3333"]) claim("ann", code);
    assert.throws(() => claim("Bo", "1111"), /once more/);
    await room.host({ type: "claim", code: "1111", isGranted: false });
    assert.deepEqual([room.closedPages, room.lobby.claims.waiting.length], [[], 2]);
    await room.host({ type: "claim", code: "2222", isGranted: true });
    await room.host({ type: "claim", code: "3333", isGranted: true });
    assert.deepEqual(room.events.at(-1), {
      type: "visitor",
      name: "Ann",
      key: keyOf("2".repeat(32)),
    });
    assert.deepEqual([room.closedPages, room.board("Ann").view.phase], [["Ann"], "placing"]);
    for (let code = 1000; code <= 1020; code++) claim("Bo", String(code));
    assert.deepEqual([room.lobby.claims.waiting.length, room.lobby.claims.waiting[0]!.code], [
      20,
      "1001",
    ]);
  },
);
