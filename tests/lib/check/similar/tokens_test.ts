import assert from "node:assert/strict";
import { grammarOf } from "../../../../lib/check/similar/grammars.ts";
import { tokensOf } from "../../../../lib/check/similar/tokens.ts";
import { fc } from "../../../support/property.ts";

async function wordsOf(path: string, text: string) {
  return tokensOf(text, await grammarOf(path)!.load()).map(({ word }) => word).join(" ");
}

Deno.test("names, strings, comments, braces, imports and modifiers leave no trace", async () => {
  const plain = await wordsOf("A.java", 'class A { void f(int x) { if (x < 3) g("a"); } }');
  assert.equal(
    plain,
    "class <name> void <name> ( int <name> ) if ( <name> < 3 ) <name> ( <string> )",
  );
  const dressed = `package p; import a.B; public class C { /** Doc. */ @Override
    public final void h(final int n) throws E { if (n < 3) { k("b\\n"); } } }`;
  assert.equal(await wordsOf("C.JAVA", dressed), plain);
});

Deno.test("nor do Python's docstrings and type hints", async () => {
  assert.equal(
    await wordsOf("a.py", 'import os\ndef g(n: int):\n  """Doc."""\n  # Why.\n  return f"{n}"\n'),
    await wordsOf("a.py", "def f(x):\n    return 'a'\n"),
  );
});

Deno.test("the window code that NetBeans writes is left out", async () => {
  const form = "//GEN-BEGIN:initComponents\nvoid init() { pack(); }//GEN-END:initComponents\n";
  assert.equal(await wordsOf("A.java", `class A { ${form} int x; }`), "class <name> int <name>");
});

Deno.test("any text gives tokens that are in order and inside it", async () => {
  const piece = fc.constantFrom(
    ...`{ } ( ) " ' \` /* // # ; : = \n \\ class if x 1 é 💥`.split(" "),
  );
  const anyText = fc.oneof(
    fc.string(),
    fc.array(piece, { size: "medium" }).map((all) => all.join(" ")),
  );
  for (const path of ["a.java", "a.py", "a.cpp", "a.js"]) {
    const parser = await grammarOf(path)!.load();
    await fc.assert(fc.property(anyText, (text) => {
      let end = 0;
      for (const { from, to } of tokensOf(text, parser)) {
        assert.ok(end <= from && from < to && to <= text.length);
        end = to;
      }
    }));
  }
});
