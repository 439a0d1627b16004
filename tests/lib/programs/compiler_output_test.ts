import assert from "node:assert/strict";
import { buildC } from "../../../lib/programs/build/c.ts";
import { buildJava } from "../../../lib/programs/build/java.ts";
import { buildJavaScript } from "../../../lib/programs/build/javascript.ts";
import { build } from "../../../lib/programs/build/mod.ts";
import { buildPython } from "../../../lib/programs/build/python.ts";
import type { BuildOptions, LanguageBuild } from "../../../lib/programs/build/types.ts";
import { FULL_DISK } from "../../../lib/programs/full_disk.ts";
import { tableTest } from "../../support/table.ts";
import { findTool } from "../../support/tools.ts";
import { type Files, folderWith } from "./build_support.ts";

// What is made of a compiler's words. The compiler must be installed, but the test speaks for it.

const needs = (tool: string) => ({ ignore: Deno.build.os === "windows" || !findTool(tool) });

/** `answer` gives the output of a failed run, nothing for a good one, or null for one that hangs. */
function contextOf(files: Files, answer: (command: string) => string | null | undefined | false) {
  const commands: string[] = [];
  const runTool: BuildOptions["runTool"] = ({ words }) => {
    commands.push(words.slice(1).join(" "));
    const output = answer(commands.at(-1)!);
    const exit = output === null ? undefined : { code: output ? 1 : 0, signal: null };
    return Promise.resolve({ exit, output: output || "" });
  };
  const project = { folder: folderWith(files), files: Object.keys(files).sort() };
  return { ...project, runTool, commands, libraries: { jars: [], missing: [] } };
}
const outcomeOf = (
  { entries, problem }: LanguageBuild,
) => [...entries.map(({ label }) => label), ...problem ? [problem.reason, ...problem.output] : []];

const MAIN = "int main() {}";
const lacksLibrary = (
  name: string,
) => [`It needs the library ${name}. Install its development package.`];

tableTest("a C compiler's first error", async (output: string | null) => {
  return outcomeOf(await buildC(contextOf({ "a.c": MAIN }, () => output)));
}, [
  ["In main:\n././a.c:3:7: error: no\n  3 | x\n    | ^\n more\n", [
    "a.c:3: no.",
    "a.c:3:7: error: no",
    "  3 | x",
    "    | ^",
  ]],
  ["a.c:3:7: fatal error: no\r\nstop", ["a.c:3: no.", "a.c:3:7: fatal error: no"]],
  ["x.o: undefined reference to `f'", [
    "undefined reference to `f'.",
    "undefined reference to `f'",
  ]],
  ["multiple definition of `f'; x.o", [
    "multiple definition of `f'.",
    "multiple definition of `f'",
  ]],
  ["/usr/bin/ld: cannot find -lsfml-net", lacksLibrary("libsfml-net")],
  ["ld: library not found for -lz", lacksLibrary("libz")],
  ["ld: library 'z' not found", lacksLibrary("libz")],
  ["odd", ["The compiler exited with status 1: odd.", "odd"]],
  [null, ["The compiler ran past the time limit."]],
], needs("gcc"));

const BROKEN = "b.c:1:1: error: no";
tableTest("a C program is built from what it needs", async (failing: RegExp) => {
  const context = contextOf({ "a.c": MAIN, "b.c": "" }, (words) => failing.test(words) && BROKEN);
  return [outcomeOf(await buildC(context))[0], context.commands.length];
}, [
  [/nothing/, ["a.c", 3]],
  [/-c \.\/b\.c/, ["a.c", 3]],
  [/1\.o -x c/, ["a.c", 4]],
  [/-c \.\/a\.c/, ["b.c:1: no.", 2]],
  [/-lm/, ["b.c:1: no.", 4]],
], needs("gcc"));

Deno.test(
  "C++ is tried in a newer standard, and headers hide none of the system's",
  needs("g++"),
  async () => {
    const files = { "src/a.cc": MAIN, "inc/net/a.h": "" };
    const context = contextOf(files, (words) => /^-O1/.test(words) && BROKEN);
    assert.deepEqual(outcomeOf(await buildC(context)), ["src/a.cc"]);
    assert.match(
      context.commands[1]!,
      /^-std=gnu\+\+2a .* -x c\+\+ -iquote .\/inc\/net -idirafter .\/inc\/net -iquote .\/inc -idirafter .\/inc -c /,
    );
  },
);

