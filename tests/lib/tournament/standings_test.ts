import assert from "node:assert/strict";
import type { GameResult } from "../../../lib/tournament/game_result.ts";
import { Ledger } from "../../../lib/tournament/ledger.ts";
import { elosOf, ratingsOf } from "../../../lib/tournament/ratings.ts";
import type { Header } from "../../../lib/tournament/results.ts";
import { sprtVerdict } from "../../../lib/tournament/sprt.ts";
import { progressNotes, textReport } from "../../../lib/tournament/text_reports.ts";
import { headerOf } from "../../support/results.ts";

type Played = Omit<GameResult, "game" | "moves"> & { game?: number };

const USUAL = headerOf(["ann", "bo", "cy", "di"], 10);
/** A game in which a win in one shot is suspect, and an audit's moves are its conclusion. */
const HEADER: Header = {
  ...USUAL,
  game: {
    ...USUAL.game,
    measures: [{
      key: "points",
      title: "Points",
      sample: ({ scores }, seat) => [scores[seat]!, 1],
    }],
    newAnalysis: undefined,
    isSuspectWin: ({ shots }) => shots === 1,
    newAuditTrial() {
      let moves = "";
      return {
        add: (audit) => moves = audit.moves,
        conclusion: () =>
          moves ? { isProved: moves === "proved", reason: "It dodged." } : undefined,
      };
    },
  },
};

function summaryOf(games: readonly Played[], header = HEADER) {
  const ledger = new Ledger(header);
  games.forEach((played, n) => ledger.add({ game: n + 1, moves: "", ...played }));
  return ledger.summary();
}

const beats = (winner: number, loser: number): Played => ({
  players: [winner, loser],
  scores: [1, 0],
});
const times = (count: number, played: Played): Played[] => Array(count).fill(played);
const rowsOf = (games: readonly Played[]) =>
  summaryOf(games).standings.map(({ rank, name, wins, losses, forfeits }) =>
    `${rank} ${name} ${wins}-${losses}-${forfeits}`
  );

Deno.test("the best come first, equals share a rank, and one with no games comes last", () => {
  assert.deepEqual(rowsOf([beats(3, 1), beats(2, 1)]), [
    "1 cy 1-0-0",
    "1 di 1-0-0",
    "3 bo 0-2-0",
    "null ann 0-0-0",
  ]);
});

Deno.test("of two with the same rating, the one with more wins is ahead", () => {
  const level = (
    a: number,
    b: number,
    games: number,
  ) => [...times(games, beats(a, b)), ...times(games, beats(b, a))];
  assert.deepEqual(rowsOf([...level(0, 1, 1), ...level(2, 3, 2)]), [
    "1 cy 2-2-0",
    "1 di 2-2-0",
    "3 ann 1-1-0",
    "3 bo 1-1-0",
  ]);
});

Deno.test("a forfeit comes last whatever its score, and a tie counts half to each", () => {
  const forfeits = [{ seat: 0, reason: "It crashed." }];
  const { standings, crossTable } = summaryOf([{
    players: [0, 1, 2, 3],
    scores: [9, -1, 5, 5],
    forfeits,
  }]);
  assert.deepEqual(standings.map(({ name, wins, forfeits }) => [name, wins, forfeits]), [
    ["cy", 1, 0],
    ["di", 1, 0],
    ["bo", 0, 0],
    ["ann", 0, 1],
  ]);
  assert.deepEqual(crossTable, [[0, 0.5, 1, 1], [0.5, 0, 1, 1], [0, 0, 0, 1], [0, 0, 0, 0]]);
  // Each pair in a game of four counts for three fifths of a duel.
  const ratings = ratingsOf(crossTable.map((row) => row.map((wins) => 0.6 * wins)));
  assert.deepEqual(standings.map(({ elo }) => elo), ratings.map(({ elo }) => elo));
});

Deno.test("nobody wins a game that both forfeit, and nobody loses a void one", () => {
  const forfeits = [0, 1].map((seat) => ({ seat, reason: "It crashed." }));
  const games = [{ ...beats(0, 1), forfeits }, { ...beats(2, 3), void: "No port." }];
  assert.deepEqual(rowsOf(games), ["1 ann 0-1-1", "1 bo 0-1-1", "null cy 0-0-0", "null di 0-0-0"]);
  const { crossTable, voided } = summaryOf(games);
  assert.ok(crossTable.flat().every((wins) => wins === 0));
  assert.deepEqual(voided, [{ game: 2, names: ["cy", "di"], reason: "No port." }]);
});

