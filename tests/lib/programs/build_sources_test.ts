// What is read from source code, and the commands that follow from it. No compiler runs.
import assert from "node:assert/strict";
import { relative } from "node:path";
import { partsFor, readCFiles, relatedTo } from "../../../lib/programs/build/c_source.ts";
import {
  fullNames,
  neededBy,
  readJavaSources,
  sourceRoot,
} from "../../../lib/programs/build/java_source.ts";
import { buildJavaScript, readJavaScript } from "../../../lib/programs/build/javascript.ts";
import { buildPython } from "../../../lib/programs/build/python.ts";
import { findTool } from "../../support/tools.ts";
import { type Files, folderWith, runTool } from "./build_support.ts";

const python = findTool("python3");

function projectOf(files: Files) {
  const runTool = () => Promise.resolve({ exit: { code: 0, signal: null }, output: "" });
  return { folder: folderWith(files), files: Object.keys(files).sort(), runTool };
}

const namesOf = (files: readonly { file: string }[]) => files.map(({ file }) => file).sort();

Deno.test("a C main is linked with what it does not include, or with its headers' nearest sources", () => {
  const files = readCFiles(projectOf({
    "a/main.c": '#include "lib/net.h"\n #  include "inline.c"\nint main() {}',
    "a/net.h": "#include <board.h>",
    "a/net.c": "// int main() {}",
    "a/inline.c": "",
    "b/net.c": "",
    "b/board.cpp": "int domain(int);",
    "b/other.c": "#include <iostream>\nmain() {}",
    "notes.txt": "",
  }));
  assert.deepEqual(namesOf(files.filter(({ hasMain }) => hasMain)), ["a/main.c", "b/other.c"]);
  const sources = files.filter(({ file }) => !file.endsWith(".h"));
  assert.deepEqual(namesOf(sources.filter(({ isCpp }) => isCpp)), ["b/board.cpp", "b/other.c"]);
  const main = files.find(({ file }) => file === "a/main.c")!;
  assert.deepEqual(namesOf(partsFor(main, files)), ["a/net.c", "b/board.cpp", "b/net.c"]);
  assert.deepEqual(
    namesOf(relatedTo(main, files)),
    ["a/inline.c", "a/main.c", "a/net.c", "a/net.h", "b/board.cpp"],
  );
});

Deno.test("a Java file's package, types and main are read from its code alone", () => {
  const sources = readJavaSources(projectOf({
    "A (1).java": "package uk . ac; class B { class C {} } public final class A { void main() {} }",
    "D.java.txt": 'import org.junit.Test; /* class X */ enum E { S("void main(") }',
    "src/test/F.java": "void main() {}",
    "module-info.java": "module m {}",
  }));
  assert.deepEqual(sources.map((it) => [it.className, fullNames(it), it.hasMain, it.isTest]), [
    ["A", ["uk.ac.B", "uk.ac.A"], true, false],
    ["D", ["E"], false, true],
    ["F", ["F"], true, true],
  ]);
  const roots = ["src/uk/ac/A.java", "uk/ac/A.java", "duk/ac/A.java"]
    .map((file) => sourceRoot({ file, packageName: "uk.ac" }));
  assert.deepEqual(roots, ["src", ".", "duk/ac"]);
});

Deno.test("a Java main needs the classes that it can see and names, each from the nearest file", () => {
  const sources = readJavaSources(projectOf({
    "b/Main.java": "import net.Link; class Main { Board b; Link l; Hidden h; }",
    "a/Board.java": "class Board {}",
    "b/Board (1).java": "public class Board {}",
    "b/Board.java": "public class Board { Ship s; }",
    "b/Ship.java": "class Ship {}",
    "b/Spare.java": "class Spare {}",
    "net/Link.java": "package net; class Link {}",
    "net/far/Hidden.java": "package net.far; class Hidden {}",
  }));
  assert.deepEqual(
    namesOf(neededBy(sources.find(({ className }) => className === "Main")!, sources)),
    ["b/Board.java", "b/Main.java", "b/Ship.java", "net/Link.java"],
  );
});

Deno.test("of two copies of a Java class, the one in the file of its own name ranks first", () => {
  const code = "public class Game { void main() {} }";
  const sources = readJavaSources(projectOf({ "Game (1).java": code, "Game.java": code }));
  const ranked = sources.toSorted((a, b) => a.rank - b.rank).map(({ file }) => file);
  assert.deepEqual(ranked, ["Game.java", "Game (1).java"]);
});

