/** Maps items with at most `size` under way at once. After a failure, no more are begun. */
export async function mapPooled<Item, Result>(
  items: readonly Item[],
  size: number,
  work: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const queue = [...items.entries()].reverse();
  const failures: unknown[] = [];
  async function drain(): Promise<void> {
    while (queue.length > 0 && failures.length === 0) {
      const [index, item] = queue.pop()!;
      try {
        results[index] = await work(item, index);
      } catch (error) {
        failures.push(error);
      }
    }
  }
  await Promise.all(Array.from({ length: size }, drain));
  if (failures.length > 0) throw failures[0];
  return results;
}
