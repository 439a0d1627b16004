import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { InputError } from "../../../lib/common/errors.ts";
import { zipOf } from "../../../lib/common/zip.ts";
import { holdsClass, unpackOne } from "../../../lib/programs/unpack/mod.ts";
import { scratchFile, scratchPath } from "../../support/files.ts";
import { folderOf, patched, signal, unpacked, zipFileOf } from "./unpack_support.ts";

Deno.test("only the latest attempt counts, and it is named", async () => {
  const { all, outcomes, warnings } = await unpacked(folderOf({
    "71-900 - Bo - 28 févr. 2026 2300/bot.py": "",
    "71-900 - Bo - 1 mars 2026 0915/bot_fixed.py": "",
    "Lab_a_b_poging_2026-03-02-09-15-00_bot.py": "",
    "Lab_a_b_poging_2026-03-03-23-40-00_v2.py": "",
    "Lab_a_b_poging_2026-03-03-23-40-00.txt": "Naam: Ann Lee (a_b)",
  }));
  assert.deepEqual(outcomes, { Bo: ["bot_fixed.py"], "Ann Lee": ["receipt.txt", "v2.py"] });
  assert.deepEqual(all.map(({ id, attempt, source }) => [id, attempt, source]), [
    ["71", "attempt 2 of 2, from 2026-03-01 09:15", "submission:Bo_71"],
    ["a_b", "attempt 2 of 2, from 2026-03-03 23:40", "submission:a_b_a_b"],
  ]);
  assert.deepEqual(warnings, []);
});

Deno.test("doubtful attempts and names that fit no site are warned of", async () => {
  const cases: [string[], RegExp][] = [
    [
      ["1-9 - Bo - 2 Mar 2026 900/a.py", "1-9 - Bo - 3 Mar 2026 900/a.pdf"],
      /^Bo: .*has no program/,
    ],
    [["1-9 - Bo - 02-03-2026 900/a.py", "1-9 - Bo - 03-02-2026 900/a.py"], /^Bo: the dates do not/],
    [["ann.4711-50112.main.py", "bo.4712-50113.main.py"], /fit no course site.*ann\.4711/],
    [["ann_4711_main.py", "ann_4711_wire.py"], /fit no course site/],
    [["Ann_1_assignsubmission_file/a.py", "bo/a.py"], /fit no course site.*: bo\.$/],
  ];
  for (const [names, warning] of cases) {
    const folder = folderOf(Object.fromEntries(names.map((name) => [name, ""])));
    assert.match((await unpacked(folder)).warnings.join(), warning);
  }
  assert.deepEqual(
    (await unpacked(folderOf({ "s20417733/a.py": "", "s20417734.py": "" }))).warnings,
    [],
  );
});

Deno.test("downloads in one folder are merged, with feedback named for each site", async () => {
  const zip = await zipOf({ "a.py": "" });
  const { all, outcomes, warnings } = await unpacked(folderOf({
    "first.zip": await zipOf({
      "ann_11_100_old.py": "",
      "team_1_12_101_w.zip": zip,
      "team_1_12_102_r.pdf": "",
    }),
    "again.zip": await zipOf({ "ann_LATE_11_200_new.py": "" }),
    "b/Cy_5_assignsubmission_file/a.py": "",
    "b/Default group_assignsubmission_file/a.py": "",
    "c.zip": await zipOf({ "7-9 - Di - 2 Mar 2026 900 - a.py": "", "index.html": "" }),
  }));
  assert.deepEqual(Object.fromEntries(all.map(({ name, feedback }) => [name, feedback])), {
    ann: { path: "ann_LATE_11_200_feedback.html" },
    team_1: { path: "team_1_12_101_feedback.zip", isZip: true },
    Cy: { path: "Cy_5_assignsubmission_file/feedback.html" },
    "Default group": undefined,
    Di: { path: "7-9 - Di - 2 Mar 2026 900/feedback.html" },
  });
  assert.deepEqual(outcomes.ann, ["new.py"]);
  assert.deepEqual(all.filter(({ isLate }) => isLate).map(({ name }) => name), ["ann"]);
  assert.match(warnings.join(), /from ann in more than one download/);
});

Deno.test("a student's own numbered files are not classmates, and a project can be a class", async () => {
  const files = { "client/lab_1_2_a.py": "", "client/lab_2_3_b.py": "", "server/a.py": "" };
  assert.equal(await holdsClass(folderOf(files)), false);
  assert.deepEqual(Object.keys((await unpacked(folderOf(files))).outcomes), ["client", "server"]);
});

Deno.test("one student's folder from a download keeps their ID", async () => {
  const folder = folderOf({ "a.py": "" }, "Ann_5_assignsubmission_file");
  const { site, name, id } = await unpackOne(folder, scratchPath("scratch"), { signal });
  assert.deepEqual([site, name, id], ["moodle", "Ann", "5"]);
});

Deno.test("a download that is cut short is refused, wherever it is and whatever it ends with", async () => {
  const whole = await zipOf({ "Ann_1_assignsubmission_file/a.py": "", "b": "" });
  const cut = whole.subarray(0, Buffer.from(whole).indexOf("PK\x01\x02"));
  for (const bytes of [cut, Buffer.concat([cut, await zipOf({ "a.py": "" })])]) {
    const file = scratchFile("dl.zip", bytes);
    const beside = folderOf({ "dl.zip": bytes, "bo/a.py": "" });
    for (const path of [file, beside, await zipFileOf({ "dl.zip": bytes })]) {
      await assert.rejects(
        holdsClass(path),
        (error) =>
          error instanceof InputError && /^dl.zip is damaged or cut short/.test(error.message),
      );
    }
    assert.match((await unpackOne(file, scratchPath("scratch"), { signal })).refusal!, /damaged/);
  }
});

Deno.test("dropped folders use up no limit, and node_modules is kept for JavaScript", async () => {
  const withHuge = async (path: string, files: Record<string, string>) =>
    patched(await zipOf({ [path]: "x", ...files }), (record) => record.writeUInt32LE(2 ** 30, 24));
  const { all, outcomes } = await unpacked(folderOf({
    "git.zip": await withHuge(".git/pack", { "a.py": "" }),
    "env.zip": await withHuge("env/lib", { "env/pyvenv.cfg": "", "a.py": "" }),
    "in.zip": await withHuge("proj/lib/big", { "proj/pyvenv.cfg": "", "proj/a.py": "" }),
    "js.zip": await withHuge("node_modules/big/a.js", { "node_modules/ws/a.js": "", "a.js": "" }),
    "py.zip": await zipOf({ "node_modules/ws/a.js": "", "a.py": "" }),
  }));
  assert.deepEqual(outcomes, {
    env: ["a.py"],
    git: ["a.py"],
    in: ["a.py"],
    js: ["a.js"],
    py: ["a.py"],
  });
  assert.ok(Deno.statSync(`${all[3]!.folder}/node_modules/ws/a.js`).isFile);
  assert.throws(() => Deno.statSync(`${all[4]!.folder}/node_modules`));
});

Deno.test("a folder that the code names in a path is no wrapper", async () => {
  const { outcomes } = await unpacked(folderOf({
    "ann/w/src/A.java": 'open("src/a.txt")',
    "bo/w/src/A.java": 'open("a.txt")',
  }));
  assert.deepEqual(outcomes, { ann: ["src/A.java"], bo: ["A.java"] });
});
