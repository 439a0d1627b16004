import assert from "node:assert/strict";
import type { Entrant } from "../../../lib/tournament/entrants.ts";
import { Ledger } from "../../../lib/tournament/ledger.ts";
import { gamesLeft, type RunOptions, runTournament } from "../../../lib/tournament/run.ts";
import { headerOf } from "../../support/results.ts";

const WHOLE = { part: 1, parts: 1 };

function ledgerOf(names: string[], games: number, sprtElo?: number) {
  const header = headerOf(names, games);
  return new Ledger({ ...header, tournament: { ...header.tournament, sprtElo } });
}

/** Each game that is counted, in order, and how often the machine was called too busy. */
async function run(ledger: Ledger, changes: Partial<RunOptions> = {}) {
  const games: number[] = [];
  const alone: number[] = [];
  let overloads = 0;
  await runTournament(ledger, ledger.header.tournament.entrants as Entrant[], {
    worker: new URL("../../samples/telling_worker.ts", import.meta.url),
    jobs: 1,
    shard: WHOLE,
    onResult({ game, moves }) {
      assert.ok(!ledger.has(game));
      games.push(game);
      if (moves === "alone") alone.push(game);
    },
    onOverload: () => overloads++,
    signal: new AbortController().signal,
    ...changes,
  });
  return { games, alone, overloads };
}

Deno.test("a shard plays its own matches, and counts only the games that are new", async () => {
  const ledger = ledgerOf(["a", "b", "c"], 2);
  const shard = { part: 1, parts: 2 };
  ledger.add({ game: 2, players: [0, 1], scores: [1, 0], moves: "" });
  assert.deepEqual([gamesLeft(ledger, WHOLE), gamesLeft(ledger, shard)], [5, 3]);
  assert.deepEqual(await run(ledger, { shard }), {
    games: [1, 6, 5],
    alone: [1, 6, 5],
    overloads: 0,
  });
  assert.deepEqual([gamesLeft(ledger, WHOLE), gamesLeft(ledger, shard)], [2, 0]);
});

Deno.test("matches that found the machine busy are played last and alone, with one warning", async () => {
  assert.deepEqual(await run(ledgerOf(["a", "b", "slow"], 1), { jobs: 2 }), {
    games: [1, 2, 3],
    alone: [2, 3],
    overloads: 1,
  });
});

Deno.test("a sequential test counts games in order, and stops at its verdict for good", async () => {
  const ledger = ledgerOf(["a", "b"], 300, 100);
  const { games } = await run(ledger);
  assert.equal(ledger.sprt, "a is stronger than b.");
  assert.deepEqual(games, games.map((_, index) => index + 1));

  const oneShort = ledgerOf(["a", "b"], games.length - 1, 100);
  assert.deepEqual([(await run(oneShort)).games, oneShort.sprt], [games.slice(0, -1), undefined]);
  assert.deepEqual((await run(ledger)).games, []);
});

Deno.test("a finished match is not started again", async () => {
  const ledger = ledgerOf(["a", "broken"], 1);
  ledger.add({ game: 1, players: [0, 1], scores: [1, 0], moves: "" });
  assert.deepEqual((await run(ledger)).games, []);
});

Deno.test("a worker's bug or an interruption stops the run", async () => {
  await assert.rejects(run(ledgerOf(["a", "broken"], 1)), /A bug/);
  const ledger = ledgerOf(["a", "b"], 1);
  await assert.rejects(run(ledger, { signal: AbortSignal.abort(new Error("Stop.")) }), /Stop/);
  assert.equal(ledger.games, 0);
});
