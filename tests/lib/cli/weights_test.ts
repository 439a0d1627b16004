import assert from "node:assert/strict";
import { Command } from "commander";
import * as fc from "fast-check";
import { addWeightFlags, chosenRules } from "../../../lib/cli/check/weights.ts";
import { inlineText, textGiven } from "../../../lib/cli/program_flags.ts";
import { SCHEME } from "../check/fixtures.ts";

const rulesFor = (weight: Record<string, number>) => chosenRules({ weight }, SCHEME.checker);

Deno.test("a weight for one case leaves the groups, and so the maximum, as they are", () => {
  const { weights, caseWeights } = rulesFor({ "aim.far": 60, "manners": 10 });
  assert.deepEqual([weights, caseWeights], [{ aim: 60, manners: 10 }, { "aim.far": 60 }]);
});

Deno.test("weights for cases must add up to no more than their group's, and leave none over", () => {
  assert.throws(() => rulesFor({ "aim.far": 60.1 }), /given 60.1 marks, and the group has 60/);
  assert.throws(() => rulesFor({ "aim.far": 1, "aim.near": 2 }), /Add --weight aim=3/);
});

Deno.test("text that is given in place of a file comes back as it was, and fits on one line", async () => {
  const text = fc.string({ unit: fc.constantFrom(...'\\nt\n\t"é ') });
  await fc.assert(
    fc.property(text, (text) => {
      assert.equal(textGiven(inlineText(text)), text);
      assert.doesNotMatch(inlineText(text), /[\n\t]/);
    }),
    { seed: 1 },
  );
});

Deno.test("--weight takes capitals, spaces, commas and repeats, and the last for a name wins", () => {
  const cases = [...SCHEME.checker.cases, { id: "aim.style", rule: "", isOpenPoint: true }];
  function weightsFor(...values: string[]) {
    const command = new Command().exitOverride().configureOutput({ writeErr() {} });
    addWeightFlags(command, { ...SCHEME.checker, cases });
    return command.parse(values.flatMap((value) => ["--weight", value]), { from: "user" }).opts()
      .weight;
  }
  assert.deepEqual(weightsFor("AIM = 1, manners=2.5", "aim=10000"), { aim: 10_000, manners: 2.5 });
  for (const value of ["aim=10001", "aim=-1", "aim=1.25", "aim", "luck=1"]) {
    assert.throws(() => weightsFor(value), /like aim=30. The groups are aim and manners/, value);
  }
  assert.throws(() => weightsFor("aim.style=1"), /is an open point/);
});

Deno.test("a penalty of zero is a choice, and no flag is none", () => {
  const rules = [{ unfinishedPenalty: 0 }, {}].map((flags) => chosenRules(flags, SCHEME.checker));
  assert.deepEqual(rules, [{ penalty: 0 }, {}]);
});
