import assert from "node:assert/strict";
import type { GameResult } from "../../../lib/tournament/game_result.ts";
import { htmlReport } from "../../../lib/tournament/html_report.tsx";
import { textOf } from "../../support/html.ts";
import { headerOf, summaryOf } from "../../support/results.ts";

type Played = Partial<GameResult>;

function pageOf(names: readonly string[], games: readonly Played[]) {
  const header = headerOf(names, 20);
  const usual = { players: [0, 1], scores: [1, 0], moves: "A1m" };
  const results = games.map((played, n) => ({ ...usual, game: n + 1, ...played }));
  return htmlReport(summaryOf(header, results), header.game);
}

/** The text of the first entrant's own section. */
const firstSection = (page: string) =>
  textOf(/<section id="entrant-1".*?<\/section>/s.exec(page)![0]);
const headingsOf = (page: string) => page.match(/(?<=<h2>)[^<]*/g)!.join(", ");
const times = (count: number, played: Played): Played[] => Array(count).fill(played);
const LOSS = { scores: [0, 1] };
const crash = (seat: number) => ({ seat, reason: "It crashed." });

Deno.test("a page has a section only for what happened", () => {
  assert.equal(
    headingsOf(pageOf(["ann", "bo"], [{}])),
    "Standings, Ratings, Cross-table, Entrants",
  );
  assert.equal(
    headingsOf(pageOf(["ann", "bo"], [{ void: "No port." }])),
    "Standings, Void games, Cross-table, Entrants",
  );
  assert.doesNotMatch(
    textOf(pageOf(["ann", "bo"], [{}])),
    /\bforfeit|star|first 100|nearest in rank|Unranked/,
  );
});

Deno.test("the cross-table gives wins before losses, in green for the one ahead", () => {
  const page = pageOf(["ann", "bo", "cy"], [{}, {}, {}, LOSS]);
  assert.match(textOf(page), /Name 1 2 3 1 ann 3–1 2 bo 1–3 3 cy Entrants/);
  assert.match(page, /rgb\(30 160 90\/0.23\)">3–1<.*rgb\(220 70 60\/0.23\)">1–3</);
  assert.match(firstSection(page), /Won 3 of 4 games.* Opponent Won Lost bo 3 1 /);
  assert.match(textOf(page), /– cy Unranked: no games/);
});

Deno.test("games that both forfeited are starred, and only five forfeits are shown", () => {
  const page = pageOf(["ann", "bo"], [{}, ...times(7, { forfeits: [crash(0), crash(1)] })]);
  assert.match(textOf(page), /A star marks.* ann 1–0\* 2 bo 0–1\*/);
  assert.match(firstSection(page), /Both forfeited bo 1 0 7 7 forfeits Game 2: .* the other 2\./);
  assert.match(firstSection(page), /Game 1: won against bo .* lost by forfeit against bo/);
});

Deno.test("sample games are four losses and two wins, unless there are too few losses", () => {
  function outcomes(games: Played[]) {
    const rivals = games.flatMap((played) => [played, { ...played, players: [0, 2] }]);
    const text = firstSection(pageOf(["ann", "bo", "cy"], rivals));
    return [/: won/g, /: lost/g].map((pattern) => text.match(pattern)?.length ?? 0);
  }
  assert.deepEqual(outcomes([...times(5, {}), ...times(4, LOSS)]), [2, 4]);
  assert.deepEqual(outcomes([...times(5, {}), LOSS]), [4, 2]);
});

Deno.test("the plot spans the intervals, with a rating at the middle of its own", () => {
  const page = pageOf(["ann", "bo"], [...times(10, {}), ...times(10, LOSS)]);
  assert.match(page, /aria-label="From 1424 to 1576".*?x1="6.6%" x2="93.4%".*?cx="50.0%"/);
  assert.match(textOf(page), /order. 1450 1500 1550 ann 1500/);
});

Deno.test("the cross-table is dense past twelve entrants, and cut past a hundred", () => {
  function traits(entrants: number) {
    const page = pageOf(Array.from({ length: entrants }, (_, n) => `bot${n}`), [{}]);
    return ['"cross dense"', "the first 100", 'class="large"'].map((text) => page.includes(text));
  }
  assert.deepEqual([12, 13, 100, 101].map(traits), [[false, false, false], [true, false, false], [
    true,
    false,
    false,
  ], [true, true, true]]);
});

Deno.test("each entrant's section has a map of its own shots", () => {
  const moves = "A1h,J10m,B1d tug A1 across";
  const page = pageOf(["ann", "bo"], [{ moves, shots: 2, loserHits: 0 }]);
  const firedAt = [...page.matchAll(/Where it fires.*?<\/table>/gs)].map(([map]) =>
    map.match(/<td class="h\d">/g)!.flatMap((cell, n) => cell.includes("h0") ? [] : [n])
  );
  assert.deepEqual(firedAt, [[0, 1], [99]]);
});
