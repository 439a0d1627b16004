import { hasWord, imports } from "../../../lib/programs/unpack/companions.ts";
import {
  isArchive,
  isDocument,
  isInstructions,
  isJunk,
  isOtherArchive,
  isProgram,
  isProjectFile,
  isProjectFolder,
  isReport,
  safeParts,
  stemOf,
} from "../../../lib/programs/unpack/names.ts";
import { blackboardLabels } from "../../../lib/programs/unpack/sites/blackboard.ts";
import { labelsOf, machineMade } from "../../../lib/programs/unpack/sites/mod.ts";
import { isTime, readTimes } from "../../../lib/programs/unpack/sites/times.ts";
import { sortingTest, tableTest } from "../../support/table.ts";

const words = (text: string) => text.split(" ");
const endings = (text: string) => words(text).map((ending) => `a.${ending}`);

sortingTest("what tools leave behind is junk", isJunk, {
  yes: [
    ...words("__MACOSX __pycache__ ._a .DS_Store .AppleDouble .Spotlight-V100 .fseventsd .Trashes"),
    ...words("Icon\r thumbs.db Desktop.ini $RECYCLE.BIN lost+found ~$a.docx a.py:Zone.Identifier"),
    ...words(".git .hg .svn .idea .vs .vscode .settings .metadata .history .gradle .venv .tox"),
    ...words(".ipynb_checkpoints .mypy_cache venv"),
    "System Volume Information",
  ],
  no: words("Icon git .gitignore .classpath my_cache venv2 myvenv _a.py"),
});
sortingTest("archives that can be unpacked", isArchive, {
  yes: endings("zip ZIP tar tgz tar.gz"),
  no: endings("jar gz rar zipx zip.txt"),
});
sortingTest("archives that cannot", isOtherArchive, {
  yes: endings("rar RAR 7z zipx tar.bz2 tar.xz tar.zst"),
  no: endings("zip xz rar.txt"),
});
sortingTest("programs", isProgram, {
  yes: endings("sh jar class java JAVA py js exe c cc cpp ts mjs bat cmd"),
  no: endings("h json java.txt pyc"),
});
sortingTest("reports", isReport, {
  yes: [...endings("pdf PDF doc docx odt rtf pages ppt pptx"), "onlinetext.html"],
  no: [...endings("txt html pdf.py"), "myonlinetext.html"],
});
sortingTest("documents", isDocument, {
  yes: [
    ...endings("pdf txt MD htm html css csv tsv xls xlsx ods json jsonl xml yml yaml toml ini cfg"),
    ...endings("conf properties iml lock log out tmp bak bin dat db h hpp o so dll png jpg jpeg"),
    ...endings("gif svg wav mp3 mp4 mov py~"),
    ...words("README LICENSE Licence Makefile Dockerfile"),
  ],
  no: [...endings("py go txt.py"), "readme2", "bot"],
});
sortingTest("the files at the top of a project", isProjectFile, {
  yes: [
    ...words("requirements.txt CMakeLists.txt pom.xml build.xml package.json deno.json makefile"),
    ...words("build.gradle settings.gradle.kts pyproject.toml Cargo.toml go.mod __init__.py"),
    "__main__.py",
  ],
  no: words("main.py mypom.xml pom.xml.bak"),
});
sortingTest("the folders of a project", isProjectFolder, {
  yes: [
    ...words("src SRC source sources lib libs bin out build dist target classes include test"),
    ...words("tests doc docs javadoc report res resources assets images data scripts tools"),
    ...words("examples client servers common shared core util models view controllers ui gui"),
    ...words("net network gradle nbproject META-INF"),
  ],
  no: words("robin binh janet"),
});
sortingTest("instructions for us", isInstructions, {
  yes: words("command.txt INPUT.TXT recipe.txt"),
  no: words("myinput.txt input.txt.bak"),
});

tableTest("a stem has no folder or ending", stemOf, [
  ["a/b.py", "b"],
  ["a.b.py", "a.b"],
  ["a.TAR.GZ", "a"],
  [".profile", ".profile"],
  ["a", "a"],
]);
tableTest("no step of a path leads out of its folder", safeParts, [
  ["/a//b/", ["a", "b"]],
  ["C:\\a\\b", ["a", "b"]],
  ["../a/./.. /b", ["a", "b"]],
  ["e\u0301\0", ["é-"]],
]);

