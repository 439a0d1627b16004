import assert from "node:assert/strict";
import { decodeKeys } from "../../../lib/terminal/keys.ts";

Deno.test("keys are decoded, unknown sequences dropped and split ones kept", () => {
  const { keys, rest } = decodeKeys("b7\r\n\x1b[A\x1bOD\x1b[15~\x1b[1;5C\x03\x1b[");
  assert.deepEqual(keys, ["b", "7", "enter", "up", "left", "right", "^C"]);
  assert.deepEqual(decodeKeys(`${rest}B`), { keys: ["down"], rest: "" });
});

Deno.test("each control key has its name, and other control characters are dropped", () => {
  const { keys } = decodeKeys("\r \n\t\b\x7f\x04\x01~\x1b");
  assert.deepEqual(keys, [
    "enter",
    " ",
    "enter",
    "tab",
    "backspace",
    "backspace",
    "^D",
    "~",
    "escape",
  ]);
});
