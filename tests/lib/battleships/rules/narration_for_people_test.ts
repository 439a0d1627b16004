import assert from "node:assert/strict";
import {
  boardTitle,
  narrateAbort,
  narrateForOnlooker,
  narratePhase,
  narrateShot,
  shotRefusal,
} from "../../../../lib/battleships/rules/narration.ts";
import { boardOf } from "../../../../lib/battleships/rules/board.ts";
import { type GameView, NEW_GAME } from "../../../../lib/battleships/rules/view.ts";

const cell = { x: 1, y: 6 };
const opening = { ...NEW_GAME, phase: "your-turn", first: "you" } as const;

Deno.test("a shot that has no answer yet is said to be waiting, and holds back the next", () => {
  assert.match(narratePhase(opening, cell), /may still be placing/);
  assert.match(narratePhase({ ...opening, shots: [{ type: "miss", cell }] }, cell), /to answer/);
  assert.equal(
    shotRefusal(opening, { x: 0, y: 0 }, cell),
    "Your shot at B7 has not been answered yet.",
  );
});

Deno.test("a person hears that the opponent left, and not what the protocol expected", () => {
  const left = { result: "aborted", fault: "closed", error: "We expected FIRE." } as const;
  assert.equal(narrateAbort(left), "Your opponent left.");
  assert.match(narrateAbort({ ...left, wasTurnedAway: true }), /host is busy/);
  assert.equal(narrateAbort({ ...left, fault: "length" }), "We expected FIRE.");
  assert.equal(narrateAbort(undefined), "");
});

Deno.test("an onlooker is told names, and the real result", () => {
  const names = { you: "Ann", opponent: "Bob" };
  const destroyed = {
    type: "destroyed",
    cell,
    ship: { ...cell, type: "tug", direction: "down" },
  } as const;
  const told = (changes: Partial<GameView>) =>
    narrateForOnlooker({ ...NEW_GAME, phase: "over", ...changes }, names);
  assert.deepEqual([
    told({ phase: "placing" }),
    told({ phase: "your-turn" }),
    told({ phase: "their-turn" }),
    told({ shots: [destroyed] }),
    told({ opponentShots: [destroyed] }),
    told({ outcome: { result: "loss", forfeitedBy: ["you"] } }),
    told({ outcome: { result: "loss", forfeitedBy: ["you", "opponent"] } }),
    told({ outcome: { result: "aborted" } }),
  ], [
    "The game has not begun.",
    "Ann fires next.",
    "Bob fires next.",
    "Ann wins in 1 shot.",
    "Bob wins in 1 shot.",
    "Bob wins by forfeit.",
    "Both forfeit.",
    "The game has no winner.",
  ]);
  assert.equal(
    narrateShot("opponent", destroyed, names),
    "Bob fires at B7: Ann's Tug is sunk, the last ship.",
  );
  assert.deepEqual([boardTitle("opponent", names), boardTitle("opponent"), boardTitle("you")], [
    "Bob's fleet",
    "Their waters",
    "Your fleet",
  ]);
  assert.equal(boardOf({ ...NEW_GAME, opponentShots: [destroyed] }, "you").ships.length, 1);
});
