import assert from "node:assert/strict";
import { CELLS, indexOf, parseCell } from "../../../lib/battleships/rules/cell.ts";
import { Chart } from "../../../lib/battleships/rules/chart.ts";
import { Defender } from "../../../lib/battleships/rules/defender.ts";
import { Fleet } from "../../../lib/battleships/rules/fleet.ts";
import { cellsOf, DOCKYARD, formatShip } from "../../../lib/battleships/rules/ship.ts";
import { NEW_GAME } from "../../../lib/battleships/rules/view.ts";
import { Random } from "../../../lib/common/random.ts";
import { type NewPlayer, play } from "../../../lib/mod.ts";
import { believe } from "../../../players/battleships/ai/belief.ts";
import { Habits } from "../../../players/battleships/ai/habits.ts";
import { Hiding } from "../../../players/battleships/ai/hiding.ts";
import { chooseTarget, shipChances } from "../../../players/battleships/ai/shooting.ts";
import { SLOTS } from "../../../players/battleships/ai/slots.ts";
import { stockPrior } from "../../../players/battleships/ai/stock_styles.ts";
import { OPPONENTS_REMEMBERED, strongest } from "../../../players/battleships/ai/strongest.ts";
import { tugCovers } from "../../../players/battleships/ai/tug_cover.ts";
import { Wariness } from "../../../players/battleships/ai/variety.ts";
import { openBot } from "../../../players/battleships/bots.ts";
import { type Layout, LAYOUTS } from "../../../players/battleships/layouts.ts";
import { HABITS, uniformPrior } from "../../../tools/ai/opponents.ts";
import { shotsToSink } from "../../../tools/ai/solo.ts";
import { placementsOf, shipAt } from "../../../lib/battleships/rules/ship.ts";
import { anyBarrage, anyFleet, fc } from "../../support/property.ts";

const sum = (values: Iterable<number>) => [...values].reduce((a, b) => a + b, 0);
const ONE_LAYOUT = Fleet.random(5).ships;

async function meanShots(ai: NewPlayer, layout: Layout, games: number, opponent = "them") {
  const random = new Random(games);
  let total = 0;
  for (let game = 0; game < games; game++) total += await shotsToSink(ai(opponent), layout(random));
  return total / games;
}

Deno.test("against a known lone Tug it is within 0.1 of the optimum, 4676/180", () => {
  const shots = placementsOf("tug").map((placement) => {
    const [defender, chart] = [new Defender([shipAt("tug", placement)]), new Chart()];
    for (let count = 1;; count++) {
      const target = chooseTarget(chart, uniformPrior(["tug"]), new Random(count));
      const answer = defender.answer(CELLS[target]!);
      if (answer.type === "destroyed") return count;
      chart.add(answer);
    }
  });
  assert.ok(sum(shots) >= 4676 && sum(shots) <= 4676 + 18, `${sum(shots)} shots`);
});

Deno.test("on an empty board the chances add up to the fleet's 20 cells", () => {
  assert.ok(Math.abs(sum(shipChances(new Chart(), uniformPrior(DOCKYARD))) - 20) < 0.01);
});

Deno.test("on any honest board it fires at an untried cell, and the Tug covers are covers", async () => {
  const depth = fc.integer({ min: 0, max: 90 });
  await fc.assert(fc.property(anyFleet, anyBarrage, depth, ({ ships }, shots, count) => {
    const defender = new Defender(ships);
    const answers = shots.slice(0, count).map((cell) => defender.answer(cell));
    fc.pre(answers.every(({ type }) => type !== "destroyed"));
    const chart = new Chart(answers);
    assert.equal(chart.marks[chooseTarget(chart, stockPrior(), new Random(1))], "unknown");
    const random = new Random(count);
    const variety = { ...new Wariness().drawVariety(random), shuffleMisses: 0 };
    assert.equal(chart.marks[chooseTarget(chart, stockPrior(), random, variety)], "unknown");
    assert.ok(shipChances(chart, stockPrior()).every((chance) => chance >= 0 && chance <= 1.001));

    const belief = believe(chart, uniformPrior(DOCKYARD));
    const tugs = belief.groups.flatMap(({ free }) => free.map((id) => SLOTS[id]!)).filter((
      { ship },
    ) => ship.type === "tug");
    const sizes = tugCovers(belief).map((cover) => {
      assert.ok(tugs.every(({ cells }) => cells.some((cell) => cover[cell])));
      return new Set(tugs.flatMap(({ cells }) => cells).filter((cell) => cover[cell])).size;
    });
    assert.equal(sizes[0], sizes[1]);
  }));
});

