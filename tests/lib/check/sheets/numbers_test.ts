import assert from "node:assert/strict";
import { decimalPointIn, numberInCell, plainId } from "../../../../lib/check/sheets/numbers.ts";

Deno.test("a number is read however its locale groups it", () => {
  for (
    const text of [
      "1234.5",
      " 1234,50 ",
      "1,234.50",
      "1.234,50",
      "1\u00a0234,5",
      "1’234.5",
      "１２３４．５",
      "1.2345E+03",
    ]
  ) {
    assert.equal(numberInCell(text), 1234.5, text);
  }
  assert.deepEqual([",5", "7.", "0", "1 000"].map(numberInCell), [0.5, 7, 0, 1000]);
  for (const text of ["", "-", "-1", "1.2.3", "12,34.5", "50%", "1E+999"]) {
    assert.equal(numberInCell(text), undefined, text);
  }
});

Deno.test("the decimal point is the last mark in the first number that has one", () => {
  for (
    const [texts, point] of [
      [["1.000,00"], ","],
      [["1,000.00"], "."],
      [["", "100", "7.", "v1.2", "7,5", "7.5"], ","],
      [["100"], "."],
    ] as const
  ) assert.equal(decimalPointIn(texts), point, texts.join(" "));
});

Deno.test("an ID loses what a spreadsheet added, and nothing of its own", () => {
  for (
    const text of [
      '="1234567"',
      "'1234567",
      "1234567.0",
      "1,234,567",
      "1.234.567,00",
      "１２３４５６７",
    ]
  ) {
    assert.equal(plainId(text), "1234567", text);
  }
  for (const id of ["007", "12.5", "0.123", "'t Hooft", "ab.00"]) assert.equal(plainId(id), id);
  assert.equal(plainId("e\u03011"), "é1");
});
