import assert from "node:assert/strict";
import { crashIn } from "../../../lib/programs/crash.ts";
import { tableTest } from "../../support/table.ts";
import { findTool } from "../../support/tools.ts";
import { built } from "./build_support.ts";

const summaryOf = (text: string) => crashIn(text.split("\n"))?.summary;

Deno.test("a Java trace gives its root cause and the student's own frame", () => {
  const trace = `Host: Exception in thread "main" java.lang.RuntimeException: wrapped
\tat uk.Game.main(Game.java:30)
Caused by: java.util.NoSuchElementException: No line found
\tat java.base/java.util.Scanner.nextLine(Scanner.java:1651)
\tat uk.Game.ask(Game.java:17)
\t... 1 more`;
  assert.deepEqual(crashIn(trace.split("\n")), {
    type: "java.util.NoSuchElementException",
    message: "No line found",
    place: "Game.java:17",
    summary: "java.util.NoSuchElementException at Game.java:17",
  });
  assert.equal(
    summaryOf("java.io.EOFException\n\tat Wire.read(Wire.java:3)"),
    "java.io.EOFException at Wire.java:3",
  );
  assert.equal(
    summaryOf(
      "Error: Could not find or load main class A\nCaused by: java.lang.ClassNotFoundException: A",
    ),
    "Error: Could not find or load main class A",
  );
});

Deno.test("C++ says what it threw", () => {
  const text =
    "terminate called after throwing an instance of 'std::out_of_range'\n  what():  stoi";
  assert.equal(summaryOf(text), "std::out_of_range: stoi");
});

Deno.test("ordinary output is no crash", () => {
  assert.equal(summaryOf("Error: that square is taken\nYou win"), undefined);
});

for (
  const [tool, file, source, summary] of [
    [
      "python3",
      "bot.py",
      'import json\njson.loads("")',
      "json.decoder.JSONDecodeError at bot.py:2",
    ],
    ["node", "bot.js", "\nnull.x", "TypeError at bot.js:2"],
    [Deno.execPath(), "bot.ts", '\nDeno.readFileSync("none")', "NotFound at bot.ts:2"],
  ] as const
) {
  Deno.test(`the crash of a real ${file} is found`, { ignore: !findTool(tool) }, async () => {
    assert.equal(summaryOf((await built({ [file]: source })).printed[0]!), summary);
  });
}

const node = (gap: number) => `TypeError: no${"\n".repeat(gap)}    at f (/x/a.mjs:3:1) {`;
const launcher = (words: string) => [`Error: ${words}`, `Error: ${words}`] as const;

tableTest("each runtime's way of stopping is read", summaryOf, [
  ["Error: Main method not found in A, please define it as:", "Error: Main method not found in A"],
  launcher("Main method is not static"),
  launcher("Unable to access jarfile a"),
  launcher("Unable to initialize main class A"),
  launcher("LinkageError occurred"),
  ['\x1b[31mException in thread "a" E: m\r\n\tat sun.A.f(A.java:1)', "E: m"],
  [
    'Exception in thread "a" E\n\tat com.sun.A.f(A.java:1)\n\tat sunny.B.f(B.java:2)',
    "E at B.java:2",
  ],
  ["java.io.IOException: closed\nBye", undefined],
  ['  File "a.py", line 1\n  File "C:\\Python311\\Lib\\b.py", line 2\nE', "E at a.py:1"],
  ['  File "a.py", line 1\n  File "/x/site-packages/b.py", line 2\nE', "E at a.py:1"],
  ['  File "<stdin>", line 1\nE: m', "E: m"],
  ['  File "a.py", line 1\nnot an error', undefined],
  ...["No module named x", "cannot import name x", "File too large", "No space left"].map((hint) =>
    [`  File "a.py", line 1\nE: ${hint}`, `E at a.py:1 (${hint})`] as const
  ),
  ["terminating due to uncaught exception of type std::x: m\nBye", "std::x: m"],
  ["terminating with uncaught exception of type int", "int"],
  ["terminate called without an active exception", "terminate: called without an active exception"],
  [node(7), "TypeError at a.mjs:3"],
  [node(8), undefined],
  ["Error [ERR_X]: m\n    at f (/x/node_modules/a.js:1:1)\n    at /x/b.js:2:1", "Error at b.js:2"],
  ["error: Uncaught (in promise) Odd: m", "Odd: m"],
]);
