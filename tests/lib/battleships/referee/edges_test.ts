import assert from "node:assert/strict";
import { auditsDue } from "../../../../lib/battleships/referee/audits.ts";
import { scoresAfter } from "../../../../lib/battleships/referee/moves.ts";
import { problemWith } from "../../../../lib/battleships/referee/result_check.ts";
import {
  type BattleshipsTournament,
  scheduleOf,
} from "../../../../lib/battleships/referee/schedule.ts";
import { CELLS, formatCell } from "../../../../lib/battleships/rules/cell.ts";
import { Chart } from "../../../../lib/battleships/rules/chart.ts";
import { namesZero, SAFE_CELLS } from "../../../../lib/battleships/rules/dialect_clues.ts";
import { huntAndFollowUp } from "../../../../lib/battleships/rules/hunting.ts";
import { describeMessage } from "../../../../lib/battleships/rules/message.ts";
import { headerOf } from "../../../support/results.ts";
import { sortingTest, tableTest } from "../../../support/table.ts";
import { answerOf } from "../rules/fixtures.ts";

const tournament = headerOf(["a", "b", "c"], 2).tournament as BattleshipsTournament;

tableTest("each game belongs to one pair", (game: number) => {
  return [[1, 0], [0, 2], [1, 2]].filter((players) =>
    !problemWith({ game, players, scores: [0, 0], void: "So.", moves: "" }, tournament)
  ).join(" ");
}, [[1, "1,0"], [2, "1,0"], [3, "0,2"], [4, "0,2"], [6, "1,2"]]);

tableTest("whoever does not forfeit wins", (seats: readonly number[]) => {
  return scoresAfter(seats.map((seat) => ({ seat, reason: "" })));
}, [[[0], [0, 1]], [[1], [1, 0]], [[1, 0], [0, 0]]]);

Deno.test("a gauntlet's challenger is audited once in each stretch of its games", () => {
  const gauntlet = { ...tournament, gauntlet: true, games: 12 };
  const due = [...scheduleOf(gauntlet).matches()].map((match) => auditsDue(gauntlet, match, 0));
  assert.deepEqual(due.flat().map((game) => Math.ceil(game / 2)), [...Array(13).keys()].slice(1));
  assert.notDeepEqual(due[1]!.map((game) => game - 12), due[0]);
});

Deno.test("the cells that are safe however a peer counts are those from B2 on", () => {
  assert.deepEqual([SAFE_CELLS.length, formatCell(SAFE_CELLS[0]!)], [81, "B2"]);
});

sortingTest("a message names the first row or column", (text: string) => {
  const answer = answerOf(text);
  return namesZero(text.startsWith("fire") ? { type: "fire", cell: answer.cell } : answer);
}, {
  yes: ["fire A5", "fire E1", "sunk B5 tug A5 across", "sunk E2 tug E1 down"],
  no: ["fire B2", "hit A1", "sunk B2 tug B2 across"],
});

tableTest(
  "a hunter follows a line of hits, then any hit, then its own order",
  (answers: string) => {
    const chart = new Chart(answers.split(", ").map(answerOf));
    return formatCell(huntAndFollowUp(chart, CELLS)!);
  },
  [
    ["miss A1", "B1"],
    ["hit E5", "E4"],
    ["hit E5, hit F5", "D5"],
    ["hit A5, hit B5, miss C5", "A4"],
  ],
);

Deno.test("PLAYER is described with who starts", () => {
  assert.equal(describeMessage({ type: "player", starts: "server" }), "PLAYER, the server starts");
});