sortingTest("a word is found only whole", (text: string) => hasWord(text, "a.txt"), {
  yes: ["a.txt", '"a.txt"', "x/a.txt"],
  no: ["ba.txt", "a.txt2", "a-txt ba.txt"],
});
sortingTest("the ways to import a module", (text: string) => imports(text, "net"), {
  yes: [
    "import net",
    "from net import x",
    "python -m net",
    "import static net.A",
    "import os, net",
    'require("./net")',
    "from './net.js'",
  ],
  no: ["import network", "import net-tools", "reimport net", 'require("net")', "net = 1"],
});

const labelFor = (...names: string[]) =>
  labelsOf(names.map((name) => ({ name, kind: "file" }))).get(names[0]!);
const read = (names: string | readonly string[]) => {
  const label = labelFor(...[names].flat());
  return label && [label.site, label.name, label.id, label.rest].join("|");
};
const AT = "2026-03-03-23-40-00";

tableTest("a name is taken apart as its site made it", read, [
  ["Ann Lee_12_assignsubmission_file_a.py", "moodle|Ann Lee|12|a.py"],
  ["Group__assignsubmission_file_a.py", "moodle|Group||a.py"],
  ["Ann_12_assignsubmission_onlinetext", "moodle|Ann|12|"],
  ["12-34 - Ann - Lee - Mar 3, 2026 1140 PM - a - b.py", "brightspace|Ann - Lee|12|a - b.py"],
  ["12-34 - Ann - notes.py", undefined],
  [`Ships_alee_attempt_${AT}_a.py`, "blackboard|alee|alee|a.py"],
  [`Ships_alee_attempt_${AT}.txt`, "blackboard|alee|alee|receipt.txt"],
  ["Ships_alee_attempt_03-03-2026-23-40-00_a.py", "blackboard|alee|alee|a.py"],
  [`lab_2_a_lee_attempt_${AT}_a.py`, "blackboard|a_lee|a_lee|a.py"],
  [`my_Ships_a_lee_attempt_${AT}_a.py`, "blackboard|a_lee|a_lee|a.py"],
  [[`a_b_c_attempt_${AT}_a.py`, `a_b_d_attempt_${AT}_a.py`], "blackboard|c|c|a.py"],
  ["leeann_1234_56789_a.py", "canvas|leeann|1234|a.py"],
  ["leeann_LATE_1234_56789_a.py", "canvas|leeann|1234|a.py"],
  ["leeann_1234_56789_LATE_a.py", "canvas|leeann|1234|a.py"],
  ["leeann_1234_link.html", "canvas|leeann|1234|link.html"],
  ["leeann_1234_text.html", "canvas|leeann|1234|text.html"],
  ["LATE_anon_x7Y_56789_a.py", "canvas|Anonymous x7Y|x7Y|a.py"],
  ["anon_x7Y_text.html", "canvas|Anonymous x7Y|x7Y|text.html"],
  ["leeann1234_question_9_56789_a.py", "canvas|leeann|1234|a.py"],
  ["group_2_1234_56789_a.py", "canvas|group_2|1234|a.py"],
  ["class_2026_1234_56789_a.py", "canvas|class_2026|1234|a.py"],
  ["leeann_1234_56789_2_a.py", "canvas|leeann|1234|2_a.py"],
  ["bot_2026_3_14_a.py", undefined],
  ["bot_14_3_2026_a.py", undefined],
  [["leeann_1234_56789_a.py", "b.py"], "canvas|leeann|1234|a.py"],
  [["leeann_1234_56789_a.py", "b.py", "c.txt"], "canvas|leeann|1234|a.py"],
  [["leeann_1234_56789_a.py", "b.py", "c.py"], undefined],
  [[`Ships_alee_poging_${AT}_a.py`, "b.py", "c.py"], undefined],
  [
    [`Ships_alee_poging_${AT}_a.py`, `Ships_alee_poging_${AT}.txt`, "b.py", "c.py"],
    "blackboard|alee|alee|a.py",
  ],
  ["._leeann_1234_56789_a.py", undefined],
]);

tableTest("where a student's feedback goes", (name: string) => labelFor(name)!.feedback, [
  ["A_B_12_assignsubmission_file_a.py", { path: "A B_12_assignsubmission_file_/feedback.html" }],
  ["A_12_assignsubmission_onlinetext", { path: "A_12_assignsubmission_file/feedback.html" }],
  ["A__assignsubmission_file", undefined],
  ["1-2 - A - Mar 3, 2026 1140 PM - a.py", { path: "1-2 - A - Mar 3, 2026 1140 PM/feedback.html" }],
  ["a_1234_56789_a.py", { path: "a_1234_56789_feedback.html" }],
  ["a_1234_56789_a.ZIP", { path: "a_1234_56789_feedback.zip", isZip: true }],
  ["a_1234_text.html", undefined],
]);

