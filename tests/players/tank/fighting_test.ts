import assert from "node:assert/strict";
import { Grid, type Pose } from "../../../lib/tank/rules/grid.ts";
import type { Scene, TankState } from "../../../lib/tank/rules/scene.ts";
import { crossfireCost } from "../../../players/tank/ai/crossfire.ts";
import { Dossier } from "../../../players/tank/ai/dossier.ts";
import { attackGoals, isNearLine, shotWorth, volley } from "../../../players/tank/ai/fighting.ts";
import { hazardsIn } from "../../../players/tank/ai/hazards.ts";
import { lastsFor, rangeTo } from "../../../players/tank/ai/senses.ts";
import { greedyTank } from "../../../players/tank/ai/simple.ts";
import { mayFireBefore, risksIn, STAND } from "../../../players/tank/ai/skirmish.ts";
import { damageCost, hitValue, winsByTrade } from "../../../players/tank/ai/stakes.ts";
import { assertNear, EMPTY, itemAt, ME, rivalAt, situationOf } from "./situations.ts";

Deno.test("a line of fire crosses water, ends at a stone, and has a width of two either side", () => {
  const grid = new Grid(20, { bricks: [], stones: [{ x: 9, y: 5 }], water: [{ x: 6, y: 5 }] });
  const ranges = [4, 5, 6, 8, 9, 10].map((x) => rangeTo(grid, ME, { x, y: 5 }));
  assert.deepEqual(ranges, [Infinity, Infinity, 1, 3, Infinity, Infinity]);
  const tanks = [rivalAt(15, { y: 7 }), rivalAt(15, { y: 8 }), rivalAt(4), rivalAt(3)];
  assert.deepEqual(tanks.map((tank) => isNearLine(ME, tank)), [true, false, true, false]);
  const lasts = (expiresAt: number) => lastsFor({ ...itemAt(0), expiresAt }, 3, EMPTY);
  assert.deepEqual([lasts(2200), lasts(2201)], [false, true]);
});

Deno.test("health and hits are priced by the points that are at stake", () => {
  const [me, rival] = [{ ...ME, points: 400, coins: 200 }, rivalAt(9, { points: 800, coins: 100 })];
  const toCome = 13_500 * 1.5;
  const situation = situationOf([rival], {}, me);
  const death = toCome / 2 + 400 / 4 + 200 / 2;
  assertNear(
    [damageCost(100, situation), damageCost(150, situation)],
    Array(2).fill(death * (1 - Math.exp(-100 / 55))),
  );
  assertNear([hitValue(situation.rivals[0]!, situation)], [(800 / 4 + 70 + toCome / 4) / 10]);
  const wins = (points: number, ...more: TankState[]) => {
    const situation = situationOf([rival, ...more], {}, { ...ME, points });
    return winsByTrade(situation.rivals[0]!, situation);
  };
  assert.deepEqual([wins(879), wins(881), wins(881, rivalAt(1))], [false, true, false]);
  assert.equal(wins(881, rivalAt(1, { health: 0, points: 881 })), false);
});

Deno.test("a volley is as long as the kill needs and the rules allow, or one shot at a brick", () => {
  const shots = (tanks: TankState[], changes: Partial<Scene> = {}) =>
    volley(situationOf(tanks, { firesFreely: true, ...changes })).length;
  assert.deepEqual([35, 900].map((health) => shots([rivalAt(8, { health })])), [4, 15]);
  assert.equal(shots([rivalAt(8)], { firesFreely: false }), 1);
  assert.deepEqual([6, 8].map((y) => shots([rivalAt(7, { y })])), [10, 0]);
  assert.equal(shots([rivalAt(8)], { stones: [{ x: 6, y: 5 }] }), 0);
  assert.deepEqual([shots([]), shots([], { bricks: [{ x: 9, y: 5, damage: 0 }] })], [0, 1]);
});

Deno.test("it attacks from three cells on each clear side, if it has three shots to spare", () => {
  const goals = (health: number, changes: Partial<Scene> = {}, me = ME) =>
    attackGoals(situationOf([rivalAt(12, { health })], changes, me));
  assert.deepEqual([goals(70).length, goals(71).length], [12, 0]);
  assert.equal(goals(10, {}, { ...ME, health: 10 }).length, 12);
  assert.equal(goals(70, { stones: [{ x: 12, y: 3 }] }).length, 10);
  const [best] = goals(70).sort((a, b) => b.worth - a.worth);
  assert.deepEqual(best!.target, { x: 9, y: 5, direction: 1 });
});

