import assert from "node:assert/strict";
import { basename } from "node:path";
import { csvOf } from "../../../lib/common/csv.ts";
import { attempt, Failure, InputError } from "../../../lib/common/errors.ts";
import { fingerprintOf } from "../../../lib/common/fingerprint.ts";
import { packError, unpackError } from "../../../lib/common/packed_error.ts";
import { Random } from "../../../lib/common/random.ts";
import { meanOf, percentile } from "../../../lib/common/statistics.ts";
import { listed, plural, quote, seconds, shortened } from "../../../lib/common/text.ts";
import { expandWildcards } from "../../../lib/common/wildcards.ts";
import { readEachLine } from "../../../lib/common/words.ts";
import { folderOf } from "../../support/students.ts";

Deno.test("a CSV cell is quoted where it must be, and text is never a formula", () => {
  assert.equal(csvOf([["a", -1, 0, null], ["b"]]), "\ufeffa,-1,0,\r\nb\r\n");
  const cells = {
    "=1": "'=1",
    " +1": "' +1",
    "-1": "'-1",
    "@a": "'@a",
    "a=1": "a=1",
    "a;=1": `"a;'=1"`,
    "a,b": '"a,b"',
    "a\nb": '"a\nb"',
    'a"b"': '"a""b"""',
  };
  for (const [text, cell] of Object.entries(cells)) {
    assert.equal(csvOf([[text]]), `\ufeff${cell}\r\n`);
  }
});

Deno.test("counts, lists and times are worded for people", () => {
  assert.deepEqual([0, 1, 1234567].map((n) => plural(n, "shot")), [
    "0 shots",
    "1 shot",
    "1,234,567 shots",
  ]);
  const lists = [[], ["a"], ["a", "b"], ["a", "b", "c"], ["a", "b", "c", "d", "e"]];
  assert.deepEqual(lists.map((items) => listed(items, 3)), [
    "",
    "a",
    "a and b",
    "a, b and c",
    "a, b, c and 2 more",
  ]);
  assert.deepEqual([500, 2000, 1.4].map(seconds), ["0.5 s", "2 s", "0.001 s"]);
  assert.deepEqual([quote("abc", 3), quote("a\ncd", 3)], ['"abc"', '"a\\x0ac…"']);
  assert.equal(shortened("e\u0301👍🏽x", 2), "e\u0301👍🏽");
});

Deno.test("a mean, its error and percentiles match those worked by hand", () => {
  const mean = meanOf([2, 4, 4, 10]);
  assert.deepEqual([mean.value, mean.standardError, mean.format(1)], [
    5,
    Math.sqrt(3),
    "5.0 ± 1.7",
  ]);
  assert.deepEqual([0, 0.5, 0.51, 1].map((share) => percentile([10, 9, 100, 2], share)), [
    2,
    9,
    10,
    100,
  ]);
});

Deno.test("a shuffle can give every order, and a range includes both of its ends", () => {
  const random = new Random(1);
  const seen = (draw: () => unknown) => [...new Set(Array.from({ length: 200 }, draw))].sort();
  assert.equal(seen(() => random.shuffled([1, 2, 3]).join("")).length, 6);
  assert.deepEqual(seen(() => random.between(3, 5)), [3, 4, 5]);
  assert.deepEqual(seen(() => random.pick(["a", "b"])), ["a", "b"]);
});

Deno.test("a fingerprint ignores the order of keys, and nothing else", () => {
  assert.equal(fingerprintOf({ a: 1, b: [2, 3] }), fingerprintOf({ b: [2, 3], a: 1 }));
  const values = [{ a: 1, b: [2, 3] }, { a: 1, b: [3, 2] }, { c: 1, b: [2, 3] }, {
    a: 2,
    b: [2, 3],
  }];
  assert.equal(new Set(values.map(fingerprintOf)).size, values.length);
});

Deno.test("an error keeps its class and its remedy between threads", () => {
  for (const error of [new InputError("a", "other-port"), new Failure("b"), new RangeError("c")]) {
    const copy = unpackError(structuredClone(packError(error)));
    assert.deepEqual([copy.constructor, copy.message, { ...copy }], [
      error.constructor,
      error.message,
      { ...error, name: error.name },
    ]);
  }
});

Deno.test("only an input error is given back as a value", () => {
  const throwing = (error: Error) => () => {
    throw error;
  };
  assert.ok(attempt(throwing(new InputError("a"))) instanceof InputError);
  assert.throws(() => attempt(throwing(new Failure("b"))), Failure);
});

Deno.test("wildcards match whole names in any case, and a pattern with no match stays", () => {
  const folder = folderOf({
    "b.JSONL": "",
    "a.jsonl": "",
    "ab.jsonl": "",
    "axjsonl": "",
    "a.jsonl~": "",
  });
  const names = (pattern: string) =>
    expandWildcards(`${folder}/${pattern}`).map((path) => basename(path));
  assert.deepEqual(names("*.jsonl"), ["a.jsonl", "ab.jsonl", "b.JSONL"]);
  assert.deepEqual(names("?.jsonl"), ["a.jsonl", "b.JSONL"]);
  assert.deepEqual(names("*.csv"), ["*.csv"]);
});

Deno.test("a file's first ten problems are listed together", () => {
  const problemsIn = (count: number) => {
    const source = { name: "f", text: "x\n".repeat(count), headings: [] };
    const error = attempt(() =>
      readEachLine(source, () => {
        throw new InputError("Bad.");
      })
    );
    return (error as InputError).message.split("\n");
  };
  assert.equal(problemsIn(10).at(-1), "f:10: Bad.");
  assert.deepEqual(problemsIn(20).slice(9), ["f:10: Bad.", "More problems follow."]);
});
