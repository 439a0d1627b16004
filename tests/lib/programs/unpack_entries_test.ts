import { zipOf } from "../../../lib/common/zip.ts";
import { companionsOf } from "../../../lib/programs/unpack/companions.ts";
import { classLevel } from "../../../lib/programs/unpack/download.ts";
import { type Entry, isFile, sampleOf, type Take } from "../../../lib/programs/unpack/entry.ts";
import { Budget, DOWNLOAD_LIMIT } from "../../../lib/programs/unpack/limits.ts";
import { withOwnNames } from "../../../lib/programs/unpack/resubmissions.ts";
import { type Student, studentsIn } from "../../../lib/programs/unpack/students.ts";
import { Tree } from "../../../lib/programs/unpack/tree.ts";
import { Workspace } from "../../../lib/programs/unpack/workspace.ts";
import { scratchPath } from "../../support/files.ts";
import { sortingTest, tableTest } from "../../support/table.ts";
import { signal } from "./unpack_support.ts";

/** Files in memory. Each is its path, then `*` if it is executable, then `=` and its text. */
type Listing = readonly string[];

function entriesOf(listing: Listing) {
  const tree = new Tree(new Budget(DOWNLOAD_LIMIT));
  for (const line of listing) {
    const [, path, star, text = "x"] = /^(.*?)(\*)?(?:=(.*))?$/s.exec(line)!;
    const read = async (take: Take) => await take(new TextEncoder().encode(text));
    tree.add(path!, { size: text.length, isExecutable: Boolean(star), read });
  }
  return tree.entries();
}
const scratch = scratchPath("");
const inWorkspace = <T>(work: (space: Workspace) => Promise<T>) =>
  Workspace.run(scratch, signal, work);
const names = (entries: readonly Entry[]) => entries.map(({ name }) => name).join(" ");
const topOf = (listing: Listing) =>
  ({ kind: "folder", name: "top", list: () => Promise.resolve(entriesOf(listing)) }) as const;
const levelOf = (listing: Listing, warnings: string[] = []) =>
  inWorkspace((space) => classLevel(topOf(listing), space, (text) => warnings.push(text)));

tableTest("what an archive's paths come to", async (listing: Listing) => {
  return (await sampleOf(topOf(listing))).map(([{ name, size }, parents]) =>
    `${[...parents.slice(1), name].join("/")} ${size}`
  );
}, [
  [["b/c", "a=12", "a=123"], ["a 3", "b/c 1"]],
  [["b=", "b/c"], ["b/c 1"]],
  [["b=12", "b/c"], ["b 2", "b/c 1"]],
  [["a=", "b/", "c\\", ".."], ["a 0"]],
  [[".git/a", "node_modules/a", "b/.DS_Store"], []],
]);

tableTest("a file that was sent again gets its own name back", async (listing: Listing) => {
  return names(await withOwnNames(entriesOf(listing)));
}, [
  [["A-1.java", "B-2-10.class"], "A.java B.class"],
  [["A-0.java", "B-100.java"], "A-0.java B-100.java"],
  [["Makefile-1", "input-1.txt"], "Makefile input.txt"],
  [["map-1.txt"], "map-1.txt"],
  [["map-1.txt", "map-2.txt"], "map-1.txt map-2.txt"],
  [["map-1.txt", "map.txt"], "map.txt map.txt"],
  [["a.py=map.txt", "map-1.txt"], "a.py map.txt"],
  [["a.pdf=map.txt", "map-1.txt"], "a.pdf map-1.txt"],
  [["map-1.txt=map.txt"], "map-1.txt"],
  [["lab-1.zip"], "lab-1.zip"],
  [["lab-1.zip", "lab-2.zip"], "lab.zip lab.zip"],
  [["lab-1/a"], "lab"],
  [["lab-1.py"], "lab-1.py"],
  [["lab-1.py", "lab-2.py"], "lab.py lab.py"],
  [["a.py=import lab", "lab-1.py"], "a.py lab.py"],
  ...["run", "Main", "client", "server", "bot"].map((it) => [[`${it}-1.py`], `${it}.py`] as const),
]);

