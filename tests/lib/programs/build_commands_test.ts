// What a build makes of its files, with tools that print nothing and always succeed.
import assert from "node:assert/strict";
import { basename } from "node:path";
import { IS_WINDOWS } from "../../../lib/common/system.ts";
import { build } from "../../../lib/programs/build/mod.ts";
import { findTool } from "../../support/tools.ts";
import { type Files, folderWith } from "./build_support.ts";

async function buildOf(files: Files, output = "") {
  const folder = folderWith(files);
  const runs: string[] = [];
  const result = await build({ folder, files: Object.keys(files).sort() }, {
    runTool({ words }) {
      runs.push(words.slice(1).join(" "));
      return Promise.resolve({ exit: { code: output ? 1 : 0, signal: null }, output });
    },
  });
  const commands = result.candidates.map(({ command: { words: [program, ...args] } }) =>
    [basename(program!), ...args].join(" ")
  );
  return { ...result, folder, runs, commands };
}

Deno.test("Deno is given a submission's own settings, and never any from above it", async () => {
  const usesOwn = async (files: Files) =>
    !(await buildOf({ "bot.ts": "", ...files })).commands[0]!.includes("--no-config");
  assert.deepEqual([await usesOwn({}), await usesOwn({ "deno.json": "{}" })], [false, true]);
});

Deno.test("a script's interpreter is looked for here if its path is another computer's", {
  ignore: IS_WINDOWS,
}, async () => {
  assert.deepEqual((await buildOf({ run: "#!/bin/sh\n" })).commands, ["run"]);
  assert.deepEqual((await buildOf({ run: "#!/opt/none/bin/sh\n" })).commands, ["sh ./run"]);
  const { folder } = await buildOf({ "run.sh": "a\r\n", "packed.sh": "a\r\n\0" });
  assert.deepEqual(
    ["run.sh", "packed.sh"].map((name) => Deno.readTextFileSync(`${folder}/${name}`)),
    ["#!/usr/bin/env bash\na\n", "a\r\n\0"],
  );
});

Deno.test("candidates come likeliest first, with their roles, and chores are left out", {
  ignore: IS_WINDOWS,
}, async () => {
  const files = {
    "server.sh": "",
    "build.sh": "",
    "client.sh": "",
    "input.txt": "top",
    "a/input.txt": "deep",
  };
  const { candidates, input } = await buildOf(files);
  assert.deepEqual([candidates.map(({ label, role }) => `${label} ${role}`), input], [[
    "client.sh client",
    "server.sh server",
  ], "top"]);
});

Deno.test("C with no main is no program, and a compiler's first error is the reason", {
  ignore: !findTool("gcc", "cc", "clang"),
}, async () => {
  assert.match(
    (await buildOf({ "a.c": "// int main()" })).problem!.reason,
    /^None of its C or C\+\+ files has a main/,
  );
  const reasonFor = async (output: string) =>
    (await buildOf({ "a.c": "int main() {}" }, output)).problem!.reason;
  assert.equal(
    await reasonFor("./a.c:1:2: warning: x\n./a.c:3:4: fatal error: no b.h\n./a.c:5:6: error: y"),
    "a.c:3: no b.h.",
  );
  assert.equal(await reasonFor("ld: a.o: undefined reference to f"), "undefined reference to f.");
  assert.equal(await reasonFor("Killed"), "The compiler exited with status 1: Killed.");
});

Deno.test(
  "Java's tests are not compiled, and its first error names the student's file and symbol",
  { ignore: !findTool("javac") },
  async () => {
    assert.match(
      (await buildOf({ "A.java": "class A {}" })).problem!.reason,
      /^None of its Java classes has a main/,
    );
    const error = "b/sources/0/A.java:7: error: cannot find symbol\n  symbol:   class B\n1 error";
    const { problem, runs, folder } = await buildOf({
      "src/A.java": "class A { void main() {} }",
      "src/test/T.java": "class T { void main() {} }",
    }, error);
    assert.deepEqual([problem!.reason, runs.length], [
      "src/A.java:7: cannot find symbol (class B).",
      1,
    ]);
    assert.match(Deno.readTextFileSync(`${folder}/${runs[0]!.split("@")[1]}`), /^\S*\/A\.java$/);
  },
);
