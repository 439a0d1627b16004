import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { formatCell } from "../../../../lib/battleships/rules/cell.ts";
import { parseMoveFile } from "../../../../lib/battleships/rules/move_file.ts";
import { formatShip } from "../../../../lib/battleships/rules/ship.ts";
import { loadMoveFile } from "../../../../players/battleships/script.ts";
import { scratchFile } from "../../../support/files.ts";
import { anyCell, anyFleet, fc } from "../../../support/property.ts";

const CLEAN = "# ships\ntug A1 across\ncarrier J2 down\n# shots\nB7\nC7 D7\nB7\n";

const SAVED_AS = {
  "as written": CLEAN,
  "upper case": CLEAN.toUpperCase(),
  "CRLF with a mark": `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`,
  "CR": CLEAN.replaceAll("\n", "\r"),
  "tabs and blank lines": CLEAN.replaceAll(" ", "\t").replaceAll("\n", "\n\n"),
  "UTF-16LE": Buffer.from(`\ufeff${CLEAN}`, "utf16le"),
  "UTF-16BE": Buffer.from(`\ufeff${CLEAN}`, "utf16le").swap16(),
  "UTF-16 without a mark": Buffer.from(CLEAN, "utf16le"),
  "a spreadsheet":
    'sep=;\nShip;Cell;Direction\n"Tug";"A1";"horizontal"\n“Aircraft carrier”;J;2;Vertical\n;;\nb 7,7c;D7\nB,7',
};

for (const [form, content] of Object.entries(SAVED_AS)) {
  Deno.test(`a move file reads the same: ${form}`, () => {
    const { fleet, shots } = loadMoveFile(scratchFile("moves.txt", content));
    assert.deepEqual(fleet!.ships.map(formatShip), ["tug A1 across", "carrier J2 down"]);
    assert.deepEqual(shots.map(formatCell), ["B7", "C7", "D7", "B7"]);
  });
}

Deno.test("any fleet and shots read back", async () => {
  const separators = fc.constantFrom(" ", ",", ";", "\t", "\n");
  await fc.assert(
    fc.property(anyFleet, fc.array(anyCell), separators, ({ ships }, shots, separator) => {
      const text = `${ships.map(formatShip).join("\n")}\n${shots.map(formatCell).join(separator)}`;
      const moves = parseMoveFile("f", text);
      assert.deepEqual([moves.fleet!.ships, moves.shots], [ships, shots]);
    }),
  );
});

Deno.test("every problem is reported as file:line with its cause", () => {
  const text = "tug A1 across\nsub B1 down\nboat C3 down\nK1\ncruiser A5\n\x1b[2J";
  assert.throws(() => parseMoveFile("m.txt", text), ({ message }: Error) => {
    assert.match(message, /^m.txt:2: The Submarine at B1–B3 overlaps the Tug at A1–B1/m);
    assert.match(message, /^m.txt:3: "boat" is not a ship/m);
    assert.match(message, /^m.txt:4: "K1" is off the board/m);
    assert.match(message, /^m.txt:5: .*across or down/m);
    assert.match(message, /^m.txt:6: "\\x1b"/m);
    return true;
  });
});

Deno.test("a fleet with no Tug is reported at its first ship", () => {
  for (const text of ["\nsub A1 down", "B7\nsub A1 down\ncarrier C1 down\nC7"]) {
    assert.throws(() => parseMoveFile("m.txt", text), /m.txt:2: .*no Tug/);
  }
});

Deno.test("a file of 1 MB is read, and a larger one refused", () => {
  const full = "A1 \n".repeat(2 ** 18);
  assert.equal(loadMoveFile(scratchFile("full", full)).shots.length, 2 ** 18);
  assert.throws(() => loadMoveFile(scratchFile("over", `${full} `)), /limit of 1 MB/);
  assert.throws(() => loadMoveFile("/no/such/file"), /Cannot read \/no\/such\/file/);
});

Deno.test("a file may hold only shots", () => {
  assert.deepEqual(parseMoveFile("f", "B7"), {
    fleet: undefined,
    shots: [{ x: 1, y: 6 }],
  });
});
