import assert from "node:assert/strict";
import { GradeFolder } from "../../../lib/check/grade/folder.ts";
import { failuresIn } from "../../../lib/check/result.ts";
import { inCheckout } from "../../support/files.ts";
import { folderOf } from "../../support/students.ts";
import { recordOf } from "./fixtures.ts";

const LOG = Deno.readTextFileSync(inCheckout("tests/samples/grades_v1.jsonl"));
const KEYS = LOG.trim().split("\n").flatMap((line) => JSON.parse(line).key ?? []);

Deno.test("a version 1 log opens, even if a kill cut its last line short", async () => {
  const path = folderOf({ "grades.jsonl": `${LOG}{"type":"student","ke` });
  // The second opening reads what the first added after the broken line.
  (await GradeFolder.open(path, "Darts")).close();
  const folder = await GradeFolder.open(path, "Darts");
  folder.close();
  const outcomes = KEYS.map((key) => folder.recall(key)!).map(({ problem, results }) =>
    problem?.kind ?? results.flatMap(failuresIn)[0]!.id
  );
  assert.deepEqual(outcomes.sort(), ["defending.wreck-extent", "did-not-build"]);
});

Deno.test("someone else's file is never replaced", async () => {
  const path = folderOf({ "index.html": "mine" });
  const folder = await GradeFolder.open(path, "Darts");
  assert.throws(() => folder.write("index.html", "ours"), /will not be replaced/);
  folder.close();
  assert.equal(Deno.readTextFileSync(`${path}/index.html`), "mine");
});

Deno.test("a second run is told that the folder is in use, and may follow the first", async () => {
  const path = folderOf({ "notes.txt": "mine" });
  const first = await GradeFolder.open(path, "Darts");
  await assert.rejects(GradeFolder.open(path, "Darts"), /in use by another run/);
  first.write("index.html", "first");
  first.close();
  const second = await GradeFolder.open(path, "Darts");
  second.write("index.html", "second");
  second.close();
  assert.equal(Deno.readTextFileSync(`${path}/index.html`), "second");
});

Deno.test("a folder of another game's marks is refused", async () => {
  const path = folderOf({});
  const folder = await GradeFolder.open(path, "Darts");
  folder.update([recordOf("Ann")]);
  folder.close();
  await assert.rejects(GradeFolder.open(path, "Chess"), /has Darts marks/);
});
