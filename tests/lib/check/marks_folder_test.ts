// A marks folder over several runs and downloads.
import assert from "node:assert/strict";
import { zipEntries } from "../../../lib/common/zip.ts";
import type { Submission } from "../../../lib/programs/unpack/mod.ts";
import { python } from "../../support/bots.ts";
import { inCheckout, scratchPath } from "../../support/files.ts";
import { failing, graded, gradedInFull, read, submission } from "./grade_support.ts";

const inMoodle = (name: string, id: string, files?: Record<string, string>): Submission => (
  { ...submission(name, files), id, site: "moodle", source: `${name}_${id}` }
);

Deno.test(
  "a later download adds and updates students, and drops nobody",
  { ignore: !python },
  async () => {
    const out = scratchPath("marks");
    const [ann, bo] = [inMoodle("Ann", "1"), inMoodle("Bo", "2", failing("aim.far"))];
    assert.equal((await gradedInFull([ann, bo], { out })).said, "");

    const late = [inMoodle("Cy", "3"), inMoodle("Bo Married", "2", failing("none"))];
    const second = await gradedInFull(late, { out, download: "late.zip" });
    assert.deepEqual(second.marks, [
      "Ann no-program 0",
      "Bo Married correct 100",
      "Cy no-program 0",
    ]);
    assert.deepEqual(second.said.split("\n"), [
      "Added 1 student: Cy (3).",
      "New work replaced the old for 1 student: Bo Married (2).",
      "Kept the earlier marks of 1 student: Ann (1).",
      "Bo Married (2): the mark changed from 70 to 100, because their work changed.",
    ]);
    assert.equal(read(`${out}/marks.csv`).trim().split("\n").length, 4);
    assert.match(read(`${out}/students/bo-2.html`), /Bo Married.*100 out of 100/s);

    const oldAgain = await gradedInFull([ann, bo], { out });
    assert.deepEqual([oldAgain.marks, oldAgain.changes], [second.marks, []]);
    assert.match(oldAgain.said, /later work than this download .*: Bo \(2\)\./);
    const sentAgain = await gradedInFull([bo], { out, forget: ["2"] });
    assert.equal(sentAgain.marks.at(-1), "Bo has-mistakes 70");

    const reweighed = await gradedInFull([], { out }, { aim: 10, manners: 0 });
    assert.equal(
      reweighed.said,
      "Bo (2): the mark changed from 70 to 5, because the weights or the penalty changed.",
    );
    const other = await gradedInFull([ann], { out, conditions: "other" });
    assert.deepEqual(other.changes, []);
    assert.match(
      other.said,
      /weights are aim=10, manners=0, out of 10[^]*grade them again: Cy \(3\) and Bo \(2\)\./,
    );
  },
);

Deno.test("namesakes stay apart, and work with no ID finds the one student of its name", async () => {
  const out = scratchPath("marks");
  await graded([inMoodle("Ann", "1"), inMoodle("Ann", "2"), inMoodle("Bo", "3")], { out });
  const { students } = await gradedInFull([submission("ann"), submission("bo")], { out });
  assert.deepEqual(students.map(({ slug, id, isInDownload }) => [slug, id, isInDownload]), [
    ["ann-1", "1", false],
    ["ann-2", "2", false],
    ["bo-3", "3", true],
    ["ann", undefined, true],
  ]);
  const elsewhere = { ...inMoodle("Cy", "1"), site: "canvas" } as const;
  assert.equal((await graded([elsewhere], { out })).marks.length, 5);
});

