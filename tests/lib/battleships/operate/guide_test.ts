import assert from "node:assert/strict";
import { BattleshipsGuide } from "../../../../lib/battleships/operate/guide.ts";
import { BERTHS, fitsLayout } from "../../../../lib/battleships/operate/layout.ts";
import { calibrated } from "../../../../lib/battleships/operate/rehearser.ts";
import { CELLS, indexOf } from "../../../../lib/battleships/rules/cell.ts";
import { Chart } from "../../../../lib/battleships/rules/chart.ts";
import { Defender } from "../../../../lib/battleships/rules/defender.ts";
import { Fleet } from "../../../../lib/battleships/rules/fleet.ts";
import {
  cellsAround,
  cellsOf,
  DOCKYARD,
  type Ship,
} from "../../../../lib/battleships/rules/ship.ts";
import { Explorer } from "../../../../lib/programs/operate/explorer.ts";
import { printedWording, type WindowView } from "../../../../lib/programs/operate/question.ts";
import { Attempt, attempts } from "../../../../lib/programs/operate/search.ts";
import { fc } from "../../../support/property.ts";
import { sortingTest } from "../../../support/table.ts";
import { questionIn, viewOf } from "../../../support/window_views.ts";
import { answerOf } from "../rules/fixtures.ts";

/** The first guesses at these questions, from a program that is connected and whose turn it is. */
function answersTo(...questions: (string | WindowView)[]) {
  const attempt = new Attempt();
  const guide = new BattleshipsGuide(attempt);
  const explorer = new Explorer("client", attempt, guide);
  explorer.isConnected = guide.isShotDue = true;
  return questions.map((question) =>
    explorer.answer(
      typeof question === "string"
        ? { ...printedWording(question), awaits: "answer", quietMs: 0 }
        : questionIn(question),
    )
  ).join("; ");
}

const HELP = "  place <ship> <square> <h|v>   e.g. place tug b2 h\n  fire <square>\n  quit\n> ";
const SHIP_MENU = "1) Tug\n2) Submarine\n0) Done\nChoice: ";

const CONVERSATIONS: [string[], string][] = [
  [["Fire at (e.g. B7): "], '"C8"'],
  [["Attack (row,col): "], '"2,8"'],
  [["Fire (xy): "], '"28"'],
  [["Your turn. Row (A-J): ", "Column (1-10): "], '"I"; "2"'],
  [["Place your Carrier, like 3 4 H: ", "Place your Tug, like 3 4 H: "], '"1 1 H"; "1 8 V"'],
  [["Give the ends of your cruiser (4 squares) as x1 y1 x2 y2"], '"5 5 8 5"'],
  [["Start of the Submarine (A1-J10): ", "End of the Submarine: "], '"H7"; "J7"'],
  [
    ["Tug: direction (N/E/S/W)? ", "Position x y: ", "Tug: direction (N/E/S/W)? "],
    '"E"; "1 8"; "S"',
  ],
  [
    ["Stern of the Tug (x y): ", "Facing (N/E/S/W)? ", "Stern of the Tug (x y): "],
    '"1 8"; "E"; "8 1"',
  ],
  [["Size 3 ship. x: ", "y: ", "Vertical? (y/n) "], '"7"; "7"; "y"'],
  [["All squares of the Submarine, e.g. A1,A2,A3: "], '"H7,I7,J7"'],
  [["How many Tugs? ", "How many Cruisers? ", "How many ships? "], '"2"; "1"; "6"'],
  [[SHIP_MENU, "Start (x y): ", "Add another ship? (y/n)"], '"1"; "1 8"; "y"'],
  [[HELP, "> ", "> "], '"place tug b8 h"; "place tug i1 v"; "place submarine h7 h"'],
  [["Tug placed. Now place your Carrier (x y): "], '"1 1"'],
];

Deno.test("a form is read from the question's own example or description", () => {
  assert.deepEqual(
    CONVERSATIONS.map(([prompts]) => [prompts, answersTo(...prompts)]),
    CONVERSATIONS,
  );
});

Deno.test("in a window, ships go on the player's own grid, turned in between, and shots on the other", () => {
  const grids = ["grid Enemy waters", "grid Your fleet"];
  const placing = viewOf("Place your Tug (R to rotate)", ...grids, "button Ready");
  assert.equal(
    answersTo(placing, placing, placing),
    'click grid 2 at 1,8; press "R"; click grid 2 at 8,1',
  );
  assert.equal(answersTo(viewOf("Your turn", ...grids)), "click grid 1 at 2,8");
  assert.equal(
    answersTo(viewOf("Your turn", ...grids, "button Fire")),
    'click grid 1 at 2,8 + click "Fire"',
  );
  assert.equal(
    answersTo(viewOf("Your turn", "field Row", "field Column", "button Fire")),
    'fill 1 "2" + fill 2 "8" + click "Fire"',
  );
  const listed = viewOf("Place a ship", "on Carrier", "toggle Tug", ...grids);
  assert.equal(answersTo(listed, listed), 'click "Tug"; click grid 2 at 1,8');
});

