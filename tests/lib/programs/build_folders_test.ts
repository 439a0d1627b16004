import assert from "node:assert/strict";
import { partsFor, readCFiles, relatedTo } from "../../../lib/programs/build/c_source.ts";
import { bareCode } from "../../../lib/programs/build/code.ts";
import { distance, isInside, ownFiles, readText } from "../../../lib/programs/build/files.ts";
import { describeFiles, noProgram } from "../../../lib/programs/build/found.ts";
import { commandIn, givenCommand } from "../../../lib/programs/build/given.ts";
import { gradleDependencies } from "../../../lib/programs/build/gradle.ts";
import { withCompiledClasses } from "../../../lib/programs/build/java_given.ts";
import { javaPackageLack } from "../../../lib/programs/build/java_packages.ts";
import {
  fullNames,
  neededBy,
  readJavaSources,
  sourceRoot,
} from "../../../lib/programs/build/java_source.ts";
import { readJavaScript } from "../../../lib/programs/build/javascript.ts";
import { coordinatesOf } from "../../../lib/programs/build/maven.ts";
import { otherLanguage } from "../../../lib/programs/build/other_languages.ts";
import { nodeLack, pythonLack } from "../../../lib/programs/build/packages.ts";
import { didNotBuild, toolFailed } from "../../../lib/programs/build/problems.ts";
import { syntaxLack } from "../../../lib/programs/build/python_versions.ts";
import { startedBy } from "../../../lib/programs/build/scripts.ts";
import type { EntryPoint, ToolResult } from "../../../lib/programs/build/types.ts";
import { workingFolder } from "../../../lib/programs/build/working_folder.ts";
import { Workspace } from "../../../lib/programs/unpack/workspace.ts";
import { wrappersIn } from "../../../lib/programs/unpack/wrappers.ts";
import { scratchPath } from "../../support/files.ts";
import { sortingTest, tableTest } from "../../support/table.ts";
import { type Files, folderWith } from "./build_support.ts";
import { signal } from "./unpack_support.ts";

const projectOf = (files: Files) => ({
  folder: folderWith(files),
  files: Object.keys(files).sort(),
});
const empty = (paths: string) => Object.fromEntries(paths.split(" ").map((path) => [path, ""]));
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

tableTest("comments and literals are not code", bareCode, [
  ["a// b\nc", "a \nc"],
  ["a/* b\n*/c/* d", "a c "],
  ['a"""\n"b"\n"""c', "a c"],
  ['a"b\\"//"c', "a c"],
  ['a"b\nc', "a \nc"],
  ["a'\"'b'\\u0041'c", "a b c"],
  ["1'000'000", "1'000'000"],
]);

const javaOf = (files: Files) => readJavaSources(projectOf(files));

tableTest("what a Java file declares", ([file, text]: readonly string[]) => {
  return javaOf({ [file!]: text! }).map((source) =>
    [
      source.className,
      fullNames(source),
      source.hasMain && "main",
      source.isTest && "test",
    ].filter(Boolean).join(" ")
  ).join();
}, [
  [["A (1).java", "class B { class C {} } enum D {}"], "A B,D"],
  [["A.java.txt", "package a . b; public final class B { void main () {} }"], "B a.b.B main"],
  [["A.java", "interface B {} public non-sealed class C {}"], "C B,C"],
  [["A.java", "public @interface B {}"], "B B"],
  [["1.java", "void main() {}"], "Main Main main"],
  [["A.java", "record A() { /* void main( */ }"], "A A"],
  [["A.java", "import javafx.application.*; class A extends Application {}"], "A A main"],
  [["A.java", "class A extends Application {}"], "A A"],
  [["src/test/A.java", ""], "A A test"],
  [["A.java", "import static org.mockito.M.*;"], "A A test"],
  [["A.java", "import junit.framework.T;"], "A A test"],
  [["module-info.java", ""], ""],
  [["package-info.java", ""], ""],
]);