tableTest("the neighbours that the first file needs", (listing: Listing) => {
  const all = entriesOf(listing);
  const file = all.filter(isFile).find(({ name }) => listing[0]!.startsWith(name))!;
  return inWorkspace(async (space) => names(await companionsOf(file, all, space)));
}, [
  [["a.py=import b", "b.py=import c", "c.py=import a", "d.py"], "b.py c.py"],
  [["a.py=import b", "b.txt", "b.mjs", "b.ts"], "b.mjs b.ts"],
  [["a.py=b.txt", "b.txt=c.py", "c.py"], "b.txt"],
  [["a.c=b.h", "b.h=c.hpp", "c.hpp=d.h", "d.h"], "b.h c.hpp d.h"],
  [["a.sh=cd ./b; -cp c; d/x; my-e/x; f", "b/x", "c/x", "d/x", "e/x", "f/x"], "b c d"],
  [["a.py=import b", "b/x"], "b"],
  [["A.java=new B(); record C", "B.java", "C.java"], "B.java"],
  [["a.bat=java B", "B.class"], "B.class"],
  [["a.py=B", "B.java"], ""],
  [["A.class=xB", "B.class", "B.java"], "B.class"],
]);

tableTest("the neighbours that a jar's manifest names", async (manifest: string) => {
  const bytes = await zipOf({ "META-INF/MANIFEST.MF": manifest, "notes.txt": "other.jar" });
  const read = async (take: Take) => await take(bytes);
  const jar = {
    kind: "file",
    name: "a.jar",
    size: bytes.length,
    isExecutable: false,
    read,
  } as const;
  const neighbours = entriesOf(["gson.jar", "lib/x.jar", "other.jar"]);
  return inWorkspace(async (space) => names(await companionsOf(jar, neighbours, space)));
}, [
  ["Main-Class: Game\r\n", ""],
  ["Class-Path: gson.jar lib/x.jar\r\n", "gson.jar lib"],
  ["Class-Path: gs\r\n on.jar\r\n", "gson.jar"],
  ["Class-Path: gs\n on.jar\n", "gson.jar"],
]);

sortingTest("a class is told from one project", async (text: string) => {
  return (await levelOf(text.split(", "))).isClass;
}, {
  yes: [
    "ann.py, bob.py",
    "ann*, bob*",
    "ann.rar, bob.7z",
    "ann/a.py, bob/a.pdf",
    "ann.py, bob.py, client.py",
    "all/here/ann.py, all/here/bob.py",
    "Makefile, ann/a.py, bob/a.py, cat/a.py",
    "a_123-456/a.txt, b_123-457/a.txt",
    `${"a/".repeat(8)}ann.py, ${"a/".repeat(8)}bob.py`,
  ],
  no: [
    "ann.py",
    "ann, bob",
    "Ann.java, Ann.class",
    "ann.py=import bob, bob.py",
    "ann.py, bob.py, client.py, main.py",
    "ann.py, test_ann.py",
    "ann.py, annTests.py",
    "ann/a.py, lib/a.py",
    "ann/a.pdf, bob/a.pdf",
    "Makefile, ann.py, bob.py, cat.py",
    "Makefile, ann/a.py, bob/a.py",
    "Makefile, all/ann.py, all/bob.py",
    "src/ann.py, src/bob.py",
    "a_123-456/a.txt, b/a.txt",
    `${"a/".repeat(9)}ann.py, ${"a/".repeat(9)}bob.py`,
  ],
});

tableTest("what is passed over in a class", async (text: string) => {
  return names((await levelOf(["ann.py", "bob.py", ...text.split(" ")])).skipped);
}, [
  [".hidden.py node_modules/a notes.txt", ".hidden.py node_modules notes.txt"],
  ["A.class A$1.class B$1.class", "A$1.class"],
  ["cat.tgz cat/a.py", "cat.tgz"],
  ["cat.tgz cat/", ""],
  ["readme* a.txt*", "a.txt"],
]);

