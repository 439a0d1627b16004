import assert from "node:assert/strict";
import { distance, isInside, ownFiles } from "../../../lib/programs/build/files.ts";
import { describeFiles, noProgram } from "../../../lib/programs/build/found.ts";
import { commandIn, givenCommand } from "../../../lib/programs/build/given.ts";
import { withCompiledClasses } from "../../../lib/programs/build/java_given.ts";
import { otherLanguage } from "../../../lib/programs/build/other_languages.ts";
import { didNotBuild, toolFailed } from "../../../lib/programs/build/problems.ts";
import { startedBy } from "../../../lib/programs/build/scripts.ts";
import type { EntryPoint, ToolResult } from "../../../lib/programs/build/types.ts";
import { workingFolder } from "../../../lib/programs/build/working_folder.ts";
import { Workspace } from "../../../lib/programs/unpack/workspace.ts";
import { wrappersIn } from "../../../lib/programs/unpack/wrappers.ts";
import { scratchPath } from "../../support/files.ts";
import { sortingTest, tableTest } from "../../support/table.ts";
import { empty, type Files, projectOf } from "./build_support.ts";
import { signal } from "./unpack_support.ts";

const onUnix = (name: string, test: () => void) =>
  Deno.test(name, { ignore: Deno.build.os === "windows" }, test);

tableTest("folders that only enclose a project", (contents: Files) => {
  const { folder, files } = projectOf(contents);
  return Workspace.run(scratchPath(""), signal, async (space) => {
    return (await wrappersIn(folder, files, space)).join("/");
  });
}, [
  [empty("a/b/x.py .hidden a/.hidden r.pdf"), "a/b"],
  [empty("a/x.py b/x.py"), ""],
  [empty("a/x.py notes.txt"), ""],
  [empty("src/x.py"), "src"],
  [empty("src/x.py r.pdf"), ""],
  [{ "a/x.py": 'open("a/map")' }, ""],
  [{ "a/x.py": "open('./a\\\\map')" }, ""],
  [{ "a/x.txt": 'open("a/map")' }, "a"],
  [{ "src/x.py": "join('src', 'map')" }, ""],
  [{ "a/x.py": 'open("a/map")', "a/Run.sh": "" }, "a"],
  [{ "a/x.py": 'open("a/map")', "a/command.txt": "" }, "a"],
  [{ "a/x.py": 'open("a/map")', "a/a/map": "" }, "a"],
  [{ "a/x.py": "import a.y" }, ""],
  [{ "a/x.py": "import a", "a/a.py": "" }, "a"],
  [{ "a/x.py": "from . import y" }, ""],
  [{ "a-b/x.py": "from . import y" }, "a-b"],
  [empty("a/b/__init__.py"), "a"],
  [{ "a/b/c/X.java": "package b.c ;" }, "a"],
  [{ "a/b/X.class": "b/X" }, "a"],
]);

tableTest("a program runs where it finds its files", ([text, others]: readonly string[]) => {
  return workingFolder(projectOf({ "a/src/b/x.py": text!, ...empty(others!) }), "a/src/b");
}, [
  [["", "map"], "a"],
  [["'map'", "map"], "."],
  [['"map"', "a/src/b/map"], "a/src/b"],
  [['"map"', "a/src/map a/src/b/map"], "a/src"],
  [['"y.py" "."', "a/src/b/y.py"], "a"],
  [['"logs/{n}.txt"', "a/src/logs/old"], "a/src"],
  [['"logs" "d" "map"', "logs/x d/x a/src/map"], "a/src"],
  [['"../map"', "a/src/map"], "a/src/b"],
]);
tableTest("with no paths, it runs above its sources", (folder: string) => {
  return workingFolder({ folder: "/none", files: [] }, folder);
}, [
  ...["src", "bin", "out", "build", "dist", "target"].map((name) => [`a/${name}/b`, "a"] as const),
  ["src", "."],
  ["robin", "robin"],
  ["srcs", "srcs"],
]);

Deno.test("a student's own files leave out what tools made", () => {
  const project = projectOf(empty(
    "a.py .a/b b/.c __MACOSX/a __pycache__/a node_modules/a x/site-packages/a CMakeFiles/a " +
      "env/pyvenv.cfg env/a.py env2/a.py",
  ));
  assert.deepEqual(ownFiles({ ...project, files: [...project.files, "gone"] }), [
    "a.py",
    "env2/a.py",
  ]);
});

tableTest("a step up counts for more than a step down", (pair: string) => {
  return distance(...pair.split(" ") as [string, string]);
}, [["a b", 0], ["a b/c/d", 2], ["a/b c", 100], ["a/b c/d", 101]]);
sortingTest("what is inside a folder", (path: string) => isInside("/a", path), {
  yes: ["/a", "/a/b", "/a/..b"],
  no: ["/", "/ab", "/a/../b"],
});

