import assert from "node:assert/strict";
import { join } from "node:path";
import { spareDescriptors } from "../../../lib/common/descriptors.ts";
import { systemCodeOf, systemReason } from "../../../lib/common/errors.ts";
import { waitForLock } from "../../../lib/common/file_lock.ts";
import { formatOf, readLog } from "../../../lib/common/json_lines.ts";
import { pausedMs } from "../../../lib/common/pauses.ts";
import { Recorder } from "../../../lib/common/record_file.ts";
import { cacheFolder, IS_WINDOWS } from "../../../lib/common/system.ts";
import { linesOf as linesInChunks, readBytes } from "../../../lib/common/text_file.ts";
import { withReplaced } from "../../support/fake_system.ts";
import { linesOf, scratchFile, scratchPath } from "../../support/files.ts";
import { virtualTest } from "../../support/virtual_time.ts";

const FORMAT = { format: "notes", version: 1 };

Deno.test("a recorded game has one header, and nothing after a line that could not be written", async () => {
  const path = scratchPath("record.jsonl");
  const [recorder, other] = [await Recorder.open(path, FORMAT), await Recorder.open(path, FORMAT)];
  const [ann, bo] = [recorder.newGame("ann"), other.newGame("bo")];
  recorder.newGame("unplayed");
  ann({ n: 1 });
  bo({ n: 2 });
  ann({ n: 3 });
  assert.throws(() => ann({ n: 4n }));
  ann({ n: 5 });
  bo({ n: 6 });
  recorder.close();
  other.close();
  const lines = Deno.readTextFileSync(path).trim().split("\n").map((line) => JSON.parse(line));
  assert.deepEqual(lines.map(({ player, n }) => player ?? n), ["ann", 1, "bo", 2, 3, 6]);
  assert.deepEqual(lines.map(({ game }) => game === lines[0].game), [
    true,
    true,
    false,
    false,
    true,
    false,
  ]);
});

Deno.test("blank lines in a log are passed over without a warning", () => {
  const lines = () => linesOf(` \n${JSON.stringify(FORMAT)}\n\n{}`);
  assert.deepEqual(
    [...readLog({ name: "log", lines, warn: assert.fail }, FORMAT)].map(({ number }) => number),
    [2, 4],
  );
  assert.deepEqual([lines(), linesOf('{"form'), linesOf("Rank,Name")].map(formatOf), [
    "notes",
    "",
    undefined,
  ]);
});

Deno.test("a line may have 16 MB, and no more", () => {
  const megabytes = Array(16).fill(new Uint8Array(2 ** 20).fill(97));
  assert.equal([...linesInChunks("big", megabytes)].length, 1);
  assert.throws(
    () => [...linesInChunks("big", [...megabytes, Uint8Array.of(97)])],
    /big:1: This line is longer/,
  );
});

Deno.test("part of a file is read, as far as there is any", () => {
  const path = scratchFile("digits", Uint8Array.of(1, 2, 3, 4));
  assert.deepEqual(
    [readBytes(path, 2, 1), readBytes(path, 9, 3), readBytes(path, 1, 9), readBytes(`${path}x`)]
      .map(String),
    ["2,3", "4", "", ""],
  );
});

virtualTest("a lock is tried until it is had, in the way that was asked", async () => {
  const tries: boolean[] = [];
  const file = {
    tryLock: (isExclusive: boolean) => Promise.resolve(tries.push(isExclusive) === 3),
  };
  await waitForLock(file as Deno.FsFile, {
    isExclusive: false,
    signal: new AbortController().signal,
  });
  assert.deepEqual(tries, [false, false, false]);
});

Deno.test("spare descriptors are counted until one is refused, and all given back", {
  ignore: IS_WINDOWS,
}, async () => {
  for (
    const [refusal, most, spare] of [[new Error(), 9, 3], [new Error(), 2, 2], [
      new Deno.errors.NotFound(),
      9,
      9,
    ]] as const
  ) {
    let open = 0;
    const openSync = () => {
      if (open === 3) throw refusal;
      open++;
      return { close: () => open-- };
    };
    assert.deepEqual([await withReplaced(Deno, { openSync }, () => spareDescriptors(most)), open], [
      spare,
      0,
    ]);
  }
});

Deno.test("only a gap of more than 300 ms counts as a pause, and then in full", async () => {
  let now = Math.ceil(performance.now());
  const totals = await withReplaced(
    performance,
    { now: () => now },
    () =>
      [0, 300, 301, 50, 1000].map((gapMs) => {
        now += gapMs;
        return pausedMs();
      }),
  );
  assert.deepEqual(totals.map((total) => Math.round(total - totals[0]!)), [0, 0, 301, 301, 1301]);
});

Deno.test("a system's error is told without its number, and caches go where the user says", async () => {
  assert.equal(systemReason(new Error("No such file. (os error 2): open 'x'")), "no such file");
  assert.deepEqual(
    ["ENOENT", "ERR_INVALID_ARG"].map((code) => systemCodeOf(Object.assign(new Error(), { code }))),
    ["ENOENT", undefined],
  );
  const folder = await withReplaced(
    Deno,
    { env: { get: (name: string) => name } },
    () => cacheFolder("java"),
  );
  assert.equal(folder, join("XDG_CACHE_HOME", "battleships", "java"));
});

Deno.test("lines are the same wherever the chunks are cut", () => {
  const bytes = new TextEncoder().encode("ab\rc\nd\r\n\né\r");
  for (let first = 2; first < bytes.length; first++) {
    for (let second = first + 1; second < bytes.length; second++) {
      const chunks = [bytes.slice(0, first), bytes.slice(first, second), bytes.slice(second)];
      assert.deepEqual([...linesInChunks("cut", chunks)], linesOf("ab\nc\nd\n\né"));
    }
  }
});
