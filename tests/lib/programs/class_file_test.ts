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
