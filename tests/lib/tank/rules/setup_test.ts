import assert from "node:assert/strict";
import { Random } from "../../../../lib/common/random.ts";
import { distance, Grid } from "../../../../lib/tank/rules/grid.ts";
import { PRESETS, type Rules } from "../../../../lib/tank/rules/rules.ts";
import { generateSetup, startingCells } from "../../../../lib/tank/rules/setup.ts";
import { fc } from "../../../support/property.ts";

const { documented, original } = PRESETS;
const anySetup = (rules: Rules) => fc.nat().map((seed) => generateSetup(rules, new Random(seed)));
const named = (cells: readonly { x: number; y: number }[]) => cells.map(({ x, y }) => `${x},${y}`);
const assertBetween = (value: number, low: number, high: number) =>
  assert.ok(value >= low && value <= high, `${value} is not from ${low} to ${high}`);

Deno.test("four tanks start in the corners, and the fifth in the centre or at 5,5", () => {
  const corners = ["0,0", "0,19", "19,0", "19,19"];
  assert.deepEqual(named(startingCells(documented)), [...corners, "10,10"]);
  assert.deepEqual(named(startingCells({ ...original, size: 20 })), [...corners, "5,5"]);
});

Deno.test("original: terrain has the server's counts, and keeps off its clear lines", async () => {
  await fc.assert(fc.property(anySetup(original), ({ terrain: { bricks, stones, water } }) => {
    assertBetween(bricks.length, 5, 10);
    assertBetween(stones.length, Math.max(8, bricks.length), 10);
    assert.equal(water.length, 10);
    const all = [...bricks, ...stones, ...water];
    assert.equal(new Set(named(all)).size, all.length);
    assert.deepEqual(all.filter(({ x, y }) => [0, 5, 9, x, 10 - x].includes(y)), []);
  }));
});

Deno.test("a full game has 150 piles of 700 to 2000 and 75 packs, which all expire within it", async () => {
  const property = fc.property(fc.oneof(anySetup(original), anySetup(documented)), ({ items }) => {
    const values = items.flatMap(({ value }) => value ?? []);
    assert.deepEqual([values.length, items.length], [150, 225]);
    for (const value of values) assertBetween(value, 700, 2000);
    items.forEach(({ at, lifetimeMs }, k) => {
      assertBetween(lifetimeMs, Math.min(2000, 900_000 - at), 90_000);
      assertBetween(at, items[k - 1]?.at ?? 0, 900_000 - lifetimeMs);
    });
  });
  await fc.assert(property, { numRuns: 20 });
});

Deno.test("original: items come by the whole minute, and fill the west side first", () => {
  const itemsIn = (durationMs: number) =>
    generateSetup({ ...original, size: 20, durationMs }, new Random(1)).items;
  assert.deepEqual([12_000, 60_000, 119_000].map((time) => itemsIn(time).length), [3, 15, 15]);
  assert.deepEqual(new Set(itemsIn(180_000).map(({ x }) => x)), new Set([0, 1]));
});

Deno.test("a fair map looks the same from each corner, and has no cell out of reach", async () => {
  const property = fc.property(anySetup({ ...documented, size: 10 }), ({ terrain }) => {
    for (const cells of [terrain.bricks, terrain.stones, terrain.water]) {
      const turned = cells.map(({ x, y }) => ({ x: y, y: 9 - x }));
      assert.deepEqual(new Set(named(turned)), new Set(named(cells)));
    }
    const blocked = new Set(named(Object.values(terrain).flat()));
    const reached = new Set();
    const visit = (x: number, y: number) => {
      if (Math.min(x, y) < 0 || Math.max(x, y) > 9) return;
      if (blocked.has(`${x},${y}`) || reached.has(`${x},${y}`)) return;
      reached.add(`${x},${y}`);
      for (const step of [-1, 1]) visit(x + step, y), visit(x, y + step);
    };
    visit(0, 0);
    assert.equal(reached.size + blocked.size, 100);
  });
  await fc.assert(property);
});

Deno.test("a grid leaves out destroyed bricks, and cells that are off it", () => {
  const bricks = [{ x: 0, y: 0, damage: 3 }, { x: 1, y: 0, damage: 4 }];
  const grid = new Grid(10, { bricks, stones: [{ x: 10, y: 0 }], water: [] });
  assert.deepEqual(
    [...bricks, { x: 10, y: 0 }, { x: 0, y: 1 }].map((cell) => grid.at(cell)),
    ["brick", "open", "outside", "open"],
  );
});

Deno.test("distance is counted in steps", () => {
  assert.equal(distance({ x: 1, y: 7 }, { x: 4, y: 3 }), 7);
});

Deno.test("original: values run from 700 to 2000, and lifetimes from N/4 s to a tenth of the game", () => {
  const { items } = generateSetup({ ...original, pilesPerMinute: 600 }, new Random(1));
  const range = (values: number[], unit: number) =>
    [Math.min(...values), Math.max(...values)].map((value) => Math.round(value / unit) * unit);
  assert.deepEqual(range(items.flatMap(({ value }) => value ?? []), 10), [700, 2000]);
  assert.deepEqual(range(items.map(({ lifetimeMs }) => lifetimeMs), 500), [2000, 90_000]);
});

Deno.test("a fair game has one pile in every 6 s", () => {
  const piles = generateSetup(documented, new Random(1)).items.filter(({ value }) => value);
  assert.deepEqual(piles.map(({ at }) => Math.floor(at / 6000)), [...Array(150).keys()]);
});
