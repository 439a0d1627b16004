import assert from "node:assert/strict";
import { readResults } from "../../../lib/cli/results_files.ts";
import { matchUp } from "../../../lib/tournament/field.ts";
import { mergeResults } from "../../../lib/tournament/merge.ts";
import { headerLine } from "../../../lib/tournament/results.ts";
import { inCheckout, scratchFile } from "../../support/files.ts";
import { allPairs, headerOf, resultsOf } from "../../support/results.ts";

const sample = (name: string) => Deno.readTextFileSync(inCheckout(`tests/samples/${name}.jsonl`));
const [V1, V2, TANK] = [sample("results_v1"), sample("results_v2"), sample("tank_results_v1")];

const merge = (...texts: string[]) =>
  mergeResults(texts.map((text, n) => scratchFile(`file${n}`, text)), readResults)!;

Deno.test("the samples of both versions open whole", () => {
  for (const name of ["results_v1", "class_results_v1", "tank_results_v1", "tank_results_v2"]) {
    const text = sample(name);
    assert.equal(merge(text).games, text.match(/^\{"game"/gm)!.length);
  }
  const { missing, audits, voided, unplayable } = merge(V2).summary();
  assert.deepEqual([missing, audits > 0, voided.length, unplayable.length], [[], true, 1, 1]);
});

Deno.test("copies of a game count once, whatever the order of their fields", () => {
  const reordered = TANK.replace(/\{("x":\d+),("y":\d+)\}/g, "{$2,$1}");
  assert.deepEqual(merge(TANK, reordered, TANK + TANK).summary(), merge(TANK).summary());
});

Deno.test("two lines that disagree are refused in either order, with both places", () => {
  const other = V1.replace(
    '"scores":[1,0],"forfeits":[{"seat":1',
    '"scores":[0,1],"forfeits":[{"seat":0',
  );
  for (const texts of [[V1, other], [other, V1]]) {
    assert.throws(() => merge(...texts), /file1:4: Game 3 differs from its copy at .*file0:4\./);
  }
  assert.throws(() => merge(V1 + other), /file0:11: Game 3 differs .*file0:4\./);
});

Deno.test("a line that contradicts itself or the schedule is refused by its game", () => {
  const edits: [string, string | RegExp, string, RegExp][] = [
    [V1, '"scores":[1,0]', '"scores":[0,1]', /Game 1 .* moves give 1, 0/],
    [V1, '"scores":[1,0]', '"scores":[9,0]', /Game 1 .* moves give 1, 0/],
    [V1, '"shots":46', '"shots":17', /Game 1 .* moves show 46/],
    [V1, '"loserHits":7', '"loserHits":0', /Game 1 .* moves show 7/],
    [V1, '"players":[0,1]', '"players":[2,1]', /Game 1 .* schedule/],
    [V1, '[1,0],"forfeits"', '[0,1],"forfeits"', /Game 3 .* forfeits give 1, 0/],
    [V1, '"shots":46', '"void":"No."', /Game 1 .* void, but has scores/],
    [V1, ",F6d tug F6 down", "", /Game 1 .* stop before the end/],
    [V1, "F6d tug F6 down", "$&,A1m", /Game 1 .* go on after/],
    [V1, "F6d tug F6 down", "F6d tug F6 across", /Game 1 .* Move 91, .* contradicts/],
    [V1, "E6m,F10m,F5m", "E6m,F10m,E6m", /Game 1 .* Move 3, .* contradicts/],
    [V1, "E6m,F10m", "E6m,F11m", /Game 1 .*"F11m" is not a move/],
    [V1, "tug F6 down", "raft F6 down", /Game 1 .* is not a move/],
    [V2, /"player":\d,"moves":"/, "$&Z", /Game \d .* audits, "Z.*" is not a move/],
    [TANK, "[1487,1852]", "[1852,1487]", /Game 1 .* commands lead to 1487, 1852/],
    [TANK, '"players":[0,1]', '"players":[1,0]', /Game 1 .* schedule/],
    [TANK, "1333d0", "1333x0", /Game 1 .* damaged/],
  ];
  for (const [text, truth, lie, message] of edits) {
    assert.throws(() => merge(text.replace(truth, lie)), message);
  }
});

Deno.test("a tail of NULs is a cut line", () => {
  assert.equal(merge(V1 + "\0".repeat(99)).games, 6);
  assert.equal(merge(V1.slice(0, -9) + "\0".repeat(99)).games, 5);
  assert.equal(merge("\0".repeat(99)), undefined);
});

const GAMES = resultsOf(Array(3).fill({ followUp: 1 }), allPairs(3), 1);

/** Ann and Bob play game 1. A late entrant plays each of them, in games 2 and 3. */
function logOf(late: readonly string[], ...games: number[]) {
  const header = headerOf(["Ann", "Bob", ...late], 1);
  const tournament = { ...header.tournament, firstLate: late.length > 0 ? 2 : undefined };
  return [headerLine({ ...header, tournament }), ...games.map((game) => GAMES[game - 1])]
    .map((line) => `${JSON.stringify(line)}\n`).join("");
}

Deno.test("a late entrant's games count, whichever file comes first", () => {
  const [early, late] = [logOf([], 1), logOf(["Cat"], 3)];
  for (const texts of [[early, late], [late, early], [early + late]]) {
    const { games, scheduled, missing, standings } = merge(...texts).summary();
    assert.deepEqual(
      [games, scheduled, missing, standings.map(({ name }) => name).sort()],
      [2, 3, [[2, 2]], ["Ann", "Bob", "Cat"]],
    );
  }
});

Deno.test("another tournament is refused by naming a file that it differs from", () => {
  const [early, withCat, withDan] = [logOf([]), logOf(["Cat"]), logOf(["Dan"])];
  const cases: [string[], string][] = [
    [[withCat, withCat, withDan], "file0"],
    [[withCat, early, withDan], "file0"],
    [[early, withCat, withDan], "file1"],
    [["", withCat, withDan], "file1"],
  ];
  for (const [texts, other] of cases) {
    assert.throws(
      () => merge(...texts),
      new RegExp(`file2:1: This is a different .* in .*${other}: they differ in entrants\\.`),
    );
  }
});

Deno.test("a late entrant may have the name of an earlier one, and be given first", () => {
  const given = [{ name: "bot", source: "exec:b/bot" }, { name: "bot (2)", source: "exec:a/bot" }];
  assert.deepEqual(matchUp([{ name: "bot", source: "exec:a/bot" }], given), [given[1]]);
  assert.equal(matchUp([{ name: "ann", source: "exec:a/bot" }], given), undefined);
});
