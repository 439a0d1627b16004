import assert from "node:assert/strict";
import { renderToString } from "preact-render-to-string";
import { ShotAnalysis } from "../../../../lib/battleships/referee/analysis.ts";
import { newAuditTrial } from "../../../../lib/battleships/referee/audits.ts";
import { DRAWINGS } from "../../../../lib/battleships/referee/drawings.tsx";
import {
  eventsOf,
  formatShots,
  parseShots,
  resultOfGame,
} from "../../../../lib/battleships/referee/moves.ts";
import { problemWithMoves } from "../../../../lib/battleships/referee/result_check.ts";
import { AT, byteArrays, ShotCounts } from "../../../../lib/battleships/referee/shot_counts.ts";
import { CELLS } from "../../../../lib/battleships/rules/cell.ts";
import type { GameResult } from "../../../../lib/tournament/game_result.ts";
import { headerOf } from "../../../support/results.ts";

const MOVES = "A10h,E5h,J9m,E5r,B10d tug A10 across";
const WON: GameResult = {
  game: 1,
  players: [1, 0],
  scores: [1, 0],
  shots: 3,
  loserHits: 1,
  moves: MOVES,
};
const STOPPED = { shots: undefined, loserHits: undefined, moves: "A1m" };
const forfeitsBy = (...seats: number[]) => seats.map((seat) => ({ seat, reason: "It left." }));

Deno.test("a result counts the winner's shots and the loser's hits", () => {
  assert.deepEqual({ game: 1, players: [1, 0], ...resultOfGame(parseShots(MOVES), []) }, WON);
  const { scores, shots, loserHits } = resultOfGame(
    parseShots("A1m,A1h,A2m,B1d tug A1 across"),
    [],
  );
  assert.deepEqual([scores, shots, loserHits], [[0, 1], 2, 0]);
});

Deno.test("each way in which a result can contradict itself is named", () => {
  const rows: [Partial<GameResult>, RegExp][] = [
    [{}, /^sound/],
    [{ loserHits: undefined }, /^sound/],
    [{ scores: [1, 1] }, /scores are 1, 1, but its moves give 1, 0/],
    [{ scores: [0, 0] }, /scores are 0, 0/],
    [{ shots: 2 }, /winner 2 shots, but its moves show 3/],
    [{ loserHits: 2 }, /loser 2 hits, but its moves show 1/],
    [{ moves: "A1m" }, /stop before the end/],
    [{ moves: `${MOVES},A1m` }, /go on after its end/],
    ...["K1m", "@1m", "A0m", "A:m", "A11m", "A1x", "A1mm", "A1s", "A1s tug"].map((
      moves,
    ): [object, RegExp] => [{ moves }, /is not a move/]),
    [{ moves: "A1r" }, /^Move 1, "A1r", contradicts/],
    [{ moves: "A1m,A1m,A1h" }, /^Move 3, "A1h", contradicts/],
    [{ moves: "A1m,A1m,B1s tug A1 across" }, /^Move 3,/],
    [{ moves: "A1h,A1m,B1h,A2m,C1s tug A1 across" }, /^Move 5,/],
    [{ moves: "A1h,A1m,E5h,A2m,B1d tug A1 across" }, /^Move 5,/],
    [{ moves: "A1h,A1m,B1s tug A1 across,A2m,C1s tug B1 across" }, /^Move 5,/],
    [{ moves: "A1h,A1m,E5h,A2m,B1s tug A1 across" }, /stop before the end/],
    [{ audits: [{ player: 0, moves: "Z" }] }, /^In one of its audits/],
    [{ ...STOPPED, forfeits: forfeitsBy(1) }, /^sound/],
    [{ ...STOPPED, forfeits: forfeitsBy(0) }, /its forfeits give 0, 1/],
    [{ ...STOPPED, forfeits: forfeitsBy(1, 1) }, /forfeits it twice/],
    [{ ...STOPPED, forfeits: forfeitsBy(1), shots: 1 }, /was not played out/],
    [{ ...STOPPED, forfeits: forfeitsBy(1), loserHits: 0 }, /was not played out/],
    [{ ...STOPPED, void: "Busy.", scores: [0, 0] }, /^sound/],
    [{ ...STOPPED, void: "", scores: [0, 0] }, /void for no reason/],
    [{ ...STOPPED, void: "Busy." }, /void, but has/],
    [{ ...STOPPED, void: "Busy.", scores: [0, 0], forfeits: forfeitsBy(0) }, /void, but has/],
  ];
  for (const [changes, problem] of rows) {
    assert.match(
      problemWithMoves({ ...WON, ...changes }) ?? "sound",
      problem,
      JSON.stringify(changes),
    );
  }
});

