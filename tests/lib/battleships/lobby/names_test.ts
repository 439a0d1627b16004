import assert from "node:assert/strict";
import {
  checkedName,
  guestName,
  REMOVED_NAME,
  sameNameKey,
} from "../../../../lib/battleships/lobby/names.ts";
import { attempt, InputError } from "../../../../lib/common/errors.ts";
import { fc } from "../../../support/property.ts";

const SCOTLAND = "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}";

Deno.test("a name is tidied, and keeps its accents, joiners and emoji", () => {
  assert.equal(checkedName("  Cyre\u0300ne \t\n B\u202e\u0007o "), "Cyrène Bo");
  for (
    const name of ["👩‍🚀", "🚢".repeat(20), "Aisha", "Ai", "Kai:", "a@b", "علی\u200cرضا", SCOTLAND]
  ) {
    assert.equal(checkedName(name), name);
  }
});

Deno.test("a name that is blank, too long or like a program's is refused", () => {
  for (const name of ["", " ", "\u202e", "\u200d"]) {
    assert.throws(() => checkedName(name), /Type a name/);
  }
  assert.throws(() => checkedName("x".repeat(21)), /at most 20/);
  assert.throws(() => checkedName("ai"), /You can be "Ai"/);
  for (const name of ["ai:hunt", "ＡＩ :x", guestName("10.0.0.1"), REMOVED_NAME]) {
    assert.throws(() => checkedName(name), /name that the lobby gives/, name);
  }
});

Deno.test("names that look alike count as one", () => {
  for (const name of [" a\u200bNN ", "An\u200cn", "Ａnn", "A n n"]) {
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