Deno.test("an adjustment lasts, and is flagged once the work that it was about changes", async () => {
  const out = scratchPath("marks");
  const [ann, bo] = [inMoodle("Ann", "007"), submission("Bo")];
  const adjust = (rows: string) =>
    Deno.writeTextFileSync(`${out}/adjustments.csv`, `ID,Mark,Comment\n${rows}`);
  await graded([ann, bo], { out });
  adjust("7,55,On appeal\nbo,,See me\nnobody,1,");
  const first = await gradedInFull([ann, { ...bo, fingerprint: "new" }], { out });
  assert.deepEqual(first.marks, ["Ann no-program 55", "Bo no-program 0"]);
  assert.match(first.said, /csv:4: No student has the ID or name "nobody"/);
  assert.match(
    first.said,
    /Ann \(007\): the mark changed from 0 to 55, because adjustments.csv sets it/,
  );
  assert.deepEqual(first.said.match(/\w+(?=: their work has changed)/g), ["Bo"]);

  adjust("7,55,On appeal\nbo,,Seen");
  const second = await gradedInFull([{ ...ann, fingerprint: "new" }], { out });
  assert.deepEqual(second.said.match(/\S+(?=: their work has changed)/g), ["(007)"]);
  assert.equal(second.marks[0], "Ann no-program 55");

  for (
    const [rows, error] of [["7,101,", /:2: .* maximum of 100/], [
      "7,1,\nAnn,2,",
      /also on line 2/,
    ]] as const
  ) {
    adjust(rows);
    await assert.rejects(graded([ann], { out, onStart: () => assert.fail() }), error);
  }
  adjust("7,55,On appeal");
  await assert.rejects(
    graded([], { out }, { aim: 60 }),
    /Ann's 55 was out of 100. Out of 60, it is 33/,
  );
  adjust("");
  assert.match((await gradedInFull([], { out })).said, /55 to 0, because .* no longer sets it/);
});

Deno.test(
  "the teacher's command for one student outlasts a new download",
  { ignore: !python },
  async () => {
    const out = scratchPath("marks");
    const { "command.txt": command, ...files } = failing("aim.far");
    const broken = { ...files, "command.txt": "./missing" };
    assert.deepEqual((await graded([submission("Ann", broken)], { out })).marks, [
      "Ann bad-command 0",
    ]);
    Deno.writeTextFileSync(`${out}/students/ann/command.txt`, `# Mended.\n${command}\n`);
    const mended = await gradedInFull([submission("Ann", broken)], { out });
    assert.equal(
      mended.said,
      "Ann: the mark changed from 0 to 70, because your files for them changed.",
    );
    const later = await gradedInFull([submission("Ann", { ...broken, "more.txt": "" })], { out });
    assert.deepEqual([later.marks, later.students[0]!.rerunFlags], [mended.marks, [command]]);

    // As Notepad may save it.
    Deno.removeSync(`${out}/students/ann/command.txt`);
    Deno.writeTextFileSync(`${out}/students/ann/command.txt.txt`, `\ufeff${command}\r\n`);
    assert.deepEqual(
      (await graded([submission("Ann", { ...broken, "new.txt": "" })], { out })).marks,
      mended.marks,
    );
  },
);

Deno.test("a late copy is compared with earlier downloads, and shown to the teacher alone", async () => {
  const out = scratchPath("marks");
  const [code] = [...Deno.readDirSync(inCheckout("tests/samples/people/console-python"))]
    .map(({ name }) => read(inCheckout(`tests/samples/people/console-python/${name}`)));
  const work = (name: string) => ({
    ...submission(name, { "game.py": code! }),
    refusal: "Not run.",
  });
  await graded([work("Ann"), submission("Bo")], { out });
  const { similar } = await gradedInFull([work("Cy")], { out });
  assert.deepEqual(similar.map(({ first, second }) => [first, second]), [[0, 2]]);
  assert.match(read(`${out}/index.html`), /100%<\/strong> Ann and Cy/);
  assert.doesNotMatch(read(`${out}/students/cy.html`), /\bAnn\b|[Ss]imilar/);
  await graded([], { out, handedOut: [{ path: "given.py", text: code! }] });
  assert.deepEqual((await gradedInFull([], { out })).similar, []);
});

Deno.test("a page that the site will show under a zip's name is sent as a zip", async () => {
  const out = scratchPath("marks");
  await graded([{ ...submission("Ann"), feedback: { path: "ann_1_2_a.zip", isZip: true } }], {
    out,
  });
  using file = Deno.openSync(`${out}/feedback.zip`);
  const [entry] = await Array.fromAsync(zipEntries(file));
  const bytes = entry!.directory ? "" : new TextDecoder().decode(await entry!.arrayBuffer());
  assert.match(bytes, /^PK.*feedback\.html/s);
});

