import assert from "node:assert/strict";
import { htmlReport } from "../../../lib/tournament/html_report.tsx";
import { Ledger } from "../../../lib/tournament/ledger.ts";
import { formatShots, parseShots } from "../../../lib/battleships/referee/moves.ts";
import { ratingsOf } from "../../../lib/tournament/ratings.ts";
import { sprtVerdict } from "../../../lib/tournament/sprt.ts";
import { csvReport, textReport } from "../../../lib/tournament/text_reports.ts";
import { shareOf } from "../../../lib/tournament/schedule.ts";
import type { BattleshipsTournament } from "../../../lib/battleships/referee/schedule.ts";
import { BATTLESHIPS } from "../../../lib/battleships/referee/tournament_game.ts";
import { BATTLE_TANK } from "../../../lib/tank/referee/tournament_game.ts";
import { Defender } from "../../../lib/battleships/rules/defender.ts";
import { Random } from "../../../lib/common/random.ts";
import { PRESETS } from "../../../lib/tank/rules/rules.ts";
import { anyBarrage, anyFleet, fc } from "../../support/property.ts";

const entrants = (...names: string[]) => names.map((name) => ({ name, source: "ai" }));
const BASE = { kind: "battleships", seed: 1, games: 4, matchSize: 100, gauntlet: false } as const;

const ledgerOf = (tournament: BattleshipsTournament) =>
  new Ledger({
    game: BATTLESHIPS,
    tournament,
    schedule: BATTLESHIPS.scheduleOf(tournament),
    unplayable: [],
  });

Deno.test("any number of shards plays each game exactly once", async () => {
  const small = fc.integer({ min: 1, max: 9 });
  await fc.assert(
    fc.property(
      small,
      small,
      small,
      small,
      fc.boolean(),
      (extra, games, matchSize, parts, gauntlet) => {
        const tournament = {
          ...BASE,
          games,
          matchSize,
          gauntlet,
          entrants: entrants(...Array(extra + 1).fill("")),
        };
        const played = Array.from(
          { length: parts },
          (_, k) => [...shareOf(BATTLESHIPS.scheduleOf(tournament), { part: k + 1, parts })],
        )
          .flat().flatMap(({ firstGame, games }) =>
            Array.from({ length: games }, (_, n) => firstGame + n)
          );
        assert.deepEqual(
          played.sort((a, b) => a - b),
          Array.from({ length: BATTLESHIPS.scheduleOf(tournament).games }, (_, n) => n + 1),
        );
      },
    ),
  );
});

Deno.test("on a tank map, every entrant has every seat once", () => {
  const tournament = {
    kind: "tank" as const,
    seed: 1,
    maps: 1,
    rules: PRESETS.documented,
    entrants: entrants(..."abcdefg"),
  };
  const seatings = [...BATTLE_TANK.scheduleOf(tournament).matches()].flatMap(({ players }) =>
    players.map((player, seat) => `${player} ${seat}`)
  );
  assert.deepEqual([seatings.length, new Set(seatings).size], [35, 35]);
});

Deno.test("ratings are finite and honest for 6–0, 1–1 and no games", () => {
  const rate = (wins: number, losses: number) => ratingsOf([[0, wins], [losses, 0]]);
  const width = (wins: number, losses: number) =>
    rate(wins, losses)[0]!.eloHigh - rate(wins, losses)[0]!.eloLow;
  assert.ok(rate(6, 0)[0]!.elo > 1600 && width(6, 0) > 400 && width(6, 0) < 2000);
  assert.deepEqual([rate(1, 1)[0]!.elo, rate(0, 0)[0]!.elo], [1500, 1500]);
  assert.ok(width(0, 0) > width(1, 1) && width(1, 1) > 300);
  // Three wins in four is 400 × log10(3) = 191 points.
  assert.deepEqual(rate(75_000, 25_000).map(({ elo }) => elo), [1595, 1405]);
  assert.ok(Number.isFinite(width(1e7, 0)));
});

Deno.test("about 95% of intervals hold the true rating", () => {
  const [random, truth] = [new Random(1), [1700, 1550, 1450, 1300]];
  let held = 0;
  for (let trial = 0; trial < 250; trial++) {
    const wins = truth.map(() => truth.map(() => 0));
    truth.forEach((a, i) =>
      truth.slice(0, i).forEach((b, j) => {
        for (let game = 0; game < 20; game++) {
          if (random.fraction() < 1 / (1 + 10 ** ((b - a) / 400))) wins[i]![j]!++;
          else wins[j]![i]!++;
        }
      })
    );
    held += ratingsOf(wins).filter(({ eloLow, eloHigh }, i) =>
      eloLow <= truth[i]! && truth[i]! <= eloHigh
    ).length;
  }
  assert.ok(held > 925 && held < 975, `${held} of 1000`);
});

Deno.test("the sequential test keeps its error rates", () => {
  const random = new Random(1);
  const share = (chance: number, expected: string) =>
    Array.from({ length: 500 }, () => {
      let [wins, losses] = [0, 0];
      while (!sprtVerdict(wins, losses, 50)) random.fraction() < chance ? wins++ : losses++;
      return sprtVerdict(wins, losses, 50);
    }).filter((verdict) => verdict === expected).length / 500;
  for (const rate of [share(0.5, "level"), share(0.572, "first"), share(0.428, "second")]) {
    assert.ok(rate > 0.92, `${rate}`);
  }
});

Deno.test("moves read back as they are written", async () => {
  await fc.assert(fc.property(anyFleet, anyBarrage, ({ ships }, shots) => {
    const defender = new Defender(ships);
    const answers = shots.map((cell) => defender.answer(cell));
    assert.deepEqual(parseShots(formatShots(answers)), answers);
  }));
});

Deno.test("other people's text stays text in every report", () => {
  const ledger = ledgerOf({
    ...BASE,
    entrants: entrants('=cmd|"x",1', "<script>\x1b[2J"),
  });
  const forfeits = [{ seat: 1, reason: "<b>\x1b", output: ["</pre><img>"] }];
  for (let copy = 0; copy < 2; copy++) {
    ledger.add({ game: 2, players: [0, 1], scores: [1, 0], forfeits, moves: "" });
  }
  const summary = ledger.summary();
  assert.deepEqual([summary.games, summary.missing], [1, [[1, 1], [3, 4]]]);
  assert.match(csvReport(summary, BATTLESHIPS), /\r\n1,"'=cmd\|""x"",1",1,0,0,,/);
  assert.doesNotMatch(htmlReport(summary, BATTLESHIPS), /<script>|<img|<b>/);
  assert.ok(
    [textReport, csvReport, htmlReport].every((report) =>
      !report(summary, BATTLESHIPS).includes("\x1b")
    ),
  );
});
