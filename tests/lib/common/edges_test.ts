import assert from "node:assert/strict";
import { unicodeFormOf } from "../../../lib/common/encoding.ts";
import { lockFile } from "../../../lib/common/file_lock.ts";
import { inOrder } from "../../../lib/common/in_order.ts";
import { infoOf } from "../../../lib/common/text_file.ts";
import { wordsOf } from "../../../lib/common/words.ts";
import { scratchFile, scratchPath } from "../../support/files.ts";
import { sortingTest, tableTest } from "../../support/table.ts";

tableTest("a text's form is told from its first three bytes", (bytes: readonly number[]) => {
  return unicodeFormOf(Uint8Array.from(bytes));
}, [
  [[0xff, 0xfe], "utf-16le"],
  [[65, 0], "utf-16le"],
  [[0xfe, 0xff], "utf-16be"],
  [[0, 65, 0], "utf-16be"],
  ...[[0xff, 65], [65, 0xfe], [0xfe, 65], [65, 0xff], [65, 0, 0], [0, 65, 65], [0, 0, 65], []]
    .map((bytes) => [bytes, "utf-8"] as const),
]);

Deno.test("items with one number keep their order", () => {
  const items = inOrder([[2, "b"], [2, "c"], [1, "a"]]);
  assert.equal([...items].map(([, item]) => item).join(""), "abc");
});

sortingTest("a locked file stays, unless we made it and left it empty", async (
  [before, written]: readonly [string | undefined, string],
) => {
  const path = before === undefined ? scratchPath("log") : scratchFile("log", before);
  const release = await lockFile(path);
  Deno.writeTextFileSync(path, written, { append: true });
  release();
  return infoOf(path);
}, { yes: [["", ""], [undefined, "a"]], no: [[undefined, ""]] });

tableTest("the words of a typed line", (line: string) => wordsOf(line).join(" "), [
  ["A,b;c:d|e\tf", "a b c d e f"],
  ["\"a\" 'b' `c` “d” „e‘ ’f «g» (h) [i]\x1a", "a b c d e f g h i"],
  ["\ufeffＡ\u00ad\u200b\u200f\u2060b", "ab"],
  ["a # b", "a"],
  ["a/b // c", "a/b"],
  ['"SEP=;"', ""],
]);
