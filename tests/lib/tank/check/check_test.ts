import assert from "node:assert/strict";
import type { CheckResult } from "../../../../lib/check/result.ts";
import type { Subject } from "../../../../lib/check/subject.ts";
import { Failure } from "../../../../lib/common/errors.ts";
import { Gate } from "../../../../lib/common/gate.ts";
import { TANK_CHECKER } from "../../../../lib/tank/check/checker.ts";
import type { Refusal, ServerMessage } from "../../../../lib/tank/rules/message.ts";
import type { Scene } from "../../../../lib/tank/rules/scene.ts";
import { inVirtualTime } from "../../../support/virtual_time.ts";
import { fakeClient, type Habits } from "./fake_client.ts";

/** `only` matches the ids of the cases to try. */
function check(subject: Subject, only = /./) {
  const cases = TANK_CHECKER.cases.map(({ id }) => id).filter((id) => only.test(id));
  const { signal } = new AbortController();
  const options = { cases, seed: 1, timeoutMs: 3000, gate: new Gate(), signal };
  return inVirtualTime(() => TANK_CHECKER.check(subject, options));
}

const idsWith = ({ cases }: CheckResult, wanted: string) =>
  cases.filter(({ verdict }) => verdict === wanted).map(({ id }) => id);
const blockedIn = ({ cases }: CheckResult) =>
  cases.filter(({ isBlocked }) => isBlocked).map(({ id }) => id);

function crashesOn(isFatal: (message: ServerMessage) => unknown): Habits {
  return { hear: (message) => isFatal(message) ? assert.fail() : message };
}

const ignoringPiles = (scene: Scene): Scene => ({ ...scene, items: [] });

const crashesAfter = (refusal: Refusal) =>
  crashesOn((message) => message.type === "refusal" && message.refusal === refusal);

for (
  const [dialect, notRun] of [["documented", "join.listening"], [
    "original",
    "messages.merged",
  ]] as const
) {
  Deno.test(`a correct client of the ${dialect} dialect passes every case that applies`, async () => {
    const result = await check(fakeClient({ dialect }));
    const others = result.cases.filter(({ verdict }) => verdict !== "pass");
    assert.deepEqual(others.map(({ id, verdict }) => [id, verdict]), [[notRun, "not run"]]);
    assert.deepEqual([result.cases.length, blockedIn(result)], [TANK_CHECKER.cases.length, []]);
    assert.match(result.cases[1]!.detail!, new RegExp(`the ${dialect} dialect`));
  });
}

