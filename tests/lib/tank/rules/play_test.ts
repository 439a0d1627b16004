import assert from "node:assert/strict";
import type { Command } from "../../../../lib/tank/rules/grid.ts";
import { PRESETS } from "../../../../lib/tank/rules/rules.ts";
import { World } from "../../../../lib/tank/rules/world.ts";
import { type Changes, setupOf, tankOf } from "./fixtures.ts";

/** A 10×10 map with no rate limit. Seat 0 is at 0,0, seat 1 at 0,9 and seat 2 at 9,0. */
function game(players: number, changes: Changes = {}) {
  const world = new World(setupOf({ size: 10, commandGapMs: 0, ...changes }), players);
  world.advance(0);
  const scene = () => world.scene([]);
  return {
    world,
    scene,
    tank: (seat: number) => scene().tanks[seat]!,
    /** Gives the refusal of the last command. */
    send: (seat: number, command: Command, times = 1) =>
      Array.from({ length: times }, () => world.command(seat, command)).at(-1),
    wait: (milliseconds: number) => world.advance(scene().now + milliseconds),
  };
}

const pile = (x: number, y: number, value: number) => ({ x, y, value, at: 0, lifetimeMs: 60_000 });

Deno.test("a move turns a tank that faces elsewhere, even right round, and otherwise steps", () => {
  const { send, tank } = game(1);
  const poses = (["down", "down", "right", "right", "left", "left", "up", "up"] as const)
    .map((move) => (send(0, move), `${tank(0).x},${tank(0).y};${tank(0).direction}`));
  assert.equal(poses.join(" "), "0,0;2 0,1;2 0,1;1 1,1;1 1,1;3 0,1;3 0,1;0 0,0;0");
});

Deno.test("each edge of the map refuses a step, with no penalty", () => {
  const { send, tank } = game(4);
  const edges = [[0, "up"], [1, "left"], [2, "right"], [3, "down"]] as const;
  for (const [seat, move] of edges) assert.equal(send(seat, move, 2), "INVALID_CELL");
  assert.deepEqual(tank(3), tankOf({ seat: 3, x: 9, y: 9, direction: 2 }));
});

Deno.test("a step into stone or brick costs 25 points each time", () => {
  const { send, tank } = game(1, { stones: [{ x: 1, y: 0 }], bricks: [{ x: 0, y: 1 }] });
  assert.deepEqual([send(0, "right", 3), send(0, "down", 2)], ["OBSTACLE", "OBSTACLE"]);
  assert.deepEqual(tank(0), tankOf({ direction: 2, points: -75 }));
});

Deno.test("a living tank blocks a step, with no penalty", () => {
  const { send, tank } = game(2);
  assert.equal(send(1, "up", 9), "CELL_OCCUPIED");
  assert.deepEqual(tank(1), tankOf({ seat: 1, y: 1 }));
});

Deno.test("a tank drowns on the water, keeps its score and drops nothing", () => {
  const { send, tank, scene } = game(2, { water: [{ x: 2, y: 0 }], items: [pile(1, 0, 700)] });
  assert.equal(send(0, "right", 3), "PITFALL");
  assert.deepEqual(tank(0), tankOf({ x: 2, direction: 1, health: 0, coins: 700, points: 700 }));
  assert.deepEqual(scene().items, []);
  assert.equal(send(0, "shoot"), "DEAD");
});

Deno.test("a brick pays 10 points for each of four hits, and can then be entered", () => {
  const { send, tank, scene, wait } = game(1, { bricks: [{ x: 5, y: 5 }, { x: 1, y: 0 }] });
  send(0, "right");
  send(0, "shoot", 3);
  wait(1000);
  assert.equal(send(0, "right"), "OBSTACLE");
  send(0, "shoot", 2);
  wait(1000);
  assert.deepEqual(scene().bricks.map(({ damage }) => damage), [0, 4]);
  assert.deepEqual(scene().bullets.map(({ x }) => x), [3]);
  assert.equal(send(0, "right"), undefined);
  assert.deepEqual(tank(0), tankOf({ x: 1, direction: 1, points: 40 - 25 }));
});

Deno.test("a bullet passes water and items, and stops at stone, the edge or a tank", () => {
  const healthAfterShot = (changes: Changes) => {
    const { send, tank, scene, wait } = game(2, changes);
    send(1, "shoot");
    send(0, "shoot");
    wait(3000);
    assert.deepEqual([scene().bullets, tank(1).points], [[], 0]);
    return tank(0).health;
  };
  assert.equal(healthAfterShot({ water: [{ x: 0, y: 4 }], items: [pile(0, 2, 700)] }), 90);
  assert.equal(healthAfterShot({ stones: [{ x: 0, y: 4 }] }), 100);
});

Deno.test("a tank that steps into a bullet's cell is unharmed", () => {
  const { send, tank, wait } = game(2);
  send(0, "down");
  send(1, "shoot");
  wait(2700);
  send(0, "down");
  wait(3000);
  assert.deepEqual(tank(0), tankOf({ y: 1, direction: 2 }));
});

