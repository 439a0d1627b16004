import assert from "node:assert/strict";
import { IS_WINDOWS } from "../../../lib/common/system.ts";
import { bareCode } from "../../../lib/programs/build/code.ts";
import { distance, isInside, ownFiles } from "../../../lib/programs/build/files.ts";
import { describeFiles, noProgram } from "../../../lib/programs/build/found.ts";
import { givenCommand } from "../../../lib/programs/build/given.ts";
import { javaCommand, ownJars } from "../../../lib/programs/build/java_command.ts";
import { withCompiledClasses } from "../../../lib/programs/build/java_given.ts";
import { didNotBuild, succeeded, toolFailed } from "../../../lib/programs/build/problems.ts";
import { checkedCommandLine } from "../../../lib/programs/command_line.ts";
import { crashIn } from "../../../lib/programs/crash.ts";
import { interfaceIn, sourceOf } from "../../../lib/programs/source_hints.ts";
import { folderWith, projectOf } from "./build_support.ts";

const POSIX = { ignore: IS_WINDOWS };

Deno.test("a submission is described by its kinds of file, and by the layout of its Java", () => {
  for (
    const [files, found] of [
      ["", "no files"],
      ["a/essay.pdf b.txt c.txt d.txt", "essay.pdf, b.txt, c.txt and 1 more"],
      ["A.java B.java.txt pom.xml x.py", "2 Java files (Maven layout) and 1 Python file"],
      ["A.java build.gradle.kts gradlew.bat gradle-wrapper.jar", "1 Java file (Gradle layout)"],
      ["A.java nbproject/x a.jar", "1 Java file (NetBeans layout) and 1 jar"],
      ["A.java .classpath", "1 Java file (Eclipse layout)"],
      ["A.java a.iml", "1 Java file (IntelliJ layout)"],
      ["a.c b.cpp c.mjs d.ts", "1 C file, 1 C++ file, 1 JavaScript file and 1 TypeScript file"],
      ["A.class r.sh r.cmd", "1 class file, 1 shell script and 1 batch file"],
    ] as const
  ) {
    const list = files.split(" ").filter(Boolean);
    assert.equal(describeFiles(list, list), found);
  }
});

Deno.test("a submission with no program is told the likeliest reason", () => {
  assert.equal(noProgram([]).reason, "It has no files.");
  assert.match(
    noProgram(["a.exe", "r.bat"], "No main.").reason,
    /^No main\. It has a.exe and r.bat\.$/,
  );
  assert.match(noProgram(["a.exe", "r.bat"]).reason, /^Only r.bat says how to start it/);
  assert.match(noProgram(["a.exe"]).reason, /^a.exe was built for another system/);
  assert.equal(
    noProgram([..."abcdefgh"]).reason,
    "No program was found. It has a, b, c, d, e, f and 2 more.",
  );
});

Deno.test("a compiler's failure is one short sentence, with at most eight lines under it", () => {
  const { reason, output } = didNotBuild({
    place: "A.java:3",
    message: "bad",
    lines: Array(9).fill("x".repeat(301)),
  });
  assert.deepEqual([reason, output], ["A.java:3: bad.", Array(8).fill(`${"x".repeat(300)}…`)]);
  assert.equal(didNotBuild({ message: "what?", lines: [] }).reason, "what?");
  const exit = { code: 2, signal: null };
  assert.equal(
    toolFailed("gcc", { exit, output: "note\nan Error" }).reason,
    "gcc exited with status 2: an Error.",
  );
  assert.equal(
    toolFailed("gcc", { exit, output: "\nnote\nmore" }).reason,
    "gcc exited with status 2: note.",
  );
  assert.equal(
    toolFailed("gcc", { exit: undefined, output: "" }).reason,
    "gcc ran past the time limit.",
  );
  const exits = [{ code: 0, signal: null }, { code: 0, signal: "SIGKILL" }, exit, undefined];
  assert.deepEqual(exits.map((exit) => succeeded({ exit, output: "" })), [
    true,
    false,
    false,
    false,
  ]);
});

Deno.test("hidden files, installed libraries and environments are not a student's own", () => {
  const names = [
    ".git/a",
    "a/.b",
    "__MACOSX/a",
    "a/node_modules/b",
    "env/pyvenv.cfg",
    "env/a.py",
    "envoy/a.py",
    "a/b.c",
  ];
  const project = projectOf(Object.fromEntries(names.map((name) => [name, ""])));
  assert.deepEqual(ownFiles({ ...project, files: [...names, "a", "gone"] }), [
    "envoy/a.py",
    "a/b.c",
  ]);
});

Deno.test("a file beside another is nearest, and one above it furthest", () => {
  const files = ["a/Z", "a/b/Z", "a/b/c/Z", "Z", "d/Z"];
  assert.deepEqual(
    files.toReversed().sort((x, y) => distance("a/M", x) - distance("a/M", y)),
    files,
  );
  assert.deepEqual(["/a", "/a/..b", "/ab", "/"].map((path) => isInside("/a", path)), [
    true,
    true,
    false,
    false,
  ]);
  assert.deepEqual(
    ownJars({ folder: "", files: ["x.jar", "a/maven-wrapper.jar", "a/y.JAR"] }, "a/M"),
    ["a/y.JAR", "x.jar"],
  );
});

