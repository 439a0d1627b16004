import assert from "node:assert/strict";
import { Audit } from "../../../../lib/battleships/rules/audit.ts";
import { parseCell } from "../../../../lib/battleships/rules/cell.ts";
import { Chart } from "../../../../lib/battleships/rules/chart.ts";
import { Defender } from "../../../../lib/battleships/rules/defender.ts";
import type { Answer } from "../../../../lib/battleships/rules/message.ts";
import { PeerError } from "../../../../lib/battleships/rules/peer_error.ts";
import { parseShip } from "../../../../lib/battleships/rules/ship.ts";
import { findWitness } from "../../../../lib/battleships/rules/witness.ts";
import { EVERY_CELL } from "../../../support/peer.ts";
import { ALL_FLEETS, anyBarrage, anyFleet, anyFleetOf, fc } from "../../../support/property.ts";

/** Audits answers such as `hit A1` and `sunk B1 tug A1 across`. */
function audit(...lines: string[]) {
  const audit = new Audit();
  for (const line of lines) {
    const [type, cell, ...ship] = line.split(" ");
    const wreck = ship.length > 0 && { ship: parseShip(ship.join(" ")) };
    audit.check({ type, cell: parseCell(cell!), ...wreck } as Answer);
  }
}

Deno.test("an honest defender is never accused, with any of the 32 fleets", () => {
  for (const types of ALL_FLEETS) {
    const property = fc.property(anyFleetOf(types), anyBarrage, ({ ships }, shots) => {
      const [audit, defender] = [new Audit(), new Defender(ships)];
      const isOver = shots.some((cell) => {
        const answer = defender.answer(cell);
        audit.check(answer);
        return answer.type === "destroyed";
      });
      assert.ok(isOver);
    });
    fc.assert(property, { numRuns: 60 });
  }
});

Deno.test("a liar is stopped at the very answer that leaves no legal fleet", () => {
  const property = fc.property(anyFleet, anyBarrage, ({ ships }, shots) => {
    const [audit, defender, chart] = [new Audit(), new Defender(ships), new Chart()];
    for (const cell of shots) {
      const truth = defender.answer(cell);
      const answer: Answer = "ship" in truth ? { type: "hit", cell } : truth;
      chart.add(answer);
      if (!findWitness(chart)) return assert.throws(() => audit.check(answer), PeerError);
      audit.check(answer);
    }
    assert.fail("A fleet that never sinks went unnoticed.");
  });
  fc.assert(property);
});

Deno.test("a conflict cites only the answers that matter", () => {
  assert.throws(
    () => audit("miss J9", "hit A1", "hit E5", "miss B1", "miss A2"),
    { message: /together: MISS A2, MISS B1 and HIT A1\./ },
  );
});

Deno.test("each kind of impossible answer is named", () => {
  const cases: [string[], RegExp][] = [
    [["miss A1", "miss A1"], /already answered MISS A1/],
    [["repeat A1"], /not been shot before/],
    [["sunk A1 tug A1 across"], /B1 has not been shot/],
    [["miss B1", "sunk A1 tug A1 across"], /had answered MISS B1/],
    [["hit A1", "sunk C3 tug A1 across"], /not on that ship/],
    [["hit A1", "sunk B1 tug A1 a", "sunk C1 tug B1 a"], /B1 is part of a ship/],
    [["hit A1", "hit E5", "destroyed B1 tug A1 across"], /accounts for HIT E5/],
    [["hit A1", "hit B1", "destroyed C1 sub A1 across"], /no Tug has sunk/],
    [["hit A1", "hit B1", "sunk C1 sub A1 a", "hit A3", "hit B3", "sunk C3 sub A3 a"], /only one/],
    [EVERY_CELL.map((cell) => `miss ${cell}`), /No legal fleet/],
    [EVERY_CELL.map((cell) => `hit ${cell}`), /No legal fleet/],
  ];
  for (const [lines, message] of cases) assert.throws(() => audit(...lines), { message });
});
