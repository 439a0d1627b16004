import assert from "node:assert/strict";
import { describeLaunch } from "../../../lib/programs/describe.ts";
import { describeState, foundPortTaken, NoShow } from "../../../lib/programs/evidence.ts";

const crash = { type: "EOFError", message: "", summary: "EOFError at bot.py:3" };
const CRASHED = { output: [], exit: { code: 1, signal: null }, crash };

Deno.test("a wait for the keyboard is the cause, and not the crash that follows it", () => {
  assert.equal(
    describeState(CRASHED),
    " It exited with status 1. It stopped with EOFError at bot.py:3.",
  );
  assert.equal(
    describeState({ ...CRASHED, stuck: "We had no answer." }),
    " We had no answer.",
  );
  assert.equal(describeState({ output: [] }), "");
});

Deno.test("a program that never came is told what it did instead", () => {
  const killed = { output: [], exit: { code: 139, signal: "SIGSEGV" } };
  assert.equal(
    new NoShow("connect", killed).message,
    "The program was killed by SIGSEGV and did not connect.",
  );
  assert.equal(
    new NoShow("connect", { output: [], listeningOn: [80] }, 1500).message,
    "The program did not connect within 1.5 s. It was listening on port 80.",
  );
});

Deno.test("a taken port is known from the words of each system", () => {
  const lines = [
    "Address already in use",
    "listen EADDRINUSE",
    "Only one usage of each socket address",
  ];
  assert.ok(lines.every((line) => foundPortTaken({ output: ["Starting", line] })));
  assert.ok(foundPortTaken({ ...CRASHED, crash: { ...crash, message: "Address in use" } }));
  assert.ok(!foundPortTaken({ output: ["Connection refused"] }));
});

Deno.test("a launch is described by only what is special about it", () => {
  const launch = { label: "", command: { words: [] }, input: "", role: "client" } as const;
  assert.equal(describeLaunch(launch), "Runs as a client.");
  assert.equal(
    describeLaunch({
      ...launch,
      label: "Game",
      fixedPort: 3333,
      fixedCallback: 7000,
      input: "c\n1\n",
    }),
    'Runs Game as a client, always on port 3333, called back on port 7000, typing "c" and "1".',
  );
});
