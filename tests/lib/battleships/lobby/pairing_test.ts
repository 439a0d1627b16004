import assert from "node:assert/strict";
import { pairUp, type Seeker } from "../../../../lib/battleships/lobby/pairing.ts";
import { fc } from "../../../support/property.ts";

function pairs(seekers: Record<string, Partial<Seeker>>, areOthersPlaying = false) {
  const all = Object.entries(seekers).map(([name, seeker]) => (
    { name, lastOpponent: undefined, waitedMs: 0, wins: 0, ...seeker }
  ));
  return pairUp(all, areOthersPlaying).map(([first, second]) => first.name + second.name);
}

Deno.test("pairing uses nobody twice, and leaves at most one out when nobody else can come", async () => {
  const seeker = fc.record({ waitedMs: fc.nat(20_000), wins: fc.nat(5), last: fc.nat(8) });
  await fc.assert(fc.property(fc.array(seeker, { maxLength: 9 }), (all) => {
    const seekers = all.map((it, n) => ({ ...it, name: `${n}`, lastOpponent: `${it.last}` }));
    const paired = pairUp(seekers, false).flat();
    assert.equal(new Set(paired).size, paired.length);
    assert.equal(paired.length, all.length - all.length % 2);
  }));
});

Deno.test("whoever has waited longest gets the nearest in wins", () => {
  assert.deepEqual(
    pairs({ A: { wins: 0 }, B: { wins: 6 }, C: { wins: 4 }, D: { wins: 3, waitedMs: 1 } }),
    ["DC", "AB"],
  );
});

Deno.test("anyone else comes before the last opponent of either", () => {
  assert.deepEqual(pairs({ A: { lastOpponent: "B" }, B: {}, C: { wins: 9 } }), ["AC"]);
  assert.deepEqual(pairs({ A: {}, B: { lastOpponent: "A" }, C: { wins: 9 } }), ["AC"]);
});

Deno.test("two who have just met wait ten seconds, if anyone else may come free", () => {
  const waited = (waitedMs: number) => ({ A: { lastOpponent: "B", waitedMs }, B: {} });
  assert.deepEqual(pairs(waited(9999), true), []);
  assert.deepEqual(pairs(waited(10_000), true), ["AB"]);
  assert.deepEqual(pairs(waited(0), false), ["AB"]);
});
