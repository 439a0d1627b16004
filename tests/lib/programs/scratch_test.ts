import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { IS_WINDOWS } from "../../../lib/common/system.ts";
import { scratchPath } from "../../support/files.ts";
import { Process } from "../../support/program.ts";

const MODULE = new URL("../../../lib/programs/scratch.ts", import.meta.url);

/** Holds two folders, one with read-only contents, until its input ends. */
const RUN = `
  import { withScratchFolder } from "${MODULE}";
  await withScratchFolder((outer) => withScratchFolder(async () => {
    Deno.mkdirSync(outer + "/work");
    Deno.writeTextFileSync(outer + "/work/bot.py", "");
    if (Deno.build.os !== "windows") Deno.chmodSync(outer + "/work", 0o500);
    console.log("in " + outer);
    await Deno.stdin.read(new Uint8Array(1));
  }));`;

function newTemporary() {
  const parent = scratchPath("temporary");
  Deno.mkdirSync(parent);
  const start = async () => {
    const run = new Process([Deno.execPath(), "eval", RUN], { TMPDIR: parent, TEMP: parent });
    return { run, folder: (await run.sees(/in (.+)\n/))[1]! };
  };
  const finish = async (run: Process) => {
    await run.endInput();
    assert.equal((await run.finished()).code, 0, run.stderr);
  };
  const runOnce = async () => finish((await start()).run);
  return { parent, start, finish, runOnce, names: () => readdirSync(parent).sort() };
}

Deno.test("the next run clears a killed run's folders, and leaves a live run's", async () => {
  const { start, finish, runOnce, names } = newTemporary();
  const live = await start();
  const ofLive = names();
  const killed = await start();
  await killed.run.stop("SIGKILL");
  assert.ok(names().includes(basename(killed.folder)));
  await runOnce();
  assert.deepEqual(names(), ofLive);
  assert.deepEqual(readdirSync(join(live.folder, "work")), ["bot.py"]);
  await finish(live.run);
  assert.deepEqual(names(), []);
});

Deno.test("runs that start together keep their own folders", async () => {
  const { start, finish, names } = newTemporary();
  const runs = await Promise.all([start(), start(), start(), start()]);
  for (const { folder } of runs) assert.deepEqual(readdirSync(folder), ["work"]);
  await Promise.all(runs.map(({ run }) => finish(run)));
  assert.deepEqual(names(), []);
});

Deno.test("a look-alike and a link are left alone", { ignore: IS_WINDOWS }, async () => {
  const { parent, runOnce, names } = newTemporary();
  Deno.mkdirSync(join(parent, "battleships-12345678-notes/kept"), { recursive: true });
  Deno.writeTextFileSync(join(parent, "battleships-abcdef01.lock"), "");
  Deno.symlinkSync("battleships-12345678-notes", join(parent, "battleships-abcdef01-link"));
  await runOnce();
  assert.deepEqual(names(), ["battleships-12345678-notes", "battleships-abcdef01-link"]);
  assert.deepEqual(readdirSync(join(parent, "battleships-12345678-notes")), ["kept"]);
});

Deno.test("even root leaves another user's folders", { ignore: Deno.uid() !== 0 }, async () => {
  const { parent, start, runOnce, names } = newTemporary();
  await (await start()).run.stop("SIGKILL");
  const left = names();
  assert.equal(left.length, 3);
  for (const name of left) Deno.chownSync(join(parent, name), 65534, 65534);
  await runOnce();
  assert.deepEqual(names(), left);
});
