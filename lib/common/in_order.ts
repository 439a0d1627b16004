/**
 * Puts items that are numbered from 1 in order as they come. Memory is bounded, so an item that is
 * more than `window` places late stays out of order.
 */
export function* inOrder<Item>(
  items: Iterable<[number, Item]>,
  window = 500,
): Generator<[number, Item]> {
  const waiting: [number, Item][] = [];
  let next = 1;
  for (const item of items) {
    waiting.splice(waiting.findLastIndex(([number]) => number <= item[0]) + 1, 0, item);
    while (waiting[0] && (waiting[0][0] <= next || waiting.length > window)) {
      next = Math.max(next, waiting[0][0] + 1);
      yield waiting.shift()!;
    }
  }
  yield* waiting;
}
