import assert from "node:assert/strict";
import { boardOf } from "../../../../lib/battleships/rules/board.ts";
import { formatCell, parseCell } from "../../../../lib/battleships/rules/cell.ts";
import { untriedCells } from "../../../../lib/battleships/rules/chart.ts";
import {
  narrateAccuracies,
  narratePhase,
  narrateReveal,
  narrateShot,
  shotRefusal,
} from "../../../../lib/battleships/rules/narration.ts";
import { parseShip } from "../../../../lib/battleships/rules/ship.ts";
import type { GameEvent, Outcome } from "../../../../lib/battleships/rules/view.ts";
import { answerOf, LOST_GAME, viewAfter, WON_GAME } from "./fixtures.ts";

const ended = (events: GameEvent[], outcome: Outcome) =>
  viewAfter([...events, { type: "end", outcome }]);
const wonUpTo = (count: number) => viewAfter(WON_GAME.slice(0, count));
const revealed = [parseShip("tug F7 across")];

Deno.test("each phase of a game is told", () => {
  assert.deepEqual([0, 1, 2, 3, 4, 5].map(wonUpTo).map((view) => narratePhase(view)), [
    "Place your fleet.",
    "Waiting for the opponent.",
    "Your turn.",
    "Their turn.",
    "Your turn.",
    "You win in 2 shots.",
  ]);
  assert.equal(narratePhase(viewAfter(LOST_GAME.slice(0, 2))), "Their turn.");
  assert.equal(narratePhase(viewAfter(LOST_GAME)), "You lose: they sank your fleet in 2 shots.");
  assert.equal(narratePhase(ended([], { result: "aborted" })), "The game was aborted.");
});

Deno.test("each kind of shot is told", () => {
  const cases = [
    ["you", "hit B7", "You fire at B7: hit."],
    ["opponent", "repeat B7", "They fire at B7: shot before, so the turn is lost."],
    ["you", "sunk A1 sub A1 down", "You fire at A1: their Submarine is sunk."],
    ["opponent", "destroyed A1 tug A1 down", "They fire at A1: your Tug is sunk, the last ship."],
  ] as const;
  for (const [by, answer, text] of cases) assert.equal(narrateShot(by, answerOf(answer)), text);
});

Deno.test("honesty is claimed only as far as it was shown", () => {
  assert.equal(narrateReveal(viewAfter(LOST_GAME)), "");
  assert.match(
    narrateReveal(ended(LOST_GAME, { result: "loss", revealed })),
    /^Their fleet is revealed/,
  );
  assert.match(
    narrateReveal(ended(LOST_GAME, { result: "loss", revealed, fair: true })),
    /^Fair play is proved/,
  );
});

Deno.test("a sinking counts as a hit, and a repeat does not", () => {
  const shots = ["hit A1", "repeat A1", "sunk B1 tug A1 across"].map(answerOf);
  assert.equal(
    narrateAccuracies({ ...wonUpTo(0), shots }),
    "You: 2 hits in 3 shots (67%). They: 0 hits in 0 shots (0%).",
  );
  assert.deepEqual(untriedCells(shots).map(formatCell).slice(0, 2), ["C1", "D1"]);
});

Deno.test("a person may fire only on their turn, at a fresh cell", () => {
  assert.deepEqual([2, 3, 4, 5].map((count) => shotRefusal(wonUpTo(count), parseCell("F7"))), [
    undefined,
    "It is not your turn yet.",
    "You have already fired at F7.",
    "The game is over.",
  ]);
});

Deno.test("a board shows your own ships, and theirs only once sunk or revealed", () => {
  const drawn = (...of: Parameters<typeof boardOf>) =>
    boardOf(...of).squares.filter(({ mark, ship }) => ship || mark !== "unknown")
      .map(({ cell, mark, ship, isLastShot }) =>
        [formatCell(cell), mark, ship?.type, isLastShot && "last"].filter(Boolean).join(" ")
      );
  assert.deepEqual(drawn(wonUpTo(2), "opponent"), []);
  assert.deepEqual(drawn(wonUpTo(4), "opponent"), ["F7 hit last"]);
  assert.deepEqual(drawn(wonUpTo(4), "you"), ["A1 miss last", "C3 unknown tug", "C4 unknown tug"]);
  assert.deepEqual(drawn(wonUpTo(5), "opponent"), ["F7 wreck tug", "G7 wreck tug last"]);
  assert.deepEqual(
    drawn(ended(LOST_GAME, { result: "loss", revealed }), "opponent"),
    ["A1 miss last", "F7 unknown tug", "G7 unknown tug"],
  );
});
