import assert from "node:assert/strict";
import { mapOf, scheduleOf, type TankTournament } from "../../../../lib/tank/referee/schedule.ts";
import { BATTLE_TANK } from "../../../../lib/tank/referee/tournament_game.ts";
import { PRESETS } from "../../../../lib/tank/rules/rules.ts";
import type { Entrant } from "../../../../lib/tournament/entrants.ts";
import type { GameResult } from "../../../../lib/tournament/game_result.ts";
import { sample } from "../../../support/released.ts";

Deno.test("a late entrant has every seat on every map, against those before it", () => {
  const entrants = [..."abcde"].map((name) => ({ name, source: "ai" }));
  const rules = { ...PRESETS.documented, players: 2 };
  const tournament: TankTournament = {
    kind: "tank",
    seed: 1,
    maps: 2,
    rules,
    entrants,
    firstLate: 3,
  };
  const schedule = scheduleOf(tournament);
  const matches = [...schedule.matches()];
  assert.equal(matches.length, schedule.games);
  assert.equal(
    matches.map(({ firstGame }) => mapOf(tournament, firstGame)).join(""),
    "11122211221122",
  );
  const seats = matches.slice(6).map(({ players }) =>
    [Math.max(...players), players.indexOf(Math.max(...players))].join(":")
  );
  assert.equal(seats.join(" "), "3:0 3:1 3:0 3:1 4:0 4:1 4:0 4:1");
});

Deno.test("a result must have the scheduled players, and the scores that its commands earn", () => {
  const [{ tournament }, result] = Deno.readTextFileSync(sample("tank_results_v2.jsonl")).split(
    "\n",
    2,
  ).map((line) => JSON.parse(line));
  const problemWith = (changes: Partial<GameResult>) =>
    BATTLE_TANK.problemWith!({ ...result, ...changes }, tournament) ?? "";
  assert.equal(problemWith({}), "");
  assert.equal(problemWith({ void: "No port.", scores: [0, 0] }), "");
  assert.match(problemWith({ void: "No port.", scores: [0, 1] }), /void, but has scores/);
  assert.match(problemWith({ players: [1, 0] }), /not those of the schedule/);
  assert.match(problemWith({ scores: [1896, 1236] }), /lead to 1896, 1235/);
  assert.match(problemWith({ moves: "1000x0" }), /damaged/);
  assert.match(problemWith({ audits: [{ player: 0, moves: "" }] }), /audits/);
});

Deno.test("each measure takes its own counts, for its own seat", () => {
  const counts: Record<string, number>[] = [{}, {
    piles: 1,
    kills: 2,
    shots: 3,
    hits: 4,
    shot: 5,
    drowned: 6,
    OBSTACLE: 7,
    TOO_QUICK: 8,
  }];
  const result = { game: 1, players: [0, 1], scores: [0, 9], moves: "", counts };
  const samples = BATTLE_TANK.measures.map(({ key, sample }) => [key, sample!(result, 1)![0]]);
  assert.deepEqual(Object.fromEntries(samples.filter(([, sum]) => sum)), {
    meanPoints: 9,
    meanPiles: 1,
    meanKills: 2,
    meanRefusals: 15,
    meanShotsFired: 3,
    meanHits: 4,
    meanShotDead: 5,
    meanDrowned: 6,
    meanObstacle: 7,
    meanTooQuick: 8,
  });
});

Deno.test("two programs with one callback port stop a tournament, unless one is sandboxed", () => {
  const listening = (name: string, fixedCallback?: number, sandbox?: object) =>
    ({ name, program: { site: { sandbox }, launch: { fixedCallback } } }) as Entrant;
  const field = [listening("a", 7000), listening("b"), listening("c"), listening("d", 7000, {})];
  BATTLE_TANK.checkField!(field);
  assert.throws(
    () => BATTLE_TANK.checkField!([...field, listening("e", 7000)]),
    /a and e each listen on port 7000/,
  );
});
