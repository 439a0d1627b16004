import assert from "node:assert/strict";
import { GradeFolder } from "../../../lib/check/grade/folder.ts";
import { failuresIn } from "../../../lib/check/result.ts";
import { inCheckout } from "../../support/files.ts";
import { folderOf } from "../../support/students.ts";

const LOG = Deno.readTextFileSync(inCheckout("tests/samples/grades_v1.jsonl"));
const KEYS = LOG.trim().split("\n").flatMap((line) => JSON.parse(line).key ?? []);

Deno.test("a version 1 log opens, even if a kill cut its last line short", () => {
  const path = folderOf({ "grades.jsonl": `${LOG}{"type":"student","ke` });
  // The second opening reads what the first added after the broken line.
  new GradeFolder(path, []).close();
  const folder = new GradeFolder(path, []);
  folder.close();
  const outcomes = KEYS.map((key) => folder.recall(key)!).map(({ problem, results }) =>
    problem?.kind ?? results.flatMap(failuresIn)[0]!.id
  );
  assert.deepEqual(outcomes.sort(), ["defending.wreck-extent", "did-not-build"]);
});

Deno.test("someone else's file is refused before anything is written", () => {
  const path = folderOf({ "index.html": "mine" });
  assert.throws(() => new GradeFolder(path, ["index.html"]), /will not be replaced/);
  assert.equal([...Deno.readDirSync(path)].length, 1);
});
