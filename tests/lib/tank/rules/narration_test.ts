import assert from "node:assert/strict";
import {
  formatClock,
  narrateClock,
  narrateDeath,
  narrateWinners,
  newsOf,
} from "../../../../lib/tank/rules/narration.ts";
import { ranked, type Scene } from "../../../../lib/tank/rules/scene.ts";
import { Tracker } from "../../../../lib/tank/rules/tracker.ts";
import { World } from "../../../../lib/tank/rules/world.ts";
import { setupOf, tankOf } from "./fixtures.ts";

const SCENE = new World(setupOf(), 1).scene(["ann"]);

Deno.test("a clock rounds up, and stops at 0:00", () => {
  assert.deepEqual([-5000, 1, 59_001, 125_000].map(formatClock), ["0:00", "0:01", "1:00", "2:05"]);
});

Deno.test("the clock is told for each phase", () => {
  const cases: [Partial<Scene>, string][] = [
    [{ phase: "lobby" }, "Waiting to start"],
    [{ phase: "lobby", now: -11_000 }, "Starts in 0:11"],
    [{ now: 60_000 }, "14:00 left"],
    [{ now: 60_000, durationMs: undefined }, "1:00 played"],
    [{ phase: "over" }, "Game over"],
  ];
  for (const [changes, text] of cases) assert.equal(narrateClock({ ...SCENE, ...changes }), text);
});

Deno.test("most points wins, dead or alive, and a tie is shared", () => {
  const told = (...points: number[]) =>
    narrateWinners({
      ...SCENE,
      tanks: points.map((points, seat) => tankOf({ seat, points, health: seat * 50 })),
    });
  assert.equal(told(1200, 700), "P1 ann wins with 1,200 points.");
  assert.equal(told(-50, -25, -25), "P2 and P3 share the win with -25 points.");
  assert.equal(told(), "Nobody played.");
});

Deno.test("tanks rank by points, and then by seat", () => {
  const tanks = [5, 9, -1, 9].map((points, seat) => tankOf({ seat, points }));
  assert.deepEqual(ranked({ ...SCENE, tanks }).map(({ seat }) => seat), [1, 3, 0, 2]);
});

Deno.test("a seat that forfeited ranks last and never wins", () => {
  const tanks = [900, 5].map((points, seat) => tankOf({ seat, points }));
  const forfeits = tanks.map(({ seat }) => ({ seat, reason: "It crashed." }));
  const scene: Scene = { ...SCENE, phase: "over", tanks, forfeits: forfeits.slice(0, 1) };
  assert.deepEqual(newsOf(scene), ["P2 wins with 5 points.", "P1 ann forfeited. It crashed."]);
  assert.deepEqual(ranked(scene).map(({ seat }) => seat), [1, 0]);
  assert.equal(narrateWinners({ ...scene, forfeits }), "Nobody wins.");
});

Deno.test("a driver is told of drowning, and of the last game's result", () => {
  const world = new World(setupOf({ water: [{ x: 0, y: 18 }] }), 2);
  const news = (you: number) => newsOf({ ...world.scene([]), you, lastResult: "P1 wins." });
  world.command(1, "up");
  assert.deepEqual(news(1), ["You drowned.", "Last game: P1 wins."]);
  assert.deepEqual(news(0), ["Last game: P1 wins."]);
});

Deno.test("a server names the killer, and a client, which cannot know, does not", () => {
  const world = new World(setupOf(), 2);
  const tracker = new Tracker();
  for (let second = 1; second <= 20; second++) {
    world.command(1, "shoot");
    for (const message of world.advance(second * 1000)) tracker.hear(message, second * 1000);
  }
  assert.equal(narrateDeath({ ...world.scene([]), you: 0 }), "P2 destroyed you.");
  assert.equal(narrateDeath({ ...tracker.scene, you: 0 }), "Your tank was destroyed.");
  assert.deepEqual(newsOf(world.scene([])), []);
});

Deno.test("a driver is told for three seconds what a bump cost, by a server or by a client", () => {
  const world = new World(setupOf({ stones: [{ x: 0, y: 18 }] }), 2);
  const tracker = new Tracker();
  tracker.hear({ type: "welcome", seat: 1 }, 0);
  tracker.hear({ type: "start", starts: [] }, 0);
  world.advance(500);
  tracker.hear({ type: "refusal", refusal: world.command(1, "up")! }, 500);
  for (const scene of [{ ...world.scene([]), you: 1 }, tracker.scene]) {
    assert.deepEqual(newsOf({ ...scene, now: 3499 }), ["You hit a wall and lost 25 points."]);
    assert.deepEqual([newsOf({ ...scene, now: 3500 }), newsOf({ ...scene, you: 0 })], [[], []]);
  }
});
