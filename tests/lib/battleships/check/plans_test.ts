import assert from "node:assert/strict";
import { Allowances } from "../../../../lib/battleships/check/allowances.ts";
import type { CaseId } from "../../../../lib/battleships/check/cases.ts";
import { EDGE_OFFERS, EdgeDefender } from "../../../../lib/battleships/check/edge_defender.ts";
import {
  letItWinPlan,
  type Plan,
  repeatsPlan,
  shortGamePlan,
  sinkFleetPlan,
  SPACED,
} from "../../../../lib/battleships/check/plans.ts";
import { CELLS, formatCell, isOnEdge, parseCell } from "../../../../lib/battleships/rules/cell.ts";
import { Defender } from "../../../../lib/battleships/rules/defender.ts";
import type { Answer } from "../../../../lib/battleships/rules/message.ts";
import { parseShip } from "../../../../lib/battleships/rules/ship.ts";
import { STANDARD_DIALECT } from "../../../../lib/battleships/rules/wire.ts";
import { Random } from "../../../../lib/common/random.ts";
import { answersOf, CLOSED, contextOf, EXTRA_SHOT, findingsWith, TIMEOUT } from "./situations.ts";

const FRAMING: CaseId[] = ["framing.marker-coordinates", "framing.joined", "framing.split"];
const newAllowances = (findings = findingsWith()) => new Allowances(findings, STANDARD_DIALECT);

function moveOf(plan: Plan, answers: readonly Answer[], mayProbe = true) {
  const move = plan.nextMove(answers, mayProbe);
  return move &&
    [formatCell(move.cell), move.probe, move.isPartial && "partial"].filter(Boolean).join(" ");
}

Deno.test("to let a program win, we fire where nothing can sink, and repeat only if it can take that", () => {
  const context = contextOf();
  const plan = letItWinPlan(context, new Defender(SPACED), "attacking.finishes");
  assert.equal(moveOf(plan, answersOf("hit A1")), "C1");
  const allButB1 = CELLS.toSpliced(1, 1).map((cell, n): Answer => ({
    type: n === 0 ? "hit" : "miss",
    cell,
  }));
  assert.equal(moveOf(plan, allButB1), "C1 defending.repeat-water partial");
  context.allowances.steerRound("defending.repeat-water", CLOSED, {});
  assert.equal(moveOf(plan, allButB1), "B1");
});

Deno.test("probes wait for two plain shots, and try the markers before the corners", () => {
  const plan = sinkFleetPlan(contextOf());
  const plain = "miss B2, miss C3";
  assert.match(moveOf(plan, answersOf("miss B2"))!, /^\w+$/);
  assert.match(moveOf(plan, answersOf(plain), false)!, /^\w+$/);
  assert.equal(moveOf(plan, answersOf(plain)), "G4 framing.marker-coordinates partial");
  assert.equal(moveOf(plan, answersOf("miss G4, miss D6")), "F7 framing.marker-coordinates");
  const markers = "miss G4, miss D6, miss F7";
  assert.equal(moveOf(plan, answersOf(markers)), "A1 defending.corners partial");
  assert.equal(
    moveOf(plan, answersOf(`${markers}, miss A1, miss J1, miss A10`)),
    "J10 defending.corners",
  );
  const fromOne = sinkFleetPlan({ ...contextOf(), firstCoordinate: 1 });
  assert.equal(moveOf(fromOne, answersOf(plain)), "F3 framing.marker-coordinates partial");
});

Deno.test("plain shots keep off the edges and the markers' values until those have been tried", () => {
  const cellsFiredAt = (passed: CaseId[]) => {
    const plan = sinkFleetPlan(contextOf(findingsWith(passed)));
    const answers: Answer[] = [];
    for (let move; (move = plan.nextMove(answers, false));) {
      answers.push({ type: "miss", cell: move.cell });
    }
    return answers.map(({ cell }) => cell);
  };
  const careful = cellsFiredAt([]);
  assert.equal(careful.length, 36);
  assert.ok(careful.every((cell) => !isOnEdge(cell) && !/[56]/.test(`${cell.x}${cell.y}`)));
  const colours = cellsFiredAt([...FRAMING, "defending.corners"]).map(({ x, y }) => (x + y) % 2);
  assert.deepEqual(colours, [...Array(50).fill(0), ...Array(50).fill(1)]);
});

Deno.test("repeats go at water, a hit and a wreck in turn, and stop at the first failure", () => {
  const findings = findingsWith();
  const plan = repeatsPlan(contextOf(findings));
  const answers = answersOf("miss B2, hit D4, hit G7, sunk H7 tug G7 across");
  const moves = (["water", "hit", "wreck"] as const).map((mark) => {
    const move = moveOf(plan, answers);
    findings.pass(`defending.repeat-${mark}`);
    return move;
  });
  assert.deepEqual(moves, [
    "B2 defending.repeat-water",
    "D4 defending.repeat-hit",
    "G7 defending.repeat-wreck",
  ]);
  assert.equal(moveOf(plan, answers), undefined);

  const failing = findingsWith();
  const cutShort = repeatsPlan(contextOf(failing));
  failing.settle("defending.repeat-water", { verdict: "fail", detail: "No." });
  assert.equal(moveOf(cutShort, answers), undefined);
});