Deno.test("every forfeit is counted, and the earliest five are kept", () => {
  const forfeits = [{ seat: 1, reason: "It crashed.", output: ["a", "b", "c", "d"] }];
  const summary = summaryOf(
    [7, 2, 9, 4, 1, 8, 3].map((game) => ({ ...beats(0, 1), game, forfeits })),
  );
  assert.deepEqual(summary.forfeits.map(({ game }) => game), [1, 2, 3, 4, 7]);
  assert.match(
    textReport(summary, HEADER.game),
    /^bo forfeited 7 games. In game 1: It crashed.\n +b\n +c\n +d\n/m,
  );
});

Deno.test("a measure is a mean over all rivals to two places, or null with no games", () => {
  const { standings } = summaryOf([beats(0, 1), beats(0, 2), beats(1, 0)]);
  const points = Object.fromEntries(standings.map(({ name, points }) => [name, points]));
  assert.deepEqual(points, { ann: 0.67, bo: 0.5, cy: 0, di: null });
});

Deno.test("suspicion needs three suspect wins, and more than four wins in five", () => {
  const suspects = (odd: number, usual: number) =>
    summaryOf([...times(odd, { ...beats(0, 1), shots: 1 }), ...times(usual, beats(0, 1))]).suspects;
  assert.deepEqual([suspects(2, 0), suspects(3, 0), suspects(4, 1), suspects(5, 1)], [
    [],
    ["ann"],
    [],
    ["ann"],
  ]);
});

Deno.test("a proved cheat's games count for nobody, and a suspect's still do", () => {
  const audits = [{ player: 0, moves: "proved" }, { player: 1, moves: "suspect" }, {
    player: 2,
    moves: "",
  }];
  const summary = summaryOf([{ ...beats(0, 1), audits }, beats(1, 2)]);
  assert.deepEqual(summary.standings.map(({ name, games }) => `${name} ${games}`), [
    "bo 1",
    "cy 1",
    "di 0",
  ]);
  assert.deepEqual(
    [summary.disqualified.map(({ name }) => name), summary.suspects, summary.audits],
    [["ann"], ["bo"], 3],
  );
});

Deno.test("each liar's earliest lie is kept, from a game or an audit", () => {
  const lie = (game: number, isLie: boolean): Played => ({
    ...beats(0, 3),
    game,
    forfeits: [{ seat: 1, reason: "No.", isLie }],
  });
  const audited = { ...beats(0, 1), game: 9, audits: [{ player: 1, moves: "", lie: "Never." }] };
  const { liars } = summaryOf([lie(5, true), lie(3, true), lie(4, true), lie(1, false), audited]);
  assert.deepEqual(liars.map(({ name, reason }) => `${name}: ${reason}`), [
    "bo: In an audit before game 9: Never.",
    "di: In game 3: No.",
  ]);
});

Deno.test("a game counts once, and the missing ones are given as runs", () => {
  const summary = summaryOf([2, 2, 3, 7].map((game) => ({ ...beats(0, 1), game })));
  assert.deepEqual(progressNotes(summary), [
    "3 games of 60, with seed 1.",
    "Missing games: 1, 4–6 and 8–60.",
  ]);
  assert.deepEqual(progressNotes(summaryOf(times(60, beats(0, 1)))), ["60 games, with seed 1."]);
});

Deno.test("a sequential test names the stronger entrant, and then no game is missing", () => {
  const header = { ...HEADER, tournament: { ...HEADER.tournament, sprtElo: 400 } };
  const { sprt, missing } = summaryOf(times(7, beats(1, 0)), header);
  assert.deepEqual([sprt, missing], ["bo is stronger than ann.", []]);
  // At 400 Elo a win adds ln(20/11), so the bound of ln(38) takes seven.
  assert.deepEqual([sprtVerdict(6, 0, 400), sprtVerdict(7, 0, 400)], [undefined, "first"]);
  assert.deepEqual([sprtVerdict(2, 2, 400), sprtVerdict(3, 3, 400), sprtVerdict(9, 3, 400)], [
    undefined,
    "level",
    undefined,
  ]);
});

Deno.test("winning ten games in eleven is worth 400 Elo", () => {
  assert.deepEqual(
    elosOf(2, [{ winner: 0, loser: 1, wins: 1e5 }, { winner: 1, loser: 0, wins: 1e4 }]),
    [1700, 1300],
  );
  // The difference has a standard error of 2 / √400 logits, and each entrant has half of that.
  assert.deepEqual(ratingsOf([[0, 200], [200, 0]])[0], { elo: 1500, eloLow: 1483, eloHigh: 1517 });
});
