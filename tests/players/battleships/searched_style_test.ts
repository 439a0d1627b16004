import assert from "node:assert/strict";
import { indexOf, parseCell } from "../../../lib/battleships/rules/cell.ts";
import { Chart } from "../../../lib/battleships/rules/chart.ts";
import { Fleet } from "../../../lib/battleships/rules/fleet.ts";
import { parseShip } from "../../../lib/battleships/rules/ship.ts";
import { Random } from "../../../lib/common/random.ts";
import { sum } from "../../../lib/common/statistics.ts";
import FINDS from "../../../players/battleships/ai/finds.json" with { type: "json" };
import { placeOf, searchedWeight } from "../../../players/battleships/ai/searched_style.ts";
import { shipChances } from "../../../players/battleships/ai/shooting.ts";
import { slotOf, SLOTS, SLOTS_OF_KIND, TUG } from "../../../players/battleships/ai/slots.ts";
import { priorExpecting, stockPrior } from "../../../players/battleships/ai/stock_styles.ts";
import { anyWayRound } from "../../../tools/ai/hideouts.ts";

Deno.test("a ship has one place whichever way round the board is, and a Tug has 25 places", () => {
  assert.equal(placeOf(slotOf(parseShip("submarine I7 down"))), "3 B2");
  const { ships } = Fleet.random(5);
  const [layout, random] = [anyWayRound([ships]), new Random(1)];
  for (let turn = 0; turn < 40; turn++) {
    assert.deepEqual(layout(random).map(slotOf).map(placeOf), ships.map(slotOf).map(placeOf));
  }
  // A Tug lies across in any of five rows from the edge, and in five ways along each.
  assert.equal(new Set(SLOTS_OF_KIND[TUG]!.map(placeOf)).size, 25);
});

Deno.test("a find adds one ship's weight in all, however many slots its place has", () => {
  const total = (place: string) => sum(SLOTS.map(searchedWeight({ [place]: 1 })));
  const none = sum(SLOTS.map(searchedWeight({})));
  for (const place of ["2 A1", "2 E1", "4 B2"]) assert.ok(Math.abs(total(place) - none - 1) < 1e-9);
});

Deno.test("the finds are all real places, and draw fire to the corners", () => {
  const places = new Set(SLOTS.map(placeOf));
  assert.deepEqual(Object.keys(FINDS).filter((place) => !places.has(place)), []);
  const [trained, untrained] = [stockPrior(), priorExpecting({})]
    .map((prior) => shipChances(new Chart(), prior)[indexOf(parseCell("J10"))]!);
  assert.ok(trained! > 1.02 * untrained!, `${trained} against ${untrained}`);
});
