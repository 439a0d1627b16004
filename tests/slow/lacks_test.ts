import assert from "node:assert/strict";
import { inCheckout, scratchPath } from "../support/files.ts";
import { Process, PROGRAM } from "../support/program.ts";
import { findTool } from "../support/tools.ts";
import { folderWith } from "../lib/programs/build_support.ts";

const [javac, jar] = [findTool("javac"), findTool("jar")];
const BOT = Deno.readTextFileSync(inCheckout("examples/Bot.java"));

async function jarsWithKit(body: string): Promise<string> {
  const source = folderWith({ "Kit.java": `package org.acme; public class Kit { ${body} }` });
  const jars = folderWith({});
  await new Process([javac!, "-d", source, `${source}/Kit.java`]).finished();
  await new Process([jar!, "cf", `${jars}/kit.jar`, "-C", source, "org"]).finished();
  return jars;
}

Deno.test("a missing library leaves no mark, until the class is given its jar", {
  ignore: !javac || !jar,
}, async () => {
  const work = folderWith({
    "build.gradle": "dependencies { implementation 'org.acme:kit:0.0.1' }",
    "src/Bot.java": BOT.replace("boolean fair =", "org.acme.Kit.greet(); boolean fair ="),
  });
  const flags = ["--one", "--role", "client", "--seed", "1", "--timeout", "30", "--json"];
  const out = scratchPath("marks");
  const grade = async (...more: string[]) => {
    const words = [...PROGRAM, "grade", work, ...flags, "--out", out, ...more];
    const { json, stdout, stderr } = await new Process(words).finished();
    const { status, mark } = json()[0].students[0];
    assert.equal(/with --jars/.test(stdout + stderr), status === "not-tried");
    return [status, mark, stderr.includes("Keeping the results")];
  };
  assert.deepEqual(await grade(), ["not-tried", null, false]);
  assert.deepEqual(await grade(), ["not-tried", null, false]);
  assert.deepEqual(await grade("--jars", await jarsWithKit("")), ["did-not-build", 0, false]);
  const jars = await jarsWithKit("public static void greet() {}");
  assert.deepEqual(await grade("--jars", jars), ["correct", 100, false]);
  assert.deepEqual(await grade("--jars", jars), ["correct", 100, true]);
});

Deno.test("the Java starters compile for Java 11", { ignore: !javac }, async () => {
  const sources = ["Bot", "TankBot"].map((name) => inCheckout(`examples/${name}.java`));
  const words = [javac!, "--release", "11", "-d", folderWith({}), ...sources];
  const { code, stderr } = await new Process(words).finished();
  assert.equal(code, 0, stderr);
});
