import assert from "node:assert/strict";
import { CELLS, formatCell, indexOf, parseCell } from "../../../../lib/battleships/rules/cell.ts";
import { Chart } from "../../../../lib/battleships/rules/chart.ts";
import { ElusiveDefender } from "../../../../lib/battleships/rules/elusive_defender.ts";
import { huntAndFollowUp, spacedLayout } from "../../../../lib/battleships/rules/hunting.ts";
import { narratePhase } from "../../../../lib/battleships/rules/narration.ts";
import {
  narrateReview,
  reviewedHistory,
  reviewGame,
  wasteOf,
} from "../../../../lib/battleships/rules/review.ts";
import { cellsAround, cellsOf, parseShip } from "../../../../lib/battleships/rules/ship.ts";
import { Random } from "../../../../lib/common/random.ts";
import { viewAfter } from "../../../support/views.ts";
import { answersOf } from "../check/situations.ts";

const chartOf = (answers: string) => new Chart(answersOf(answers));
/** Each cell's chance is its index as a percentage. */
const rising = () => CELLS.map((_, index) => index / 100);

Deno.test("a review splits the lead into aim and luck, with their signs, and counts the waste", () => {
  const told = (ours: string, theirs: string) => {
    const view = viewAfter(ours, theirs);
    return narrateReview(view, reviewGame(view, rising));
  };
  assert.equal(
    told("A3 A4", "A9 A9"),
    "You ended 2 hits ahead: -1.1 from aim and +3.1 from luck. You wasted 0 shots, and they 1.",
  );
  assert.match(told("A8", "A3"), /^You ended 1 hit behind: \+0.5 from aim and -1.5 from luck/);
  assert.match(told("C1", "E1"), /^You ended level on hits: \+0.0 from aim and \+0.0 from luck/);
});

Deno.test("each shot in the history has its own review", () => {
  const view = viewAfter("C1 D1", "E1 F1", { first: "opponent" });
  const history = reviewedHistory(view, reviewGame(view, rising));
  assert.deepEqual(history.map(({ verdict }) => verdict!.chance), [0.04, 0.02, 0.05, 0.03]);
  assert.equal(formatCell(history[0]!.verdict!.best), "J10");
});

Deno.test("a gap is wasted only once no ship afloat would fit it", () => {
  const gap = "miss C1, miss A2, miss B2, sunk J9 tug J9 down";
  const waste = (answers: string) => wasteOf(chartOf(answers), parseCell("A1"));
  assert.deepEqual([waste(gap), waste(`${gap}, sunk H9 tug H9 down`), waste("miss A1")], [
    undefined,
    "no-room",
    "repeat",
  ]);
});

Deno.test("a hunter extends a line of hits, else fires beside one, else in its own order", () => {
  const histories = [
    "miss A1",
    "hit E5",
    "hit E5, hit F5",
    "hit E5, hit F5, miss D5",
    "hit A1, hit B1, miss C1",
  ];
  assert.deepEqual(
    histories.map((answers) => formatCell(huntAndFollowUp(chartOf(answers), CELLS)!)),
    ["B1", "E4", "D5", "G5", "A2"],
  );
});

Deno.test("the ships of a spaced layout never touch, even at a corner", () => {
  assert.deepEqual(
    ["tug B2 across", "tug A1 down"].map((ship) => cellsAround(parseShip(ship)).length),
    [12, 6],
  );
  for (let seed = 0; seed < 10; seed++) {
    const ships = spacedLayout(new Random(seed));
    const taken = ships.flatMap(cellsOf).map(indexOf);
    assert.equal(
      ships.flatMap(cellsAround).filter((cell) => taken.includes(indexOf(cell))).length,
      20,
    );
  }
});

Deno.test("an elusive ship is hit only when it has nowhere left that it may go", () => {
  const firstHit = (mayGo: ConstructorParameters<typeof ElusiveDefender>[2]) => {
    const defender = new ElusiveDefender([parseShip("tug A1 across")], new Random(1), mayGo);
    return formatCell(CELLS.find((cell) => defender.answer(cell).type !== "miss")!);
  };
  assert.deepEqual([firstHit(undefined), firstHit(() => false), firstHit(({ y }) => y === 0)], [
    "I10",
    "A1",
    "J1",
  ]);
});

Deno.test("a forfeit is told as a win or a loss", () => {
  const told = (result: "win" | "loss") =>
    narratePhase(viewAfter("", "", { phase: "over", outcome: { result, forfeitedBy: ["you"] } }));
  assert.deepEqual([told("win"), told("loss")], ["You win by forfeit.", "You lose by forfeit."]);
});
