import assert from "node:assert/strict";
import type { Entrant } from "../../../lib/tournament/entrants.ts";
import { fieldOf, headerFor, matchUp } from "../../../lib/tournament/field.ts";
import { differenceBetween } from "../../../lib/tournament/tournament.ts";
import { headerOf } from "../../support/results.ts";

const entrant = (name: string): Entrant => ({ name, source: `submission:${name}` });
const [ANN, BO, CY] = [entrant("ann"), entrant("bo"), entrant("cy")];
const broken = (given: Entrant, kind: "did-not-build" | "missing-tool"): Entrant => ({
  ...given,
  problem: { kind, reason: "No.", output: [] },
});

Deno.test("logged entrants keep their places and names, and late ones follow", () => {
  const { entrants } = fieldOf([CY, { ...ANN, name: "Ann Lee" }, BO], [BO, ANN]);
  assert.deepEqual(entrants.map(({ name }) => name), ["bo", "ann", "cy"]);
  assert.equal(matchUp([ANN, BO], [ANN, CY]), undefined);
  assert.equal(matchUp([ANN, ANN], [ANN]), undefined);
});

Deno.test("a new entrant that cannot play is left out, and a logged one stays in", () => {
  const given = [ANN, broken(BO, "did-not-build"), broken(CY, "did-not-build")];
  const { entrants, unplayable } = fieldOf(given, [ANN, BO]);
  assert.deepEqual(entrants.map(({ name }) => name), ["ann", "bo"]);
  assert.deepEqual(unplayable.map(({ name, reason }) => [name, reason]), [[
    "cy",
    "It did not build: No.",
  ]]);
});

Deno.test("a tournament is not resumed where a logged entrant's tools are missing", () => {
  assert.throws(
    () => fieldOf([ANN, broken(BO, "missing-tool")], [ANN, BO]),
    /Cannot resume without bo/,
  );
});

Deno.test("late entrants do not make a different tournament, and any other change does", () => {
  const { game, tournament: settings } = headerOf(["a", "b"], 2);
  const tournamentOf = (entrants: Entrant[], earlier?: typeof settings) =>
    headerFor(game, settings, { entrants, unplayable: [] }, earlier).tournament;
  const first = tournamentOf([ANN, BO]);
  const later = tournamentOf([ANN, BO, CY], first);
  assert.deepEqual([first.firstLate, later.firstLate], [undefined, 2]);
  assert.equal(differenceBetween(first, later), undefined);
  assert.equal(differenceBetween(first, tournamentOf([ANN, BO, CY])), "entrants");
  assert.equal(differenceBetween(first, tournamentOf([ANN, { ...BO, source: "ai" }])), "entrants");
  assert.equal(differenceBetween(first, { ...first, seed: 2 }), "seed");
  assert.equal(differenceBetween(first, { ...first, sprtElo: 50 }), "sprtElo");
});
