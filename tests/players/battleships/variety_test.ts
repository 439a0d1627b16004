import assert from "node:assert/strict";
import type { NewPlayer } from "../../../lib/battleships/engine/player.ts";
import { CELLS } from "../../../lib/battleships/rules/cell.ts";
import { Chart } from "../../../lib/battleships/rules/chart.ts";
import { Fleet } from "../../../lib/battleships/rules/fleet.ts";
import { DOCKYARD, formatShip, parseShip } from "../../../lib/battleships/rules/ship.ts";
import { NEW_GAME } from "../../../lib/battleships/rules/view.ts";
import { Random } from "../../../lib/common/random.ts";
import { type Belief, believe } from "../../../players/battleships/ai/belief.ts";
import { chooseTarget } from "../../../players/battleships/ai/shooting.ts";
import { slotOf, SLOTS, SLOTS_OF_KIND, TUG } from "../../../players/battleships/ai/slots.ts";
import { strongest } from "../../../players/battleships/ai/strongest.ts";
import { NO_VARIETY, Wariness, withTugsShuffled } from "../../../players/battleships/ai/variety.ts";
import { LAYOUTS } from "../../../players/battleships/layouts.ts";
import { anyWayRound, findHideout } from "../../../tools/ai/hideouts.ts";
import { uniformPrior } from "../../../tools/ai/opponents.ts";
import { shotsToSink } from "../../../tools/ai/solo.ts";
import { answersOf } from "../../lib/battleships/check/situations.ts";

const PRIOR = uniformPrior(DOCKYARD);
const misses = (cells: typeof CELLS) => cells.map((cell) => ({ type: "miss" as const, cell }));

Deno.test("its first shot is not always one of the four likeliest", async () => {
  const [ai, { signal }] = [strongest(new Random(1)), new AbortController()];
  const cells = new Set();
  for (let game = 0; game < 100; game++) cells.add(await ai("them").chooseShot(NEW_GAME, signal));
  assert.ok(cells.size > 12, `${cells.size} cells`);
});

Deno.test("it shuffles its hunt only once a game has run long", () => {
  const departures = (count: number) =>
    Array.from({ length: 40 }, (_, seed) => {
      const chart = new Chart(misses(new Random(seed).shuffled(CELLS).slice(0, count)));
      const variety = new Wariness().drawVariety(new Random(seed).fork("variety"));
      return chooseTarget(chart, PRIOR, new Random(seed), variety) !==
        chooseTarget(chart, PRIOR, new Random(seed));
    }).filter(Boolean).length;
  assert.equal(departures(30), 0);
  assert.ok(departures(42) > 10, `${departures(42)} of 40`);
});

Deno.test("a shuffle favours a hemmed-in Tug, and changes no ship's whole chance", () => {
  const chart = new Chart(answersOf("sunk B1 carrier B1 down"));
  const before = believe(chart, PRIOR);
  const shuffledAfter = (shuffleMisses: number) =>
    withTugsShuffled(before, chart, { ...NO_VARIETY, shuffleMisses, shuffle: CELLS.map(() => 1) });
  const gainsIn = ({ odds }: Belief) => {
    const gain = (ship: string) => {
      const { id } = slotOf(parseShip(ship));
      return odds[id]! / before.odds[id]!;
    };
    return ["tug J4 down", "tug J1 down", "tug A3 down", "tug A1 down"]
      .map((ship) => (gain(ship) / gain("tug F5 down")).toFixed(2));
  };
  // There are no misses, so a start of -6 is six misses ago. These Tugs have two to five walls.
  const after = shuffledAfter(-12);
  assert.deepEqual(gainsIn(after), ["1.33", "2.11", "3.62", "6.13"]);
  assert.deepEqual(gainsIn(shuffledAfter(-30)), gainsIn(after));
  assert.deepEqual(gainsIn(shuffledAfter(-6)), ["1.15", "1.45", "1.90", "2.47"]);
  const change = SLOTS_OF_KIND[TUG]!.reduce(
    (sum, { id }) => sum + after.odds[id]! - before.odds[id]!,
    0,
  );
  assert.ok(Math.abs(change) < 1e-9);
  assert.ok(SLOTS.every(({ id, kind }) => kind === TUG || after.odds[id] === before.odds[id]));
});

Deno.test("it varies more when fleets last long, and less when they sink quickly", () => {
  const after = (shots: number, result: "win" | "loss") => {
    const wariness = new Wariness();
    const view = { ...NEW_GAME, shots: misses(CELLS.slice(0, shots)), outcome: { result } };
    for (let game = 0; game < 8; game++) wariness.learn(view);
    return wariness.drawVariety(new Random(1));
  };
  const usual = after(50, "win");
  assert.ok(after(60, "win").shuffleMisses < usual.shuffleMisses);
  assert.ok(after(30, "loss").shuffleMisses < usual.shuffleMisses);
  assert.ok(usual.openingMisses > 0);
  assert.equal(after(30, "win").openingMisses, 0);
});

Deno.test("shots that were repeats do not make a fleet seem to last", () => {
  const repeats = CELLS.map((cell) => ({ type: "repeat" as const, cell }));
  const shots = [...misses(CELLS.slice(0, 50)), ...repeats];
  const wariness = new Wariness();
  wariness.learn({ ...NEW_GAME, shots, outcome: { result: "win" } });
  assert.deepEqual(wariness.drawVariety(new Random(1)), new Wariness().drawVariety(new Random(1)));
});

Deno.test("it opens with its best shot against an opponent whose fleets sink quickly", async () => {
  const [ai, random, { signal }] = [strongest(new Random(1)), new Random(2), new AbortController()];
  for (let game = 0; game < 10; game++) await shotsToSink(ai("them"), LAYOUTS.Rim!(random));
  const cells = new Set();
  for (let game = 0; game < 30; game++) cells.add(await ai("them").chooseShot(NEW_GAME, signal));
  assert.equal(cells.size, 1);
});

Deno.test("the search finds the cell that a shooter leaves for last", async () => {
  const rowByRow: NewPlayer = () => ({
    placeFleet: () => Fleet.random(1),
    chooseShot: ({ shots }) => CELLS[shots.length]!,
  });
  const shotsAfter = async (games: number) =>
    await shotsToSink(rowByRow("them"), await findHideout(rowByRow, games, new Random(2)));
  assert.ok(await shotsAfter(0) < 100);
  assert.equal(await shotsAfter(1500), 100);
});

Deno.test("a layout can be turned and mirrored in eight ways, each a legal fleet", () => {
  const [layout, random] = [anyWayRound([Fleet.random(5).ships]), new Random(1)];
  const fleets = Array.from({ length: 80 }, () => Fleet.of(layout(random)));
  assert.equal(new Set(fleets.map(({ ships }) => ships.map(formatShip).join())).size, 8);
});
