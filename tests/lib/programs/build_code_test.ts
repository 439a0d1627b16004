import assert from "node:assert/strict";
import { partsFor, readCFiles, relatedTo } from "../../../lib/programs/build/c_source.ts";
import { bareCode } from "../../../lib/programs/build/code.ts";
import { readText } from "../../../lib/programs/build/files.ts";
import {
  fullNames,
  neededBy,
  readJavaSources,
  sourceRoot,
} from "../../../lib/programs/build/java_source.ts";
import { readJavaScript } from "../../../lib/programs/build/javascript.ts";
import { tableTest } from "../../support/table.ts";
import { empty, type Files, projectOf } from "./build_support.ts";

tableTest("comments and literals are not code", bareCode, [
  ["a// b\nc", "a \nc"],
  ["a/* b\n*/c/* d", "a c "],
  ['a"""\n"b"\n"""c', "a c"],
  ['a"b\\"//"c', "a c"],
  ['a"b\nc', "a \nc"],
  ["a'\"'b'\\u0041'c", "a b c"],
  ["1'000'000", "1'000'000"],
]);

const javaOf = (files: Files) => readJavaSources(projectOf(files));

tableTest("what a Java file declares", ([file, text]: readonly string[]) => {
  return javaOf({ [file!]: text! }).map((source) =>
    [
      source.className,
      fullNames(source),
      source.hasMain && "main",
      source.isTest && "test",
    ].filter(Boolean).join(" ")
  ).join();
}, [
  [["A (1).java", "class B { class C {} } enum D {}"], "A B,D"],
  [["A.java.txt", "package a . b; public final class B { void main () {} }"], "B a.b.B main"],
  [["A.java", "interface B {} public non-sealed class C {}"], "C B,C"],
  [["A.java", "public @interface B {}"], "B B"],
  [["1.java", "void main() {}"], "Main Main main"],
  [["A.java", "record A() { /* void main( */ }"], "A A"],
  [["A.java", "import javafx.application.*; class A extends Application {}"], "A A main"],
  [["A.java", "class A extends Application {}"], "A A"],
  [["src/test/A.java", ""], "A A test"],
  [["A.java", "import static org.mockito.M.*;"], "A A test"],
  [["A.java", "import junit.framework.T;"], "A A test"],
  [["module-info.java", ""], ""],
  [["package-info.java", ""], ""],
]);

tableTest("where a file's packages start", ([file, packageName]: readonly string[]) => {
  return sourceRoot({ file: file!, packageName: packageName! });
}, [
  [["src/a/b/X", "a.b"], "src"],
  [["a/b/X", "a.b"], "."],
  [["ca/b/X", "a.b"], "ca/b"],
  [["src/X", ""], "src"],
]);

Deno.test("a main class needs the nearest copy of each class that it can see and names", () => {
  const sources = javaOf({
    "m/Main.java": "import p.C; class Main { A a; C c; D d; }",
    "m/A (1).java": "class A {}",
    "m/A2.java": "class Unused {}",
    "A.java": "class A {}",
    "m/B.java": "class B {}",
    "p/C.java": "package p; class C { E e; }",
    "p/E.java": "package p; class E {}",
    "q/D.java": "package q; class D {}",
  });
  const main = sources.find(({ className }) => className === "Main")!;
  assert.deepEqual(neededBy(main, sources).map(({ file }) => file), [
    "m/Main.java",
    "m/A (1).java",
    "p/C.java",
    "p/E.java",
  ]);
});

tableTest("what a C file is", ([file, text]: readonly string[]) => {
  return readCFiles(projectOf({ [file!]: text! })).flatMap((it) => [it.isCpp, it.hasMain]);
}, [
  [["a.C", "int\nmain (void)"], [false, true]],
  [["a.c", " # include <iostream>\nmain()"], [true, true]],
  [["a.c++", "auto main()"], [true, true]],
  [["a.cxx", "// int main(\nint domain()"], [true, false]],
  [["a.cs", "int main()"], []],
]);

Deno.test("a C program is linked with what it does not include, or else with what it names", () => {
  const files = readCFiles(projectOf({
    "a.c": '#include "x/b.h"\n#include "c.c"\nint main()',
    ...empty("b.c c.c d.c old/b.c"),
    "b.h": "",
    "e.c": "int main()",
  }));
  const named = (some: typeof files) => some.map(({ file }) => file).join(" ");
  assert.equal(named(partsFor(files[0]!, files)), "b.c d.c old/b.c");
  assert.equal(named(relatedTo(files[0]!, files)), "a.c b.h c.c b.c");
});

tableTest("scripts are modules only if all of them can be", (files: Files) => {
  const project = projectOf(files);
  const { length } = readJavaScript(project);
  return [length, readText(project, "package.json")];
}, [
  [{ "a.js": 'import"x"', "b.js": "1" }, [2, '{"type":"module"}']],
  [{ "a.ts": "export const a" }, [1, '{"type":"module"}']],
  [{ "a.js": "import x", "b.js": "exports.b = 1" }, [2, "{}"]],
  [{ "a.js": "import x", "b.js": "require(1)" }, [2, "{}"]],
  [{ "a.js": "import x", "b.cjs": "require(1)" }, [2, '{"type":"module"}']],
  [{ "a.js": "import x", "package.json": '{"type":"commonjs"}' }, [1, '{"type":"commonjs"}']],
  [{ "a.js": "import(x)", "package.json": "{" }, [1, "{}"]],
  [{ "a.js": "window.x; net" }, [1, "{}"]],
  [{ "a.js": "document.x", "b.js": "jQuery", ...empty("a.d.ts a.min.js a.config.js") }, [0, ""]],
]);
