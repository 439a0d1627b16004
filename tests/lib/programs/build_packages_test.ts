import { gradleDependencies } from "../../../lib/programs/build/gradle.ts";
import { javaPackageLack } from "../../../lib/programs/build/java_packages.ts";
import { coordinatesOf } from "../../../lib/programs/build/maven.ts";
import { nodeLack, pythonLack } from "../../../lib/programs/build/packages.ts";
import { syntaxLack } from "../../../lib/programs/build/python_versions.ts";
import { tableTest } from "../../support/table.ts";
import { empty, type Files, projectOf } from "./build_support.ts";

const pip = (name: string) => `It needs the Python package ${name}. Install that with pip.`;
tableTest("a missing Python module is a package only on evidence", (
  [name, files]: readonly [string, Files],
) => pythonLack(name, projectOf(files)), [
  [["numpy", {}], pip("numpy")],
  [["PIL", {}], pip("pillow")],
  [["numpy.x", {}], undefined],
  [["numpy", empty("a/numpy.py")], undefined],
  [["numpy", empty("numpy/a.py")], undefined],
  [["numpy", empty("numpy.txt")], pip("numpy")],
  [["winreg", {}], "It needs winreg, which is Windows's. Try it on Windows."],
  [["_ssl", {}], "It needs Python's ssl. Install a Python that has it."],
  [["serial", { "a/requirements-dev.txt": "x\nPySerial==3" }], pip("PySerial")],
  [["a_b", { "pyproject.toml": 'dependencies = ["x", "a-b>=1"]' }], pip("a-b")],
  [["ab", { "environment.yml": "  - ab.py" }], pip("ab.py")],
  [["ab", { "notes.txt": "ab", "Pipfile": "# ab" }], undefined],
]);

tableTest("so is a missing Node module", ([name, files]: readonly [string, Files]) => {
  return nodeLack(name, projectOf(files))?.match(/package (\S+)\. /)?.[1];
}, [
  [["lodash/fp", {}], "lodash"],
  [["./lodash", {}], undefined],
  [["lodash", empty("lodash.mjs")], undefined],
  [["odd", { "package.json": "{" }], undefined],
  [["odd", { "package.json": '{"dependencies":{"odd":""}}', "odd.js": "" }], "odd"],
  [["@a/b/c", { "a/package.json": '{"devDependencies":{"@a/b":""}}' }], "@a/b"],
]);

tableTest("newer syntax is the machine's lack only on an older Python", (line: string) => {
  return [9, 10, 11, 12, 13, 14].filter((minor) => syntaxLack(line, minor)).at(-1);
}, [
  ["  match x: # y", 9],
  ["match = x", undefined],
  ["except* E:", 10],
  ["type A[T] = int", 11],
  ["async def f[T]():", 11],
  ['f"{a["b"]}"', 11],
  ["f\"{a['b']}\"", undefined],
  ["except A, B:", 13],
]);

tableTest("a missing Java package is a library's only on evidence", (
  [name, declared, own]: readonly string[],
) => {
  const missing = declared!.split(" ").filter(Boolean).map((text) => {
    const [group = "", name = "", version = ""] = text.split(":");
    return { group, name, version };
  });
  const project = projectOf(own ? { "A.java": `package ${own};` } : {});
  return javaPackageLack(name!, project, { missing, jars: [] })
    ?.replace(/^It needs (the library )?| its jar to the extra jars\.$| Install .*/g, "");
}, [
  [["javafx.scene", ""], "JavaFX."],
  [["java.utl", "a.b:utl"], undefined],
  [["com.google.gson.x", ""], "that has com.google.gson. Add"],
  [["org.jsonx", ""], undefined],
  [["org.json", "", "org.json.mine"], undefined],
  [
    ["x.kryo", "a:kryo-net:1"],
    "a:kryo-net:1. Run mvn dependency:get -Dartifact=a:kryo-net:1, or add",
  ],
  [["x.kryo", "a;b:kryo:1"], "a;b:kryo:1. Add"],
  [["x.net", "a:kryo-net"], undefined],
  [["com.me.kryo", "a:kryo", "com.me"], undefined],
  [["com.me.kryo", "com.me:kryo", "com.me"], "com.me:kryo. Add"],
  [["org.b.x", "org.a:one org.b.c:two"], "org.b.c:two. Add"],
  [["uk.ac.x", "org.a:one org.b:two"], "org.a:one. Add"],
  [["org.json", "org.a:one"], "that has org.json. Add"],
]);

tableTest("the dependencies of a Gradle script", ([script, settings = ""]: readonly string[]) => {
  return gradleDependencies(script!, settings).map(coordinatesOf).join(" ");
}, [
  [["api 'a:b:1'; compileOnly(\"c:d:2\")\nruntimeOnly 'e:f'"], "a:b:1 c:d:2 e:f"],
  [["testImplementation 'a:b:1'"], ""],
  [["// api 'a:b:1'\n/*\napi 'a:b:2'\n*/"], ""],
  [["url 'https://x'; api 'a:b:1.+'"], "a:b"],
  [["api platform('a:b:1')"], ""],
  [["compile group: 'a', name: 'b', version: '1'"], "a:b:1"],
  [["v = '2'\napi \"a:b:${v}\"", "v=1"], "a:b:2"],
  [['api "a:b:$v"', "v=1"], "a:b:1"],
  [["api(libs.my.b)", 'v = "3"\nmy-b = { module = "a:b", version.ref = "v" }'], "a:b:3"],
  [["api libs.b", 'b = "a:b:4"'], "a:b:4"],
]);