Deno.test("a game is replayed from either seat, with its forfeit or the reason that it is void", () => {
  const { tournament } = headerOf(["Ann", "Bo"], 1);
  const result = { ...WON, ...STOPPED, forfeits: forfeitsBy(1) };
  assert.deepEqual(eventsOf(result, tournament, 1), [
    { type: "start", first: "opponent" },
    { type: "shot", by: "opponent", answer: parseShots("A1m")[0] },
    {
      type: "end",
      outcome: { result: "loss", error: "Ann forfeits. It left.", forfeitedBy: ["you"] },
    },
  ]);
  assert.deepEqual(eventsOf({ ...WON, void: "Busy." }, tournament).at(-1), {
    type: "end",
    outcome: { result: "aborted", error: "Busy." },
  });
});

Deno.test("shots are counted by the hits made before them, and a repeat is fired at no cell", () => {
  const arrays = byteArrays();
  const [winner, loser] = [0, 1].map(() => new ShotCounts(arrays.next().value)) as [
    ShotCounts,
    ShotCounts,
  ];
  for (const moves of [MOVES, "", MOVES]) ShotCounts.addGame(moves, [winner, loser]);
  const stages = ({ counts }: ShotCounts) =>
    [AT.shots, AT.hits, AT.lastHits].map((at) => counts.slice(at, at + 3).join(""));
  assert.deepEqual([winner.games, stages(winner)], [2, ["240", "220", "020"]]);
  assert.deepEqual([stages(loser), loser.counts[AT.firedAt + 44]], [["220", "200", "000"], 2]);
});

Deno.test("two players who do alike both have the median skill of 100", () => {
  const analysis = new ShotAnalysis();
  for (const players of [[0, 1], [1, 0]]) analysis.add({ ...WON, players });
  const typical = { shooting: 100, hiding: 100 };
  assert.deepEqual(
    analysis.findings([0, 1, 2]).map(({ figures: { shooting, hiding } }) => ({ shooting, hiding })),
    [typical, typical, {
      shooting: null,
      hiding: null,
    }],
  );
});

Deno.test("audits that never find a ship give a suspicion, and then a proof", () => {
  const moves = formatShots(CELLS.slice(0, 70).map((cell) => ({ type: "miss", cell })));
  const trial = newAuditTrial();
  const conclusions = Array.from({ length: 15 }, () => {
    trial.add({ player: 0, moves });
    return trial.conclusion()?.isProved;
  });
  assert.deepEqual([...new Set(conclusions)], [undefined, false, true]);
});

Deno.test("a heat map is shaded against its hottest cell, and a game keeps its names and wrecks", () => {
  const percents = CELLS.map(() => 0).with(0, 50).with(11, 20);
  const map = renderToString(DRAWINGS.heatMap({ title: "Shots", percents }));
  assert.match(map, />1<\/th><td class="h5">50<.*>2<\/th><td class="h0">0<\/td><td class="h2">20</);
  assert.match(
    renderToString(DRAWINGS.game(WON, ["Ann", "Bo"])),
    /"A10 hit,E5 hit,J9 miss,E5 repeat,B10 destroyed tug A10 B10" data-first="Ann" data-second="Bo"/,
  );
});
