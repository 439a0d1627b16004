import assert from "node:assert/strict";
import { Random } from "../lib/common/random.ts";
import { fuzz } from "../tools/fuzz/fuzz.ts";
import { TARGETS } from "../tools/fuzz/targets.ts";

for (const [name, target] of Object.entries(TARGETS)) {
  Deno.test(`fuzzed ${name} are read or clearly refused`, () => {
    const { accepted, refused } = fuzz(target, 300, new Random(name));
    assert.ok(accepted > 5 && refused > 5, `${accepted} accepted, ${refused} refused`);
  });
}
