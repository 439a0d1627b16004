import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { findTool } from "../../support/tools.ts";
import { built, folderWith, javaMain } from "./build_support.ts";

function test(tool: string, name: string, fn: () => Promise<void>) {
  Deno.test({ name, ignore: !findTool(tool), fn });
}

test("python3", "Python starts from scripts and from packages", async () => {
  const flat = await built({
    "-play.py": Buffer.from("import board\nprint(board.N) # é", "latin1"),
    "board.py": "N = int(1)",
    "old.py": "def (",
  });
  assert.deepEqual([flat.labels, flat.printed], [["-play.py"], ["1"]]);
  for (const [folder, from] of [["x/ships/", "."], ["x/ships/", "ships."], ["", "."]]) {
    const { printed } = await built({
      [`${folder}__main__.py`]: `from ${from}board import N\nprint(N)`,
      [`${folder}board.py`]: "N = 2",
    });
    assert.deepEqual(printed, ["2"]);
  }
});

test("python3", "a syntax error in an imported module did not build", async () => {
  const { problem, labels } = await built({ "bot.py": "import board", "board.py": "\nprint 1" });
  assert.deepEqual(labels, []);
  assert.match(problem!.reason, /^board\.py:2: SyntaxError/);
  assert.equal(problem!.output[1], "print 1");
});

test("gcc", "each C main is linked with the rest, and its last words are kept", async () => {
  const main = (name: string) =>
    `#include <stdio.h>\n#include <unistd.h>\n#include "wire.h"\nint main() { printf("${name}%d", n(4)); _exit(0); }`;
  const { printed } = await built({
    "src/client.c": main("c"),
    "src/server.c": main("s"),
    "src/wire.c": "#include <math.h>\nint n(int x) { return sqrt(x); }",
    "old/wire.c": "int n(int x) { return 0; }",
    "@broken.c": "int (",
    "include/wire.h": "int n(int);",
  });
  assert.deepEqual(printed, ["c2", "s2"]);
  const broken = await built({ "a/bot.c": "int main() {\n  return x;\n}" });
  assert.match(broken.problem!.reason, /^a\/bot\.c:2: .*undeclared/);
  const unlinked = await built({ "bot.c": "int f(); int main() { return f(); }" });
  assert.equal(unlinked.problem?.kind, "did-not-build");
});

test("g++", "a command finds the C++ program that it names, which also runs alone", async () => {
  const source = '#include <cstdio>\nint main() { std::puts("hi"); }';
  const { printed, folder } = await built({ "main.cpp": source }, { run: "./bot {port}" });
  assert.deepEqual(printed, ["hi"]);
  assert.deepEqual((await built({ ships: Deno.readFileSync(`${folder}/bot`) })).printed, ["hi"]);
});

test("node", "JavaScript ignores a package.json above it, and obeys its own", async () => {
  const folder = `${folderWith({ "package.json": '{"type":"module"}' })}/inner`;
  const common = await built({
    "a.js": 'console.log(require("./b"))',
    "b.js": "module.exports = 1",
  }, { folder });
  assert.deepEqual(common.printed, ["1"]);
  const modules = await built({
    "package.json": '{"main":"z.js"}',
    "z.js": 'import "node:net"; console.log("z")',
    "game.js": "",
  });
  assert.deepEqual(modules.printed, ["z", ""]);
  assert.match(
    (await built({ "bot.js": "\nlet = = 1" })).problem!.reason,
    /^bot\.js:2: SyntaxError/,
  );
});

Deno.test("TypeScript written for Node runs", async () => {
  const { printed } = await built({
    "src/index.ts":
      'import * as net from "net"; import { n } from "./n"; console.log(`${net.isIP(n)}`);',
    "src/n.ts": 'export const n: string = "::1";',
  });
  assert.deepEqual(printed, ["6"]);
});

test("bash", "scripts from Windows run, with the start script first", async () => {
  const { labels, printed } = await built({
    "build.sh": "echo no",
    "other": "\ufeff#!/bin/sh\r\necho 2\r\n",
    "start.sh": "\ufeffecho 1\r\n\r\n",
  });
  assert.deepEqual([labels, printed], [["start.sh", "other"], ["1", "2"]]);
});

test(
  "bash",
  "command.txt is read however it was saved, and the teacher's comes first",
  async () => {
    const files = {
      "x/Command.txt": Buffer.from("\ufeff# how\r\nbash “my bot.sh” {port}\r\n", "utf16le"),
      "x/my bot.sh": "echo $1\r\n",
      "x/broken.c": "int main() {",
    };
    assert.deepEqual((await built(files)).printed, ["{port}"]);
    assert.deepEqual((await built(files, { run: "bash 'my bot.sh' 7" })).printed, ["7"]);
  },
);

test("bash", "a command still finds what lies beside the original", async () => {
  const origin = `${folderWith({ "shared.sh": "echo 3", "ann/a": "" })}/ann`;
  assert.deepEqual((await built({ a: "" }, { run: "bash ../shared.sh", origin })).printed, ["3"]);
});

Deno.test("what cannot start says why", async () => {
  for (const text of ["a\0b\0\0 c", "echo a\0", 'echo "a', "", "./nothing", "Just run it"]) {
    assert.equal((await built({ "command.txt": text })).problem?.kind, "bad-command", text);
  }
  const essay = await built({ "report.pdf": "%PDF", "__MACOSX/._Game.java": "" });
  assert.equal(essay.problem?.reason, "No program was found. It has report.pdf.");
  assert.match((await built({ "run.bat": "game.exe" })).problem!.reason, /only on Windows/);
  const { problem } = await built({ a: "" }, { run: "no-such-compiler a" });
  assert.deepEqual([problem?.kind, problem?.tool], ["missing-tool", "no-such-compiler"]);
});

test("javac", "a name that the system refuses did not build, but a bug is thrown", async () => {
  const { problem } = await built({ "A.java": javaMain("A".repeat(300), "1") });
  assert.equal(problem?.kind, "did-not-build");
  assert.match(problem.reason, /^Its files could not be prepared/);
  const runTool = () => Promise.reject(new Error("a bug that mentions an os error"));
  await assert.rejects(built({ "A.java": javaMain("A", "1") }, { runTool }), /a bug/);
});

Deno.test("a missing compiler is named, and Deno stands in for Node", async () => {
  // In a process of its own, since tests that run side by side share the environment.
  const code = `import { built } from "${import.meta.resolve("./build_support.ts")}";
    for (const file of ["A.java", "a.py", "a.c"]) {
      console.log((await built({ [file]: "" })).problem.tool);
    }
    console.log((await built({ "a.js": 'console.log(require("net").isIP("::1") + "")' })).printed[0]);`;
  const { stdout } = await new Deno.Command(Deno.execPath(), {
    args: ["eval", code],
    env: { PATH: folderWith({}) },
  }).output();
  assert.equal(new TextDecoder().decode(stdout), "javac\npython3\ngcc\n6\n");
});
