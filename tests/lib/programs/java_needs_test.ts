import assert from "node:assert/strict";
import { readClassJars } from "../../../lib/programs/build/class_jars.ts";
import { ownJars } from "../../../lib/programs/build/java_command.ts";
import { versionNeeded } from "../../../lib/programs/build/java_versions.ts";
import { coordinatesOf, readPom } from "../../../lib/programs/build/maven.ts";
import { scratchPath } from "../../support/files.ts";
import { tableTest } from "../../support/table.ts";
import { folderWith } from "./build_support.ts";

tableTest("the Java that some syntax needs", (code: string) => {
  return versionNeeded(`class A { ${code} }`, "");
}, [
  ["for (var a : b)", 10],
  ["int var = 1; // var a = 1", 0],
  ["default -> f();", 14],
  ["return switch (a) {}", 14],
  ["switch (a) { case 1: f(b -> c); }", 0],
  ['f("""\n""");', 15],
  ["record P<T>(T a) {}", 16],
  ["(a instanceof final B<C> b)", 16],
  ["(a instanceof B)", 0],
  ["sealed abstract class B {}", 17],
  ["case null:", 21],
  ["case B b when c:", 21],
  ["case P(int a):", 21],
  ["a instanceof P(int b)", 21],
  ["f(_ -> 1)", 22],
  ["f(a_, b)", 0],
  ["import module java.base;", 25],
  ["} void main() {", 25],
  ["} void main() { {", 0],
]);

const missing = (method: string, where: string) =>
  `symbol: method ${method}()\n  location: ${where}`;
tableTest(
  "the Java that an error shows the need of",
  (errors: string) => versionNeeded("", errors),
  [
    [missing("of", "interface Map"), 9],
    [missing("of", "interface Mine"), 0],
    [missing("isBlank", "variable s of type String"), 11],
    [missing("indent", "class String"), 12],
    [missing("formatted", "class String"), 15],
    [missing("isEmpty", "class StringBuilder"), 15],
    [missing("toList", "interface Stream<A>"), 16],
    ["symbol:   class HexFormat", 17],
    ["no suitable method found for nextInt(int,int)\n method Random.nextInt()", 17],
    ["method nextLong in class Random cannot be applied", 17],
    [missing("threadId", "class Thread"), 19],
    ["incompatible types: Duration cannot be converted to long\n Thread.sleep(d)", 19],
    [missing("getFirst", "variable a of type ArrayList<A>"), 21],
    [missing("getFirst", "variable a of type ShipList<A>"), 0],
    [missing("clamp", "class Math"), 21],
    [missing("repeat", "class StringBuilder"), 21],
    [missing("ofVirtual", "class Thread"), 21],
    ["symbol:   class SequencedMap", 21],
    ["IO.println(a)\n symbol:   variable IO", 25],
    ["(use -source 23 or higher", 23],
    ["class file has wrong version 65.0", 21],
  ],
);

const tag = (name: string, ...inside: string[]) => `<${name}>${inside.join("")}</${name}>`;
const dependency = (...more: string[]) =>
  tag("dependencies", tag("dependency", tag("groupId", "g"), tag("artifactId", " a "), ...more));
const version = (text: string) => tag("version", text);
const managed = (...more: string[]) => tag("dependencyManagement", dependency(...more));
const PARENT = tag("parent", tag("artifactId", "p"), version("7"));

tableTest("the version and scope of a Maven dependency", ([own, other = ""]: readonly string[]) => {
  const folder = folderWith({ own: tag("project", own!), other: tag("project", other) });
  const [found] = readPom(`${folder}/own`, () => `${folder}/other`).dependencies;
  return found && `${coordinatesOf(found)} ${found.scope}`;
}, [
  [[dependency()], "g:a compile"],
  [[dependency(version("[1,2)"))], "g:a compile"],
  [[dependency(version("${v}"))], "g:a compile"],
  [
    [dependency(version("${v}")) + tag("properties", tag("v", "${w}"), tag("w", " 1 "))],
    "g:a:1 compile",
  ],
  [[dependency(version("${project.version}")) + PARENT], "g:a:7 compile"],
  [[dependency() + PARENT, managed(version("2"), tag("scope", "test"))], "g:a:2 test"],
  [
    [
      dependency(version("1"), tag("scope", "runtime")) +
      managed(version("2"), tag("scope", "test")),
    ],
    "g:a:1 runtime",
  ],
  [
    [
      PARENT + tag("properties", tag("v", "1")),
      dependency(version("${v}")) + tag("properties", tag("v", "2")),
    ],
    "g:a:1 compile",
  ],
  [[PARENT, PARENT], undefined],
  [["<"], undefined],
]);

Deno.test("a class's jars are found at any depth, and known by their contents", () => {
  const jarsIn = (files: Record<string, string>) => readClassJars(folderWith(files));
  const { paths, digest } = jarsIn({ "a/b.JAR": "1", "._b.jar": "", "b.jar.txt": "" });
  assert.deepEqual(paths.map((path) => path.slice(-5)), ["b.JAR"]);
  assert.equal(jarsIn({ "c.jar": "1" }).digest, digest);
  assert.notEqual(jarsIn({ "c.jar": "2" }).digest, digest);
  assert.throws(() => jarsIn({}), /has no jars in it\.$/);
  assert.throws(() => readClassJars(scratchPath("none")), /Cannot read the folder of jars/);
});

Deno.test("a project's own jars come nearest first, without a build tool's", () => {
  const files = ["a.jar", "b/lib/c.JAR", "b/gradle-wrapper.jar", "b/d.jar"];
  assert.deepEqual(ownJars({ folder: "", files }, "b/A.java"), ["b/d.jar", "b/lib/c.JAR", "a.jar"]);
});
