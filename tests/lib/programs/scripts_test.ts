import assert from "node:assert/strict";
import { findScripts, startedBy } from "../../../lib/programs/build/scripts.ts";
import { folderWith } from "./build_support.ts";

const compiled = (label: string, file: string) => ({
  label,
  file,
  rank: 0,
  command: { words: [] },
  install() {},
});
const [GAME, TOOL] = [compiled("Game", "Game.java"), compiled("tool", "tool.c")];

Deno.test("a script starts the program that it names, or the only one that it could have made", () => {
  assert.equal(startedBy("javac Game.java\n./tool $1", [GAME, TOOL]), TOOL);
  assert.equal(startedBy("gcc *.c -o mine\n./mine", [TOOL]), TOOL);
  assert.equal(startedBy("gcc *.c -o mine\n./mine", [GAME, TOOL]), undefined);
  assert.equal(startedBy("# java Game\npython3 bot.py", [GAME]), undefined);
});

Deno.test("a script is passed over only if all that it does is compile and run", () => {
  function firstTried(text: string) {
    const project = { folder: folderWith({ "run.sh": text }), files: ["run.sh"] };
    return findScripts(project, [GAME]).entries.toSorted((a, b) => a.rank - b.rank)[0]!.label;
  }
  assert.equal(firstTried("javac Game.java && java Game"), "Game");
  assert.equal(firstTried("java Game.java"), "Game");
  assert.equal(firstTried("java Game --fast"), "run.sh");
  assert.equal(firstTried("javac Game.java\npython3 maps.py\njava Game"), "run.sh");
});
