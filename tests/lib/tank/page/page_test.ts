import assert from "node:assert/strict";
import { h } from "preact";
import { drawn, postedDuring } from "../../../support/page_parts.ts";
import { sleep } from "../../../../lib/common/wait.ts";
import { Arena, Item, Wall } from "../../../../lib/tank/page/arena.tsx";
import { press, release } from "../../../../lib/tank/page/held_control.ts";
import { Live } from "../../../../lib/tank/page/live.tsx";
import { TankReplay } from "../../../../lib/tank/page/replay.tsx";
import { send } from "../../../../lib/tank/page/send.ts";
import type { ArenaState } from "../../../../lib/tank/page/state.ts";
import type { Scene } from "../../../../lib/tank/rules/scene.ts";
import { newTally } from "../../../../lib/tank/rules/tally.ts";
import { World } from "../../../../lib/tank/rules/world.ts";
import { virtualTest } from "../../../support/virtual_time.ts";
import { setupOf, tankOf } from "../rules/fixtures.ts";

const SCENE: Scene = {
  ...new World(setupOf(), 1).scene(["Ann", "Bo", "Cy"]),
  tanks: [
    tankOf({ health: 120, x: 2, y: 3, direction: 1 }),
    tankOf({ seat: 1, health: 0, points: 1500 }),
    tankOf({ seat: 2, health: 40, points: 9000 }),
  ],
  forfeits: [{ seat: 2, reason: "It failed." }],
};
const liveOf = (changes: Partial<Scene>, more: Partial<ArenaState> = {}) =>
  drawn(
    h(Live, { state: { page: "arena", scene: { ...SCENE, ...changes }, notice: "", ...more } }),
  );

Deno.test("the scoreboard ranks the tanks, with a bar of health that stops at full", () => {
  const { text, html } = liveOf({ you: 0 });
  assert.match(
    text,
    /You \(P1\): 120 health.*P2 Bo 1,500 destroyed P1 Ann \(you\) 0 120 health P3 Cy 9,000 forfeited/,
  );
  assert.deepEqual(html.match(/(?<=style="width:)\d+/g), ["0", "100", "40"]);
});

Deno.test("only a driver has controls, and only a lobby has a countdown", async () => {
  const driver = liveOf({ you: 0 });
  assert.deepEqual(
    await driver.click(...driver.buttons),
    ["left", "up", "down", "right", "shoot"].map((command) => ({ type: "drive", command })),
  );
  assert.deepEqual(liveOf({}).buttons, []);
  assert.doesNotMatch(liveOf({}).text, /Space fires/);
  assert.match(
    liveOf({ phase: "lobby", now: -2001 }, { notice: "Join us." }).html,
    /"countdown"[^>]*>3<.*Join us/,
  );
  assert.doesNotMatch(liveOf({ phase: "lobby", now: 0 }).html, /countdown/);
});

Deno.test("the end has each tank's story, and a choice in place of the controls", async () => {
  const tallies = [{ ...newTally(), piles: 2, kills: 1 }, newTally(), newTally()];
  const over = { phase: "over", you: 0, tallies, kills: [{ victim: 1, killer: 0 }] } as const;
  assert.match(liveOf(over).text, /0 kills\. Destroyed by P1\. P1 Ann .*2 piles, .* and 1 kill\./);
  assert.deepEqual(liveOf(over).buttons, []);
  assert.deepEqual(await liveOf(over, { offersAgain: true }).click("Play again", "Finish"), [
    { type: "again", accept: true },
    { type: "again", accept: false },
  ]);
});

Deno.test("tanks are drawn in their cells and seats, and move at the pace of the updates", () => {
  const arenaOf = (changes: Partial<Scene>) =>
    drawn(h(Arena, { scene: { ...SCENE, bulletSpeed: 4, ...changes }, speed: 2 })).html;
  assert.deepEqual(arenaOf({}).match(/(?<=class="tank )[\w-]+/g), [
    "destroyed",
    "seat-0",
    "seat-2",
  ]);
  assert.match(
    arenaOf({ you: 0 }),
    /translate\(2.5px, 3.5px\);"><circle class="halo"[^>]*><\/circle><g class="chassis" style="transform:rotate\(90deg\)/,
  );
  assert.match(arenaOf({}), /--step:300ms;--tick:125ms/);
  assert.match(arenaOf({ durationMs: undefined }), /--tick:500ms/);
});

Deno.test("a pile shows its thousands and fades for its last three seconds, and a wall its damage", () => {
  const itemOf = (value: number | undefined, now = 0) =>
    drawn(h(Item, { item: { x: 0, y: 0, value, appearedAt: 0, expiresAt: 5000 }, now }));
  assert.deepEqual([700, 9949, 12_400, undefined].map((value) => itemOf(value).text), [
    "0.7k",
    "9.9k",
    "12k",
    "",
  ]);
  assert.deepEqual([2000, 2001].map((now) => itemOf(700, now).html.includes('opacity="1"')), [
    true,
    false,
  ]);
  assert.equal(
    drawn(h(Wall, { brick: { x: 0, y: 0, damage: 3 } })).html.match(/rubble/g)!.length,
    3,
  );
});

Deno.test("a replay has a choice of games only if there are several, and shows its warning", () => {
  const game = {
    number: 4,
    events: [{ type: "start", setup: setupOf(), names: ["Ann"] } as const],
    warning: "It is cut.",
  };
  const replayOf = (count: number) => drawn(h(TankReplay, { games: Array(count).fill(game) })).text;
  assert.match(replayOf(1), /Battle Tank 1× .*Step 0 of 0 It is cut\./);
  assert.match(replayOf(2), /Battle Tank Game 4 Game 4 1×/);
});

virtualTest(
  "a tap acts once, and a control that stays down is reported until it is let go",
  async () => {
    async function sentFor(heldMs: number) {
      const messages = await postedDuring(async () => {
        press("up");
        release("left");
        await sleep(heldMs);
        release();
        release();
        await sleep(1000);
      });
      return messages.map((message) => Object.values(message as object).join(" ")).join(", ");
    }
    assert.equal(await sentFor(349), "drive up, release");
    assert.equal(await sentFor(451), "drive up, hold up, hold up, release");
    const queued = await postedDuring(() => {
      for (const type of ["drive", "hold", "drive"] as const) send({ type, command: "up" });
    });
    assert.deepEqual(queued, Array(2).fill({ type: "drive", command: "up" }));
  },
);

virtualTest(
  "a second control takes over from one that is down, whose release then does nothing",
  async () => {
    const messages = await postedDuring(async () => {
      press("up");
      await sleep(300);
      press("left");
      release("up");
      await sleep(400);
      release("left");
      await sleep(1000);
    });
    assert.deepEqual(messages.map((message) => Object.values(message as object).join(" ")), [
      "drive up",
      "drive left",
      "hold left",
      "release",
    ]);
  },
);

virtualTest("an arrow that stays down drives on after a shot", async () => {
  const messages = await postedDuring(async () => {
    press("up");
    await sleep(400);
    press("shoot");
    await sleep(50);
    release("shoot");
    await sleep(150);
    release();
    await sleep(1000);
  });
  assert.equal(
    messages.map((message) => Object.values(message as object).join(" ")).join(", "),
    "drive up, hold up, drive shoot, release, hold up, release",
  );
});