Deno.test("it notices a known habit within one game", async () => {
  assert.ok(await meanShots(strongest(new Random(1), { learning: false }), LAYOUTS.Rim!, 10) < 48);
});

Deno.test("it learns a region, and recovers when the habit changes", async () => {
  const ai = strongest(new Random(1));
  const layout = HABITS["Left, then bottom after 50 games"]!(new Random(1));
  assert.ok(await meanShots(ai, layout, 50) < 40);
  await meanShots(ai, layout, 15);
  assert.ok(await meanShots(ai, layout, 20) < 40);
});

Deno.test("it remembers a layout for that opponent only, and for a bounded number", async () => {
  const ai = strongest(new Random(1));
  await meanShots(ai, () => ONE_LAYOUT, 4);
  assert.equal(await meanShots(ai, () => ONE_LAYOUT, 1), 20);
  assert.ok(await meanShots(ai, () => ONE_LAYOUT, 1, "another") > 25);
  for (let stranger = 0; stranger < OPPONENTS_REMEMBERED; stranger++) ai(`stranger ${stranger}`);
  assert.ok(await meanShots(ai, () => ONE_LAYOUT, 1) > 25);
});

Deno.test("without learning it remembers nothing", async () => {
  const ai = openBot("ai", { random: new Random(1), learning: false });
  assert.ok(await meanShots(ai, () => ONE_LAYOUT, 10) > 35);
});

Deno.test("lost games do not teach it that ships lie where it happened to look", () => {
  const [habits, random] = [new Habits(), new Random(1)];
  const topHalf = CELLS.slice(0, 50);
  for (let game = 0; game < 60; game++) {
    const defender = new Defender(LAYOUTS.Uniform!(random));
    const shots = topHalf.map((cell) => defender.answer(cell));
    habits.learn({ ...NEW_GAME, shots, outcome: { result: "loss" } });
  }
  const chances = shipChances(new Chart(), habits.prior);
  assert.ok(Math.abs(sum(chances.slice(0, 50)) / sum(chances) - 0.5) < 0.05);
});

Deno.test("it hides where the opponent looks last, and goes flat when that is found out", () => {
  const [hiding, random] = [new Hiding(), new Random(1)];
  const misses = (cells: typeof CELLS) => cells.map((cell) => ({ type: "miss" as const, cell }));
  for (let game = 0; game < 10; game++) hiding.learn(misses(random.shuffled(CELLS.slice(0, 60))));
  const fleets = Array.from({ length: 50 }, () => hiding.placeFleet(random).ships);
  const cells = fleets.flat().flatMap(cellsOf);
  assert.ok(cells.filter((cell) => indexOf(cell) >= indexOf(parseCell("A7"))).length > 900);
  assert.equal(new Set(fleets.map((ships) => ships.map(formatShip).join())).size, 50);
  assert.equal(hiding.boldness, 1);
  hiding.learn(misses(random.shuffled(CELLS.slice(60))));
  assert.equal(hiding.boldness, 0);
});

Deno.test("it wins most of a match against ai:density, the same way for the same seed", async () => {
  const match = (games: number) => {
    const density = openBot("ai:density", { random: new Random(2) });
    return play(strongest(new Random(1)), density, { games, seed: 3 });
  };
  const tally = await match(60);
  assert.ok(tally.wins >= 42, `${tally.wins} wins`);
  assert.deepEqual(await match(60), tally);
});

Deno.test("a first fleet is about as likely to be in the middle as in a corner", () => {
  const random = new Random(1);
  const fleets = Array.from({ length: 600 }, () => new Hiding().placeFleet(random));
  const shareAt = (name: string) => fleets.filter((it) => it.shipAt(parseCell(name))).length / 600;
  assert.ok(shareAt("A1") < 0.33 && shareAt("E5") > 0.12, `${shareAt("A1")}, ${shareAt("E5")}`);
});
