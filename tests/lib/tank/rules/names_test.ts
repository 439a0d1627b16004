import assert from "node:assert/strict";
import {
  formatNaming,
  GuestList,
  parseNaming,
  tidyName,
} from "../../../../lib/tank/rules/names.ts";
import { narrateTally, newTally } from "../../../../lib/tank/rules/tally.ts";
import { fc } from "../../../support/property.ts";

Deno.test("any name crosses the wire as one short ASCII message, and comes out tidy", async () => {
  const ports = fc.option(fc.integer({ min: 1, max: 65535 }), { nil: undefined });
  await fc.assert(fc.property(fc.string({ unit: "binary" }), ports, (name, port) => {
    const message = formatNaming(name, port);
    assert.match(message, /^[ -"$-~]*#$/);
    assert.equal(parseNaming(message), tidyName(name));
    assert.ok(tidyName(name).length <= 20);
  }));
});

Deno.test("a name that was not encoded is taken as it stands", () => {
  assert.equal(parseNaming("name:100%  sure#"), "100% sure");
  assert.equal(parseNaming("JOIN#"), undefined);
});

Deno.test("the host's names go by address, and then in order", () => {
  const guests = new GuestList(["Red", "10.0.0.7=Blue", "x=y"]);
  assert.equal(guests.nameFor(["10.0.0.7:7000", "10.0.0.7"], []), "Blue");
  assert.equal(guests.nameFor(["10.0.0.8"], []), "Red");
  assert.equal(guests.nameFor(["10.0.0.8"], ["Red"]), "x=y");
  assert.equal(guests.nameFor(["10.0.0.8"], ["Red", "x=y"]), undefined);
});

Deno.test("a tally names refusals only if there were some", () => {
  assert.equal(narrateTally(newTally()), "0 piles, 0 shots, 0 hits and 0 kills.");
  assert.equal(
    narrateTally({ ...newTally(), kills: 1, refusals: { OBSTACLE: 1, TOO_QUICK: 2 } }),
    "0 piles, 0 shots, 0 hits and 1 kill. Refused: 2 TOO_QUICK, 1 OBSTACLE.",
  );
});
