import assert from "node:assert/strict";
import { h } from "preact";
import { BATTLESHIPS } from "../../../lib/battleships/referee/tournament_game.ts";
import { Account } from "../../../lib/tournament/account.ts";
import { FirstCopies } from "../../../lib/tournament/first_copies.ts";
import type { GameResult } from "../../../lib/tournament/game_result.ts";
import { GameSample } from "../../../lib/tournament/game_sample.ts";
import { shadeOf } from "../../../lib/tournament/html/head_to_head.ts";
import { RatingsPlot } from "../../../lib/tournament/html/ratings_plot.tsx";
import { htmlReport } from "../../../lib/tournament/html_report.tsx";
import { Ledger, type Summary } from "../../../lib/tournament/ledger.ts";
import { headerLine, parseResults } from "../../../lib/tournament/results.ts";
import { sprtVerdict } from "../../../lib/tournament/sprt.ts";
import { csvReport, progressNotes, textReport } from "../../../lib/tournament/text_reports.ts";
import { linesOf } from "../../support/files.ts";
import { drawn } from "../../support/page_parts.ts";
import { textOf } from "../../support/html.ts";
import { headerOf, summaryOf } from "../../support/results.ts";

const resultOf = (game: number, changes: Partial<GameResult> = {}): GameResult => ({
  game,
  players: [0, 1],
  scores: [1, 0],
  moves: "",
  ...changes,
});
const HEADER = headerOf(["ann", "bo", "cy"], 4);

/** A tournament in which one of everything happens. */
const EVENTFUL: Summary = {
  ...summaryOf(HEADER, [
    resultOf(1, { shots: 30 }),
    resultOf(2, { forfeits: [{ seat: 1, reason: "It left.", output: ["a", "b", "c", "d"] }] }),
    resultOf(4, { void: "No port." }),
    resultOf(5, { void: "No port.", players: [1, 0] }),
  ]),
  audits: 2,
  suspects: ["ann"],
  liars: [{ name: "bo", reason: "It lied." }],
  disqualified: [{ name: "di", reason: "It dodged." }],
  unplayable: [{ name: "ed", status: "no-ai", reason: "It has no AI.", output: [] }],
};

Deno.test("the text report gives the table, and then each incident in turn", () => {
  const lines = textReport(EVENTFUL, { measures: [] }).split("\n");
  assert.equal(lines[0], "Rank  Name  Wins  Losses  Forfeits   Elo  95% low  95% high");
  assert.match(lines[1]!, /^ {3}1 {2}ann {6}2 {7}0 {9}0 {2}1\d{3} /);
  assert.deepEqual(lines.slice(5).map((line) => line.trim().replace(/ seldom.*/, "")), [
    "ed did not play. It has no AI.",
    "bo forfeited 1 game. In game 2: It left.",
    ..."bcd",
    "cy is unranked: it has no games that count.",
    "di is disqualified, and its games count for nobody. It dodged.",
    "bo gave an answer that cannot be true. It lied.",
    "Nobody lost 2 games between ann and bo. No port.",
    "ann is hit suspiciously",
    "4 games of 12, with seed 1.",
    "Programs also played 2 unrated audit games, to look for cheating.",
    "Missing games: 3 and 6–12.",
  ]);
  assert.deepEqual(
    progressNotes({ ...EVENTFUL, games: 12, audits: 0, missing: [], sprt: "Level." }),
    ["12 games, with seed 1.", "SPRT: Level."],
  );
});

Deno.test("the CSV keeps its columns in place, and says why anyone is unranked", () => {
  const rows = csvReport(EVENTFUL, BATTLESHIPS).trim().split("\r\n");
  const { elo, eloLow, eloHigh } = EVENTFUL.standings[0]!;
  assert.deepEqual(rows.toSpliced(2, 1), [
    "Rank,Name,Wins,Losses,Forfeits,Mean shots,Elo,95% low,95% high,Shooting,Hiding,Why unranked," +
    "Shooting low,Shooting high,Hiding low,Hiding high",
    `1,ann,2,0,0,30,${elo},${eloLow},${eloHigh},,,,,,,`,
    ",cy,0,0,0,,,,,,,No games that count.,,,,",
    ",di,,,,,,,,,,Disqualified. It dodged.,,,,",
    ",ed,,,,,,,,,,Did not play. It has no AI.,,,,",
  ]);
});

Deno.test("the page puts each incident under its own heading, and each entrant's record in words", () => {
  const text = textOf(htmlReport(EVENTFUL, BATTLESHIPS));
  assert.match(
    text,
    /Disqualified [^:]* di : It dodged\. Did not play [^:]* ed : .*Impossible answers [^:]* bo : .*Under suspicion [^:]* ann : It is hit/,
  );
  assert.match(
    text,
    /ann Rank 1, Elo \d+\. Won 2 of 2 games\. Results by opponent Opponent Won Lost bo 2 0 bo Rank 2/,
  );
  assert.match(
    text,
    /1 forfeit Game 2: It left\. a b c d cy Unranked: it has no games that count\. $/,
  );
  const shade = (won: number, lost: number) => shadeOf({ games: 4, won, lost, bothForfeited: 0 });
  assert.deepEqual([shade(4, 0), shade(1, 2), shade(2, 2)], [
    "background:rgb(30 160 90/0.45)",
    "background:rgb(220 70 60/0.15)",
    undefined,
  ]);
});

