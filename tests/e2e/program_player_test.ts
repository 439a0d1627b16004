import assert from "node:assert/strict";
import { python, starter } from "../support/bots.ts";
import { runHere } from "../support/in_process.ts";
import { folderOf, project } from "../support/students.ts";

Deno.test("a command and a folder play each other", { ignore: !python }, async () => {
  const players = ["--player", `exec:${starter("python3")}`, "--opponent", folderOf(project())];
  const { code, json, stderr } = await runHere(
    "play",
    ...players,
    "--games",
    "2",
    "--seed",
    "1",
    "--json",
  );
  assert.equal(code, 0, stderr);
  assert.deepEqual(json().map(({ result }) => /^(win|loss)$/.test(result)), [true, true]);
});

Deno.test("a program's mistake ends the game, and is explained", { ignore: !python }, async () => {
  const opponent = folderOf(project(["return [MISS, x, y]", "return [][0]"]));
  const { code, stdout, stderr } = await runHere(
    "play",
    "--player",
    "ai",
    "--opponent",
    opponent,
    "--seed",
    "1",
  );
  assert.equal(code, 1);
  assert.match(stdout + stderr, /IndexError at bot.py:\d+/);
});
