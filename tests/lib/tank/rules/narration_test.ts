import assert from "node:assert/strict";
import { formatClock, narrateClock, narrateWinners } from "../../../../lib/tank/rules/narration.ts";
import { byPoints, type Scene } from "../../../../lib/tank/rules/scene.ts";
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
  assert.deepEqual(byPoints(tanks).map(({ seat }) => seat), [1, 3, 0, 2]);
});