sortingTest("work that Canvas flagged as late", (name: string) => labelFor(name)!.isLate, {
  yes: words("a_LATE_1234_56789_a.py a_late_1234_56789_a.py a_1234_56789_LATE_a.py"),
  no: words("a_1234_56789_a.py slate_1234_56789_a.py a_1234_56789_too_late_a.py"),
});

sortingTest(
  "a username is a guess only if nothing shows where it starts",
  (heads: string) => labelFor(...words(heads).map((it) => `${it}_attempt_${AT}_a.py`))!.isIdGuessed,
  { yes: ["T_a_b", "T_a_b T_a_c T_a_d"], no: ["T_a", "T_a_b T_c", "T_a_b T_a_c T_a_d T_a_e"] },
);

tableTest("a receipt gives the name and the username", (text: string) => {
  const name = `T_a_b_attempt_${AT}.txt`;
  const label = blackboardLabels([name], new Map([[name, text]])).get(name)!;
  return [label.name, label.id, label.isIdGuessed];
}, [
  ["Name: Ann Lee (b)", ["Ann Lee", "b", false]],
  ["\n名前：Ann（b）\r\n", ["Ann", "b", false]],
  ["Name: b", ["b", "b", false]],
  ["Name: Ann Lee\nAssignment: T_a", ["Ann Lee", "b", false]],
  ["Name: Ann (z)\nAssignment: T", ["Ann", "a_b", false]],
  ["Name: Ann (z)\nAssignment: U", ["a_b", "a_b", true]],
]);

tableTest("names that a machine made", (names: string) => machineMade(words(names)).join(" "), [
  ["a_123_456 a_12_456 a_123_45", "a_123_456"],
  ["x_assignsubmission ann", "x_assignsubmission"],
  ["a2026.03.03.23.40 b2026.03.03.23", "a2026.03.03.23.40"],
  ["123_a.py 123_b.py 124_a.py 123_c", "123_a.py 123_b.py"],
]);

tableTest("a time is read in the language and order that suit them all", (texts: string) => {
  return readTimes(texts.split(" | ")).map(({ text }) => text).join(" | ");
}, [
  ["2026-03-04-05-06-07", "2026-03-04 05:06"],
  ["20260304 0506", "2026-03-04 05:06"],
  ["13032026 0506", "2026-03-13 05:06"],
  ["13-03-26 05 06", "2026-03-13 05:06"],
  ["03-13-2026 05 06", "2026-03-13 05:06"],
  ["03-04-2026 05 06", "03-04-2026 05 06"],
  ["03-03-2026 05 06", "2026-03-03 05:06"],
  ["03-12-2026 0506 | 03-13-2026 0506", "2026-03-12 05:06 | 2026-03-13 05:06"],
  ["13-03-2026 0506 | 03-14-2026 0506", "2026-03-13 05:06 | 2026-03-14 05:06"],
  ["2026-03-04 23 59 59 | 2026-03-04 24 00 00", "2026-03-04 23:59 | 2026-03-04 24 00 00"],
  ["1999-03-04 0506 | 2000-03-04 0506", "1999-03-04 0506 | 2000-03-04 05:06"],
  ["2099-03-31 0506 | 2100-03-04 0506", "2099-03-31 05:06 | 2100-03-04 0506"],
  ["2026-03-32 0506 | 2026-00-04 0506", "2026-03-32 0506 | 2026-00-04 0506"],
  ["Mar 3, 2026 1205 AM | Mar 3, 2026 1105 AM", "2026-03-03 00:05 | 2026-03-03 11:05"],
  ["3 Mrz 2026 905", "2026-03-03 09:05"],
  ["mar. 3 feb 2026 1 05 p. m.", "2026-02-03 13:05"],
  ["3 de março de 2026 1205", "2026-03-03 12:05"],
  ["2026年3月4日 0506", "2026-03-04 05:06"],
]);
sortingTest("a time has three numbers and six digits", isTime, {
  yes: ["3 2026 5", "20260304"],
  no: ["2026 1140", "3 202 5"],
});