tableTest("a Python error counts only in what the program imports", async (output: string) => {
  const files = { "a.py": "import b\nrun()", "b.py": "x\nmatch y:", "c.py": "x" };
  return outcomeOf(await buildPython(contextOf(files, () => output)));
}, [
  ["version 11\nerror 2 1 bad", ["a.py"]],
  ["version 11\nerror 1 2 bad", ["b.py:2: bad.", "b.py:2: bad", "match y:"]],
  ["version 9\nerror 1 2 bad", ["It needs Python 3.10 or later. Install that."]],
], needs("python3"));

tableTest("how a Python package is started", async (files: Files) => {
  const context = contextOf(files, () => undefined);
  const { words, cwd } = (await buildPython(context)).entries[0]!.command;
  const args = words.slice(2).filter((word) => !word.includes("runpy"));
  return `${cwd!.slice(context.folder.length)} ${args.join(" ")}`;
}, [
  [{ "a/main.py": "import a", "a/a.py": "" }, "/a ./main.py"],
  [{ "a/b/main.py": "  from b import c" }, "/a -m b.main"],
  [{ "a/b/c/main.py": "from .. import d" }, "/a -m b.c.main"],
  [{ "a/b/main.py": "from . import d", "a/__init__.py": "" }, " -m a.b.main"],
  [{ "a/b/main.py": "from . import d\nopen('map')", "map": "" }, " -c ./a b.main"],
  [{ "main.py": "from . import d" }, "/.battleships-build -m submission.main"],
], needs("python3"));

tableTest("Node's syntax error", async (output: string) => {
  return outcomeOf(await buildJavaScript(contextOf({ "a.js": "" }, () => output)));
}, [
  ["/x/a.js:3\r\nlet (\r\n    ^\r\n\r\nSyntaxError: no\n  at", [
    "a.js:3: SyntaxError: no.",
    "a.js:3: SyntaxError: no",
    "let (",
    "    ^",
  ]],
  ["/x/a.js:3\nTypeError: no", ["a.js"]],
], needs("node"));

const javacError = (index: number, message: string) =>
  `b/sources/${index}/A.java:4: error: ${message}\n`;
const JAVA = "class A { public static void main(String[] a) { new B(); } }";

tableTest("javac's first error", async (output: string | null) => {
  return outcomeOf(await buildJava(contextOf({ "A.java": JAVA, "x/B.java": "" }, () => output)));
}, [
  [`${javacError(1, "lost")}  symbol:   class C\nNote: so\n\n${javacError(1, "later")}2 errors`, [
    "x/B.java:4: lost (class C).",
    "x/B.java:4: error: lost",
    "  symbol:   class C",
  ]],
  [javacError(0, "no") + javacError(1, "package org.json does not exist"), [
    "It needs the library that has org.json. Add its jar to the extra jars.",
  ]],
  [`${javacError(0, "package Board does not exist")}1 error`, [
    "A.java:4: package Board does not exist.",
    "A.java:4: error: package Board does not exist",
  ]],
  ["at lombok.javac.X", [
    "Its Lombok does not work with this JDK. Install the JDK that it was written for.",
  ]],
  [null, ["javac ran past the time limit."]],
], needs("javac"));

tableTest("a full disk is believed only from the compiler's own words", async (output: string) => {
  const context = contextOf({ "a.c": MAIN }, () => output);
  return (await build(context, context)).problem!.reason;
}, [
  ["No space left on device", FULL_DISK],
  [`${BROKEN}\n 1 | puts("No space left on device")`, "b.c:1: no."],
], needs("gcc"));

tableTest("a submission's candidates, or why it has none", async (files: Files) => {
  const context = contextOf(files, () => undefined);
  const { candidates, problem } = await build(context, context);
  return [...candidates.map(({ label }) => label), problem?.reason.replace(/[.,] .*/, "")].join();
}, [
  [{ "a.py": "run()", "b.go": "" }, "a.py,"],
  [{ "a.py": "run()", "b.go": "", "c.go": "" }, "a.py,It is written in Go"],
  [{ "a.py": "run()", "b.ps1": "", "c.ps1": "" }, "a.py,"],
  [{ "b.ps1": "" }, "It is written in PowerShell"],
  [{ "b.pl": "#!/bin/sh" }, "b.pl,"],
  [{ "build.sh": "" }, "build.sh,"],
  [{ "build.sh": "", "my_test.sh": "", "z.command": "" }, "z.command,"],
  [{ "a.py": "run()", "b.sh": "", "launch_it.bash": "" }, "launch_it.bash,a.py,b.sh,"],
  [{ "command.txt": "java Game\0 client" }, "command.txt: The command has a NUL character in it."],
  [{ "command.txt": "# none" }, "command.txt: The command is empty."],
  [{ "command.txt": "./a", "a.go": "" }, "It is written in Go"],
], needs("python3"));
