import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../../lib/common/errors.ts";
import { zipOf } from "../../../lib/common/zip.ts";
import { Budget, MAX_ARCHIVE_DEPTH } from "../../../lib/programs/unpack/limits.ts";
import * as unpack from "../../../lib/programs/unpack/mod.ts";
import { Tree } from "../../../lib/programs/unpack/tree.ts";
import { scratchFile, scratchPath } from "../../support/files.ts";
import { fc } from "../../support/property.ts";
import { folderOf, patched, signal, unpacked, zipFileOf } from "./unpack_support.ts";

const onLinux = { ignore: Deno.build.os !== "linux" };

Deno.test("a bad archive is that student's refusal and nobody else's", async () => {
  const good = await zipOf({ "a.py": "print(1)\n".repeat(1000) });
  let nested = good;
  for (let i = 0; i < MAX_ARCHIVE_DEPTH; i++) nested = await zipOf({ "n.zip": nested });
  const cases: Record<string, [Uint8Array | string, RegExp]> = {
    "cut.zip": [good.subarray(0, 60), /damaged/],
    "crc.zip": [patched(good, (record) => record.writeUInt32LE(1, 16)), /damaged/],
    "liar.zip": [patched(good, (record) => record.writeUInt32LE(1, 24)), /damaged/],
    "big.zip": [patched(good, (record) => record.writeUInt32LE(2 ** 30, 24)), /256 MB/],
    "locked.zip": [patched(good, (record) => record.writeUInt8(record[8]! | 1, 8)), /password/],
    "nested.zip": [nested, /4 archives/],
    "deep.zip": [await zipOf({ [`${"d/".repeat(50)}a`]: "" }), /deeper/],
    "long.zip": [await zipOf({ ["n".repeat(300)]: "" }), /Cannot unpack/],
    "renamed.zip": ["Rar!", /RAR/],
    "seven.7z": ["7z", /seven\.7z.*Use a zip/],
    "gzip.tgz": [new Uint8Array([0x1f, 0x8b, 1, 2]), /damaged/],
  };
  const files = Object.fromEntries(Object.entries(cases).map(([name, [data]]) => [name, data]));
  for (const make of [folderOf, zipFileOf]) {
    const { outcomes } = await unpacked(await make({ ...files, "good.zip": good }));
    assert.deepEqual(outcomes.good, ["a.py"]);
    for (const [name, [, reason]] of Object.entries(cases)) {
      assert.match(String(outcomes[name.split(".")[0]!]), reason);
    }
  }
});

Deno.test("a budget adds up what is spent, and may be used to its last byte and entry", () => {
  for (
    const [unit, words] of [["bytes", /larger than/], [
      "entries",
      /more than the limit of 10/,
    ]] as const
  ) {
    const budget = new Budget({ bytes: 10, entries: 10 });
    budget.expect({ [unit]: 10 });
    for (const amount of [3, 3, 4]) budget.spend({ [unit]: amount });
    assert.throws(() => budget.spend({ [unit]: 1 }), words);
  }
});

Deno.test("listing stops at the limit of entries, counting folders that a path implies", () => {
  const tree = new Tree(new Budget({ bytes: 0, entries: 3 }));
  tree.add("a");
  tree.add("a/b/c");
  assert.throws(() => tree.add("c"), /limit of 3 files/);
});

Deno.test("a problem with the whole download throws, as does an abort", async () => {
  for (const path of [scratchPath("none"), scratchFile("a.zip", "no"), folderOf({ "a.pdf": "" })]) {
    await assert.rejects(unpacked(path), InputError);
  }
  const stop = new AbortController();
  const options = { signal: stop.signal, onSkip: () => stop.abort(new Error("stop")) };
  const path = await zipFileOf({ "a.py": "", "b.py": "", "c.pdf": "" });
  await assert.rejects(unpack.unpackClass(path, scratchPath("scratch"), options), /stop/);
});

Deno.test("no entry name escapes the student's folder", async () => {
  const piece = fc.constantFrom("..", "../", "..\\", "/", "\\", ".", " ", "C:", "\0", "a", "é");
  const anyName = fc.array(piece, { minLength: 1, maxLength: 7 }).map((all) => all.join(""));
  const plain = Buffer.from(await zipOf({ ["#".repeat(24)]: "x" })).toString("latin1");
  await fc.assert(fc.asyncProperty(anyName, fc.boolean(), async (name, isAbsolute) => {
    const scratch = scratchPath("1/2/3/4/5/6/7/scratch");
    const top = join(scratch, "../".repeat(8));
    // Put in after zipping, so that the writer cannot tidy it.
    const raw = Buffer.from(name).toString("latin1").padEnd(24, "z");
    const zip = isAbsolute
      ? await zipOf({ [`${top}${name}z`]: "x" })
      : Buffer.from(plain.replaceAll("#".repeat(24), raw), "latin1");
    const one = await unpack.unpackOne(scratchFile("a.zip", zip), scratch, { signal });
    const written = readdirSync(top, { recursive: true, encoding: "utf8" })
      .map((path) => join(top, path)).filter((path) => Deno.lstatSync(path).isFile);
    assert.equal(dirname(one.folder), scratch);
    assert.equal(written.length, 1);
    assert.deepEqual(written, one.files.map((file) => join(one.folder, file)));
    assert.ok(written[0]!.startsWith(one.folder));
  }));
});

Deno.test("a zip keeps executable bits and old encodings, but not links", onLinux, async () => {
  const zip = await zipOf({ "X.sh": "/" });
  const withMode = (mode: number) =>
    patched(zip, (record) => {
      record.writeUInt8(3, 5);
      record.writeUInt16LE(mode, 40);
    });
  const cp437 = patched(zip, (record) => {
    record.writeUInt8(0, 9);
    record.writeUInt8(0x82, 46);
  });
  const files = { "a.zip": withMode(0o100555), "b.zip": withMode(0o120777), "c.zip": cp437 };
  const { all, outcomes } = await unpacked(folderOf(files));
  assert.deepEqual(outcomes, { a: ["X.sh"], b: [], c: ["é.sh"] });
  assert.equal(Deno.statSync(`${all[0]!.folder}/X.sh`).mode! & 0o700, 0o700);
});

Deno.test("links are followed to a submission and within it, but not out", onLinux, async () => {
  const elsewhere = folderOf({ "b.py": "" });
  const folder = folderOf({ "ann/a.py": "", "ann/d/x": "" });
  Deno.symlinkSync(elsewhere, `${folder}/bob`);
  Deno.symlinkSync("nowhere", `${folder}/cy`);
  Deno.symlinkSync(elsewhere, `${folder}/ann/out`);
  Deno.symlinkSync("a.py", `${folder}/ann/same.py`);
  Deno.symlinkSync(".", `${folder}/ann/d/loop`);
  const { outcomes } = await unpacked(folder);
  assert.deepEqual([outcomes.ann, outcomes.bob], [["a.py", "d/x", "same.py"], ["b.py"]]);
  assert.match(String(outcomes.cy), /^Cannot read cy/);
});

Deno.test("names that are not UTF-8 are unpacked", onLinux, async () => {
  const cwd = folderOf({ "ann/a.py": "" });
  const script = `n=$(printf 'Ren\\351'); mkdir "$n"; echo > "$n/$n.py"; ln -s ../ann "$n/$n"`;
  await new Deno.Command("sh", { args: ["-c", script], cwd }).output();
  assert.deepEqual((await unpacked(cwd)).outcomes, { René: ["René.py"], ann: ["a.py"] });
});
