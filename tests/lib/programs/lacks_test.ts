import assert from "node:assert/strict";
import { readClassJars } from "../../../lib/programs/build/class_jars.ts";
import { versionIn, versionNeeded } from "../../../lib/programs/build/java_versions.ts";
import { build, type BuildOptions } from "../../../lib/programs/build/mod.ts";
import { lacking, problemOf } from "../../../lib/programs/build/problems.ts";
import { syntaxLack } from "../../../lib/programs/build/python_versions.ts";
import { findTool } from "../../../lib/programs/build/tools.ts";
import { lackShownIn, withBuildProblem } from "../../../lib/programs/lacks.ts";
import type { Roles } from "../../../lib/programs/roles.ts";
import { type Files, folderWith, javaMain, projectOf } from "./build_support.ts";

const said = (code: number, output: string) =>
  Promise.resolve({ exit: { code, signal: null }, output });

/** Builds with a compiler that always fails with this output, and is Java 11's if asked. */
async function verdictOn(files: Files, output: string, options: Partial<BuildOptions> = {}) {
  const runTool: BuildOptions["runTool"] = ({ words }) =>
    words.includes("-version") ? said(0, "javac 11.0.2") : said(1, output);
  const { problem } = await build(projectOf(files), { runTool, ...options });
  return `${problem?.kind}: ${problem?.reason}`;
}

const javac = (message: string, index = 0): string =>
  `.battleships-build/java0/sources/${index}/A.java:1: error: ${message}\n`;
const noPackage = (name: string, index = 0) => javac(`package ${name} does not exist`, index);
const GAME = { "A.java": javaMain("A", "B.b", "package com.me.ships;\n") };
const ROCKETS = { ...GAME, "build.gradle": "implementation 'org.acme:rockets:0.0.1'" };
const withJava = { ignore: !findTool("javac") };

Deno.test("a missing Java package is ours only if it is a library's", withJava, async () => {
  const two = { ...ROCKETS, "B.java": "package com.me.ships; class B {}" };
  const cases: [Files, string, RegExp][] = [
    [ROCKETS, noPackage("org.acme.fuel"), /^missing-tool.*-Dartifact=org.acme:rockets:0.0.1/],
    [ROCKETS, noPackage("rockets"), /^missing-tool/],
    [two, javac("cannot find symbol") + noPackage("org.acme", 1), /^missing-tool/],
    [GAME, noPackage("org.json"), /^missing-tool.*org.json.*extra jars/],
    [{ ...GAME, "lib/j.jar": "org/json/A.class" }, noPackage("org.json.typo"), /^did-not-build/],
    [GAME, noPackage("org.acme.fuel"), /^did-not-build/],
    [ROCKETS, noPackage("com.me.ships.model"), /^did-not-build/],
    [ROCKETS, noPackage("model"), /^did-not-build/],
    [ROCKETS, noPackage("java.utl"), /^did-not-build/],
    [ROCKETS, javac("';' expected"), /^did-not-build/],
  ];
  for (const [files, output, verdict] of cases) {
    assert.match(await verdictOn(files, output), verdict, output);
  }
});

Deno.test("a class's jars are copied in, and stand for declared ones", withJava, async () => {
  const jars = readClassJars(folderWith({ "rockets-2.jar": "jar", "fx/javafx.base.jar": "fx" }));
  assert.match(await verdictOn(ROCKETS, noPackage("org.acme.typo"), { jars }), /^did-not-build/);
  const project = projectOf({ "A.java": javaMain("A", "1", "import javafx.util.Pair;") });
  let command = "";
  const runTool: BuildOptions["runTool"] = ({ words }) => {
    command = words.join(" ");
    return said(0, "");
  };
  await build(project, { jars, runTool });
  const copied = (path: string): string => Deno.readTextFileSync(`${project.folder}/${path}`);
  assert.equal(copied(/[^:;]*rockets-2\.jar/.exec(command)![0]), "jar");
  assert.equal(copied(`${/--module-path=(\S+)/.exec(command)![1]}/javafx.base.jar`), "fx");
});

