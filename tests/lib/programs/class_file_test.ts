import assert from "node:assert/strict";
import { parseClassFile } from "../../../lib/programs/build/class_file.ts";

const shorts = (...values: number[]) => values.flatMap((value) => [value >> 8, value & 255]);
const text = (value: string) => [1, ...shorts(value.length), ...new TextEncoder().encode(value)];

/** The smallest class with one method, `main`, as far as the end of its methods. */
function classFile(name: string, flags = 0x9, type = "([Ljava/lang/String;)V") {
  const header = shorts(0xcafe, 0xbabe, 0, 52);
  const constants = [shorts(5), text(name), [7, ...shorts(1)], text("main"), text(type)].flat();
  const classWithNoFields = shorts(0x21, 2, 0, 0, 0);
  const methods = shorts(1, flags, 3, 4, 0);
  return Uint8Array.from([header, constants, classWithNoFields, methods].flat());
}

Deno.test("a class gives its name, and the kind of main that it has", () => {
  assert.deepEqual(parseClassFile(classFile("uk/Game")), { name: "uk.Game", main: "static" });
  const mainOf = (flags: number, type?: string) =>
    parseClassFile(classFile("A", flags, type))!.main;
  assert.deepEqual([mainOf(0x1), mainOf(0x9, "()V")], ["instance", "instance"]);
  assert.deepEqual([mainOf(0xa), mainOf(0x9, "(I)V")], [undefined, undefined]);
});

Deno.test("a file that is cut short, is no class or is named like an option is passed over", () => {
  const whole = classFile("Game");
  for (let length = 0; length < whole.length; length++) {
    assert.equal(parseClassFile(whole.subarray(0, length)), undefined, `${length} bytes`);
  }
  assert.equal(parseClassFile(whole.with(0, 0)), undefined);
  assert.equal(parseClassFile(classFile("-version")), undefined);
});

Deno.test("every kind of constant, and a field's attributes, are stepped over", () => {
  const sizes = {
    3: 4,
    4: 4,
    5: 8,
    6: 8,
    8: 2,
    9: 4,
    10: 4,
    11: 4,
    12: 4,
    15: 3,
    16: 2,
    17: 4,
    18: 4,
  };
  for (const [tag, size] of Object.entries({ ...sizes, 19: 2, 20: 2 })) {
    const slots = size === 8 ? 2 : 1;
    const bytes = [
      shorts(0xcafe, 0xbabe, 0, 52, 5 + slots),
      [Number(tag), ...Array(size).fill(1)],
      [...text("A"), 7, ...shorts(slots + 1), ...text("main"), ...text("()V")],
      shorts(0x21, slots + 2, 0, 1, 99),
      shorts(1, 0, 0, 0, 1, 0, 0, 2, 99),
      shorts(1, 0, slots + 3, slots + 4, 0),
    ];
    assert.deepEqual(
      parseClassFile(Uint8Array.from(bytes.flat())),
      { name: "A", main: "instance" },
      tag,
    );
  }
});