tableTest("the command in a command.txt", commandIn, [
  ["# how\n\n  java\u00a0A “b c” \nsecond", 'java A "b c"'],
  ["javac *.java && java A", "java A"],
  ["g++ a.cc; ./a.out", "./a.out"],
  ["gcc a.c\n./a.out", "./a.out"],
  ["# nothing", ""],
]);

Deno.test("the teacher's command comes before the nearest command.txt", () => {
  const project = projectOf({ "a/b/command.txt": "deep", "z/Command.txt.txt": "near" });
  assert.deepEqual(givenCommand(project), {
    label: "z/Command.txt.txt",
    text: "near",
    folders: ["z"],
    isTeachers: false,
  });
  assert.deepEqual(givenCommand(project, ""), {
    label: "the given command",
    text: "",
    folders: [".", "z", "a/b"],
    isTeachers: true,
  });
});

const compiled = (label: string, file: string): EntryPoint => ({
  label,
  file,
  rank: 0,
  command: { words: ["java", "-cp", "./ours", label], cwd: "/p" },
  install() {},
});
const BUILT = [compiled("p.A", "src/A.java"), compiled("B", "B.java")];

onUnix("a java command is pointed at the classes that we compiled", () => {
  for (
    const [given, made] of [
      ["java A x", "java -cp ./ours:. p.A x"],
      ["java -ea -classpath lib B", "java -ea -cp ./ours:lib B"],
      ["java -p fx --add-modules m src/A.java", "java -p fx --add-modules m -cp ./ours:. p.A"],
      ["/x/java.exe --class-path B p.A", "/x/java.exe -cp ./ours:B p.A"],
      ["java C", "java C"],
      ["javaw B", "javaw B"],
    ]
  ) assert.equal(withCompiledClasses(given!.split(" "), "/p", BUILT).join(" "), made);
});

tableTest("the program that a script starts", (text: string) => startedBy(text, BUILT)?.label, [
  ["javac B.java && java p.A", "p.A"],
  ['cd x; java "A.java"', "p.A"],
  ["exec ./B", "B"],
  ["# java B\necho java B", undefined],
  ["cc -o x y.c\n./x", undefined],
]);

tableTest("what a submission is said to hold", (files: string) => {
  const all = files.split(" ").filter(Boolean);
  return describeFiles(all.filter((file) => !file.startsWith(".")), all);
}, [
  ["a.java b.java.txt a/pom.xml .project", "2 Java files (Maven layout)"],
  ["a.java build.gradle.kts g-wrapper.jar gradlew.bat", "1 Java file (Gradle layout)"],
  ["a.java nbproject/a a.jar", "1 Java file (NetBeans layout) and 1 jar"],
  ["a.java .classpath", "1 Java file (Eclipse layout)"],
  ["a.java a.iml", "1 Java file (IntelliJ layout)"],
  ["a.pyw a.c a.cxx", "1 Python file, 1 C file and 1 C++ file"],
  ["a.cjs a.mts a.class", "1 JavaScript file, 1 TypeScript file and 1 class file"],
  ["a.sh a.cmd", "1 shell script and 1 batch file"],
  ["x/a.pdf", "a.pdf"],
  ["", "no files"],
]);

tableTest("why there is no program", (files: readonly string[]) => noProgram(files).reason, [
  [[], "It has no files."],
  [["a.pdf"], "No program was found. It has a.pdf."],
  [["a.EXE"], "a.EXE was built for another system. It has a.EXE."],
  [
    ["a.exe", "b.bat"],
    "Only b.bat says how to start it, and that runs only on Windows. It has a.exe and b.bat.",
  ],
]);

tableTest("the commonest other language is named", ([files, least]: readonly [string, number]) => {
  return otherLanguage(files.split(" "), least)?.reason.match(/in (.*?),/)?.[1];
}, [
  [["a.cs a.go b.go", 1], "Go"],
  [["a.go b.go", 2], undefined],
  [["a.kts", 0], "Kotlin"],
  [["build.gradle.kts", 0], undefined],
]);

const FAILED = { code: 2, signal: null };
tableTest("a compiler that fails is quoted", (result: ToolResult) => {
  return toolFailed("cc", result).reason;
}, [
  [{ exit: undefined, output: "error" }, "cc ran past the time limit."],
  [{ exit: FAILED, output: " \n" }, "cc exited with status 2."],
  [{ exit: FAILED, output: "\none?\r\ntwo" }, "cc exited with status 2: one?"],
  [{ exit: FAILED, output: "one\nan Error" }, "cc exited with status 2: an Error."],
]);

Deno.test("an error keeps eight lines of 300 characters", () => {
  const long = "x".repeat(300);
  const { output } = didNotBuild({ message: "", lines: [long, `${long}y`, ..."\t2345678"] });
  assert.deepEqual(output, [long, `${long}…`, ..." 23456"]);
});
