import assert from "node:assert/strict";
import { zipEntries, zipOf } from "../../lib/common/zip.ts";
import { python } from "../support/bots.ts";
import { scratchFile, scratchPath } from "../support/files.ts";
import { Process, PROGRAM, run } from "../support/program.ts";
import { folderOf, project, SWAPS_EXTENT } from "../support/students.ts";

const FLAGS = ["--role", "client", "--seed", "1", "--timeout", "30", "--no-sandbox"];
const ESSAY = { "report.pdf": "%PDF" };
/** The download is unpacked into folders, and Windows has none with `<` in its name. */
const ODD_NAME = Deno.build.os === "windows" ? "=1+1" : "=1+1 <i>";
const read = Deno.readTextFileSync;

async function moodleZip(students: Record<string, Record<string, string>>) {
  const files = Object.entries(students).flatMap(([student, files]) =>
    Object.entries(files).map(([name, text]) => [`${student}_assignsubmission_file/${name}`, text])
  );
  return scratchFile("moodle.zip", await zipOf(Object.fromEntries(files)));
}

async function namesIn(zip: string) {
  using file = Deno.openSync(zip);
  return (await Array.fromAsync(zipEntries(file))).map(({ filename }) => filename).sort();
}

Deno.test("a class is graded", { ignore: !python }, async (test) => {
  const students = {
    "Ann Lee_101": ESSAY,
    "Bo Chen_102": project(SWAPS_EXTENT),
    [`${ODD_NAME}_103`]: ESSAY,
  };
  const out = scratchPath("marks");
  const grade = async (students: Parameters<typeof moodleZip>[0], ...flags: string[]) =>
    run("grade", await moodleZip(students), "--out", out, "--json", ...FLAGS, ...flags);
  const first = await grade(students);
  assert.equal(first.code, 0, first.stderr);

  await test.step("the JSON and marks.csv have each student's marks", () => {
    const rows = first.json()[0].students.map((student: Record<string, unknown>) =>
      ["name", "id", "status", "mark", "maxMark"].map((field) => student[field])
    );
    assert.deepEqual(rows.sort(), [
      [ODD_NAME, "103", "no-program", 0, 100],
      ["Ann Lee", "101", "no-program", 0, 100],
      ["Bo Chen", "102", "has-mistakes", 77.8, 100],
    ]);
    const csv = read(`${out}/marks.csv`);
    assert.match(
      csv,
      /Name,ID,Status,Roles,framing,start,defending,attacking,ending,honesty,Total/,
    );
    assert.match(csv, /^Bo Chen,102,has-mistakes,client,25,10,22.2,25,10,5,77.8,100,/m);
    assert.doesNotMatch(csv, /^"?=/m);
  });

  await test.step("feedback goes back under Moodle's names, and names no classmate", async () => {
    assert.deepEqual(
      await namesIn(`${out}/feedback.zip`),
      Object.keys(students).map((name) => `${name}_assignsubmission_file/feedback.html`).sort(),
    );
    const page = read(`${out}/students/bo-chen-102.html`);
    assert.match(page, /77.8 out of 100[^]*middle two are swapped/);
    assert.doesNotMatch(page, /\bAnn\b|1\+1|report\.pdf|href(?!="#)/i);
    assert.match(read(`${out}/index.html`), /href="students\/bo-chen-102.html"/);
    assert.doesNotMatch(read(`${out}/index.html`), /<i>/);
  });

  await test.step("a second run redoes only what changed, even with other weights", async () => {
    const changed = { ...students, "Ann Lee_101": { "report.pdf": "%PDF, revised" } };
    const { stderr, json } = await grade(changed, "--weight", "defending=9,honesty=0");
    assert.match(stderr, /Keeping the results of 2 unchanged submissions/);
    const marks = json()[0].students.map(({ mark }: { mark: number }) => mark);
    assert.deepEqual(marks.sort(), [0, 0, 62.4]);
  });
});

Deno.test("a student checks their folder with no command", { ignore: !python }, async () => {
  const folder = folderOf(project(SWAPS_EXTENT));
  const { code, stdout } = await run("check", folder, "--only", "defending.answers", ...FLAGS);
  assert.equal(code, 1);
  assert.match(
    stdout,
    /^1 Python file[^]*FAIL defending.wreck-extent[^]*Run again: .* --timeout 30/,
  );
});

Deno.test("a missing interpreter is no mark, and never a zero", async () => {
  const args = ["grade", folderOf({ "bot.py": "import socket" }), "--json", ...FLAGS];
  const { code, json } = await new Process([...PROGRAM, ...args], { PATH: folderOf({}) })
    .finished();
  const [{ status, mark }] = json()[0].students;
  assert.deepEqual([code, status, mark], [2, "not-tried", null]);
});
