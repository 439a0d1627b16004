import assert from "node:assert/strict";

/** A test that each row's input gives the value beside it. A failure shows every wrong row. */
export function tableTest<const Input>(
  name: string,
  work: (input: Input) => unknown,
  rows: readonly (readonly [input: NoInfer<Input>, expected: unknown])[],
  options: { ignore?: boolean } = {},
) {
  Deno.test(name, options, async () => {
    const wrong = [];
    for (const [input, expected] of rows) {
      const actual = await work(input);
      try {
        assert.deepEqual(actual, expected);
      } catch {
        wrong.push(Deno.inspect({ input, actual, expected }, { depth: 8, breakLength: 160 }));
      }
    }
    assert.ok(wrong.length === 0, `Wrong rows:\n${wrong.join("\n")}`);
  });
}

/** A test that `holds` is true of all of `yes` and none of `no`. */
export function sortingTest<Input>(
  name: string,
  holds: (input: Input) => unknown,
  { yes, no }: { yes: readonly NoInfer<Input>[]; no: readonly NoInfer<Input>[] },
) {
  tableTest(name, async (input: Input) => Boolean(await holds(input)), [
    ...yes.map((input) => [input, true] as const),
    ...no.map((input) => [input, false] as const),
  ]);
}

/** What `work` gives, or else the message of the error that it throws. */
export function orMessage<Input>(work: (input: Input) => unknown) {
  return async (input: Input) => {
    try {
      return await work(input);
    } catch (error) {
      return (error as Error).message;
    }
  };
}