Deno.test("comments and literals are not code", () => {
  const source = `a // b\nc /* d\ne */ f "g\\"h" i '"' j """k\n""" l`;
  assert.equal(bareCode(source).replace(/\s/g, ""), "acfijl");
});

Deno.test("a student's command is its first real line, without the step that compiles", () => {
  for (
    const [text, command] of [
      ["# How to run\n\njava Game\njava Other", "java Game"],
      ["javac *.java && java Game", "java Game"],
      ["gcc a.c\n./a.out", "./a.out"],
      ["python3\u00a0“my bot.py”", 'python3 "my bot.py"'],
    ] as const
  ) {
    const project = projectOf({ "a/b/command.txt": "deeper", "z/Command.txt.txt": text });
    assert.deepEqual(givenCommand(project), {
      label: "z/Command.txt.txt",
      text: command,
      folders: ["z"],
      isTeachers: false,
    });
    assert.deepEqual(givenCommand(project, "run")!.folders, [".", "z", "a/b"]);
  }
});

Deno.test(
  "Java runs from above its sources, and a given command finds what we compiled",
  POSIX,
  () => {
    const command = javaCommand("java", { folder: "/p", files: [] }, {
      name: "uk.Game",
      root: "a/src/main",
      paths: ["out", "a/x.jar", "out", "odd:name"],
    });
    assert.deepEqual(command, {
      words: ["java", "-cp", "./../out:./x.jar", "uk.Game"],
      cwd: "/p/a",
    });
    const built = [{ label: "uk.Game", file: "a/src/main/uk/Game.java", rank: 0, command }];
    const ours = "./out:./a/x.jar";
    for (
      const [given, run] of [
        ["java uk.Game 1 2", `java -cp ${ours}:. uk.Game 1 2`],
        ["java -ea -classpath bin Game -x", `java -ea -cp ${ours}:bin uk.Game -x`],
        ["java src/Game.java", `java -cp ${ours}:. uk.Game`],
        ["java Other", "java Other"],
        ["python3 Game", "python3 Game"],
      ] as const
    ) assert.equal(withCompiledClasses(given.split(" "), "/p", built).join(" "), run);
  },
);

Deno.test("a command needs a program, and any script that it names first", () => {
  const cwd = folderWith({ "bot.ts": "" });
  const check = (...args: string[]) =>
    checkedCommandLine([Deno.execPath(), ...args], cwd).words.slice(1);
  assert.deepEqual(check("-A", "bot.ts", "log.js"), ["-A", "bot.ts", "log.js"]);
  assert.deepEqual(check("-cp", "a.jar:b.jar"), ["-cp", "a.jar:b.jar"]);
  assert.throws(() => check("-A", "none.ts"), /"none.ts": there is no such file/);
  assert.throws(() => checkedCommandLine([]), /is empty/);
  assert.throws(() => checkedCommandLine(["./none"], cwd), /no such program.*Put quotes/);
  assert.throws(() => checkedCommandLine(["./none.py"], cwd), /no such program.*python3/);
});

Deno.test("a source shows whether its program has windows, wants a terminal or may ask", () => {
  for (
    const [source, signs] of [
      ["import javax.swing.JFrame;", "java asks"],
      ["class A extends Frame {", "java asks"],
      ["from tkinter import *", "other asks"],
      ["#include <SDL2/SDL.h>", "other asks"],
      ["System.console().readLine()", "silent asks"],
      ["new Scanner(System.in)", "asks"],
      ["class Frame { InputStream in; }", ""],
    ] as const
  ) {
    const { windows, terminal, mayAsk } = interfaceIn(source);
    assert.equal([windows, terminal, mayAsk && "asks"].filter(Boolean).join(" "), signs, source);
  }
  assert.equal(
    sourceOf(projectOf({ "a.py": "A", "b.txt": "B", "c.h": "", "d.java": "D" })),
    "A\nD",
  );
});

Deno.test("a crash is the last one printed, placed in the student's own code", () => {
  for (
    const [text, summary] of [
      [
        'Exception in thread "a" A\n\tat G.a(G.java:1)\nException in thread "b" B\n\tat G.b(G.java:2)',
        "B at G.java:2",
      ],
      [
        'Exception in thread "a" A\n\tat G.a(G.java:1)\nCaused by: B\n\tat java.net.S.c(S.java:9)',
        "B at G.java:1",
      ],
      ["java.io.IOException: caught\nTrying again", undefined],
      [
        "Error: Main method not found in class G, please define the main method as:",
        "Error: Main method not found in class G",
      ],
      [
        '  File "/x/a.py", line 1\n  File "b.py", line 2\n  File "/usr/lib/python3.9/socket.py", line 3\nOSError: no',
        "OSError at b.py:2",
      ],
      ['  File "<string>", line 1\n\x1b[31mValueError: no\x1b[0m', "ValueError: no"],
      ['  File "a.py", line 1\nis where I saved it', undefined],
      [
        "terminate called without an active exception",
        "terminate: called without an active exception",
      ],
      ["libc++abi: terminating due to uncaught exception of type int", "int"],
      [
        "RangeError [ERR_X]: no\n    at f (node:net:1:1)\n    at g (/x/node_modules/m.js:2:2)\n    at /x/bot.js:7:1\nNode.js v22",
        "RangeError at bot.js:7",
      ],
    ] as const
  ) assert.equal(crashIn(text.split("\n"))?.summary, summary);
});