async function pythonCommands(files: Files) {
  const project = projectOf(files);
  return (await buildPython(project)).entries.map(({ command: { words, cwd } }) =>
    `${relative(project.folder, cwd!).replaceAll("\\", "/") || "."}: ${words.slice(2).join(" ")}`
  );
}

Deno.test("Python starts from what runs and is not imported", { ignore: !python }, async () => {
  const commands = await pythonCommands({
    "a.py": "import b, c, bot\nplay()",
    "b.py": "setup()",
    "c.py": "if __name__ == '__main__': pass",
    "bot.py": "",
    "d.py": "def f(): pass",
    "setup.py": "setup()",
  });
  assert.deepEqual(commands, [".: ./bot.py", ".: ./a.py", ".: ./c.py"]);
  assert.deepEqual(await pythonCommands({ "d.py": "def f(): pass" }), [".: ./d.py"]);
});

Deno.test("Python starts above the package that it imports", { ignore: !python }, async () => {
  const cases: [Files, string][] = [
    [{ "x/p/main.py": "import os" }, "x/p: ./main.py"],
    [{ "x/p/main.py": "import p.a" }, "x: -m p.main"],
    [{ "x/p/main.py": "import p", "x/p/p.py": "" }, "x/p: ./main.py"],
    [{ "x/p/main.py": "from . import a" }, "x: -m p.main"],
    [{ "x/p/main.py": "from .. import a" }, ".: -m x.p.main"],
    [{ "x/p/main.py": "from . import a", "x/__init__.py": "" }, ".: -m x.p.main"],
  ];
  for (const [files, command] of cases) assert.deepEqual(await pythonCommands(files), [command]);
});

Deno.test("a program runs where the paths in its source lead", { ignore: !python }, async () => {
  const cases: [Files, string][] = [
    [{ "src/main.py": "" }, ".: ./src/main.py"],
    [{ "app/main.py": "open('data/a.txt')", "data/a.txt": "" }, ".: ./app/main.py"],
    [{ "app/main.py": "open(f'logs/{n}.txt', 'w')", "logs/old": "" }, ".: ./app/main.py"],
    [{ "src/main.py": "open('a.txt')", "src/a.txt": "" }, "src: ./main.py"],
    [{ "src/main.py": "open('../data/a.txt')", "data/a.txt": "" }, "src: ./main.py"],
    [
      { "v2/src/main.py": "open('data/a.txt')", "v2/data/a.txt": "", "data/b": "" },
      "v2: ./src/main.py",
    ],
  ];
  for (const [files, command] of cases) assert.deepEqual(await pythonCommands(files), [command]);
  const { entries } = await buildPython(projectOf({
    "src/p/main.py": "import sys\nfrom . import a\nprint(open('data/a.txt').read(), sys.argv[1:])",
    "src/p/a.py": "",
    "data/a.txt": "found",
  }));
  const { words, cwd } = entries[0]!.command;
  assert.equal((await runTool({ words: [...words, "80"], cwd })).output.trim(), "found ['80']");
});

Deno.test("scripts are modules only if none needs CommonJS, and a page's are left out", () => {
  const typeOf = (files: Files) => {
    const project = projectOf(files);
    readJavaScript(project);
    return JSON.parse(Deno.readTextFileSync(`${project.folder}/package.json`)).type;
  };
  const module = { "a.js": "import net from 'net';" };
  assert.equal(typeOf({ ...module, "b.js": "f();", "c.cjs": "require('x');" }), "module");
  assert.equal(typeOf({ ...module, "b.js": "require('x');" }), undefined);
  assert.equal(typeOf({ "b.js": "f();" }), undefined);
  assert.equal(typeOf({ ...module, "package.json": '{"type":"commonjs"}' }), "commonjs");
  const scripts = readJavaScript(projectOf({
    "page.js": "document.title",
    "bot.js": "window.size; net.connect()",
    "types.d.ts": "",
    "lib.min.js": "",
  }));
  assert.deepEqual(namesOf(scripts), ["bot.js"]);
});

Deno.test("a script starts if it is declared, or is no library, from above its src folder", async () => {
  const project = projectOf({
    "package.json": '{"scripts":{"start":"node src/b.js"}}',
    "src/a.js": "require('./b'); require('./c.js'); require('./d'); require('./main');",
    "src/b.js": "",
    "src/c.js": "",
    "src/d.js": "if (require.main === module) {}",
    "src/main.js": "",
  });
  const { entries } = await buildJavaScript(project);
  assert.deepEqual(
    entries.map(({ command }) => command.words.at(-1)),
    ["./src/b.js", "./src/main.js", "./src/a.js", "./src/d.js"],
  );
  assert.equal(entries[0]!.command.cwd, project.folder);
});