Deno.test("a JavaFX application needs no main method", withJava, async () => {
  const files = {
    "App.java": "import javafx.application.Application; public class App extends Application {}",
    // Stands in for the library, which this machine may not have.
    "javafx/application/Application.java":
      "package javafx.application; public class Application {}",
  };
  const runTool: BuildOptions["runTool"] = async ({ words: [tool, ...args], cwd }) => {
    const own = args.filter((word) => !/^--(module-path|add-modules)=/.test(word));
    const { code, stderr } = await new Deno.Command(tool!, { args: own, cwd }).output();
    return said(code, new TextDecoder().decode(stderr));
  };
  const { candidates, problem } = await build(projectOf(files), { runTool });
  assert.deepEqual([candidates.map(({ label }) => label), problem], [["App"], undefined]);
});

Deno.test("a library that cannot be read is not the student's fault", async () => {
  const jars = { paths: [`${folderWith({})}/gone.jar`], digest: "" };
  assert.match(await verdictOn(GAME, "", { jars }), /^missing-tool: Cannot read .*gone\.jar/);
});

Deno.test("source is too new only if the JDK is older than it needs", withJava, async () => {
  const using = (code: string) => verdictOn({ "A.java": javaMain("A", code) }, javac("expected"));
  assert.match(await using("record P(int x) {}"), /^missing-tool: It needs Java 16 /);
  assert.match(await using("var x = 1"), /^did-not-build/);
  assert.deepEqual(["javac 1.8.0_392", "javac 21", "?"].map(versionIn), [8, 21, undefined]);
});

Deno.test("newer Java is known by its syntax and its errors", () => {
  const noMethod = (method: string, type: string): string =>
    `  symbol:   method ${method}()\n  location: variable x of type ${type}\n`;
  const cases: [number, string, string?][] = [
    [0, "switch (x) { case A: run(a -> b); default: record(1); } // record P(int x)"],
    [0, 'if (x instanceof Ship && y) print("case 1 ->"); int a_ = MAX_;'],
    [0, "class A { } } void main(String[] a) { }"],
    [0, "", noMethod("getFirst", "Fleet")],
    [14, "switch (x) { case 1, 2 -> run(); }"],
    [15, 'String s = """\n a""";'],
    [16, "if (x instanceof Ship s) run();"],
    [17, "sealed interface A permits B {}"],
    [21, "switch (x) { case Ship s -> run(); }"],
    [21, "", noMethod("getFirst", "List<Cell>")],
    [21, "", "class file has wrong version 65.0, should be 61.0"],
    [22, "list.forEach(_ -> run());"],
    [25, "void main() { }"],
  ];
  for (const [version, text, errors = ""] of cases) {
    assert.equal(versionNeeded(text, errors), version, text + errors);
  }
});

Deno.test(
  "a missing header is ours only if it is a library's",
  { ignore: !findTool("gcc") },
  async () => {
    const including = (header: string, more: Files = {}) =>
      verdictOn(
        { "a.c": "int main() {}", ...more },
        `a.c:1:10: fatal error: ${
          header.slice(1, -1)
        }: No such file or directory\n  1 | #include ${header}`,
      );
    assert.match(await including("<ncurses.h>"), /^missing-tool.*libncurses-dev/);
    assert.match(await including("<winsock2.h>"), /^missing-tool.*Windows/);
    assert.match(await including("<acme/fuel.h>"), /^missing-tool/);
    assert.match(await including("<acme.h>", { Makefile: "LIBS = -lacme" }), /^missing-tool/);
    const continued = { Makefile: "bot: a.c\n\t$(CC) a.c -o bot \\\n\t-lacme\n" };
    assert.match(await including("<acme.h>", continued), /^missing-tool/);
    const script = { "test.sh": "gcc a.c && nc -lp 3333\nss -ltn\n" };
    for (const header of ["<p.h>", "<tn.h>"]) {
      assert.match(await including(header, script), /^did-not-build/, header);
    }
    for (const header of ['"board.h"', '"net2/link.h"', "<stdoi.h>", "<sys/sokcet.h>"]) {
      assert.match(await including(header), /^did-not-build/, header);
    }
    const linking = "/usr/bin/ld: cannot find -lacme: No such file or directory";
    assert.match(await verdictOn({ "a.c": "int main() {}" }, linking), /^missing-tool.*libacme/);
  },
);

Deno.test("a compiler that ran out of room is not the student's fault", withJava, async () => {
  const full = javac("error while writing A: No space left on device");
  assert.match(await verdictOn(GAME, full), /^missing-tool.*disk is full/);
  const quoted = `${javac("';' expected")}    print("No space left on device")`;
  assert.match(await verdictOn(GAME, quoted), /^did-not-build/);
  const runTool = () => Promise.reject(Object.assign(new Error("full"), { code: "ENOSPC" }));
  assert.match(await verdictOn(GAME, "", { runTool }), /^missing-tool.*disk is full/);
});

