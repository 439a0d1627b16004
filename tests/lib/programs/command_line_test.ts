import assert from "node:assert/strict";
import { joinCommand, splitCommand } from "../../../lib/programs/command_line.ts";
import { fc } from "../../support/property.ts";

Deno.test("words read back as they are joined, for either kind of shell", async () => {
  const word = fc.string({ unit: fc.constantFrom(..."a \"'\\/{}$;é") });
  await fc.assert(fc.property(fc.array(word), fc.boolean(), (words, isWindows) => {
    assert.deepEqual(splitCommand(joinCommand(words, isWindows), isWindows), words);
  }));
});

Deno.test("on Windows a backslash is plain, and an apostrophe quotes only a whole word", () => {
  assert.deepEqual(splitCommand(String.raw`C:\O'Neil\bot 'a b' "c d"e`, true), [
    String.raw`C:\O'Neil\bot`,
    "a b",
    "c de",
  ]);
  for (const isWindows of [true, false]) {
    assert.throws(() => splitCommand('bot "a', isWindows), /Cannot read the command/);
  }
});
