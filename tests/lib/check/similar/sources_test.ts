import assert from "node:assert/strict";
import { dirname } from "node:path";
import { readHandedOut, sourceFilesOf } from "../../../../lib/check/similar/mod.ts";
import { scratchPath } from "../../../support/files.ts";

function projectOf(contents: Record<string, string>) {
  const folder = scratchPath("work");
  for (const [path, text] of Object.entries(contents)) {
    Deno.mkdirSync(dirname(`${folder}/${path}`), { recursive: true });
    Deno.writeTextFileSync(`${folder}/${path}`, text);
  }
  return { folder, files: Object.keys(contents) };
}

const pathsOf = (contents: Record<string, string>) =>
  sourceFilesOf(projectOf(contents)).map(({ path }) => path);

Deno.test("only a student's own source is read, once, with plain line ends", () => {
  const project = projectOf({
    "src/A.java": "\ufeffclass A {}\r\n",
    "src/Copy.java": "class A {}\n",
    "notes.txt": "a",
    "empty.py": "",
    "binary.c": "abc\0",
    "node_modules/a/index.js": "b",
    "env/pyvenv.cfg": "c",
    "env/bin/activate.py": "d",
    "target/generated/B.java": "e",
    "jquery.min.js": "f",
  });
  assert.deepEqual(sourceFilesOf(project), [{ path: "src/A.java", text: "class A {}\n" }]);
  assert.deepEqual(pathsOf({ "out/bot.py": "a" }), ["out/bot.py"]);
});

Deno.test("a file past a limit is left out, and later ones are still read", () => {
  const [a, b, c] = [..."abc"].map((letter) => letter.repeat(150_000));
  assert.deepEqual(
    pathsOf({ "huge.h": "h".repeat(200_001), "a.c": a!, "b.c": b!, "c.c": c!, "d.c": "d" }),
    ["a.c", "b.c", "d.c"],
  );
  const many = Array.from({ length: 210 }, (_, n) => [`${n}.py`, `x = ${n}`]);
  assert.equal(pathsOf(Object.fromEntries(many)).length, 200);
});

Deno.test("what was handed out is a file or a folder, and must have source", () => {
  const { folder } = projectOf({ "lab/Net.java": "class Net {}", "lab.zip": "PK" });
  assert.deepEqual(readHandedOut(folder), [{ path: "lab/Net.java", text: "class Net {}" }]);
  assert.equal(readHandedOut(`${folder}/lab/Net.java`)[0]!.path, "Net.java");
  assert.throws(() => readHandedOut(`${folder}/lab.zip`), /has no Java.*unpack an archive/);
  assert.throws(() => readHandedOut(`${folder}/none`), /no file or folder at/);
});