/** Its habits, the cases to try, those that must fail, and what must be said of the first. */
const MISTAKES: Record<string, [Habits, RegExp, string, RegExp]> = {
  "says nothing": [{ spell: () => "" }, /join.request/, "join.request", /sent nothing/],
  "uses println": [
    { dialect: "original", spell: (word) => `${word}#\n` },
    /join.request/,
    "join.request messages.commands",
    /line break after the #/,
  ],
  "leaves out the #": [
    { dialect: "original", spell: (word) => word },
    /join.request/,
    "join.request messages.commands",
    /leaves out the #/,
  ],
  "uses writeUTF": [
    { dialect: "original", spell: (word) => `\0\x05${word}#` },
    /join.request/,
    "join.request messages.commands",
    /writeUTF/,
  ],
  "uses small letters in the original dialect": [
    { dialect: "original", spell: (word) => `${word.toLowerCase()}#` },
    /join.request/,
    "join.request messages.commands",
    /only capital letters/,
  ],
  "has its own words": [
    { spell: (word) => word === "JOIN" ? "JOIN#" : "MOVE#" },
    /messages/,
    "messages.commands",
    /"MOVE#"/,
  ],
  "never listens": [
    { dialect: "original", listensAfterMs: Infinity },
    /start/,
    "start.plays",
    /nothing answered on port 7000/,
  ],
  "never sends a command": [
    { hear: () => undefined },
    /start/,
    "start.plays",
    /sent no command, with two/,
  ],
  "takes each read for one message": [
    { readsOnce: true },
    /messages/,
    "messages.merged messages.split",
    /sent no command/,
  ],
  "sends too often": [{ periodMs: 600 }, /pacing.rate/, "pacing.rate", /within 0.7 s/],
  "needs five tanks": [
    crashesOn((message) => message.type === "update" && message.tanks.length < 5),
    /players/,
    "start.players-1 start.players-2 start.players-3 start.players-4",
    /IndexError at bot.py:7[^]*exactly 5 players/,
  ],
  "thinks that it has the first seat": [
    { see: (scene) => ({ ...scene, you: 0 }) },
    /seat-2/,
    "start.seat-2",
    /fetches piles in an ordinary game, but fetched no pile in this one/,
  ],
  "needs bricks": [
    crashesOn((message) => message.type === "start" && message.terrain?.bricks.length === 0),
    /no-bricks/,
    "start.no-bricks",
    /IndexError/,
  ],
  "crashes in a full game": [
    crashesAfter("PLAYERS_FULL"),
    /join/,
    "join.full",
    /after PLAYERS_FULL#/,
  ],
  "crashes at an obstacle": [
    crashesAfter("OBSTACLE"),
    /refusals/,
    "refusals.obstacle",
    /nothing after OBSTACLE#/,
  ],
  "crashes when it is no contestant": [
    crashesAfter("NOT_A_VALID_CONTESTANT"),
    /contestant/,
    "refusals.not-contestant",
    /crashed after NOT_A/,
  ],
  "crashes when it dies": [
    crashesOn((message) => message.type === "update" && message.tanks[0]!.health === 0),
    /ending/,
    "ending.death",
    /after its tank died/,
  ],
  "crashes at the end": [
    crashesOn(({ type }) => type === "finished"),
    /finished/,
    "ending.finished",
    /It crashed/,
  ],
  "never stops": [
    {
      periodMs: 500,
      hear: (message) => /finished|refusal/.test(message.type) ? undefined : message,
    },
    /ending.finished/,
    "pacing.rate ending.finished",
    /within 0.7 s/,
  ],
  "cannot see water": [
    { see: (scene) => ({ ...scene, water: [] }) },
    /driving/,
    "driving.water",
    /drowned at 2,0/,
  ],
  "cannot see stones": [
    { see: (scene) => ({ ...scene, stones: [] }) },
    /driving/,
    "driving.wall",
    /After 30 updates its tank was at 1,0. It went 0,0 → 1,0. It drove into an obstacle/,
  ],
  "thinks that piles last for ever": [
    {
      hear: (message) =>
        message.type === "item"
          ? { ...message, item: { ...message.item, lifetimeMs: 1e7 } }
          : message,
    },
    /driving/,
    "driving.expired",
    /drove to 4,0/,
  ],
};

for (const [name, [habits, only, failing, words]] of Object.entries(MISTAKES)) {
  Deno.test(`a client that ${name} fails ${failing}`, async () => {
    const result = await check(fakeClient(habits), only);
    assert.equal(idsWith(result, "fail").join(" "), failing);
    const { detail, evidence } = result.cases.find(({ verdict }) => verdict === "fail")!;
    assert.match(`${detail} ${evidence!.cause}`, words);
  });
}

const ODDITIES: Record<string, Habits> = {
  "join.listening": { dialect: "original", listensAfterMs: 800 },
  "pacing.lockstep": { periodMs: 1000 },
  "start.size": crashesOn((message) => message.type === "update" && message.tanks[1]!.y > 9),
};

for (const [id, habits] of Object.entries(ODDITIES)) {
  Deno.test(`${id} is only noted`, async () => {
    const result = await check(fakeClient(habits), /listening|pacing|size/);
    assert.deepEqual([idsWith(result, "note"), idsWith(result, "fail")], [[id], []]);
  });
}

