// Timers, side threads and early exits, which can make a game show more or less than it seems to.
import assert from "node:assert/strict";
import type { Subject } from "../../../../lib/check/subject.ts";
import type { ServerMessage } from "../../../../lib/tank/rules/message.ts";
import { fakeClient, type Habits } from "./fake_client.ts";
import {
  blockedIn,
  caseIn,
  check,
  comingOnce,
  crashesAfter,
  crashesOn,
  idsWith,
  ignoringPiles,
} from "./checking.ts";

Deno.test("an exception that comes anyway is no evidence about an event", async () => {
  const events = /join|ending|contestant/;
  // The later times fall between a refusal and the look at what it did, and in the game.
  for (const sideThreadFailsAtMs of [0, 150, 900, 4000]) {
    const result = await check(fakeClient({ sideThreadFailsAtMs }), events);
    assert.deepEqual([idsWith(result, "fail"), idsWith(result, "not run")], [[], [
      "join.listening",
    ]]);
  }
  const both = await check(fakeClient({ ...crashesAfter("DEAD"), sideThreadFailsAtMs: 0 }), events);
  assert.deepEqual(idsWith(both, "fail"), ["ending.death"]);
});

Deno.test("an exception that comes anyway is not given as the cause of a failure", async () => {
  const see: Habits["see"] = (scene) => ({ ...scene, water: [] });
  const { cases } = await check(fakeClient({ see, sideThreadFailsAtMs: 0 }), /water/);
  const { detail, evidence } = cases.find(({ verdict }) => verdict === "fail")!;
  assert.deepEqual([detail, evidence!.cause], ["It drowned at 2,0.", undefined]);
});

/** It throws at each update with so many tanks, and so takes in no pile, while its timer shoots. */
function timerAmong(isFatal: (tanks: number) => boolean, survives: Habits["survives"]) {
  let tanks = 0;
  const { hear } = crashesOn((message) => {
    if (message.type === "start") tanks = message.starts.length;
    return /update|item/.test(message.type) && isFatal(tanks);
  });
  return fakeClient({ hear, survives, periodMs: 1000 });
}

Deno.test("a timer's commands do not pass for play, and the driving is tried in a game it can play", async () => {
  for (const survives of ["loudly", "quietly"] as const) {
    const result = await check(timerAmong((tanks) => tanks === 1, survives), /players|driving/);
    assert.deepEqual([idsWith(result, "fail"), blockedIn(result)], [["start.players-1"], []]);
  }
  const result = await check(timerAmong((tanks) => tanks !== 2, "loudly"), /players|driving/);
  assert.deepEqual(idsWith(result, "fail"), [1, 3, 4, 5].map((count) => `start.players-${count}`));
});

Deno.test("an exception in every game is given as the reason why it does not play", async () => {
  const result = await check(timerAmong(() => true, "loudly"), /plays|size|driving.pile/);
  assert.deepEqual([idsWith(result, "fail"), idsWith(result, "pass")], [["start.plays"], []]);
  assert.match(result.cases[0]!.evidence!.cause!, /IndexError at bot.py:7/);
});

const isUpdate = ({ type }: ServerMessage) => type === "update";

Deno.test("an exception that it catches in an ordinary game is still a crash where it does not", async () => {
  const rows = [
    ["DEAD", "ending.death"],
    ["PLAYERS_FULL", "join.full"],
    ["NOT_A_VALID_CONTESTANT", "refusals.not-contestant"],
  ] as const;
  for (const [refusal, id] of rows) {
    for (const losesReader of [undefined, "loudly"] as const) {
      const client = fakeClient({ ...crashesAfter(refusal), grumblesAt: isUpdate, losesReader });
      const result = await check(client, /join|ending|contestant/);
      assert.deepEqual(idsWith(result, "fail"), [id]);
      assert.match(caseIn(result, id).evidence!.cause!, /IndexError at bot.py:7/);
    }
  }
});