Deno.test("a short game has as many shots as were asked for", () => {
  const histories = ["", "miss B3", "miss B3, miss H4"].map(answersOf);
  const moves = (turns: number) =>
    histories.map((answers) => moveOf(shortGamePlan(contextOf(), turns), answers));
  assert.deepEqual(moves(1), ["B3", undefined, undefined]);
  assert.deepEqual(moves(2), ["B3", "H4", undefined]);
});

Deno.test("the first row and column are left alone until a 0 or thirty shots show the origin", () => {
  const fire = (cell: string) => ({ type: "fire", cell: parseCell(cell) }) as const;
  const mayFire = (allowances: Allowances) =>
    ["A5", "E1", "B2"].map((cell) => allowances.mayFireAt(parseCell(cell)));
  const patient = newAllowances();
  for (let shot = 0; shot < 29; shot++) patient.hear(fire("C3"));
  patient.hear({ type: "miss", cell: parseCell("A1") });
  assert.deepEqual(mayFire(patient), [false, false, true]);
  patient.hear(fire("C3"));
  assert.deepEqual(mayFire(patient), [true, true, true]);
  const told = newAllowances();
  for (const cell of ["A3", "C3"]) told.hear(fire(cell));
  assert.ok(told.knowsOrigin);
  assert.ok(
    new Allowances(findingsWith(), { ...STANDARD_DIALECT, firstCoordinate: 1 }).knowsOrigin,
  );
});

Deno.test("a value that a program cannot read is kept out of shots and out of bodies", () => {
  const { allowances } = contextOf();
  allowances.steerRound("framing.marker-coordinates", CLOSED, { markerSent: 6 });
  allowances.steerRound("defending.corners", CLOSED, { move: { cell: parseCell("J1") } });
  const cells = ["G2", "B7", "J2", "B10", "F6", "A1"];
  assert.deepEqual(cells.filter((cell) => allowances.mayFireAt(parseCell(cell))), ["F6", "A1"]);
  assert.deepEqual([...allowances.disguised(Uint8Array.of(5, 6, 12, 6, 5, 6))], [
    5,
    6,
    12,
    4,
    5,
    6,
  ]);
  assert.deepEqual([allowances.cannotRepeat, allowances.hasOwnOpening], [false, false]);
});

Deno.test("a value is steered round as it is on the wire, where cells may count from 1", () => {
  const allowances = new Allowances(findingsWith(), { ...STANDARD_DIALECT, firstCoordinate: 1 });
  allowances.steerRound("framing.marker-coordinates", CLOSED, { markerSent: 6 });
  allowances.steerRound("defending.corners", CLOSED, { move: { cell: parseCell("A10") } });
  const cells = ["F2", "B6", "G7", "J2", "I9"];
  assert.deepEqual(cells.filter((cell) => allowances.mayFireAt(parseCell(cell))), ["G7", "I9"]);
});

Deno.test("a bad opening and a fatal repeat are each remembered alone", () => {
  const learnt = (id: CaseId) => {
    const allowances = newAllowances();
    allowances.steerRound(id, CLOSED, {});
    return [allowances.hasOwnOpening, allowances.cannotRepeat];
  };
  assert.deepEqual(learnt("start.player"), [true, false]);
  assert.deepEqual(learnt("defending.repeat-water"), [false, true]);
});

Deno.test("only a silence or an extra shot, in a case about turns, shows a habit of turns", () => {
  for (
    const [id, fault, expected] of [
      ["attacking.alternates", TIMEOUT, true],
      ["start.checker-first", EXTRA_SHOT, true],
      ["defending.repeat-hit", TIMEOUT, true],
      ["attacking.alternates", CLOSED, false],
      ["defending.answers", TIMEOUT, false],
    ] as const
  ) {
    const allowances = newAllowances();
    allowances.steerRound(id, fault, {});
    assert.equal(allowances.hasTurnHabits, expected, `${id} ${fault.kind}`);
  }
});

Deno.test("frames are kept apart until the program has read two at once", () => {
  assert.ok(newAllowances().frameGapMs > 0);
  assert.equal(newAllowances(findingsWith(["framing.joined"])).frameGapMs, 0);
});

Deno.test("a hit is offered in each corner, on each edge, and in a line towards each edge", () => {
  const suited = EDGE_OFFERS.map(({ suits }) => CELLS.filter((cell) => suits(cell)).length);
  assert.deepEqual(suited, [1, 1, 1, 1, ...Array(8).fill(10)]);
  const towardsLeft = EDGE_OFFERS[8]!;
  const ships = ["sub A5 across", "tug A5 across", "sub A1 across", "sub B5 across"];
  assert.deepEqual(ships.map((ship) => towardsLeft.fits(parseShip(ship))), [
    true,
    false,
    false,
    false,
  ]);
  const defender = new EdgeDefender(SPACED, EDGE_OFFERS, new Random(1));
  const answers = ["E5", "J10"].map((cell) => defender.answer(parseCell(cell)).type);
  assert.deepEqual([answers, defender.offers.size], [["miss", "hit"], 11]);
});

Deno.test("no shot at an edge hits until the program has taken a plain hit", () => {
  const hitsOnEdges = (passed: CaseId[]) => {
    const { defender } = sinkFleetPlan(contextOf(findingsWith(passed)));
    // The shots in the middle make the ships dodge.
    for (const cell of CELLS) if (!isOnEdge(cell)) defender.answer(cell);
    return CELLS.filter(isOnEdge).filter((cell) => defender.answer(cell).type !== "miss").length;
  };
  assert.equal(hitsOnEdges([]), 0);
  assert.ok(hitsOnEdges(["attacking.answers"]) > 0);
});