Deno.test("a shot is worth a whole hit on a rival that is boxed in, and less as it gets away", () => {
  const water = [{ x: 7, y: 5 }, { x: 9, y: 5 }, { x: 8, y: 4 }, { x: 8, y: 6 }];
  const share = (rival: TankState) => {
    const situation = situationOf([rival], { water });
    return shotWorth(ME, 0, situation) / hitValue(situation.rivals[0]!, situation);
  };
  const rivals = [rivalAt(8, { health: 10 }), rivalAt(8), rivalAt(8, { y: 9 })];
  assertNear(rivals.map(share), [1, 0.1, 0]);
});

Deno.test("a bullet is a hazard on the cells that it sweeps in each update, up to a wall", () => {
  const swept = (tank: TankState, changes: Partial<Scene>) => {
    const situation = situationOf([tank], changes);
    const unit = damageCost(10, situation);
    return hazardsIn(situation, 3).map((costs) =>
      [...costs].map(([index, cost]) => `${index % 22 - 1}:${(cost / unit).toFixed(1)}`).join(" ")
    );
  };
  const dead = rivalAt(19, { health: 0 });
  const bullet = { id: 0, owner: 1, x: 10, y: 5, direction: 3 } as const;
  assert.deepEqual(swept(dead, { bullets: [bullet], stones: [{ x: 4, y: 5 }] }), [
    "9:1.0 8:1.0 7:1.0",
    "6:1.0 5:1.0",
    "",
  ]);
  assert.equal(swept(dead, { bullets: [{ ...bullet, doubt: 1 }] })[1], "7:1.0 6:1.0 5:1.0 4:1.0");
  assert.deepEqual(swept(rivalAt(2), {}), ["", "1:0.1 0:0.1", "1:0.1 0:0.1"]);
  assert.equal(swept(rivalAt(1, { shot: true }), {})[1], "0:0.6");
});

function watched(...moments: [me: Partial<TankState>, rival: TankState][]) {
  const dossier = new Dossier(0);
  const scenes = moments.map(([me, rival]) => ({ ...EMPTY, tanks: [{ ...ME, ...me }, rival] }));
  for (const [index, scene] of scenes.slice(1).entries()) {
    dossier.watch(1, scenes[index]!, scene, { grid: new Grid(20, EMPTY), me: ME });
  }
  return dossier;
}

Deno.test("a dossier follows how a rival moves", () => {
  const after = (...tanks: TankState[]) =>
    watched(...tanks.map((tank): [object, TankState] => [{}, tank]));
  const coming = after(...[15, 14, 13, 12, 11, 11, 11].map((x) => rivalAt(x)));
  assert.deepEqual([coming.trail.map(({ x }) => x), coming.stillFor], [[11, 11, 12, 13], 2]);
  assertNear([coming.pursuit, after(rivalAt(9), rivalAt(10)).pursuit], [1 - 0.5 * 0.88 ** 4, 0.44]);
  assert.equal(after(rivalAt(9), rivalAt(9), rivalAt(9, { direction: 0 })).stillFor, 0);
  const chances = (dossier: Dossier) =>
    dossier.nextPoses(rivalAt(11), new Grid(20, EMPTY), ME).map(({ chance }) => chance);
  assertNear(chances(new Dossier(0)), [1, 1, 1, 8, 1].map((weight) => weight / 12));
  assertNear(chances(coming), [1, 1, 1, 32, 49].map((weight) => weight / 84));
});

Deno.test("a rival is taken to fire full volleys until it is seen to do less", () => {
  const firepower = (from: number, to: number, x = 8) =>
    watched([{ health: from }, rivalAt(x)], [{ health: to }, rivalAt(x)])
      .firepower({ ...EMPTY, firesFreely: true });
  assert.deepEqual([firepower(100, 70), firepower(100, 60), firepower(100, 100)], [30, 150, 150]);
  assert.deepEqual([firepower(10, 0), firepower(100, 90, 9)], [150, 150]);
});

Deno.test("ai:greedy trades shots and fetches packs according to its health", () => {
  const command = (health: number, tanks: TankState[]) => {
    const items = [itemAt(5, 300, 2), itemAt(5, 400, 15), itemAt(1)];
    const { scene, me } = situationOf(tanks, { items }, { ...ME, health });
    return greedyTank().nextCommand(scene, me);
  };
  assert.deepEqual([command(61, []), command(60, [])], ["up", "left"]);
  const duels = [[61, 100], [60, 59], [60, 60]] as const;
  assert.deepEqual(
    duels.map(([ours, health]) => command(ours, [rivalAt(9, { health })])),
    ["shoot", "shoot", "left"],
  );
});