Deno.test("a line of results must fit its tournament's games, seats and entrants", () => {
  const read = (header: object, result: object) => {
    const lines = () => linesOf([header, result].map((line) => JSON.stringify(line)).join("\n"));
    return [...parseResults({ name: "r", lines }, [BATTLESHIPS])];
  };
  assert.equal(read(headerLine(HEADER), resultOf(12, { players: [2, 1] })).length, 2);
  for (
    const changes of [
      { game: 13 },
      { players: [0] },
      { players: [0, 3] },
      { players: [1, 1] },
      { scores: [1, 0, 0] },
      { forfeits: [{ seat: 2, reason: "" }] },
      { audits: [{ player: 2, moves: "" }] },
    ]
  ) {
    assert.throws(
      () => read(headerLine(HEADER), resultOf(1, changes)),
      /r:2: Game \d+ is not one of/,
    );
  }
  assert.throws(() => read(headerLine(headerOf(["a", "b", "c"], 4e7)), {}), /r:1: Too many games/);
});

Deno.test("a ledger grows with a late entrant, keeps its games, and never shrinks", () => {
  const early = headerOf(["ann", "bo"], 4);
  const ledger = new Ledger(early);
  ledger.add(resultOf(4));
  for (const header of [HEADER, early]) ledger.extend(header);
  assert.deepEqual(ledger.summary().missing, [[1, 3], [5, 12]]);
});

Deno.test("a sample holds sixteen games, at most four with a rival, and each rival comes early", () => {
  function sampleOf(games: number[], rivals: number, excluded: number[] = []) {
    const sample = new GameSample();
    for (const game of games) sample.add(resultOf(game), game % rivals);
    return sample.games(excluded).map(({ game }) => game);
  }
  const games = Array.from({ length: 300 }, (_, n) => n + 1);
  const [few, many] = [sampleOf(games, 3), sampleOf(games, 9)];
  assert.deepEqual([few.length, many.length, sampleOf(games, 3, [1]).length], [12, 16, 8]);
  assert.deepEqual(few.slice(0, 3).map((game) => game % 3).sort(), [0, 1, 2]);
  assert.deepEqual(sampleOf(games.toReversed(), 9), many);
});

Deno.test("the first place of every game is kept apart from its neighbours'", () => {
  const copies = new FirstCopies();
  const games = [1, 2, 4095, 4096, 4097, 8193];
  for (const game of games) {
    assert.equal(copies.compare(resultOf(game), { file: 2, line: game }), undefined);
  }
  for (const game of games) {
    assert.deepEqual(copies.compare(resultOf(game), { file: 3, line: 1 }), {
      file: 2,
      line: game,
      agrees: true,
    });
  }
});

Deno.test("a sequential test stops at Wald's bounds for errors of 5%", () => {
  // At 100 Elo a win adds 0.2470 and a loss takes 0.3287. The bounds are 3.638 and -2.970.
  const scores = [[14, 0], [15, 0], [0, 14], [0, 15], [36, 36], [37, 37], [38, 36]] as const;
  assert.deepEqual(scores.map(([wins, losses]) => sprtVerdict(wins, losses, 100)), [
    undefined,
    "first",
    undefined,
    "second",
    undefined,
    "level",
    undefined,
  ]);
});

Deno.test("the ratings' axis has round steps, and reaches from the lowest interval to the highest", () => {
  const standings = [[1650, 1600, 1699], [1350, 1301, 1400]].map(([elo, eloLow, eloHigh]) => ({
    ...EVENTFUL.standings[0]!,
    elo: elo!,
    eloLow: eloLow!,
    eloHigh: eloHigh!,
  }));
  const { html, text } = drawn(h(RatingsPlot, { ...EVENTFUL, standings }));
  assert.match(text, / 1300 1400 1500 1600 1700 ann 1650 ann 1350 /);
  assert.deepEqual(html.match(/(?<=<circle cx=")[\d.]+/g), ["83.0", "17.0"]);
});

Deno.test("every forfeit is counted, and the earliest five are kept, in any order of adding", () => {
  const accounts = [[9, 2, 8, 4, 7, 6], [3, 1]].map((games) => {
    const account = new Account();
    for (const game of games) account.addForfeit({ game, reason: "It left." });
    return account;
  });
  const { forfeits, kept } = Account.sum(accounts);
  assert.deepEqual([forfeits, kept.map(({ game }) => game)], [8, [1, 2, 3, 4, 6]]);
});