Deno.test("a language that we do not build is not tried, unless it is only a part", async () => {
  assert.match(await verdictOn({ "Game.cs": "" }, ""), /^missing-tool.*C#.*command\.txt/);
  assert.match(await verdictOn({ "a.go": "", "command.txt": "./bot" }, ""), /^missing-tool.*Go/);
  assert.match(await verdictOn({ "build.gradle.kts": "" }, ""), /^no-program/);
  const mistake = "error 0 1 SyntaxError: bad";
  assert.match(await verdictOn({ "bot.py": "(", "x.rs": "" }, mistake), /^did-not-build/);
  const scripts = { "build.ps1": "", "run.ps1": "" };
  assert.match(await verdictOn({ "bot.py": "(", ...scripts }, mistake), /^did-not-build/);
  assert.match(await verdictOn(scripts, ""), /^missing-tool.*PowerShell/);
});

Deno.test("a program's last words show a missing package, but not a missing file", () => {
  const project = projectOf({
    "requirements.txt": "# fleet\nPy-Rockets>=1.0",
    "package.json": '{"dependencies": {"@acme/fuel": "1"}}',
    "lib/rich.py": "",
  });
  const python = (name: string): string => `ModuleNotFoundError: No module named '${name}'`;
  const node = (name: string): string => `Error: Cannot find module '${name}'`;
  const cases: [string, RegExp?][] = [
    [python("yaml"), /pyyaml/],
    [python("rockets"), /Py-Rockets/],
    [python("_curses"), /Python's curses/],
    ...["sokcet", "fleet", "rich", "numpy.typo"].map((name): [string] => [python(name)]),
    [node("@acme/fuel/tank"), /@acme\/fuel\./],
    [node("ws"), /npm package ws/],
    ...["./ws", "nett"].map((name): [string] => [node(name)]),
    ["java.lang.NoClassDefFoundError: com/google/gson/Gson", /com.google.gson/],
    ["java.lang.NoClassDefFoundError: ships/Board"],
    ["Error: JavaFX runtime components are missing, and are required", /openjfx/],
    ["compiled by a more recent version of the Java Runtime (class file version 65.0)", /Java 21/],
    ["./a: error while loading shared libraries: libz.so.1: cannot open shared", /libz.so.1/],
    ["./run.sh: line 2: dotnet: command not found", /Install dotnet/],
    ["./run.sh: line 2: pyhton: command not found"],
    ["OSError: [Errno 28] No space left on device", /disk is full/],
  ];
  for (const [line, lack = /^$/] of cases) {
    assert.match(lackShownIn([line], project, { isSandboxed: false }) ?? "", lack, line);
  }
  assert.equal(lackShownIn(["No space left on device"], project, { isSandboxed: true }), undefined);
});

Deno.test("a role is not missing if this machine could not build a part of the project", () => {
  const unstarted = { kind: "did-not-start", reason: "", output: [] };
  const tried = { launches: [{}], failures: [{ problem: unstarted }] } as unknown as Roles;
  const kindAfter = (problem: Parameters<typeof withBuildProblem>[1]): string =>
    withBuildProblem(tried, problem).failures[0]!.problem.kind;
  assert.equal(kindAfter(lacking("")), "missing-tool");
  assert.equal(kindAfter(problemOf("did-not-build", "")), "did-not-start");
});

Deno.test("Python code that a later version would take is ours, and a slip is theirs", () => {
  const lines = [
    'print(f"{d["a"]}")',
    "type Cell = int",
    "def first[T](x):",
    "match x:",
    'print(f"{x")',
    "type = 3 4",
  ];
  assert.deepEqual(lines.map((line) => syntaxLack(line, 11)?.match(/3.\d+/)?.[0]), [
    "3.12",
    "3.12",
    "3.12",
    undefined,
    undefined,
    undefined,
  ]);
  assert.equal(syntaxLack("type Cell = int", 12), undefined);
  const lackFor = (line: string) => lackShownIn([line], projectOf({}), { isSandboxed: true });
  assert.match(
    lackFor("ImportError: cannot import name 'batched' from 'itertools' (unknown)")!,
    /3.12/,
  );
  assert.equal(lackFor("ImportError: cannot import name 'bached' from 'itertools'"), undefined);
  assert.match(lackFor("Please pip install pyfiglet")!, /package pyfiglet/);
});
