import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { findTool } from "../support/tools.ts";
import { built, folderWith, javaMain, runTool } from "../lib/programs/build_support.ts";

const javac = findTool("javac");
const test = (name: string, fn: () => Promise<void>) => Deno.test({ name, ignore: !javac, fn });

test("an untidy Maven project compiles in one run", async () => {
  const root = "ships/src/main/java";
  const result = await built({
    "ships/pom.xml": "<project/>",
    [`${root}/module-info.java`]: "module ships { requires javafx.base; }",
    [`${root}/uk/Game-1.java`]: javaMain(
      "Game",
      '"" + (int) A.C + (int) B.C + Game.class.getResourceAsStream("/r").read()',
      "\ufeffpackage uk;",
    ),
    [`${root}/uk/A.java`]: Buffer.from("package uk; class A { static char C = 'é'; }", "latin1"),
    [`${root}/-B.java`]: Buffer.from(
      "\ufeffpackage uk; class B { static char C = 'é'; /* void main() */ }",
      "utf16le",
    ),
    [`${root}/Test.java`]: javaMain("Test", "1"),
    [`${root}/@x/ShipClient.java`]: javaMain("ShipClient", "2"),
    "ships/src/main/resources/r": "A",
    "ships/src/test/java/GameTest.java": "import org.junit.Test; class GameTest {}",
    "ships/Input.txt": Buffer.from("\ufeffc\r\n{host}\r\n", "utf16le"),
  });
  assert.deepEqual(result.labels, ["ShipClient", "uk.Game", "Test"]);
  assert.deepEqual(result.printed, ["2", "23323365", "1"]);
  assert.deepEqual(result.tools, ["javac"]);
  assert.equal(result.candidates[0]?.role, "client");
  assert.equal(result.found, "7 Java files (Maven layout)");
  assert.equal(result.input, "c\n{host}\n");
});

test("two trees that define the same classes are compiled apart", async () => {
  const { printed, candidates } = await built({
    "client/Main.java": javaMain("Main", "Wire.NAME"),
    "client/Wire.java": 'class Wire { static String NAME = "c"; }',
    "server/Main.java": javaMain("Main", "Wire.NAME"),
    "server/Wire.java": 'class Wire { static String NAME = "s"; }',
  });
  assert.deepEqual(printed, ["c", "s"]);
  assert.deepEqual(candidates.map(({ role }) => role), ["client", "server"]);
});

test("a broken file sinks only the main classes that use it", async () => {
  const unused = await built({
    "Game.java": javaMain("Game", "1"),
    "Old.java": "class Old { int }",
  });
  assert.deepEqual([unused.printed, unused.problem], [["1"], undefined]);

  const used = await built({
    "src/Game.java": javaMain("Game", "new Old()"),
    "src/Old.java": "class Old {\n\tint x\n}",
  });
  assert.deepEqual([used.labels, used.tools], [[], ["javac"]]);
  assert.deepEqual(used.problem, {
    kind: "did-not-build",
    reason: "src/Old.java:2: ';' expected.",
    output: ["src/Old.java:2: error: ';' expected", " int x", "      ^"],
  });
});

test("classes and jars run alone, and give way to source", async () => {
  const cwd = folderWith({ "Game.java": javaMain("Game", '"old"', "package uk; ") });
  await runTool({ words: [javac!, "-J-XX:TieredStopAtLevel=1", "-d", ".", "Game.java"], cwd });
  await runTool({ words: ["jar", "cfe", "app.jar", "uk.Game", "uk"], cwd });
  await runTool({ words: ["jar", "cf", "plain.jar", "uk"], cwd });
  const [compiled, app, plain] = ["uk/Game.class", "app.jar", "plain.jar"].map((file) =>
    Deno.readFileSync(`${cwd}/${file}`)
  );
  for (
    const [file, bytes] of Object.entries({
      "bin/uk/Game.class": compiled,
      "Game.class": compiled,
      "@a.jar": app,
      "b.jar": plain,
    })
  ) {
    assert.deepEqual((await built({ [file]: bytes! })).printed, ["old"], file);
  }
  const both = await built({
    "bin/uk/Game.class": compiled!,
    "helper.jar": plain!,
    "src/uk/Game.java": javaMain("Game", '"new"', "package uk; "),
  });
  assert.deepEqual(both.printed, ["new"]);
});

test("scripts find the classes that they assume, and one that compiles comes second", async () => {
  const game = javaMain("Game", "1");
  const assumes = await built({ "src/Game.java": game, "run.sh": "java -cp bin Game\r\n" });
  assert.deepEqual([assumes.labels, assumes.printed], [["run.sh", "Game"], ["1", "1"]]);
  const compiles = await built({
    "Game.java": game,
    "run.sh": "#!/bin/sh\r\njavac -J-XX:TieredStopAtLevel=1 *.java\r\njava Game $1 $2\r\n",
  });
  assert.deepEqual([compiles.labels, compiles.printed], [["Game", "run.sh"], ["1", "1"]]);
});

test("a java command works with only the sources", async () => {
  const { printed } = await built({
    "ships/src/Game.java": javaMain("Game", "args[1]", "package uk; "),
    "ships/command.txt": "javac *.java\njava -cp . Game {host} {port}",
  });
  assert.deepEqual(printed, ["{port}"]);
});

test("a compiler that runs out of time is not run again", async () => {
  const { problem } = await built({ "Game.java": javaMain("Game", "1") }, {
    runTool: () => Promise.resolve({ exit: undefined, output: "" }),
  });
  assert.equal(problem?.reason, "javac ran past the time limit.");
});
