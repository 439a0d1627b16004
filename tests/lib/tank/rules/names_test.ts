import assert from "node:assert/strict";
import {
  formatNaming,
  type Guest,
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

const guestAt = (host: string, more: Partial<Guest> = {}) => ({ host, address: host, ...more });

/** The names of one game's guests, who join in this order. */
const namesOf = (list: GuestList, ...guests: Guest[]) =>
  guests.map((guest, n) => list.nameFor(guest, guests.slice(0, n)) ?? "-").join(" ");

Deno.test("the host's names go by address, and then in order", () => {
  const list = new GuestList(["Red", "10.0.0.7=Blue", "x=y", "::1=Cy"]);
  const original = guestAt("10.0.0.7", { address: "10.0.0.7:7000" });
  const others = ["::1", "10.0.0.8", "10.0.0.8", "10.0.0.9"].map((host) => guestAt(host));
  assert.equal(namesOf(list, original, ...others), "Blue Cy Red x=y -");
});

Deno.test("a name stays with its client, whoever joins the next game first", () => {
  const ways: Record<string, (n: number, game: number) => Guest> = {
    host: (n) => guestAt(`fe80::${n}`),
    port: (n) => guestAt("10.0.0.1", { address: `10.0.0.1:700${n}` }),
    "host, on a new port": (n, game) => guestAt(`h${n}`, { address: `h${n}:700${game}` }),
    "own name": (n) => guestAt("10.0.0.1", { ownName: `bot ${n}` }),
  };
  for (const [way, guest] of Object.entries(ways)) {
    const list = new GuestList(["Ann", "Bo"]);
    const games = [[1, 2, 3], [3, 2, 1], [2]].map((order, game) =>
      namesOf(list, ...order.map((n) => guest(n, game)))
    );
    assert.deepEqual(games, ["Ann Bo -", "- Bo Ann", "Bo"], way);
  }
});

Deno.test("clients on one host are known by their connections, and are otherwise not guessed", () => {
  const list = new GuestList(["Ann", "Bo"]);
  const [ann, bo] = [guestAt("::1"), guestAt("::1")];
  assert.deepEqual([namesOf(list, ann, bo), namesOf(list, bo, ann)], ["Ann Bo", "Bo Ann"]);
  assert.equal(namesOf(list, guestAt("::1"), guestAt("::1")), "- -");
});

Deno.test("a tally names refusals only if there were some", () => {
  assert.equal(narrateTally(newTally()), "0 piles, 0 shots, 0 hits and 0 kills.");
  assert.equal(
    narrateTally({ ...newTally(), kills: 1, refusals: { OBSTACLE: 1, TOO_QUICK: 2 } }),
    "0 piles, 0 shots, 0 hits and 1 kill. Refused: 2 TOO_QUICK, 1 OBSTACLE.",
  );
});
