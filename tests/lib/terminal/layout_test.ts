import assert from "node:assert/strict";
import { beside, padEnd, padStart, paint, truncate, wrap } from "../../../lib/terminal/layout.ts";

Deno.test("padding counts columns, not characters", () => {
  assert.equal(padEnd("戦車", 6), "戦車  ");
  assert.equal(padStart("e\u0301", 3), "  e\u0301");
  assert.equal(padEnd(paint("a", "red"), 2), `${paint("a", "red")} `);
  assert.equal(padEnd("long", 2), "long");
  assert.deepEqual(beside(["戦車", "a"], ["|", "|", "|"], 5), ["戦車 |", "a    |", "     |"]);
});

Deno.test("truncating never splits a grapheme", () => {
  const family = "👨‍👩‍👧";
  assert.equal(truncate("tank", 4), "tank");
  assert.equal(truncate("tank", 0), "");
  assert.equal(truncate("戦車", 3), "戦");
  assert.equal(truncate("e\u0301e\u0301", 1), "e\u0301");
  assert.equal(truncate(`a${family}b`, 2), "a");
  assert.equal(truncate(`a${family}b`, 3), `a${family}`);
});

Deno.test("wrapping breaks at spaces and in long words, and gives no empty line", () => {
  assert.deepEqual(wrap("one two three", 7), ["one two", "three"]);
  assert.deepEqual(wrap("abcdefg", 3), ["abc", "def", "g"]);
  assert.deepEqual(wrap("戦車戦車", 5), ["戦車", "戦車"]);
  assert.deepEqual(wrap("a\n\n  b", 9), ["a", "b"]);
  assert.deepEqual(wrap("", 9), []);
});
