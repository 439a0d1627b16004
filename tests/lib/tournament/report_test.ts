import assert from "node:assert/strict";
import { parseShots } from "../../../lib/battleships/referee/moves.ts";
import { BATTLESHIPS } from "../../../lib/battleships/referee/tournament_game.ts";
import { CELLS, sameCell } from "../../../lib/battleships/rules/cell.ts";
import { isHit } from "../../../lib/battleships/rules/message.ts";
import { Random } from "../../../lib/common/random.ts";
import type { GameResult } from "../../../lib/tournament/game_result.ts";
import { htmlReport } from "../../../lib/tournament/html_report.tsx";
import { Standings } from "../../../lib/tournament/standings.ts";
import { csvReport, textReport } from "../../../lib/tournament/text_reports.ts";
import { allPairs, headerOf, resultsOf, type Style, summaryOf } from "../../support/results.ts";

const [GOOD, FAIR, POOR] = [{ followUp: 1 }, { followUp: 0.4 }, { followUp: 0 }];
const FIELD = resultsOf([GOOD, GOOD, FAIR, POOR], allPairs(4), 40);
const HEADER = headerOf([..."abcd"], 40);

function tableOf(results: readonly GameResult[], players: number, excluded: number[] = []) {
  const standings = new Standings(BATTLESHIPS);
  for (const result of results) standings.add(result);
  return standings.table(Array.from({ length: players }, (_, n) => ({ name: `${n}` })), excluded);
}

function skillsOf(styles: Style[], pairs: number[][]) {
  const standings = tableOf(resultsOf(styles, pairs, 100), styles.length).standings
    .toSorted((a, b) => Number(a.name) - Number(b.name));
  return {
    shooting: standings.map(({ shooting }) => Number(shooting)),
    hiding: standings.map(({ hiding }) => Number(hiding)),
  };
}

function assertAlike(figures: number[]) {
  assert.ok(Math.max(...figures) < 1.1 * Math.min(...figures), `${figures}`);
}

Deno.test("shooting orders shooters, and does not leak into hiding", () => {
  const { shooting, hiding } = skillsOf([GOOD, FAIR, POOR], allPairs(3));
  assert.deepEqual(shooting, shooting.toSorted((a, b) => b - a));
  assertAlike(hiding);
});

Deno.test("a small fleet is no help to its own hiding, or to its opponents' shooting", () => {
  // Only the first meets the lone Tug, and only the second meets the poor shooter.
  const { shooting, hiding } = skillsOf(
    [GOOD, GOOD, GOOD, { ...GOOD, ships: ["tug"] }, POOR],
    [[0, 1], [0, 2], [1, 2], [0, 3], [1, 4]],
  );
  assertAlike(shooting.slice(0, 4));
  assertAlike(hiding.toSpliced(3, 1));
  assert.ok(hiding[3]! < 75, `${hiding}`);
});

Deno.test("95% intervals of identical bots nearly always overlap, and are not much too wide", () => {
  const tournaments = Array.from(
    { length: 40 },
    (_, seed) => tableOf(resultsOf([GOOD, GOOD, GOOD, GOOD], allPairs(4), 8, seed), 4).standings,
  );
  for (const skill of ["shooting", "hiding"]) {
    // Each gap between two bots, as a share of the gap at which their intervals would part.
    const gaps = tournaments.flatMap((standings) =>
      allPairs(4).map((pair) => {
        const [a, b] = pair.map((n) => Number(standings[n]![skill])) as [number, number];
        const [highA, highB] = pair.map((n) => Number(standings[n]![`${skill}High`]));
        return Math.abs(a - b) / (highA! - a + highB! - b);
      })
    );
    const within = (most: number) => gaps.filter((gap) => gap <= most).length / gaps.length;
    // Exact intervals would overlap 99.4% of the time, and ones a third as wide 64%.
    assert.ok(within(1) > 0.975, `${skill}: ${within(1)}`);
    assert.ok(within(1 / 3) > 0.55 && within(1 / 3) < 0.85, `${skill}: ${within(1 / 3)}`);
  }
});