tableTest("where a file's packages start", ([file, packageName]: readonly string[]) => {
  return sourceRoot({ file: file!, packageName: packageName! });
}, [
  [["src/a/b/X", "a.b"], "src"],
  [["a/b/X", "a.b"], "."],
  [["ca/b/X", "a.b"], "ca/b"],
  [["src/X", ""], "src"],
]);

Deno.test("a main class needs the nearest copy of each class that it can see and names", () => {
  const sources = javaOf({
    "m/Main.java": "import p.C; class Main { A a; C c; D d; }",
    "m/A (1).java": "class A {}",
    "m/A2.java": "class Unused {}",
    "A.java": "class A {}",
    "m/B.java": "class B {}",
    "p/C.java": "package p; class C { E e; }",
    "p/E.java": "package p; class E {}",
    "q/D.java": "package q; class D {}",
  });
  const main = sources.find(({ className }) => className === "Main")!;
  assert.deepEqual(neededBy(main, sources).map(({ file }) => file), [
    "m/Main.java",
    "m/A (1).java",
    "p/C.java",
    "p/E.java",
  ]);
});

tableTest("what a C file is", ([file, text]: readonly string[]) => {
  return readCFiles(projectOf({ [file!]: text! })).flatMap((it) => [it.isCpp, it.hasMain]);
}, [
  [["a.C", "int\nmain (void)"], [false, true]],
  [["a.c", " # include <iostream>\nmain()"], [true, true]],
  [["a.c++", "auto main()"], [true, true]],
  [["a.cxx", "// int main(\nint domain()"], [true, false]],
  [["a.cs", "int main()"], []],
]);

Deno.test("a C program is linked with what it does not include, or else with what it names", () => {
  const files = readCFiles(projectOf({
    "a.c": '#include "x/b.h"\n#include "c.c"\nint main()',
    ...empty("b.c c.c d.c old/b.c"),
    "b.h": "",
    "e.c": "int main()",
  }));
  const named = (some: typeof files) => some.map(({ file }) => file).join(" ");
  assert.equal(named(partsFor(files[0]!, files)), "b.c d.c old/b.c");
  assert.equal(named(relatedTo(files[0]!, files)), "a.c b.h c.c b.c");
});

tableTest("scripts are modules only if all of them can be", (files: Files) => {
  const project = projectOf(files);
  const { length } = readJavaScript(project);
  return [length, readText(project, "package.json")];
}, [
  [{ "a.js": 'import"x"', "b.js": "1" }, [2, '{"type":"module"}']],
  [{ "a.ts": "export const a" }, [1, '{"type":"module"}']],
  [{ "a.js": "import x", "b.js": "exports.b = 1" }, [2, "{}"]],
  [{ "a.js": "import x", "b.js": "require(1)" }, [2, "{}"]],
  [{ "a.js": "import x", "b.cjs": "require(1)" }, [2, '{"type":"module"}']],
  [{ "a.js": "import x", "package.json": '{"type":"commonjs"}' }, [1, '{"type":"commonjs"}']],
  [{ "a.js": "import(x)", "package.json": "{" }, [1, "{}"]],
  [{ "a.js": "window.x; net" }, [1, "{}"]],
  [{ "a.js": "document.x", "b.js": "jQuery", ...empty("a.d.ts a.min.js a.config.js") }, [0, ""]],
]);

const pip = (name: string) => `It needs the Python package ${name}. Install that with pip.`;
tableTest("a missing Python module is a package only on evidence", (
  [name, files]: readonly [string, Files],
) => pythonLack(name, projectOf(files)), [
  [["numpy", {}], pip("numpy")],
  [["PIL", {}], pip("pillow")],
  [["numpy.x", {}], undefined],
  [["numpy", empty("a/numpy.py")], undefined],
  [["numpy", empty("numpy/a.py")], undefined],
  [["numpy", empty("numpy.txt")], pip("numpy")],
  [["winreg", {}], "It needs winreg, which is Windows's. Try it on Windows."],
  [["_ssl", {}], "It needs Python's ssl. Install a Python that has it."],
  [["serial", { "a/requirements-dev.txt": "x\nPySerial==3" }], pip("PySerial")],
  [["a_b", { "pyproject.toml": 'dependencies = ["x", "a-b>=1"]' }], pip("a-b")],
  [["ab", { "environment.yml": "  - ab.py" }], pip("ab.py")],
  [["ab", { "notes.txt": "ab", "Pipfile": "# ab" }], undefined],
]);