Deno.test("a window's complaint about a typed cell ends the attempt only if it shows a better form", () => {
  const typedAfter = (complaint: string) => {
    const typed = [];
    for (const attempt of attempts().take(2)) {
      const guide = new BattleshipsGuide(attempt);
      const explorer = new Explorer("client", attempt, guide);
      explorer.isConnected = guide.isShotDue = true;
      const view = viewOf("Your turn", "field Target");
      typed.push(explorer.answer(questionIn(view)));
      explorer.answer(questionIn({ ...view, lines: [complaint, ...view.lines] }));
      typed.push(explorer.stuck !== undefined);
    }
    return typed;
  };
  const [inNumbers, inLetters] = ['fill 1 "2 8" + enter 1', 'fill 1 "C8" + enter 1'];
  assert.deepEqual(typedAfter("Bad cell, try like B7"), [inNumbers, true, inLetters, false]);
  assert.deepEqual(typedAfter("Aimed at B8. You cannot change it.").slice(0, 2), [
    inNumbers,
    false,
  ]);
});

Deno.test("a line that a window showed before our answer is no complaint about that answer", () => {
  const attempt = new Attempt();
  const guide = new BattleshipsGuide(attempt);
  const explorer = new Explorer("client", attempt, guide);
  explorer.isConnected = guide.isShotDue = true;
  const view = viewOf("Your turn", "field Target");
  const notice = "Invalid cells are ignored. Write one like 3,4";
  explorer.answer(questionIn(viewOf(`dialog: ${notice}`, "button OK")));
  assert.ok(explorer.answer(questionIn(view)));
  explorer.answer(questionIn({ ...view, lines: [notice, ...view.lines] }));
  assert.equal(explorer.stuck, undefined);
});

const anyReading = fc.record({
  shift: fc.tuple(fc.constantFrom(0, -1), fc.constantFrom(0, -1)),
  isSwapped: fc.boolean(),
  directions: fc.array(fc.constantFrom("across" as const, "down" as const), {
    minLength: 6,
    maxLength: 6,
  }),
});

const chartOf = (ships: readonly Ship[]) => {
  const defender = new Defender(ships);
  return new Chart(CELLS.map((cell) => defender.answer(cell)));
};

Deno.test("the layout is legal, spaced and known again, however a program reads it", async () => {
  await fc.assert(fc.property(anyReading, ({ shift, isSwapped, directions }) => {
    const { ships } = Fleet.of(BERTHS.map(({ x, y }, n) => ({
      type: DOCKYARD.toReversed()[n]!,
      x: (isSwapped ? y : x) + shift[0],
      y: (isSwapped ? x : y) + shift[1],
      direction: directions[n]!,
    })));
    for (const ship of ships) {
      const others = ships.filter((other) => other !== ship).flatMap(cellsOf).map(indexOf);
      assert.ok(cellsAround(ship).every((cell) => !others.includes(indexOf(cell))));
    }
    assert.ok(fitsLayout(chartOf(ships)));
  }));
  for (const seed of [1, 2, 3]) assert.ok(!fitsLayout(chartOf(Fleet.random(seed).ships)));
});

sortingTest("the layout explains the answers so far", (answers: string) => {
  return fitsLayout(new Chart(answers.split(", ").map(answerOf)));
}, {
  yes: [
    "miss A1, miss B2",
    "hit B2, hit F2",
    "hit B2, miss C2, hit B4",
    "hit B2, sunk C2 tug B2 across, miss D2",
  ],
  no: [
    "hit B2, hit G2",
    "hit B2, miss C2, hit D2",
    "hit B2, miss B3, hit B4",
    "hit B2, hit C2, hit B3",
    "hit A1, hit I2",
    "hit A6, sunk B6 tug A6 across",
  ],
});

Deno.test("one shot shows which axis is which, and where each counts from", () => {
  const corrected = (form: string, x: number, y: number, countsFromOne = false) =>
    calibrated([{ prompt: "", answers: [form] }], { x: 2, y: 8 }, { x, y }, () => countsFromOne)
      ?.[0]?.answers[0];
  assert.equal(corrected("{x:0} {y:0}", 7, 1), "{y:1} {x:1}");
  assert.equal(corrected("{x:A}{y:0}", 2, 7), "{x:A}{y:1}");
  assert.equal(corrected("{x:0} {y:0}", 2, 8), "{x:0} {y:0}");
  assert.equal(corrected("{x:0} {y:0}", 2, 8, true), "{x:1} {y:1}");
  assert.equal(corrected("{x:A}{y:0}", 3, 8), "{x:A}{y:1}");
  assert.equal(corrected("{x:0} {y:0}", 5, 5), undefined);
});
