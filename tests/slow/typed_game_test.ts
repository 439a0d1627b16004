// With no sandbox, so that it runs on every system. Only Linux can see when a program is waiting.
import assert from "node:assert/strict";
import expected from "../samples/people.json" with { type: "json" };
import { python } from "../support/bots.ts";
import { PATIENT } from "../support/checker.ts";
import { inCheckout, scratchPath } from "../support/files.ts";
import { run } from "../support/program.ts";
import { folderOf } from "../support/students.ts";

Deno.test("a game that a person types into is marked", { ignore: !python }, async () => {
  const source = inCheckout("tests/samples/people/console-python/battleships.py");
  const game = Deno.readTextFileSync(source).replace("PORT = 3333", 'PORT = int(input("Port: "))');
  const out = scratchPath("marks");
  const { code, stderr, json } = await run(
    ...["grade", folderOf({ "cy.py": game }), "--class", "--out", out, "--json", "--no-sandbox"],
    "--role",
    "client",
    ...PATIENT,
  );
  assert.equal(code, 0, stderr);
  const cases: { id: string; verdict: string }[] = json()[0].students[0].cases;
  assert.deepEqual(
    cases.filter(({ verdict }) => verdict === "fail").map(({ id }) => id),
    expected.failures["console-python"],
  );
  const recipe = Deno.readTextFileSync(`${out}/students/cy/recipe.txt`);
  assert.match(recipe, /Take aim.* => "\{x:1\},\{y:1\}"/);
});
