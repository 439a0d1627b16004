import assert from "node:assert/strict";
import { inOrder } from "../../../lib/common/in_order.ts";

const ordered = (numbers: number[], window?: number) =>
  [...inOrder(numbers.map((n): [number, null] => [n, null]), window)].map(([n]) => n);

Deno.test("numbered items are put in order, gaps and all, within the window", () => {
  assert.deepEqual(ordered([2, 1, 7, 3, 5]), [1, 2, 3, 5, 7]);
  assert.deepEqual(ordered([4, 3, 2, 1], 2), [2, 3, 4, 1]);
});