async function studentsOf(listing: Listing) {
  const warnings: string[] = [];
  const level = await levelOf(listing, warnings);
  const students = await inWorkspace((space) => studentsIn(level, space, (s) => warnings.push(s)));
  return { students, warnings };
}
const attempt = (day: string, file: string) => `T_ann_attempt_${day}-10-00-00_${file}`;
const [EARLY, LATE] = ["2026-03-03", "2026-03-04"];

tableTest("what the teacher is warned of", async (listing: Listing) => {
  return (await studentsOf(listing)).warnings.join(" ");
}, [
  [["ann.py", "bob.py"], ""],
  [
    ["a_1234_56789_a.py", "bob.py"],
    "These names fit no course site, so each is taken for a student of its own: bob.py.",
  ],
  [[attempt(EARLY, "a.py"), attempt(LATE, "a.py")], ""],
  [[attempt(EARLY, "a.pdf"), attempt(LATE, "a.pdf")], ""],
  [
    [attempt(EARLY, "a/a.py"), attempt(LATE, "a.pdf")],
    "ann: the last attempt, which is the one that counts, has no program. An earlier one has.",
  ],
  [
    [attempt("03-04-2026", "a.py"), attempt("04-03-2026", "a.py")],
    "ann: the dates do not show which attempt is last. 03-04-2026-10-00-00 is used.",
  ],
  [[`T_a_b_attempt_${LATE}-10-00-00_a.py`], "a_b: with no receipt, the username a_b is a guess."],
  [
    ["one/a_1234_56789_a.py", "two/a_1234_56790_a.py"],
    "There is work from a in more than one download. Only one copy is used, so remove any " +
    "download that is out of date.",
  ],
  [[`one/${attempt(EARLY, "a.py")}`, `two/${attempt(EARLY, "a.py")}`], ""],
]);

tableTest("which work counts, and what it is known by", async (listing: Listing) => {
  const [{ identity, entries }] = (await studentsOf(listing)).students as [Student];
  return [names(entries), identity.source.replace("submission:", ""), identity.attempt];
}, [
  [["a_1234_56789_a.py", "a_1234_56790_b.pdf"], ["b.pdf a.py", "a_1234_56789_a.py", undefined]],
  [["a_1234_56789_A.java", "a_1234_56790_A-1.java"], ["A.java", "a_1234", undefined]],
  [["one/a_1234_56790_a.py", "two/a_1234_56789_b.py"], ["a.py", "a_1234_56790_a.py", undefined]],
  [["A_1_assignsubmission_file_A-1.java"], [
    "A-1.java",
    "A_1_assignsubmission_file_A-1.java",
    undefined,
  ]],
  [["A_1_assignsubmission_file"], ["submission", "A_1_assignsubmission_file", undefined]],
  [
    ["A_1_assignsubmission_file/a.py", "A_1_assignsubmission_onlinetext/a.html"],
    [" ", "A_1_assignsubmission_file", undefined],
  ],
  [
    [attempt(EARLY, "a.py"), attempt(LATE, "b.py")],
    ["b.py", "ann_ann", "attempt 2 of 2, from 2026-03-04 10:00"],
  ],
]);

tableTest("Canvas's feedback takes the place of a file that will open", async (text: string) => {
  const listing = text.split(" ").map((name, n) => `a_1234_5000${n}_${name}`);
  return (await studentsOf(listing)).students[0]!.identity.feedback!.path.slice(11);
}, [
  ["a.htm a.zip a.py", "0_feedback.html"],
  ["a.zip a.py", "0_feedback.zip"],
  ["a.py a.pdf a.docx", "0_feedback.html"],
  ["a.pdf a.docx", "1_feedback.html"],
]);