Deno.test("a slow timer that never stops is seen to go on after the end", async () => {
  const hear: Habits["hear"] = (message) =>
    /finished|refusal/.test(message.type) ? undefined : message;
  for (const periodMs of [1000, 1300, 2000]) {
    const result = await check(fakeClient({ hear, periodMs }), /ending.finished/);
    assert.deepEqual(idsWith(result, "fail"), ["ending.finished"]);
  }
});

Deno.test("a client may stop only when a command is refused because the game has finished", async () => {
  const hear: Habits["hear"] = (message) => {
    if (message.type === "finished") return undefined;
    const isOver = message.type === "refusal" && message.refusal === "GAME_HAS_FINISHED";
    return isOver ? { type: "finished" } : message;
  };
  for (const periodMs of [500, 1000]) {
    const result = await check(fakeClient({ hear, periodMs }), /ending.finished/);
    assert.ok(idsWith(result, "pass").includes("ending.finished"));
  }
});

Deno.test("a fatal signal is a crash, and an exit with a status is not", async () => {
  const endings = [
    [{ code: 139, signal: "SIGSEGV" }, "fail"],
    [{ code: 1, signal: null }, "pass"],
  ] as const;
  for (const [exit, verdict] of endings) {
    const client = fakeClient({ ...crashesAfter("DEAD"), crashesAs: { exit } });
    assert.deepEqual(idsWith(await check(client, /death/), verdict), ["ending.death"]);
  }
});

Deno.test("a client suits lockstep if it misses one update in ten, but not two", async () => {
  for (const [missed, verdict] of [[[5], "pass"], [[5, 8], "note"]] as [number[], string][]) {
    let updates = 0;
    const hear: Habits["hear"] = (message) => {
      if (message.type === "welcome") updates = 0;
      return message.type === "update" && missed.includes(++updates) ? undefined : message;
    };
    assert.deepEqual(idsWith(await check(fakeClient({ hear }), /lockstep/), verdict), [
      "pacing.lockstep",
    ]);
  }
});

Deno.test("a silent client is tried once more, but only if the machine held it up", async () => {
  for (const [heldUpMs, games] of [[0, 1], [60_000, 2]]) {
    const result = await check(fakeClient({ spell: () => "", heldUpMs }), /join.request/);
    assert.deepEqual([result.games, idsWith(result, "fail")], [games, ["join.request"]]);
  }
});

Deno.test("a failure blocks the cases that depend on it", async () => {
  const blind = await check(fakeClient({ see: ignoringPiles }), /driving/);
  assert.deepEqual(idsWith(blind, "fail"), ["driving.pile"]);
  assert.deepEqual(blockedIn(blind), ["driving.water", "driving.wall", "driving.expired"]);

  const stranger = await check(fakeClient({ spell: () => "HELLO#" }));
  assert.deepEqual([stranger.games, blockedIn(stranger).length], [
    1,
    TANK_CHECKER.cases.length - 1,
  ]);
  assert.equal(stranger.cases.at(-1)!.detail, "It depends on join.request.");
});

Deno.test("a failure's evidence is the last eight messages and the program's output", async () => {
  const { cases } = await check(fakeClient(crashesAfter("DEAD")), /death/);
  const { frames, output } = cases[0]!.evidence!;
  assert.deepEqual([frames.length, frames.at(-1), output], [8, "checker  DEAD#", ["Traceback"]]);
});

Deno.test("the evidence keeps the message that silenced a client", async () => {
  const [needsBricks] = MISTAKES["needs bricks"]!;
  const { cases } = await check(fakeClient(needsBricks), /no-bricks/);
  const { frames } = cases[0]!.evidence!;
  assert.deepEqual([frames.length, frames[0], frames[5]], [
    8,
    "program  JOIN#",
    "checker  (more messages, with no reply)",
  ]);
  assert.match(frames[2]!, /^checker +I:.*::/);
});

