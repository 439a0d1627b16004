import assert from "node:assert/strict";
import {
  formatCell,
  isOnBoard,
  neighbours,
  parseCell,
} from "../../../../lib/battleships/rules/cell.ts";
import { Defender } from "../../../../lib/battleships/rules/defender.ts";
import { Fleet, randomFleet } from "../../../../lib/battleships/rules/fleet.ts";
import { isHit } from "../../../../lib/battleships/rules/message.ts";
import {
  formatShip,
  lengthOf,
  parseShip,
  placementsOf,
  placementsThrough,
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

Deno.test("cells and ships read back as they are printed", async () => {
  await fc.assert(fc.property(anyCell, anyShip, (cell, ship) => {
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

Deno.test("a defender is hit once on each ship cell, and sinks each ship once", async () => {
  await fc.assert(fc.property(anyFleet, anyBarrage, ({ ships }, shots) => {
    const defender = new Defender(ships);
    const answers = shots.map((cell) => defender.answer(cell));
    const hits = answers.filter(isHit);
    assert.equal(hits.length, ships.reduce((sum, { type }) => sum + lengthOf(type), 0));
    assert.equal(hits.at(-1)!.type, "destroyed");
    assert.equal(hits.filter(({ type }) => type === "sunk").length, ships.length - 1);
    assert.equal(answers.filter(({ type }) => type === "repeat").length, shots.length - 100);
  }));
});

Deno.test("ships may touch, and the dockyard has one of each but the Tug", () => {
  const fleet = Fleet.of(["tug A1 across", "tug C1 down", "carrier A2 down"]);
  assert.deepEqual(
    ["B1", "C2", "A6", "A7", "B2"].map((name) => fleet.shipAt(parseCell(name))?.type),
    ["tug", "tug", "carrier", undefined, undefined],
  );
  for (const type of ["submarine", "cruiser", "destroyer", "carrier"]) {
    assert.throws(() => Fleet.of(["tug A1 a", `${type} A2 a`, `${type} A3 a`]), /only one/);
  }
  assert.throws(() => Fleet.of(["sub A1 across"]), /no Tug/);
});

Deno.test("a random fleet has all six ships, and follows its seed", () => {
  assert.equal(Fleet.random(1).ships.length, 6);
  assert.deepEqual(Fleet.random(1).ships, Fleet.random(1).ships);
  assert.notDeepEqual(Fleet.random(1).ships, Fleet.random(2).ships);
});

Deno.test("a corner has 2 neighbours and 2 carriers through it, and the middle 4 and 10", () => {
  const around = (name: string) => neighbours(parseCell(name)).map(formatCell).join();
  assert.deepEqual(["A1", "J10", "E5"].map(around), ["B1,A2", "J9,I10", "E4,F5,E6,D5"]);
  assert.deepEqual([0, 44].map((index) => placementsThrough("carrier", index).length), [2, 10]);
  assert.equal(isOnBoard({ x: 0.5, y: 0 }), false);
});

Deno.test("a ship needs a name, one cell and a direction, and must fit", () => {
  assert.throws(() => parseShip(""), /"" is not a ship/);
  for (const text of ["tug", "tug across", "tug A1", "tug A1 B1 across"]) {
    assert.throws(() => parseShip(text), /needs one cell and then across or down/);
  }
  assert.throws(() => parseShip("carrier A7 down"), /5 long, so from A7 down it runs off/);
});
