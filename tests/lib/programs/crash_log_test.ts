import assert from "node:assert/strict";
import { sleep } from "../../../lib/common/wait.ts";
import { CrashLog } from "../../../lib/programs/crash_log.ts";
import { virtualTest } from "../../support/virtual_time.ts";

const CAUGHT = "java.lang.NumberFormatException: x\n\tat Bot.parse(Bot.java:7)\n";
const inThread = (name: string) => `Exception in thread "${name}" ${CAUGHT}`;
const python = (outer: string) =>
  `Traceback (most recent call last):\n  File "${outer}", line 9, in run\n    parse()\n` +
  '  File "/x/bot.py", line 7, in parse\njson.decoder.JSONDecodeError: x\n';

function thrownIn(...pieces: string[]) {
  const log = new CrashLog();
  for (const piece of pieces) log.add(piece, "stderr");
  return log.list({ hasExited: true });
}

Deno.test("each exception is found, however the output is cut and however much follows", () => {
  const rows = [
    [inThread("a"), "java.lang.NumberFormatException at Bot.java:7"],
    [
      `${CAUGHT}Caused by: java.io.IOException\n\tat Wire.f(Wire.java:2)\n`,
      "java.io.IOException at Wire.java:2",
    ],
    ["terminate called after throwing an instance of 'std::x'\n  what():  m\n", "std::x: m"],
    ["TypeError: no\n    at f (/x/a.js:3:1)\n", "TypeError at a.js:3"],
    [python("/x/bot.py"), "json.decoder.JSONDecodeError at bot.py:7"],
  ] as const;
  const text = rows.map(([trace]) => `${trace}Error: only words\n`).join("");
  for (const pieces of [[text], [...text], [text, "tick\n".repeat(50_000)]]) {
    assert.deepEqual(thrownIn(...pieces).map(({ summary }) => summary), rows.map((row) => row[1]));
  }
});

Deno.test("an exception that is caught differs from the same one uncaught", () => {
  const sides = (...traces: string[]) => thrownIn(...traces).map((it) => it.endsSideThread);
  assert.deepEqual(sides(CAUGHT, CAUGHT, inThread("main")), [false, false]);
  assert.deepEqual(sides(CAUGHT, inThread("Thread-0"), inThread("Thread-1")), [false, true]);
  const inSideThread = python("/usr/lib/python3.11/threading.py");
  assert.deepEqual(sides(python("bot.py"), python("main.py"), inSideThread), [false, false, true]);
});

Deno.test("other output in the middle of a trace does not hide it", () => {
  const log = new CrashLog();
  for (const character of CAUGHT) {
    log.add(character, "stderr");
    log.add("tick\n", "stdout");
  }
  assert.equal(log.list({ hasExited: true })[0]!.place, "Bot.java:7");
  const [thrown] = thrownIn(python("bot.py").replaceAll("\n", "\ntick\n"));
  assert.equal(thrown!.summary, "json.decoder.JSONDecodeError at bot.py:7");
});

virtualTest(
  "an exception has the times at which its traces began, once they are whole",
  async () => {
    const log = new CrashLog();
    const times = () =>
      log.list({ hasExited: false }).map((it) => [it.place, it.firstAt, it.lastAt]);
    const [heading, frame] = inThread("a").split(/(?<=\n)/);
    log.add(heading!, "stderr");
    assert.deepEqual(times(), []);
    await sleep(50);
    log.add(frame!, "stderr");
    await sleep(950);
    assert.deepEqual(times(), [["Bot.java:7", 0, 0]]);
    log.add(inThread("a"), "stderr");
    await sleep(1000);
    assert.deepEqual(times(), [["Bot.java:7", 0, 1000]]);
  },
);

Deno.test("only the latest hundred kinds are kept", () => {
  const thrown = thrownIn(...Array.from({ length: 500 }, (_, n) => CAUGHT.replace("7", `${n}`)));
  assert.deepEqual([thrown.length, thrown.at(-1)!.place], [100, "Bot.java:499"]);
});

Deno.test("an exception with a very long message is found wherever the output is cut", () => {
  const text = inThread("main").replace(": x", `: ${"1".repeat(1500)}`);
  for (const cut of [0, 20, 1400]) {
    assert.equal(thrownIn(text.slice(0, cut), text.slice(cut))[0]?.place, "Bot.java:7");
  }
});

Deno.test("a trace is closed after a megabyte of output, however few lines that is", () => {
  const cause = "Caused by: java.io.IOException\n";
  const typeAfter = (lines: number) =>
    thrownIn(CAUGHT, ...Array(lines).fill(`${"x".repeat(65_000)}\n`), cause)[0]!.type;
  assert.deepEqual([10, 20].map(typeAfter), [
    "java.io.IOException",
    "java.lang.NumberFormatException",
  ]);
});

Deno.test("a Python exception of any name is not mistaken for an error printed after it", () => {
  for (const name of ["Exception", "socket.timeout", "StopIteration", "BadFrame"]) {
    const trace = python("bot.py").replace("json.decoder.JSONDecodeError", `tick\n${name}`);
    assert.equal(thrownIn(trace, "OSError: closing\n")[0]!.type, name);
  }
});