Deno.test("a client that came upon a pile by luck is not failed for missing the next", async () => {
  for (const [luckyGames, periodMs] of [[[1]], [[1], 1000], [[1, 4]]] as [number[], number?][]) {
    let games = 0;
    const client = fakeClient({
      periodMs,
      idles: ["up", "left"],
      see: (scene) => luckyGames.includes(games) ? scene : { ...scene, items: [] },
    });
    const result = await check(
      { ...client, visit: (play) => (games++, client.visit(play)) },
      /messages|start|driving/,
    );
    assert.deepEqual(idsWith(result, "fail"), ["driving.pile"]);
  }
});

function comingOnce(subject: Subject): Subject {
  let visits = 0;
  return {
    ...subject,
    visit: (play) => visits++ === 0 ? subject.visit(play) : Promise.reject(new Failure("Gone.")),
  };
}

Deno.test("a program that does not come back is an obstacle, unless the user starts it", async () => {
  const launched = await check(comingOnce(fakeClient()), /plays|wall/);
  assert.deepEqual([launched.obstacle?.message, blockedIn(launched)], ["Gone.", ["driving.wall"]]);
  const manual = await check(comingOnce({ ...fakeClient(), isManual: true }), /plays|wall/);
  assert.deepEqual([manual.obstacle, idsWith(manual, "pass")], [undefined, ["start.plays"]]);
});

Deno.test("a crash is not looked for in a program that the user starts", async () => {
  const result = await check({ ...fakeClient(), isManual: true }, /full|contestant|death/);
  assert.deepEqual([idsWith(result, "not run").length, blockedIn(result)], [3, []]);
});

Deno.test("commands are hasty if they come less than 0.7 s apart", async () => {
  const failures = async (periodMs: number) =>
    idsWith(await check(fakeClient({ periodMs }), /pacing.rate/), "fail");
  assert.deepEqual([await failures(690), await failures(710)], [["pacing.rate"], []]);
});

Deno.test("a failed drive says where the tank ended, and any bumps on the way", async () => {
  const detailOf = async (habits: Habits) =>
    (await check(fakeClient(habits), /driving.wall/)).cases.find(({ verdict }) =>
      verdict === "fail"
    )!.detail!;
  assert.match(
    await detailOf({ see: (scene) => ({ ...scene, stones: [] }) }),
    /^After 30 updates its tank was at 1,0\. It went 0,0 → 1,0\. It drove into an obstacle \d+ times\.$/,
  );
  assert.equal(
    await detailOf({ see: ignoringPiles }),
    "After 12 updates its tank was at 0,0. It never left that cell.",
  );
});

Deno.test("a crash is given as the cause, and a later seat is tried among the usual number", async () => {
  const { cases } = await check(fakeClient(crashesAfter("PLAYERS_FULL")), /join.full/);
  assert.equal(
    cases.find(({ id }) => id === "join.full")!.evidence!.cause,
    "It stopped with IndexError at bot.py:7.",
  );
  const seatings = new Set<string>();
  const see: Habits["see"] = (scene) => {
    seatings.add(`${scene.you} of ${scene.tanks.length}`);
    return scene;
  };
  await check(fakeClient({ see }), /seat-2/);
  assert.deepEqual([...seatings], ["0 of 5", "1 of 5"]);
});

Deno.test("a client that is slow over a message loses none, as with the original server", async () => {
  for (const habits of [{ busyMs: 200 }, { busyMs: 200, periodMs: 1000 }, { loadsMapMs: 8000 }]) {
    const result = await check(fakeClient({ dialect: "original", ...habits }));
    assert.deepEqual([idsWith(result, "fail"), blockedIn(result)], [[], []]);
  }
});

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

const caseIn = ({ cases }: CheckResult, wanted: string) => cases.find(({ id }) => id === wanted)!;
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
