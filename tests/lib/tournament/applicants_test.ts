import assert from "node:assert/strict";
import { checkEntrantCount, nameFor, readApplicants } from "../../../lib/tournament/applicants.ts";
import { type Entrant, needsUsualPort } from "../../../lib/tournament/entrants.ts";
import { Ledger } from "../../../lib/tournament/ledger.ts";
import { gamesLeft } from "../../../lib/tournament/run.ts";
import { scratchPath } from "../../support/files.ts";
import { headerOf } from "../../support/results.ts";
import { folderOf } from "../../support/students.ts";

async function applicantsFor(...texts: string[]) {
  const { signal } = new AbortController();
  const options = { signal, scratch: scratchPath("scratch"), checkBot() {}, onSkip() {} };
  return await readApplicants(texts, options);
}

Deno.test("each applicant gets a short, safe name of its own", async () => {
  const applicants = await applicantsFor(
    "ai",
    "ai",
    "ai",
    "a\x1b=ai:hunt",
    `${"x".repeat(61)}=ai`,
    "script:a=b",
  );
  assert.deepEqual(applicants.map(({ name }) => name), [
    "ai",
    "ai (2)",
    "ai (3)",
    "a\\x1b",
    "x".repeat(60),
    "script:a=b",
  ]);
  assert.equal(applicants[3]!.source, "ai:hunt");
  assert.equal(nameFor(String.raw`/bin/python3 "bots\ann.py" {host} {port}`), "python3 ann.py");
});

Deno.test("only students who share a name are told apart by their IDs", async () => {
  const files = ["Ann_1", "Ann_2", "Bo_3"].map((
    label,
  ) => [`${label}_assignsubmission_file_bot.py`, ""]);
  const applicants = await applicantsFor(folderOf(Object.fromEntries(files)));
  assert.deepEqual(applicants.map(({ name }) => name), ["Ann (1)", "Ann (2)", "Bo"]);
});

Deno.test("two versions of one program are named from where their paths differ", async () => {
  const folder = folderOf({ "other.py": "" });
  for (const version of ["old", "new"]) {
    Deno.mkdirSync(`${folder}/${version}/bot`, { recursive: true });
    Deno.writeTextFileSync(`${folder}/${version}/bot/bot.py`, "");
  }
  const namesOf = async (...texts: string[]) => {
    const { signal } = new AbortController();
    const scratch = folderOf({});
    const options = { signal, scratch, checkBot() {}, onSkip() {}, isEachOne: true };
    const applicants = await readApplicants(texts, options);
    return applicants.map(({ name }) => name.replaceAll("\\", "/")).join(", ");
  };
  assert.equal(await namesOf(`${folder}/old/bot`, `${folder}/new/bot/`), "old/bot, new/bot");
  assert.equal(await namesOf(`${folder}/old/bot`, `${folder}/old/bot/`), "bot, bot (2)");
  assert.equal(await namesOf(`${folder}/old/bot`, `${folder}/other.py`), "bot, other");
  assert.equal(
    await namesOf(
      ...["old", "new"].map((version) => `exec:deno "${folder}/${version}/bot/bot.py" {port}`),
    ),
    "old/bot/bot.py, new/bot/bot.py",
  );
});

Deno.test("a tournament has from 2 to 500 entrants", () => {
  for (const count of [2, 500]) checkEntrantCount(count);
  for (const count of [1, 501]) assert.throws(() => checkEntrantCount(count), /2 to 500/);
});

Deno.test("a built-in port is shared only outside a sandbox", () => {
  const needs = (launch: object, sandbox?: object) =>
    needsUsualPort({ program: { launch, site: { sandbox } } } as Entrant);
  assert.deepEqual([needs({ fixedPort: 1 }), needs({ fixedCallback: 1 })], [true, true]);
  assert.deepEqual([needs({}), needs({ fixedPort: 1 }, {}), needsUsualPort({})], [
    false,
    false,
    false,
  ]);
});

Deno.test("the games left are those of the shard that have no result", () => {
  const ledger = new Ledger(headerOf(["a", "b", "c"], 4));
  ledger.add({ game: 4, players: [1, 0], scores: [1, 0], moves: "" });
  assert.deepEqual([1, 2].map((part) => gamesLeft(ledger, { part, parts: 2 })), [7, 4]);
});

Deno.test("an equals sign names an entrant only before a player, and a command may hold anything", async () => {
  const applicants = await applicantsFor(
    "exec:deno --level=ai",
    "a=b=EXEC:deno x=y",
    "exec:deno maps.zip",
  );
  assert.deepEqual(applicants.map(({ name, source }) => [name, source]), [
    ["deno --level=ai", "exec:deno --level=ai"],
    ["a=b", "EXEC:deno x=y"],
    ["deno maps.zip", "exec:deno maps.zip"],
  ]);
});