Deno.test("a usual exception is harmless if it lives on, and proves nothing if it then ends", async () => {
  const result = await check(fakeClient({ grumblesAt: () => true }), /full|ending/);
  assert.deepEqual(idsWith(result, "pass"), ["join.full", "ending.death"]);
  const { verdict, detail, isBlocked } = caseIn(result, "ending.finished");
  assert.deepEqual([verdict, isBlocked], ["not run", undefined]);
  assert.match(detail!, /may have crashed or may have quit/);
});

/** Its reader ends at the first message of which this is true, and its timer goes on. */
const readingUntil = (isLast: (message: ServerMessage) => unknown, more: Habits = {}) =>
  fakeClient({ ...crashesOn(isLast), losesReader: "quietly", periodMs: 1000, ...more });

Deno.test("a timer that repeats one command for a dead reader does not play", async () => {
  for (const dialect of ["documented", "original"] as const) {
    for (const [losesReader, command] of [["loudly", "shoot"], ["quietly", "right"]] as const) {
      const client = readingUntil(({ type }) => type === "item", {
        dialect,
        losesReader,
        idles: [command],
      });
      const result = await check(client);
      assert.deepEqual(idsWith(result, "pass"), [
        "join.request",
        "join.dialect",
        ...dialect === "original" ? ["join.listening"] : [],
        "messages.commands",
        "pacing.rate",
      ]);
      assert.deepEqual(idsWith(result, "fail"), ["start.plays", "ending.finished"]);
      assert.equal(caseIn(result, "ending.death").detail, "It depends on start.plays.");
      assert.match(caseIn(result, "start.plays").detail!, /only repeated "(SHOOT|RIGHT)#"/);
    }
  }
});

Deno.test("a reader that dies on a large map is found to play on a small one", async () => {
  const result = await check(
    readingUntil((it) => it.type === "update" && it.tanks.some(({ y }) => y > 9)),
  );
  assert.deepEqual([idsWith(result, "fail"), idsWith(result, "note")], [[], [
    "start.size",
    "pacing.lockstep",
  ]]);
});

Deno.test("commands that vary, with no sign that it reads, pass nothing that needs reading", async () => {
  const result = await check(
    readingUntil(({ type }) => type === "item", { idles: ["up", "left"] }),
  );
  assert.deepEqual(idsWith(result, "fail"), ["ending.finished", "driving.pile"]);
  assert.deepEqual(idsWith(result, "pass"), [
    "join.request",
    "join.dialect",
    "messages.commands",
    "pacing.rate",
  ]);
  assert.deepEqual(blockedIn(result), ["driving.water", "driving.wall", "driving.expired"]);
});

Deno.test("a client that only shoots, but reads, fails only the driving", async () => {
  for (const habits of [{}, { periodMs: 1000 }, { periodMs: 1000, sideThreadFailsAtMs: 0 }]) {
    const result = await check(fakeClient({ see: ignoringPiles, ...habits }));
    assert.deepEqual(idsWith(result, "fail"), ["driving.pile"]);
    assert.deepEqual(idsWith(result, "not run"), ["join.listening", ...blockedIn(result)]);
  }
});

Deno.test("a timer does not hide a reader that a refusal has ended", async () => {
  for (const losesReader of ["loudly", "quietly"] as const) {
    const client = fakeClient({ ...crashesAfter("OBSTACLE"), losesReader, periodMs: 1000 });
    const result = await check(client, /refusals/);
    assert.deepEqual([idsWith(result, "fail"), idsWith(result, "not run")], [
      ["refusals.obstacle"],
      [],
    ]);
  }
});

Deno.test("a client that ends before an event neither passes its case nor fails it", async () => {
  for (const quitsAfter of [2, 3]) {
    const result = await check(fakeClient({ quitsAfter }), /plays|refusals|ending/);
    assert.deepEqual([idsWith(result, "fail"), idsWith(result, "pass"), blockedIn(result)], [
      ["start.plays"],
      [],
      [],
    ]);
    assert.match(caseIn(result, "start.plays").detail!, /broke off.* exited with status 0/);
  }
  const result = await check(fakeClient({ quitsAfter: 2 }), /contestant|ending/);
  assert.deepEqual(result.cases.slice(1).map(({ detail }) => detail), [
    "It exited with status 0 before NOT_A_VALID_CONTESTANT#.",
    "It exited with status 0 before its tank died.",
    "It exited with status 0 before GAME_FINISHED#.",
  ]);
});

