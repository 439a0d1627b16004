import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { dirname } from "node:path";
import { decodeText } from "../../../lib/common/encoding.ts";
import { readTextFile } from "../../../lib/common/text_file.ts";
import { readText } from "../../../lib/programs/build/files.ts";
import { scratchFile } from "../../support/files.ts";
import { fc } from "../../support/property.ts";

const unicodeForms = (text: string) =>
  [text, `\ufeff${text}`].flatMap((marked) => [
    Buffer.from(marked),
    Buffer.from(marked, "utf16le"),
    Buffer.from(marked, "utf16le").swap16(),
  ]);

Deno.test("text reads the same in each form of Unicode, with any line ending", async () => {
  const texts = fc.array(fc.string({ unit: "grapheme", minLength: 1 }));
  await fc.assert(fc.property(texts, fc.constantFrom("\n", "\r\n", "\r", "\r\r\n"), (rest, end) => {
    const lines = ["1", ...rest];
    for (const bytes of unicodeForms(lines.join(end))) {
      assert.equal(decodeText(bytes), lines.join("\n"));
    }
  }));
});

Deno.test("a teacher's input and a student's read the same bytes alike", () => {
  const windows1252 = Buffer.from("Zo\xeb\r\r\x93go\x94\r\n", "latin1");
  const withMark = Buffer.concat([Buffer.from("\ufeff"), windows1252]);
  for (const bytes of [windows1252, withMark, ...unicodeForms("Zoë\r\r“go”\r\n")]) {
    const folder = dirname(scratchFile("input.txt", bytes));
    assert.equal(readTextFile(`${folder}/input.txt`), "Zoë\n\n“go”\n");
    assert.equal(readText({ folder, files: [] }, "input.txt"), "Zoë\n\n“go”\n");
  }
});

Deno.test("a file of many chunks is read whole, up to a megabyte", () => {
  const text = "é1\n".repeat(2 ** 18);
  assert.equal(readTextFile(scratchFile("input.txt", text)), text);
  assert.throws(() => readTextFile(scratchFile("input.txt", `${text}.`)), /limit of 1 MB/);
});

Deno.test("one stray byte in a UTF-8 file leaves the rest of its letters as they are", () => {
  const utf8 = new TextEncoder().encode("\ufeff“B7” # caf");
  assert.equal(decodeText(Uint8Array.from([...utf8, 0xe9])), "“B7” # café");
});