Deno.test("intervals part for bots that really differ", () => {
  const [good, , fair] = tableOf(FIELD, 4).standings;
  assert.ok(Number(good!.shootingLow) > Number(fair!.shootingHigh));
});

Deno.test("a skill is blank with too few games or shots, and hiding with only one rival", () => {
  const figuresShown = (results: GameResult[], players: number) => {
    const summary = summaryOf(headerOf([..."abc"].slice(0, players), 20), results);
    assert.ok(summary.standings.every(({ shooting }) => typeof shooting === "number"));
    return textReport(summary, BATTLESHIPS).split("\n")[1]!.match(/\d ± \d/g)?.length ?? 0;
  };
  const three = (games: number) => resultsOf([GOOD, GOOD, GOOD], allPairs(3), games);
  assert.deepEqual([figuresShown(three(2), 3), figuresShown(three(3), 3)], [0, 2]);
  assert.equal(figuresShown(three(20).map((game) => ({ ...game, moves: "A1h,A1m" })), 3), 0);
  assert.equal(figuresShown(resultsOf([GOOD, GOOD], [[0, 1]], 20), 2), 1);
});

Deno.test("heat maps count what the moves say, past what a byte holds", () => {
  const results = resultsOf([GOOD, POOR], [[0, 1]], 500);
  const percents = (shooter: number, onlyHits: boolean) => {
    const answers = results.flatMap(({ moves, players }) =>
      parseShots(moves).filter((answer, turn) =>
        players[turn % 2] === shooter && (!onlyHits || isHit(answer))
      )
    );
    return CELLS.map((cell) =>
      Math.round(answers.filter((answer) => sameCell(answer.cell, cell)).length / 5)
    );
  };
  assert.deepEqual(
    tableOf(results, 2).details.profiles[0]!.heatMaps.map((map) => map.percents),
    [percents(0, false), percents(1, true)],
  );
});

Deno.test("the order of games changes neither the JSON nor the page", () => {
  const [first, second] = [FIELD, new Random(1).shuffled(FIELD)].map((results) => {
    const summary = summaryOf(HEADER, results);
    return [JSON.stringify(summary), htmlReport(summary, BATTLESHIPS)];
  });
  assert.deepEqual(first, second);
  assert.doesNotMatch(first![0]!, /details|moves/);
});

Deno.test("an excluded entrant's games are in nobody's figures, maps or samples", () => {
  const others = FIELD.filter(({ players }) => !players.includes(1));
  assert.deepEqual(tableOf(FIELD, 4, [1]), tableOf(others, 4, [1]));
});

Deno.test("nobody vanishes from a report", () => {
  const forfeits = [0, 1].map((seat) => ({ seat, reason: "It never started.", frames: [] }));
  const summary = {
    ...summaryOf(headerOf(["idle", "a", "b"], 1), [{
      game: 3,
      players: [1, 2],
      scores: [0, 0],
      forfeits,
      moves: "",
    }]),
    disqualified: [{ name: "dodger", reason: "It dodges." }],
    unplayable: [{ name: "broken", status: "build", reason: "It does not build.", output: [] }],
  };
  assert.deepEqual(summary.standings.map(({ rank }) => rank), [1, 1, null]);
  assert.deepEqual(csvReport(summary, BATTLESHIPS).split("\r\n").slice(3), [
    ",idle,0,0,0,,,,,,,No games that count.,,,,",
    ",dodger,,,,,,,,,,Disqualified. It dodges.,,,,",
    ",broken,,,,,,,,,,Did not play. It does not build.,,,,",
    "",
  ]);
  assert.match(textReport(summary, BATTLESHIPS), /idle is unranked/);
  const page = htmlReport(summary, BATTLESHIPS);
  assert.match(
    page,
    /Unranked.*Disqualified.*dodger.*Did not play.*broken.*0–0\*.*Both forfeited/s,
  );
  assert.doesNotMatch(page, /<summary>Game/);
});

Deno.test("moves that cannot be read do not stop a report", () => {
  const summary = summaryOf(HEADER, [{ ...FIELD[0]!, moves: "A1m,Z99?,<b>" }]);
  assert.match(htmlReport(summary, BATTLESHIPS), /cannot be shown/);
});
