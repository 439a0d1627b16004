import assert from "node:assert/strict";
import { checkedName, guestName, sameNameKey } from "../../../../lib/battleships/lobby/names.ts";
import { attempt, InputError } from "../../../../lib/common/errors.ts";
import { fc } from "../../../support/property.ts";

Deno.test("a name is tidied, and keeps its accents and emoji", () => {
  assert.equal(checkedName("  Cyre\u0300ne \t\n B\u202e\u0007o "), "Cyrène Bo");
  for (const name of ["👩‍🚀", "🚢".repeat(20), "Aisha", "Kai:", "a@b"]) {
    assert.equal(checkedName(name), name);
  }
});

Deno.test("a name that is blank, too long or like a program's is refused", () => {
  for (const name of ["", " ", "\u202e", "\u200d"]) {
    assert.throws(() => checkedName(name), /Type a name/);
  }
  assert.throws(() => checkedName("x".repeat(21)), /at most 20/);
  for (const name of ["ai", "ai:hunt", "ＡＩ :x", guestName("10.0.0.1")]) {
    assert.throws(() => checkedName(name), /name of a program/, name);
  }
});

Deno.test("names that look alike count as one", () => {
  for (const name of [" a\u200bNN ", "Ａnn", "A n n"]) {
    assert.equal(sameNameKey(name), sameNameKey("Ann"));
  }
  assert.notEqual(sameNameKey("Anne"), sameNameKey("Ann"));
});

Deno.test("no name that is let in has a control character", async () => {
  await fc.assert(fc.property(fc.string({ unit: "binary" }), (typed) => {
    const name = attempt(() => checkedName(typed));
    if (!(name instanceof InputError)) assert.doesNotMatch(name, /[\p{Cc}\p{Bidi_Control}]/u);
  }));
});
