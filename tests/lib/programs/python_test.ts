import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readPython } from "../../../lib/programs/build/python.ts";
import { projectOf } from "./build_support.ts";

/** The file that Python is given, for one that was handed in. */
function saved(bytes: Buffer) {
  const project = projectOf({ "bot.py": bytes });
  readPython(project);
  return Buffer.from(Deno.readFileSync(`${project.folder}/bot.py`));
}

const CODE = 'print("é")\n';

Deno.test("Python in UTF-16 is saved as UTF-8, whatever encoding it declares", () => {
  for (const first of ["", "# coding: utf-8\n", "# coding: cp1252\n"]) {
    assert.deepEqual(
      saved(Buffer.from(`\ufeff${first}${CODE}`, "utf16le")),
      Buffer.from(first + CODE),
    );
  }
});

Deno.test("Python in Latin-1 is left alone only if its first two lines say so", () => {
  for (
    const [first, encoding] of [
      ["# -*- coding: latin-1 -*-\n", "latin1"],
      ["#!/usr/bin/python3\n# coding=cp1252\n", "latin1"],
      ["\n\n# coding: latin-1\n", "utf8"],
      ["# coding: utf-8\n", "utf8"],
      ["", "utf8"],
    ] as const
  ) {
    const text = first + CODE;
    assert.deepEqual(saved(Buffer.from(text, "latin1")), Buffer.from(text, encoding), first);
  }
});

Deno.test("a Python module's imports are those that it always runs", () => {
  const text = "import sea, señal # not hull\nfrom game.ships import Tug\nif x:\n  import gui\n";
  const modules = readPython(projectOf({ "Bot.PYW": text, "bot.pyc": "" }));
  assert.deepEqual(modules.map(({ file }) => file), ["Bot.PYW"]);
  const names = ["sea", "señal", "ships", "hull", "gui"];
  assert.deepEqual(names.filter((name) => modules[0]!.imports.includes(name)), names.slice(0, 3));
});