Deno.test("an earlier attempt never replaces a later one, whichever is graded first", async () => {
  const out = scratchPath("marks");
  const attempt = (order: number) => ({
    ...submission("Ann"),
    order,
    fingerprint: `work ${order}`,
  });
  const marked = [];
  for (const order of [2, 1, 3]) {
    marked.push((await gradedInFull([attempt(order)], { out })).students[0]!.fingerprint);
  }
  assert.deepEqual(marked, ["work 2", "work 2", "work 3"]);
});

Deno.test("a student is known again under each site's other spelling of them", async () => {
  const inCanvas = (name: string, id: string): Submission => ({
    ...submission(name),
    id,
    site: "canvas",
    order: 700,
  });
  const pairs = [
    [inCanvas("anon", "k3Tq9"), inCanvas("leeann", "88123")],
    [inCanvas("leeannmarie", "88123"), submission("Ann Marie Lee")],
    [inMoodle("Zoë O'Neil", "5"), submission("zoe_oneil")],
  ];
  for (const [first, second] of pairs) {
    const out = scratchPath("marks");
    await graded([first!], { out });
    assert.equal((await graded([second!], { out })).marks.length, 1, second!.name);
  }
});

Deno.test("files for a student who is not in the download are told of, and not lost", async () => {
  const out = scratchPath("marks");
  await graded([submission("Ann")], { out });
  Deno.writeTextFileSync(`${out}/students/ann/input.txt`, "1");
  assert.match((await gradedInFull([], { out })).said, /grade their download again: Ann\./);
});

Deno.test(
  "a recipe that was learnt is not taken for the teacher's own",
  { ignore: !python },
  async () => {
    const out = scratchPath("marks");
    const files = failing("none");
    await graded(
      [submission("Ann", { ...files, "bot.py": `input("Name: ")\n${files["bot.py"]}` })],
      { out },
    );
    assert.match(read(`${out}/students/ann/recipe.txt`), /Name: => "Player"/);
    assert.equal((await gradedInFull([], { out })).said, "");
    await graded([submission("Bo")], { out, forget: ["ann"] });
    assert.deepEqual([...Deno.readDirSync(`${out}/students`)].map(({ name }) => name).sort(), [
      "bo",
      "bo.html",
    ]);
  },
);

Deno.test(
  "a mark stands when this machine can no longer try the same work",
  { ignore: !python },
  async () => {
    const out = scratchPath("marks");
    const ann = submission("Ann", failing("none"));
    await graded([ann], { out });
    const again = await gradedInFull([ann], {
      out,
      conditions: "other",
      run: "no-such-interpreter",
    });
    assert.deepEqual(again.marks, ["Ann correct 100"]);
    assert.match(again.said, /no-such-interpreter.* The earlier mark stands for Ann\./);
  },
);

Deno.test("a module that could not be found is looked for again", { ignore: !python }, async () => {
  const out = scratchPath("marks");
  const ann = submission("Ann", { ...failing("none"), "bot.py": "import course_kit" });
  const { students: [first] } = await gradedInFull([ann], { out });
  assert.match(first!.assessment.problem!.reason, /No module named 'course_kit'/);
  assert.equal((await graded([ann], { out })).checked, 1);
});

Deno.test("games by hand that are skipped take no mark away", { ignore: !python }, async () => {
  const out = scratchPath("marks");
  const [ann, bo] = [submission("Ann", failing("aim.far")), submission("Bo", failing("none"))];
  const told: string[] = [];
  const person = {
    hasTerminal: false,
    takeOver() {},
    tell: (text: string) => void told.push(text),
    confirm: () => Promise.resolve(false),
    askAfterStop: () => Promise.resolve("skip" as const),
  };
  await graded([ann], { out });
  // Bo has no result yet, and so is checked in the usual way.
  const marks = ["Ann has-mistakes 70", "Bo correct 100"];
  assert.deepEqual(await graded([ann, bo], { out, person, byHand: [ann, bo] }), {
    checked: 1,
    marks,
  });
  assert.match(told[1]!, /^Ann: As a client: It was skipped.* That changes nothing\.$/);
  assert.deepEqual(await graded([ann, bo], { out }), { checked: 0, marks });
});
