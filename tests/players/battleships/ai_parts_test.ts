import assert from "node:assert/strict";
import {
  CELLS,
  formatCell,
  indexOf,
  isOnEdge,
  parseCell,
} from "../../../lib/battleships/rules/cell.ts";
import { Chart } from "../../../lib/battleships/rules/chart.ts";
import { cellsOf, parseShip } from "../../../lib/battleships/rules/ship.ts";
import { NEW_GAME } from "../../../lib/battleships/rules/view.ts";
import { Random } from "../../../lib/common/random.ts";
import { renderToString } from "preact-render-to-string";
import { believe } from "../../../players/battleships/ai/belief.ts";
import { Habits } from "../../../players/battleships/ai/habits.ts";
import { shipChances } from "../../../players/battleships/ai/shooting.ts";
import { Sightings } from "../../../players/battleships/ai/sightings.ts";
import {
  shootByDensity,
  shootByHunting,
  type Shooter,
} from "../../../players/battleships/ai/simple.ts";
import {
  CLEAR,
  contactBetween,
  CORNER,
  distribution,
  OVERLAP,
  SIDE,
  slotOf,
  SLOTS,
  TUG,
} from "../../../players/battleships/ai/slots.ts";
import { stockPrior } from "../../../players/battleships/ai/stock_styles.ts";
import { ANY_SPACING, stylesOf } from "../../../players/battleships/ai/style.ts";
import { surveySlots } from "../../../players/battleships/ai/survey.ts";
import { finishedPlot } from "../../../players/battleships/coach/finished_plot.tsx";
import { LAYOUTS } from "../../../players/battleships/layouts.ts";
import { answersOf } from "../../lib/battleships/check/situations.ts";
import { SMALL_FLEET, WON_GAME } from "../../support/views.ts";

const chartOf = (answers: string) => new Chart(answersOf(answers));
const slot = (ship: string) => slotOf(parseShip(ship));
const [UNIFORM] = stylesOf(distribution(() => 1), ANY_SPACING);
const LONE_TUG = {
  styles: [{ style: UNIFORM!, chance: 1 }],
  dockyard: ["tug"],
  presence: [1, 1, 1, 1, 1],
} as const;

Deno.test("two ships overlap, lie side by side, meet at a corner or are clear", () => {
  const others = [
    "tug C2 down",
    "tug B3 across",
    "tug D2 across",
    "tug D3 down",
    "tug E2 down",
    "tug B4 across",
  ].map(slot);
  const contacts = [OVERLAP, SIDE, SIDE, CORNER, CLEAR, CLEAR];
  assert.deepEqual(others.map((other) => contactBetween(slot("tug B2 across"), other)), contacts);
  assert.deepEqual(others.map((other) => contactBetween(other, slot("tug B2 across"))), contacts);
});

Deno.test("each place for a ship is sorted by whether it is hit, and by what it touches", () => {
  const groups = surveySlots(chartOf("sunk A1 tug A1 across, hit F6, miss F7"), [1, 0, 0, 0, 0]);
  const placeOf = (ship: string) =>
    groups.flatMap(({ contact, free, wounded }) => [
      ...free.includes(slot(ship).id) ? [["free", contact]] : [],
      ...wounded.includes(slot(ship).id) ? [["wounded", contact]] : [],
    ]).flat();
  for (
    const [ship, place] of [
      ["tug A2 down", ["free", SIDE]],
      ["tug C2 down", ["free", CORNER]],
      ["tug G6 across", ["free", SIDE]],
      ["tug G7 across", ["free", CORNER]],
      ["tug J9 down", ["free", CLEAR]],
      ["tug F6 across", ["wounded", CLEAR]],
      ["tug F6 down", []],
      ["tug B1 across", []],
      ["sub J1 down", []],
    ] as const
  ) assert.deepEqual(placeOf(ship), place, ship);
});

