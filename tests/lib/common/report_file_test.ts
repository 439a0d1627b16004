import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import { prepareReport, replaceFile } from "../../../lib/common/report_file.ts";
import { scratchFile, scratchPath } from "../../support/files.ts";

const read = Deno.readTextFileSync;
const LOG = '{"format":"battleships-results","version":2}\n';

Deno.test("an old report stays until the new one is written, and no draft is left", () => {
  const path = scratchFile("table.csv", "old");
  const write = prepareReport(path);
  assert.deepEqual([read(path), readdirSync(dirname(path))], ["old", ["table.csv"]]);
  write("new");
  assert.deepEqual([read(path), readdirSync(dirname(path))], ["new", ["table.csv"]]);
});

Deno.test("a report needs a name, a folder, and a file that holds no games", () => {
  assert.throws(() => prepareReport(""), /needs a file name/);
  assert.throws(() => prepareReport(scratchPath("absent/table.csv")), /Cannot write/);
  assert.throws(() => prepareReport(scratchFile("log", LOG)), /holds games/);
  const path = scratchPath("later");
  const write = prepareReport(path);
  Deno.writeTextFileSync(path, LOG);
  assert.throws(() => write("new"), /holds games/);
  assert.equal(read(path), LOG);
});

Deno.test("what cannot be replaced gets the new file beside it, under the next free name", () => {
  const path = scratchPath("marks.csv");
  Deno.mkdirSync(path);
  assert.throws(() => replaceFile(path, "first"), /The new one is .*marks \(2\)\.csv/);
  assert.throws(() => replaceFile(path, "second"), /The new one is .*marks \(3\)\.csv/);
  assert.equal(read(`${dirname(path)}/marks (2).csv`), "first");
});