Deno.test("a kill pays a quarter of the victim's points, and drops its coins for 5 s", () => {
  const { send, tank, wait, scene } = game(2, {
    items: [pile(0, 1, 1716)],
    stones: [{ x: 1, y: 1 }],
  });
  send(0, "down", 2);
  send(0, "right", 2);
  send(1, "shoot", 11);
  assert.deepEqual(wait(3000).filter(({ type }) => type === "item"), [
    { type: "item", item: { x: 0, y: 1, lifetimeMs: 5000, value: 1716 } },
  ]);
  assert.deepEqual(tank(0), tankOf({ y: 1, direction: 1, health: 0, coins: 1716, points: 1691 }));
  assert.deepEqual([tank(1).points, tank(1).coins], [422, 0]);
  assert.deepEqual(scene().bullets.map(({ y }) => y), [0], "a wreck stops no bullet");
  assert.equal(send(1, "up", 8), undefined, "a wreck blocks no step");
  assert.deepEqual([tank(1).points, tank(1).coins], [422 + 1716, 1716]);
});

Deno.test("a negative score costs the killer, cut toward zero, even after its own death", () => {
  const { send, tank, wait } = game(3, { stones: [{ x: 1, y: 0 }], water: [{ x: 1, y: 9 }] });
  send(0, "right", 2);
  send(1, "shoot", 10);
  assert.equal(send(1, "right", 2), "PITFALL");
  wait(3000);
  assert.deepEqual([tank(0).health, tank(1).points], [0, -6]);
});

Deno.test("health stops at 0 when it is not a multiple of 10", () => {
  const pack = { x: 0, y: 1, at: 0, lifetimeMs: 9000 };
  const { send, tank, wait } = game(2, { lifePackHealth: 5, items: [pack] });
  send(0, "down", 2);
  send(1, "shoot", 11);
  wait(3000);
  assert.equal(tank(0).health, 0);
});

Deno.test("the shot flag lasts one update, and a move clears it", () => {
  const { send, wait } = game(2);
  const flags = () =>
    wait(1000).flatMap((news) => news.type === "update" ? news.tanks.map(({ shot }) => shot) : []);
  send(0, "shoot");
  send(1, "shoot");
  send(1, "right");
  assert.deepEqual([flags(), flags()], [[true, false], [false, false]]);
});

Deno.test("an item is there until the last millisecond of its lifetime", () => {
  const coinsAt = (time: number) => {
    const { send, tank, wait } = game(1, { items: [{ ...pile(1, 0, 700), lifetimeMs: 1500 }] });
    wait(time);
    send(0, "right", 2);
    return tank(0).coins;
  };
  assert.deepEqual([1499, 1500].map(coinsAt), [700, 0]);
});

Deno.test("an item due under a tank, or on another of its kind, is put off in steps of 2 s", () => {
  const pack = { x: 3, y: 3, at: 0, lifetimeMs: 9000 };
  const items = [pile(0, 0, 1), { ...pile(3, 3, 2), lifetimeMs: 3000 }, pile(3, 3, 3), pack];
  const { send, scene, wait } = game(1, { items });
  send(0, "right", 2);
  wait(5000);
  assert.deepEqual(
    scene().items.map(({ value, appearedAt }) => [value, appearedAt]),
    [[undefined, 0], [1, 2000], [3, 4000]],
  );
});

Deno.test("a game ends on time, with a last update, and then takes no command", () => {
  const { world, send, scene, wait } = game(1, { durationMs: 2100 });
  wait(2099);
  assert.equal(world.isOver, false);
  assert.deepEqual(wait(5000).map(({ type }) => type), ["update", "finished"]);
  assert.deepEqual([scene().phase, scene().now, wait(5000)], ["over", 2100, []]);
  assert.equal(send(0, "up"), "GAME_HAS_FINISHED");
});

Deno.test("a lone survivor plays on, and the game ends when all are dead", () => {
  const { world, send, wait } = game(2, { water: [{ x: 1, y: 0 }, { x: 1, y: 9 }] });
  const isOverWithout = (seat: number) => (send(seat, "right", 2), wait(1000), world.isOver);
  assert.deepEqual([0, 1].map(isOverWithout), [false, true]);
});

Deno.test("a game ends once the last pile is gone, though a life pack is left", () => {
  const items = [{ x: 3, y: 3, at: 0, lifetimeMs: 90_000 }, pile(0, 0, 700)];
  const world = new World({ ...setupOf(), items }, 1);
  world.advance(1000);
  world.command(0, "right");
  world.advance(1900);
  world.command(0, "right");
  world.advance(100_000);
  assert.deepEqual([world.isOver, world.scene([]).now], [true, 62_000]);
});

Deno.test("original: the start, a move and a refusal restart the rate limit, but a shot does not", () => {
  const { world } = game(1, PRESETS.original);
  const script: [number, Command, string?][] = [
    [999, "shoot", "TOO_QUICK"],
    [1998, "down", "TOO_QUICK"],
    [2998, "shoot"],
    [2998, "shoot"],
    [2998, "down"],
    [3997, "down", "TOO_QUICK"],
    [4997, "down"],
  ];
  for (const [time, command, refusal] of script) {
    world.advance(time);
    assert.equal(world.command(0, command), refusal, `${command} at ${time}`);
  }
});

Deno.test("original: updates come on the first tick of 250 ms and then on every fifth", () => {
  const { world } = game(1, PRESETS.original);
  const times = Array.from({ length: 3000 }, (_, time) => time);
  assert.deepEqual(times.filter((time) => world.advance(time).length > 0), [250, 1500, 2750]);
});

Deno.test("an item due under a wreck does not appear", () => {
  const items = [{ ...pile(1, 0, 700), at: 1000 }];
  const { send, scene, wait } = game(2, { water: [{ x: 1, y: 0 }], items });
  assert.equal(send(0, "right", 2), "PITFALL");
  wait(5000);
  assert.deepEqual([scene().phase, scene().items], ["playing", []]);
});