Deno.test("the chances for a lone Tug are those counted by hand", () => {
  const chances = (answers: string, cells: string) => {
    const all = shipChances(chartOf(answers), LONE_TUG);
    return cells.split(" ").map((cell) => all[indexOf(parseCell(cell))]!.toFixed(4));
  };
  const fractions = (whole: number, ...parts: number[]) =>
    parts.map((part) => (part / whole).toFixed(4));
  assert.deepEqual(chances("", "A1 B1 E5"), fractions(180, 2, 3, 4));
  assert.deepEqual(chances("miss A1", "A1 B1 E5"), fractions(178, 0, 2, 4));
  assert.deepEqual(chances("hit E5, miss E4", "E5 E6 D5 A1"), fractions(3, 0, 1, 1, 0));
  assert.deepEqual(believe(chartOf("sunk A1 sub A1 down"), stockPrior()).afloat, [2, 0, 1, 1, 1]);
});

Deno.test("ai:hunt fires on a chessboard or beside a hit, and ai:density in the middle or in line", () => {
  const targets = (shoot: Shooter, answers: string) => {
    const random = new Random(1);
    return [...new Set(Array.from({ length: 30 }, () => CELLS[shoot(chartOf(answers), random)]!))];
  };
  const named = (shoot: Shooter, answers: string) =>
    targets(shoot, answers).map(formatCell).sort().join(" ");
  assert.ok(targets(shootByHunting, "").every(({ x, y }) => (x + y) % 2 === 0));
  assert.equal(named(shootByHunting, "hit A2, miss A3"), "A1 B2");
  assert.equal(named(shootByDensity, ""), "E5 E6 F5 F6");
  assert.equal(named(shootByDensity, "hit A1, hit B1"), "C1");
});

Deno.test("a later sighting counts for more than an earlier one", () => {
  const sightings = new Sightings(0.5);
  const ids = ["tug J9 down", "tug A1 down", "tug A9 down"].map((ship) => slot(ship).id);
  for (const id of ids.slice(0, 2)) sightings.add(new Float64Array(SLOTS.length).with(id, 1));
  const [earlier, later, never] = ids.map((id) => sightings.estimates().at(-1)![id]!);
  assert.ok(later! > 1.8 * earlier! && later! < 2.2 * earlier! && earlier! > 10 * never!);
});

Deno.test("only a whole fleet teaches which ships an opponent leaves out", () => {
  const presenceAfter = (view: typeof WON_GAME) => {
    const habits = new Habits();
    habits.learn(view);
    return habits.prior.presence.map((chance) => Math.sign(chance - stockPrior().presence[TUG]!));
  };
  assert.deepEqual(presenceAfter(WON_GAME), [-1, 1, -1, -1, -1]);
  assert.deepEqual(
    presenceAfter({ ...NEW_GAME, outcome: { result: "loss", revealed: SMALL_FLEET.ships } }),
    [-1, 1, -1, -1, -1],
  );
  assert.deepEqual(presenceAfter({ ...NEW_GAME, outcome: { result: "loss" } }), [0, 0, 0, 0, 0]);
});

Deno.test("each kind of layout keeps its rule", () => {
  const random = new Random(1);
  const corners = new Set<string>();
  for (let game = 0; game < 10; game++) {
    const apart = LAYOUTS.Apart!(random).map(slotOf);
    assert.ok(apart.every((a) => apart.every((b) => a === b || contactBetween(a, b) < SIDE)));
    assert.ok(LAYOUTS.Rim!(random).flatMap(cellsOf).every(isOnEdge));
    const tugCells = LAYOUTS.Corners!(random).filter(({ type }) => type === "tug").flatMap(cellsOf);
    const taken = tugCells.filter(({ x, y }) => x % 9 === 0 && y % 9 === 0);
    assert.equal(taken.length, 2);
    for (const cell of taken) corners.add(formatCell(cell));
  }
  assert.equal(corners.size, 4);
});

Deno.test("the plot of finished games rises at the shot that finishes each", () => {
  const points = /points="(.*?)"/.exec(renderToString(finishedPlot([["me", [21, 100]]])))![1]!
    .split(" ");
  assert.deepEqual([0, 1, 79, 80].map((n) => points[n]), [
    "56.0,312.0",
    "64.0,166.0",
    "688.0,166.0",
    "696.0,20.0",
  ]);
});
