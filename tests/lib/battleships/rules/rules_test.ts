import assert from "node:assert/strict";
import { formatCell, parseCell } from "../../../../lib/battleships/rules/cell.ts";
import { Defender } from "../../../../lib/battleships/rules/defender.ts";
import { Fleet, randomFleet } from "../../../../lib/battleships/rules/fleet.ts";
import { isHit } from "../../../../lib/battleships/rules/message.ts";
import {
  formatShip,
  lengthOf,
  parseShip,
  placementsOf,
  SHIP_TYPES,
} from "../../../../lib/battleships/rules/ship.ts";
import { InputError } from "../../../../lib/common/errors.ts";
import { Random } from "../../../../lib/common/random.ts";
import {
  ALL_FLEETS,
  anyBarrage,
  anyCell,
  anyFleet,
  anyShip,
  fc,
} from "../../../support/property.ts";

Deno.test("a ship of length n has 20 × (11 − n) placements", () => {
  assert.deepEqual(SHIP_TYPES.map((type) => placementsOf(type).length), [180, 160, 140, 140, 120]);
});

Deno.test("all 32 fleets are legal", () => {
  const fleets = ALL_FLEETS.map((types) => randomFleet(new Random(1), types));
  assert.equal(new Set(fleets.map(({ ships }) => ships.map(({ type }) => type).join())).size, 32);
});

Deno.test("an illegal fleet cannot be made", () => {
  assert.throws(() => Fleet.of([]), /no Tug/);
  assert.throws(() => Fleet.of(["tug J1 across"]), /runs off the board/);
  assert.throws(() => Fleet.of([{ type: "tug", x: -1, y: 0, direction: "across" }]), /off the/);
  assert.throws(() => Fleet.of(["tug A1 a", "tug A2 a", "tug A3 a"]), /only two Tugs/);
  assert.throws(() => Fleet.of(["tug B1 down", "sub A2 across"]), /Submarine.*overlaps.*Tug.*B2/);
});

Deno.test("cells and ships read back as they are printed", () => {
  fc.assert(fc.property(anyCell, anyShip, (cell, ship) => {
    assert.deepEqual(parseCell(formatCell(cell)), cell);
    assert.deepEqual(parseShip(formatShip(ship)), ship);
  }));
});

Deno.test("cells are read as people type them", () => {
  assert.deepEqual(parseCell(" j10 "), { x: 9, y: 9 });
  for (const text of ["b 7", "B,7", "7b", "Ｂ７"]) {
    assert.deepEqual(parseCell(text), { x: 1, y: 6 });
  }
  for (const text of ["a", "", "A0", "A11", "K1", "A1x", "A1 A2"]) {
    assert.throws(() => parseCell(text), InputError);
  }
});

Deno.test("a defender is hit once on each ship cell, and sinks each ship once", () => {
  fc.assert(fc.property(anyFleet, anyBarrage, ({ ships }, shots) => {
    const defender = new Defender(ships);
    const answers = shots.map((cell) => defender.answer(cell));
    const hits = answers.filter(isHit);
    assert.equal(hits.length, ships.reduce((sum, { type }) => sum + lengthOf(type), 0));
    assert.equal(hits.at(-1)!.type, "destroyed");
    assert.equal(hits.filter(({ type }) => type === "sunk").length, ships.length - 1);
    assert.equal(answers.filter(({ type }) => type === "repeat").length, shots.length - 100);
  }));
});