Deno.test("a tank may fire if it then stands, or where shots are free, if it does not step", () => {
  const allowed = (firesFreely: boolean) =>
    [STAND, 0, 1].map((action) => mayFireBefore(action, 1, firesFreely));
  assert.deepEqual([allowed(false), allowed(true)], [[true, false, false], [true, true, false]]);
});

Deno.test("a rival's sights are a risk to a tank that stays in them, unless a wall is between", () => {
  const me = { ...ME, direction: 0 } as const;
  const risks = (tanks: TankState[], changes = {}) => risksIn(situationOf(tanks, changes, me));
  const hit = damageCost(10, situationOf([rivalAt(8)], {}, me));
  const near = risks([rivalAt(8)]);
  assert.deepEqual(near.map((risk) => risk >= hit), [false, true, true, true, true]);
  assert.ok(near[STAND]! < near[1]!, "a turn loses the way out");
  assert.ok(risks([rivalAt(8, { shot: true })])[1]! > near[1]!);
  assert.ok(risks([rivalAt(9)])[STAND]! < hit);
  assert.deepEqual(risks([rivalAt(8)], { stones: [{ x: 6, y: 5 }] })[STAND], 0);
  assert.deepEqual(risks([rivalAt(19, { y: 19 })]), [0, 0, 0, 0, 0]);
});

Deno.test("a bullet that cannot be escaped is a risk, however many updates away", () => {
  const stones = [4, 6].flatMap((y) => Array.from({ length: 20 }, (_, x) => ({ x, y })));
  const bullets = [{ id: 0, owner: 1, x: 12, y: 5, direction: 3 } as const];
  const situation = situationOf([rivalAt(19, { health: 0 })], {
    stones,
    bullets,
    water: [0, 2].map((x) => ({ x, y: 5 })),
  }, { ...ME, x: 1 });
  assertNear(risksIn(situation), [1, 1, 1, 1, 1].map(() => damageCost(10, situation)));
});

Deno.test("a rival that keeps to its forecast is met on its way, and one that strays is not", () => {
  const situation = situationOf([rivalAt(7, { y: 8, direction: 0 })], {
    items: [itemAt(7, 900, 0)],
  });
  const { dossier, forecast } = situation.rivals[0]!;
  assert.deepEqual(forecast.poses.map(({ y }) => y), [8, 7, 6, 5, 4, 3, 2, 1, 0]);
  const watch = (expected: Pose, updates: number) => {
    dossier.expected = expected;
    const { scene, roads: { grid }, me } = situation;
    for (let n = 0; n < updates; n++) dossier.watch(1, scene, scene, { grid, me });
  };
  watch(forecast.poses[0]!, 10);
  const worthAt = (pose: Pose) =>
    attackGoals(situation).find(({ target }) =>
      situation.roads.stateOf(target as Pose) === situation.roads.stateOf(pose)
    )?.worth ?? 0;
  // From behind it can be hit several times, and from the side only once.
  assert.ok(worthAt({ x: 7, y: 3, direction: 0 }) > worthAt(ME) && worthAt(ME) > 0);
  assert.equal(worthAt({ x: 6, y: 7, direction: 1 }), 0);
  watch(forecast.poses[1]!, 1);
  assert.deepEqual(attackGoals(situation), []);
});

Deno.test("it holds its fire while a tank whose points are negative could be hit", () => {
  const shots = (points: number) =>
    volley(situationOf([rivalAt(7, { points }), rivalAt(9, { seat: 2 })]));
  assert.deepEqual([shots(0), shots(-25)], [["shoot"], []]);
});

Deno.test("a cell costs more the nearer it is to two fighters, and nothing beside only one", () => {
  const costWith = (...columns: number[]) =>
    crossfireCost(ME, situationOf(columns.map((x, n) => rivalAt(x, { seat: n + 1 }))));
  assert.equal(costWith(6), 0);
  assert.ok(costWith(6, 4) > costWith(6, 9) && costWith(6, 9) > 0);
  assert.equal(costWith(6, 9), costWith(9, 7));
});

Deno.test("a predictable rival is less worth attacking where packs would heal it", () => {
  const worthWith = (...items: Scene["items"]) => {
    const situation = situationOf([rivalAt(6)], { items });
    const { scene, roads: { grid }, me, rivals: [rival] } = situation;
    rival!.dossier.expected = rival!.tank;
    for (let n = 0; n < 10; n++) rival!.dossier.watch(1, scene, scene, { grid, me });
    return shotWorth(ME, 0, situation);
  };
  assert.ok(worthWith() > worthWith(itemAt(0), itemAt(1)) && worthWith(itemAt(0)) > 0);
});