Deno.test("a client that ends on its way has not kept out of the water", async () => {
  const result = await check(fakeClient({ quitsAfter: 6 }), /driving.(pile|water)/);
  assert.deepEqual([idsWith(result, "pass"), idsWith(result, "not run")], [["driving.pile"], [
    "driving.water",
  ]]);
});

Deno.test("a client that never fetched a pile is not told that it did before", async () => {
  const habits = crashesOn((message) => message.type === "update" && message.tanks.length === 3);
  const result = await check(
    fakeClient({ ...habits, see: ignoringPiles, survives: "loudly", periodMs: 1000 }),
    /players/,
  );
  assert.deepEqual(idsWith(result, "fail"), ["start.players-3"]);
  const { detail, evidence } = caseIn(result, "start.players-3");
  assert.equal(evidence!.expected, "no new exception");
  assert.match(detail!, /^It fetched no pile, and threw an exception\./);
});

Deno.test("a window whose client only repeats itself may be played by hand, unless it has thrown", async () => {
  const checkWindow = (losesReader: Habits["losesReader"]) => {
    const client = readingUntil(({ type }) => type === "item", { losesReader });
    return check({ ...client, windows: "other" }, /plays/);
  };
  await assert.rejects(checkWindow("quietly"), /may be played by hand/);
  assert.equal(caseIn(await checkWindow("loudly"), "start.plays").verdict, "fail");
});

Deno.test("a reader that only the end of the game kills is not said to have stopped before it", async () => {
  const client = readingUntil(({ type }) => type === "finished", {
    losesReader: "loudly",
    see: ignoringPiles,
    idles: ["up", "left"],
  });
  assert.deepEqual(idsWith(await check(client), "fail"), ["ending.finished", "driving.pile"]);
});

Deno.test("a harmless exception does not cost a client that was held up its second try", async () => {
  const client = fakeClient({ periodMs: 600, heldUpMs: 60_000, sideThreadFailsAtMs: 0 });
  const undisturbed = fakeClient({ sideThreadFailsAtMs: 0 });
  let visits = 0;
  const visit: Subject["visit"] = (play) => (visits++ === 0 ? client : undisturbed).visit(play);
  assert.deepEqual(idsWith(await check({ ...client, visit }, /rate/), "pass"), ["pacing.rate"]);
});

Deno.test("a game that it plays to the end is preferred to one in which it broke off", async () => {
  let updates = 0;
  const { hear } = crashesOn((message) => {
    if (message.type === "welcome") updates = 0;
    return message.type === "update" && ++updates > 4 && message.tanks.some(({ y }) => y > 9);
  });
  const client = fakeClient({ hear, see: ignoringPiles, sideThreadFailsAtMs: 0 });
  const result = await check(client, /plays|size/);
  assert.deepEqual([idsWith(result, "pass"), idsWith(result, "note")], [["start.plays"], [
    "start.size",
  ]]);
});

Deno.test("a user who stops after one game gets its verdicts, though a better one was sought", async () => {
  const client = fakeClient({ see: ignoringPiles, sideThreadFailsAtMs: 0 });
  const result = await check(comingOnce({ ...client, isManual: true }), /plays|rate/);
  assert.deepEqual(idsWith(result, "pass"), ["start.plays", "pacing.rate"]);
});

Deno.test("the driving gets the same verdicts when it is tried by itself", async () => {
  const see: Habits["see"] = (scene) => scene.tanks.length > 1 ? ignoringPiles(scene) : scene;
  for (const only of [/./, /driving/, /wall/]) {
    const result = await check(fakeClient({ see }), only);
    assert.deepEqual([idsWith(result, "fail"), blockedIn(result)], [[], []]);
  }
});
