import assert from "node:assert/strict";
import {
  narrateAbort,
  narratePhase,
  shotRefusal,
} from "../../../../lib/battleships/rules/narration.ts";
import { NEW_GAME } from "../../../../lib/battleships/rules/view.ts";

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
