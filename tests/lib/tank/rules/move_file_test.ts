import assert from "node:assert/strict";
import { parseMoveFile } from "../../../../lib/tank/rules/move_file.ts";
import { fc } from "../../../support/property.ts";

const parse = (text: string) => parseMoveFile("m.txt", text);

Deno.test("any steps read back, however their counts are written", async () => {
  const anyStep = fc.record({
    action: fc.constantFrom("up", "down", "left", "right", "shoot", "wait"),
    count: fc.integer({ min: 1, max: 100_000 }),
  }, { noNullPrototype: true });
  const anyForm = fc.constantFrom("A N", "AN", "A xN", "A*N", "A,N.0", "N A", "Nx A", "N × A");
  const anySeparator = fc.constantFrom(" ", "\n", ";");
  await fc.assert(
    fc.property(fc.array(anyStep), anyForm, anySeparator, (steps, form, separator) => {
      const written = steps.map(({ action, count }) =>
        form.replace("A", action).replace("N", String(count))
      );
      assert.deepEqual(parse(written.join(separator)), steps);
    }),
  );
});

Deno.test("a count may be left out, and headings and comments are passed over", () => {
  assert.deepEqual(
    parse("Move,Count\nUP fire 2 # left\n\n3 wait down\nleft")
      .map(({ action, count }) => `${action} ${count}`),
    ["up 1", "shoot 2", "wait 3", "down 1", "left 1"],
  );
});

Deno.test("a bad move or count is reported with its line", () => {
  assert.throws(() => parse("up\njump"), /m.txt:2: "jump" is not a move\. Use up, right, down/);
  assert.throws(() => parse("3"), /m.txt:1: "" is not a move/);
  for (const count of ["0", "-1", "1.5", "100001"]) {
    assert.throws(() => parse(`up ${count}`), {
      message: `m.txt:1: "${count}" is not a count from 1 to 100,000.`,
    });
  }
});
