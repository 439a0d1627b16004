import assert from "node:assert/strict";
import { zipEntries } from "../../../lib/common/zip.ts";
import type { Submission } from "../../../lib/programs/unpack/mod.ts";
import { python } from "../../support/bots.ts";
import { scratchPath } from "../../support/files.ts";
import { failing, graded, read, submission } from "./grade_support.ts";

async function namesIn(zip: string) {
  using file = Deno.openSync(zip);
  return (await Array.fromAsync(zipEntries(file))).map(({ filename }) => filename);
}

Deno.test("each student gets their own mark and page, and new weights need no new check", {
  ignore: !python,
}, async () => {
  const out = scratchPath("marks");
  const students = [
    submission("Ann", failing("none")),
    submission("Bo", failing("aim.far")),
    { ...submission("Cy"), refusal: "It is damaged." },
  ];
  assert.deepEqual(await graded(students, { out }), {
    checked: 3,
    marks: ["Ann correct 100", "Bo has-mistakes 70", "Cy not-unpacked 0"],
  });
  assert.match(read(`${out}/students/bo.html`), /70 out of 100[^]*Cause of aim.far/);
  assert.doesNotMatch(read(`${out}/students/bo.html`), /\bAnn\b|damaged|href(?!="#)/);
  assert.match(read(`${out}/index.html`), /href="students\/bo.html">Bo</);

  assert.deepEqual(await graded(students, { out }, { aim: 10, manners: 0 }), {
    checked: 0,
    marks: ["Ann correct 10", "Bo has-mistakes 5", "Cy not-unpacked 0"],
  });
  assert.match(read(`${out}/marks.csv`), /^Bo,,has-mistakes,client,5,0,5,10,aim.far/m);
});

Deno.test("a result is kept until the submission or the conditions change", async () => {
  const out = scratchPath("marks");
  const [ann, bo] = [submission("Ann"), submission("Bo")];
  const checks = async (students: Submission[], conditions = "usual") =>
    (await graded(students, { out, conditions })).checked;
  assert.equal(await checks([ann]), 1);
  assert.equal(await checks([ann, bo]), 1);
  assert.equal(await checks([ann, { ...bo, fingerprint: "new" }]), 1);
  assert.equal(await checks([ann, { ...bo, refusal: "It is damaged." }]), 1);
  assert.equal(await checks([ann, bo], "another seed"), 2);
  assert.equal(await checks([ann, bo]), 0);
});

Deno.test("a submission that this machine cannot run has no mark, and is tried again", async () => {
  const options = { out: scratchPath("marks"), run: "no-such-interpreter bot" };
  const expected = { checked: 1, marks: ["Ann not-tried null"] };
  assert.deepEqual(await graded([submission("Ann")], options), expected);
  assert.deepEqual(await graded([submission("Ann")], options), expected);
});

Deno.test("a check that was interrupted is not kept", async () => {
  const out = scratchPath("marks");
  const students = [{ ...submission("Ann"), refusal: "It is damaged." }];
  await assert.rejects(graded(students, { out, signal: AbortSignal.abort("Stop.") }), /Stop/);
  assert.equal((await graded(students, { out })).checked, 1);
});

Deno.test("pages get distinct names that every system allows", async () => {
  const out = scratchPath("marks");
  const students = [
    ...["Ann Lee", "ANN  lee!", "../..", "Con", "x".repeat(60)].map((name) => submission(name)),
    {
      ...submission("Bo"),
      id: "1/02",
      feedback: { path: "Bo_102_assignsubmission_file/feedback.html" },
    },
  ];
  await graded(students, { out });
  const slugs = ["ann-lee", "ann-lee-2", "student", "con-", "x".repeat(50)];
  assert.deepEqual(
    [...Deno.readDirSync(`${out}/students`)].filter(({ isFile }) => isFile).map(({ name }) => name)
      .sort(),
    [...slugs, "bo-102"].map((slug) => `${slug}.html`).sort(),
  );
  assert.deepEqual(
    await namesIn(`${out}/feedback.zip`),
    [...slugs, "Bo_102_assignsubmission_file"].map((folder) => `${folder}/feedback.html`),
  );
});

Deno.test("a file that has been edited stops the run before any check, and is kept", async () => {
  const out = scratchPath("marks");
  await graded([submission("Ann")], { out });
  for (const file of ["students/ann.html", "marks.csv"]) {
    const original = read(`${out}/${file}`);
    Deno.writeTextFileSync(`${out}/${file}`, "mine");
    const again = graded([submission("Ann")], { out, onStart: () => assert.fail() });
    await assert.rejects(again, /will not be replaced/);
    assert.equal(read(`${out}/${file}`), "mine");
    Deno.writeTextFileSync(`${out}/${file}`, original);
  }
});
