import assert from "node:assert/strict";
import type { Scene } from "../../../lib/tank/rules/scene.ts";
import { itemGoals } from "../../../players/tank/ai/collecting.ts";
import { bestPost } from "../../../players/tank/ai/posts.ts";
import { routeTo } from "../../../players/tank/ai/route_to.ts";
import { packHealthIn } from "../../../players/tank/ai/senses.ts";
import { STEP_DISCOUNT } from "../../../players/tank/ai/situation.ts";
import { damageCost } from "../../../players/tank/ai/stakes.ts";
import { assertNear, EMPTY, itemAt, ME, rivalAt, situationOf } from "./situations.ts";

Deno.test("a pile counts in full if we are nearer, by half in a tie, and hardly if outrun", () => {
  const chance = (rivalX: number, stillFor = 0) => {
    const situation = situationOf([rivalAt(rivalX)], { now: 4000, items: [itemAt(8, 1000)] });
    situation.rivals[0]!.dossier.stillFor = stillFor;
    return itemGoals(situation)[0]!.worth / 1000 / STEP_DISCOUNT ** 3;
  };
  assertNear([chance(12), chance(11), chance(10), chance(10, 3), chance(10, 4)], [
    1,
    0.5,
    0.08,
    0.08,
    1,
  ]);
});

Deno.test("a pile is valued with the best that could follow, and a pack only among rivals", () => {
  const items = [itemAt(7, 1000), itemAt(9, 100), itemAt(8, 500), itemAt(5, 9000), itemAt(6)];
  const goals = itemGoals(situationOf([], { items }));
  assert.deepEqual(goals.map(({ target }) => target.x), [7, 8, 9]);
  assertNear([goals[0]!.worth], [1000 * STEP_DISCOUNT ** 2 + 500 * STEP_DISCOUNT ** 3]);
  const packWorth = (health: number) =>
    itemGoals(situationOf([rivalAt(19)], { items: [itemAt(6)] }, { ...ME, health }))[0]!.worth;
  assert.ok(packWorth(30) > packWorth(100) && packWorth(100) > 0);
});

Deno.test("a route goes round living tanks and water, over rubble, and nowhere that is closed", () => {
  const route = (changes: Partial<Scene>, x = 7) =>
    routeTo({ ...EMPTY, ...changes }, ME, { x, y: 5 });
  const between = { x: 6, y: 5 };
  assert.deepEqual([route({}, 5), route({}, 4)], [[], ["left", "left"]]);
  const clear = [{ tanks: [rivalAt(6, { health: 0 })] }, { bricks: [{ ...between, damage: 4 }] }];
  const blocked = [{ tanks: [rivalAt(6)] }, { water: [between] }, {
    bricks: [{ ...between, damage: 3 }],
  }];
  assert.deepEqual([...clear, ...blocked].map((changes) => route(changes)?.length), [
    2,
    2,
    7,
    7,
    7,
  ]);
  assert.deepEqual(
    [route({ stones: [between] }, 6), route({}, 20), route({}, 29)],
    Array(3).fill(undefined),
  );
});

Deno.test("with nothing to fetch it waits in the middle, or where items fall", () => {
  const me = { ...ME, x: 10, y: 10 };
  const post = (sightings: { x: number; y: number }[]) =>
    bestPost(situationOf([], {}, me), sightings);
  assert.deepEqual(post([]), { x: 10, y: 10 });
  const south = [2, 5, 9, 10, 14, 18].map((x) => ({ x, y: 16 }));
  assert.deepEqual(post(south), { x: 10, y: 16 });
  assert.deepEqual(post([...south, ...south, { x: 10, y: 0 }]), { x: 10, y: 16 });
});

Deno.test("a pack is worth its share of our health, and the danger that it removes", () => {
  const situation = situationOf([rivalAt(19)], { items: [itemAt(6)] }, { ...ME, health: 50 });
  const saved = -damageCost(-20, situation);
  assertNear([itemGoals(situation)[0]!.worth], [(4000 * 20 / 50 + saved) * STEP_DISCOUNT]);
});

Deno.test("the health in a pack is learnt from a tank that takes one", () => {
  const gain = (x: number, health: number) =>
    packHealthIn({ ...EMPTY, tanks: [ME], items: [itemAt(6)] }, {
      ...EMPTY,
      tanks: [{ ...ME, x, health }],
    });
  assert.deepEqual([gain(6, 175), gain(6, 100), gain(6, 90), gain(5, 100)], [
    75,
    0,
    undefined,
    undefined,
  ]);
});

Deno.test("on a large map too, it waits by a narrow band of items", () => {
  const west = [3, 12, 20, 27, 35].map((y) => ({ x: 0, y }));
  assert.equal(bestPost(situationOf([], { size: 42 }, { ...ME, x: 21, y: 21 }), west).x, 3);
});

Deno.test("a predictable rival's pile counts double", () => {
  const items = [itemAt(8, 1000), itemAt(14, 100, 9)];
  const worths = (watched: number) => {
    const situation = situationOf([rivalAt(14)], { items });
    const { scene, me, roads: { grid }, rivals: [rival] } = situation;
    rival!.dossier.expected = rival!.tank;
    for (let n = 0; n < watched; n++) rival!.dossier.watch(1, scene, scene, { grid, me });
    return itemGoals(situation)[0]!.worth;
  };
  assert.ok(worths(10) > 2000 * STEP_DISCOUNT ** 3 && worths(0) < 1000);
});
