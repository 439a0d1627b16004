import assert from "node:assert/strict";
import type { Assessment } from "../../../lib/check/assess.ts";
import { GradeFolder } from "../../../lib/check/grade/folder.ts";
import { oldRecords } from "../../../lib/check/grade/old_folder.ts";
import { recordOf, resultFailing } from "./fixtures.ts";
import { scratchFile } from "../../support/files.ts";
import { sortingTest, tableTest } from "../../support/table.ts";

const assessmentOf = (story: string, result = resultFailing()): Assessment => ({
  story: [story],
  results: [result],
  missingRoles: [],
});
const logged = (assessment: object) => ({ type: "student", key: "k", assessment });
const PLAIN = logged(assessmentOf("Ran."));
const RECORDED = { type: "record", game: "Darts", record: recordOf("Ann") };
const start = (version: number) => ({ format: "battleships-grades", version, type: "start" });

async function withFolder<T>(lines: readonly object[], work: (folder: GradeFolder) => T) {
  const log = scratchFile(
    "grades.jsonl",
    lines.map((line) => `${JSON.stringify(line)}\n`).join(""),
  );
  const folder = await GradeFolder.open(log.replace(/.grades\.jsonl$/, ""), "Darts");
  try {
    return await work(folder);
  } finally {
    folder.close();
  }
}

sortingTest("a folder needs its students found", (lines: readonly object[]) => {
  return withFolder(lines, (folder) => folder.needsMigration);
}, {
  yes: [[start(1), PLAIN], [start(1), PLAIN, start(2)]],
  no: [
    [start(1)],
    [start(2), PLAIN],
    [start(1), PLAIN, start(2), RECORDED, { type: "forget", slug: "ann" }],
  ],
});

const INDEX =
  '<h1>Darts marks</h1><a href="students/zo%C3%AB.html">A &amp; &lt;B</a></th><td></td>' +
  '<td class="number"><strong>70';

tableTest("an old result is a student's only if their page shows all of it", (page: string) => {
  const results = [assessmentOf("Good."), assessmentOf("<Bad>.", resultFailing("aim.far"))];
  return withFolder([start(1), ...results.map(logged)], async (folder) => {
    folder.write("index.html", INDEX);
    folder.write("students/zoë.html", page);
    assert.deepEqual(await oldRecords(folder, "Chess"), []);
    const { name, id, mark, assessment } = (await oldRecords(folder, "Darts"))[0]!;
    assert.deepEqual([name, id, mark], ["A & <B", undefined, 70]);
    return assessment.story[0];
  });
}, [
  ["Good. played 2 test games", "Good."],
  ["Good. played 3 test games", undefined],
  ["Good. played 2 test games <h3>The rule:", undefined],
  ["&lt;Bad>. played 2 test games <h3>The rule: A miss.", "<Bad>."],
  ["&lt;Bad>. played 2 test games <h3>The rule: A hit.", undefined],
]);

Deno.test("a damaged row in an old list of students is refused in a sentence", async () => {
  for (const [part, damaged] of [["zo%C3%AB", "zo%C3"], ["zo%C3%AB", "../zoe"], ["70", "7o"]]) {
    await withFolder([start(1), PLAIN], (folder) => {
      folder.write("index.html", INDEX.replace(part!, damaged!));
      return assert.rejects(
        oldRecords(folder, "Darts"),
        /index.html has been changed, and its row/,
      );
    });
  }
});