tableTest("so is a missing Node module", ([name, files]: readonly [string, Files]) => {
  return nodeLack(name, projectOf(files))?.match(/package (\S+)\. /)?.[1];
}, [
  [["lodash/fp", {}], "lodash"],
  [["./lodash", {}], undefined],
  [["lodash", empty("lodash.mjs")], undefined],
  [["odd", { "package.json": "{" }], undefined],
  [["odd", { "package.json": '{"dependencies":{"odd":""}}', "odd.js": "" }], "odd"],
  [["@a/b/c", { "a/package.json": '{"devDependencies":{"@a/b":""}}' }], "@a/b"],
]);

tableTest("newer syntax is the machine's lack only on an older Python", (line: string) => {
  return [9, 10, 11, 12, 13, 14].filter((minor) => syntaxLack(line, minor)).at(-1);
}, [
  ["  match x: # y", 9],
  ["match = x", undefined],
  ["except* E:", 10],
  ["type A[T] = int", 11],
  ["async def f[T]():", 11],
  ['f"{a["b"]}"', 11],
  ["f\"{a['b']}\"", undefined],
  ["except A, B:", 13],
]);

tableTest("a missing Java package is a library's only on evidence", (
  [name, declared, own]: readonly string[],
) => {
  const missing = declared!.split(" ").filter(Boolean).map((text) => {
    const [group = "", name = "", version = ""] = text.split(":");
    return { group, name, version };
  });
  const project = projectOf(own ? { "A.java": `package ${own};` } : {});
  return javaPackageLack(name!, project, { missing, jars: [] })
    ?.replace(/^It needs (the library )?| its jar to the extra jars\.$| Install .*/g, "");
}, [
  [["javafx.scene", ""], "JavaFX."],
  [["java.utl", "a.b:utl"], undefined],
  [["com.google.gson.x", ""], "that has com.google.gson. Add"],
  [["org.jsonx", ""], undefined],
  [["org.json", "", "org.json.mine"], undefined],
  [
    ["x.kryo", "a:kryo-net:1"],
    "a:kryo-net:1. Run mvn dependency:get -Dartifact=a:kryo-net:1, or add",
  ],
  [["x.kryo", "a;b:kryo:1"], "a;b:kryo:1. Add"],
  [["x.net", "a:kryo-net"], undefined],
  [["com.me.kryo", "a:kryo", "com.me"], undefined],
  [["com.me.kryo", "com.me:kryo", "com.me"], "com.me:kryo. Add"],
  [["org.b.x", "org.a:one org.b.c:two"], "org.b.c:two. Add"],
  [["uk.ac.x", "org.a:one org.b:two"], "org.a:one. Add"],
  [["org.json", "org.a:one"], "that has org.json. Add"],
]);

tableTest("the dependencies of a Gradle script", ([script, settings = ""]: readonly string[]) => {
  return gradleDependencies(script!, settings).map(coordinatesOf).join(" ");
}, [
  [["api 'a:b:1'; compileOnly(\"c:d:2\")\nruntimeOnly 'e:f'"], "a:b:1 c:d:2 e:f"],
  [["testImplementation 'a:b:1'"], ""],
  [["// api 'a:b:1'\n/*\napi 'a:b:2'\n*/"], ""],
  [["url 'https://x'; api 'a:b:1.+'"], "a:b"],
  [["api platform('a:b:1')"], ""],
  [["compile group: 'a', name: 'b', version: '1'"], "a:b:1"],
  [["v = '2'\napi \"a:b:${v}\"", "v=1"], "a:b:2"],
  [['api "a:b:$v"', "v=1"], "a:b:1"],
  [["api(libs.my.b)", 'v = "3"\nmy-b = { module = "a:b", version.ref = "v" }'], "a:b:3"],
  [["api libs.b", 'b = "a:b:4"'], "a:b:4"],
]);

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
