import assert from "node:assert/strict";
import { commonRuns } from "../../../../lib/check/similar/common_code.ts";
import { grammarOf } from "../../../../lib/check/similar/grammars.ts";
import { likenesses } from "../../../../lib/check/similar/pairs.ts";
import { sharedPassages } from "../../../../lib/check/similar/passages.ts";
import { discount, type HashedWork, ownRuns } from "../../../../lib/check/similar/runs.ts";
import { sortingTest, tableTest } from "../../../support/table.ts";

const range = (from: number, to: number) => Array.from({ length: to - from }, (_, n) => from + n);

/** A work of one file with these runs. Each token is an `x`, with `gap` after it. */
function workOf(runs: readonly number[], gap = "\n"): HashedWork {
  const starts = Uint32Array.from(range(0, runs.length + 15), (n) => n * (1 + gap.length));
  return [{
    path: "a.py",
    text: `x${gap}`.repeat(starts.length),
    grammar: grammarOf("a.py")!,
    starts,
    ends: starts.map((start) => start + 1),
    runs: Uint32Array.from(runs),
    isOwn: new Uint8Array(runs.length).fill(1),
  }];
}

Deno.test("a run is discounted if more than half of it is known", () => {
  const work = workOf(range(0, 40));
  discount(work, new Set([20]));
  assert.deepEqual([...ownRuns(work)], [...range(0, 13), ...range(28, 40)]);
});

Deno.test("likeness is the share of the smaller work, and each run counts once", () => {
  const works = [[1, 2, 3, 4, 4], [9], [3, 4, 5, 6, 7], [4, 8]].map((runs) => workOf(runs));
  assert.deepEqual(likenesses(works), [
    { first: 0, second: 2, shared: 2, similarity: 0.5 },
    { first: 0, second: 3, shared: 1, similarity: 0.5 },
    { first: 2, second: 3, shared: 1, similarity: 0.5 },
  ]);
});

sortingTest("a run is common in a class", ([holders, size, own = 1]: readonly number[]) => {
  const works = range(1, size! + 1).map((n) =>
    workOf([...range(10 * n, 10 * n + own), ...n <= holders! ? [0, 1, 2] : []])
  );
  return commonRuns(works).has(0);
}, {
  yes: [[9, 10], [21, 30], [41, 90], [3, 3, 2]],
  no: [[8, 10], [20, 30], [40, 90], [3, 3, 1], [2, 2, 2], [3, 4, 2]],
});

Deno.test("the five longest passages are quoted, each from its own line", () => {
  const shared = range(1, 7).map((n) => range(100 * n, 100 * n + n));
  const first = workOf(shared.flatMap((runs) => [...runs, ...range(1000, 1015)]));
  const second = workOf(shared.flatMap((runs) => [0, ...runs]));
  assert.deepEqual(
    sharedPassages(first, second).map(({ first, second }) => [
      first.line,
      second.line,
      first.text.split("\n").length,
    ]),
    [[91, 22, 21], [71, 16, 20], [52, 11, 19], [34, 7, 18], [17, 4, 17]],
  );
});

tableTest("a long passage is cut", ([tokens, gap]: readonly [number, string]) => {
  const work = workOf(range(0, tokens - 15), gap);
  const { text } = sharedPassages(work, work)[0]!.first;
  return [text.length, text.at(-1)];
}, [
  [[60, "\n"], [119, "x"]],
  [[61, "\n"], [120, "…"]],
  [[370, ""], [370, "x"]],
  [[371, ""], [250, "x"]],
  [[250, " ".repeat(9)], [2500, " "]],
  [[251, " ".repeat(9)], [2501, "…"]],
]);
