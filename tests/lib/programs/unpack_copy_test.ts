import assert from "node:assert/strict";
import { packTar } from "modern-tar";
import { gzipSync } from "node:zlib";
import { zipOf } from "../../../lib/common/zip.ts";
import { unpackOne } from "../../../lib/programs/unpack/mod.ts";
import { scratchPath } from "../../support/files.ts";
import { sortingTest, tableTest } from "../../support/table.ts";
import { type Files, folderOf, signal } from "./unpack_support.ts";

const empty = (paths: string) => Object.fromEntries(paths.split(" ").map((path) => [path, ""]));
const latin1 = (text: string) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));
const zip = (paths: string) => zipOf(empty(paths));
const nested = async (depth: number): Promise<Uint8Array> =>
  depth === 1 ? zip("a.py") : zipOf({ [`${depth}.zip`]: await nested(depth - 1) });
const TAR = await packTar([
  { header: { name: "a.py", size: 1 }, body: "x" },
  { header: { name: "link.py", size: 0, type: "symlink", linkname: "a.py" } },
]);
const otherFormat = (format: string) =>
  `a.zip is in ${format} format, which cannot be unpacked. Use a zip.`;

async function unpack(files: Files) {
  return await unpackOne(folderOf({ Makefile: "", ...files }), scratchPath("scratch"), { signal });
}

tableTest("what a student's copy holds", async (contents: Files) => {
  const { files, refusal } = await unpack(contents);
  return refusal ?? files.filter((file) => file !== "Makefile").join(" ");
}, [
  [{ "a.tar": TAR }, "a.py"],
  [{ "a.zip": gzipSync(TAR) }, "a.py"],
  [
    { "a.tgz": gzipSync(TAR).subarray(0, 20) },
    "a.tgz is damaged or cut short, or is not a tar file.",
  ],
  [{ "a.zip": "text" }, "a.zip is damaged or cut short, or is not a zip file."],
  [{ "a.zip": "Rar!" }, otherFormat("RAR")],
  [{ "a.zip": latin1("7z\xbc\xaf") }, otherFormat("7z")],
  [{ "a.zip": "BZh" }, otherFormat("bzip2")],
  [{ "a.zip": latin1("\xfd7zXZ") }, otherFormat("xz")],
  [{ "a.7z": "", ".x/b.py": "" }, "a.7z is a kind of archive that cannot be unpacked. Use a zip."],
  [{ "a.zip": await zip("x .git/y"), "b.zip": await zip("y .git/y") }, "x y"],
  [{ "a.zip": await zip("x"), "b.zip": await zip("x y"), "c.zip": await zip("y") }, "b/x b/y x y"],
  [{ "a.zip": await zip("x"), "a/x": "" }, "a/x"],
  [{ "a.zip": await zip("a/x"), "a/x": "" }, "a/x"],
  [{ "a.zip": await nested(4) }, "a.py"],
  [{ "a.zip": await nested(5) }, "2.zip is past the limit of 4 archives, one inside another."],
  [empty(`${"d/".repeat(40)}x`), `${"d/".repeat(40)}x`],
  [empty(`${"d/".repeat(41)}x`), "Its folders are deeper than the limit of 40."],
  [empty("p/pyvenv.cfg p/bin/x p/Lib/x p/lib64/x p/Scripts/x p/include/x p/a.py"), "p/a.py"],
  [empty("myEnv/pyvenv.cfg myEnv/a.py bin/x"), "bin/x"],
]);

sortingTest("libraries are copied, as they are, only beside JavaScript", async (name: string) => {
  const { folder } = await unpack(empty(`${name} node_modules/p/node_modules/a.zip`));
  return [...Deno.readDirSync(folder)].some(({ name }) => name === "node_modules") &&
    Deno.statSync(`${folder}/node_modules/p/node_modules/a.zip`).isFile;
}, { yes: ["a.js", "a.MTS", "a.cjs"], no: ["a.json"] });

Deno.test("a fingerprint changes with a file's name or its content", async () => {
  const all: Files[] = [{ a: "1" }, { a: "1", ".DS_Store": "" }, { a: "2" }, { b: "1" }];
  const prints = await Promise.all(all.map(async (files) => (await unpack(files)).fingerprint));
  assert.deepEqual(prints.map((print) => prints.indexOf(print)), [0, 0, 2, 3]);
});
