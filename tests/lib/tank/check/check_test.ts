import assert from "node:assert/strict";
import { TANK_CHECKER } from "../../../../lib/tank/check/checker.ts";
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

Deno.test("quick shots are hasty only in the documented dialect, and quick moves in both", async () => {
  async function verdictOn(dialect: Habits["dialect"], idles: string[]) {
    const client = fakeClient({ dialect, idles, periodMs: 400, see: ignoringPiles });
    return caseIn(await check(client, /pacing.rate/), "pacing.rate").verdict;
  }
  const verdicts = [];
  for (const dialect of ["documented", "original"] as const) {
    verdicts.push(await verdictOn(dialect, ["shoot"]), await verdictOn(dialect, ["up", "left"]));
  }
  assert.deepEqual(verdicts, ["fail", "fail", "pass", "fail"]);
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
