import assert from "node:assert/strict";
import { crashIn } from "../../../lib/programs/crash.ts";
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
