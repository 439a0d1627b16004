import assert from "node:assert/strict";
import { KeptRecipe } from "../../../../lib/check/kept_recipe.ts";
import { actionsIn, click, inQuotes, withPoint } from "../../../../lib/programs/operate/actions.ts";
import {
  entersMoves,
  formatRecipes,
  parseRecipes,
  rulesFrom,
} from "../../../../lib/programs/operate/recipe.ts";
import { withReplaced } from "../../../support/fake_system.ts";
import { inCheckout, scratchPath } from "../../../support/files.ts";
import { fc } from "../../../support/property.ts";

const anyText = fc.string({ unit: fc.constantFrom(...'ab 7"\\;+=>#[{}é') });
const anyAnswer = fc.oneof(
  anyText.map(inQuotes),
  anyText.map((text) => `fill 1 ${inQuotes(text)} + ${click(text)}`),
  fc.constantFrom("", "right-", "double-").map((kind) => `${kind}click grid 2 at {x:0},{y:1}`),
  fc.constantFrom("enter 1", 'press "SPACE"'),
);
const anyRules = fc.array(fc.record({
  prompt: fc.string({ unit: fc.constantFrom(..."ab ?=>#[1") }).map((text) => text.trim()),
  answers: fc.array(anyAnswer, { minLength: 1 }),
}, { noNullPrototype: true }));

Deno.test("a recipe reads back as it was written", async () => {
  await fc.assert(fc.property(anyRules, anyRules, (setUp, turn) => {
    const recipes = { server: { setUp, turn, start: "Game {port}", hasStandardLayout: true } };
    assert.deepEqual(parseRecipes("recipe.txt", formatRecipes(recipes)), recipes);
  }));
});

Deno.test("any text can be typed or clicked", async () => {
  await fc.assert(fc.property(anyText, (text) => {
    assert.deepEqual(actionsIn(`${inQuotes(text)} + ${click(text)}`), [["type", text], [
      "click",
      text,
    ]]);
  }));
});

Deno.test("a recipe of version 1 opens, even from a word processor", () => {
  const text = Deno.readTextFileSync(inCheckout("tests/samples/recipe_v1.txt"));
  const { client, server } = parseRecipes("recipe.txt", text);
  assert.deepEqual(client!.setUp[1], {
    prompt: "Where does your Tug start?",
    answers: ['"B8"', '"I1"'],
  });
  assert.deepEqual(server!.turn, [{
    prompt: "Your turn",
    answers: ["click grid 2 at {x:0},{y:0}"],
  }]);
  const curled = `# Mine\n${text.replace(/"(.*?)"/g, "“$1”").replaceAll(" =>", "\u00a0=>\t")}`;
  assert.deepEqual(parseRecipes("recipe.txt", curled), { client, server });
});

Deno.test("a mistake in a recipe is named, with its line", () => {
  const errors = {
    'Name? => "Ann"': /^r\.txt:1: A recipe starts with \[client\] or \[server\]\.$/,
    "[client]\nName? => Ann":
      /^r\.txt:2: Text to type needs double quotes\. Write `Name\? => "Ann"`\.$/,
    '[client]\nWhere? => "c"; {host}': /Write `Where\? => "c"; "\{host\}"`\.$/,
    "[client]\nMenu => click Join": /^r\.txt:2: "click Join" is not an answer/,
    "[client]\nName? =>": /^r\.txt:2: This rule has no answer/,
    "[client]\nName? Ann": /^r\.txt:2: "Name\? Ann" is not a rule/,
    "battleships-recipe 2": /^r\.txt:1: This recipe needs a newer battleships\.$/,
  };
  for (const [text, message] of Object.entries(errors)) {
    assert.throws(() => parseRecipes("r.txt", text), { message });
  }
});

Deno.test("a coordinate counts from the value that its placeholder gives", () => {
  assert.equal(withPoint("{x:A}{y:1} {x:0},{y:a}", { x: 1, y: 9 }), "B10 1,j");
});

Deno.test("a rule can be commented out, and a question may still start with #", () => {
  const recipe = { setUp: [{ prompt: "# of “ships”:", answers: ['"6"'] }], turn: [] };
  const text = `${formatRecipes({ client: recipe })}# Name: => "x"\n`;
  assert.deepEqual(parseRecipes("recipe.txt", text), { client: recipe });
});

Deno.test("a heading may have capitals, and one that comes again adds to its section", () => {
  const text =
    '[Client]\nA => "1";\n[CLIENT,Each Turn]\nB => "2"\n[client]\nlayout:standard\nC => "3"';
  const rule = (prompt: string, typed: string) => ({ prompt, answers: [inQuotes(typed)] });
  assert.deepEqual(parseRecipes("r.txt", text), {
    client: {
      setUp: [rule("A", "1"), rule("C", "3")],
      turn: [rule("B", "2")],
      hasStandardLayout: true,
    },
  });
});

Deno.test("a rule has at most a thousand answers", () => {
  const read = (count: number) => parseRecipes("r.txt", `[client]\n* => ${'"";'.repeat(count)}`);
  assert.equal(read(1000).client!.setUp[0]!.answers.length, 1000);
  assert.throws(() => read(1001), /r.txt:2: A rule has at most 1,000 answers/);
});

Deno.test("we choose a program's moves only if a turn's answer holds a coordinate", () => {
  const [fixed, aimed] = ['"go"', '"{x:A}{y:1}"'].map((
    answer,
  ) => [{ prompt: "*", answers: [answer] }]);
  const recipes = [undefined, { setUp: aimed!, turn: fixed! }, { setUp: [], turn: aimed! }];
  assert.deepEqual(recipes.map(entersMoves), [false, false, true]);
});

Deno.test("questions that differ only in numbers, cells, case and spaces share one rule", () => {
  const prompts = ["Ship 1 at B7?", "Name?", "ship  2 at j10 ?", "Ship 3 at K1?"];
  assert.deepEqual(rulesFrom(prompts.map((prompt, n) => ({ prompt, answer: `${n}` }))), [
    { prompt: "Ship 1 at B7?", answers: ["0", "2"] },
    { prompt: "Name?", answers: ["1"] },
    { prompt: "Ship 3 at K1?", answers: ["3"] },
  ]);
});

Deno.test("of the control characters, only a tab is typed", () => {
  assert.deepEqual(actionsIn(inQuotes("a\tb\n\x1b\x03")), [["type", "a\tb"]]);
  assert.throws(() => actionsIn(String.raw`"a\n"`), /is not an answer/);
});

Deno.test("a learnt recipe is kept for each role, until the project changes", async () => {
  const cache = scratchPath("cache");
  const keptFor = (game: string, project: string, fingerprint: string) =>
    withReplaced(
      Deno,
      { env: { get: () => cache } },
      () => new KeptRecipe(game, project, fingerprint),
    );
  const kept = await keptFor("Darts", "bot", "1");
  for (
    const text of [
      "[client]\nstart: old",
      "[server]\nstart: host",
      "[client]\nstart: new",
      undefined,
    ]
  ) kept.keep(text);
  const { client, server } = (await keptFor("Darts", "./bot", "1")).recall()!;
  assert.deepEqual([client!.start, server!.start], ["new", "host"]);
  for (
    const [game, project, fingerprint] of [["Darts", "bot", "2"], ["Darts", "other", "1"], [
      "Chess",
      "bot",
      "1",
    ]] as const
  ) {
    assert.equal((await keptFor(game, project, fingerprint)).recall(), undefined);
  }
});
