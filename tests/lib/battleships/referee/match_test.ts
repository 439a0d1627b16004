import assert from "node:assert/strict";
import { Endpoint } from "../../../../lib/battleships/engine/endpoint.ts";
import { playGame } from "../../../../lib/battleships/engine/game.ts";
import { HiddenFleet, type NewPlayer } from "../../../../lib/battleships/engine/player.ts";
import { sampleDialect } from "../../../../lib/battleships/engine/sample_dialect.ts";
import { MatchAudit } from "../../../../lib/battleships/referee/audits.ts";
import { builtInContender, type Contender } from "../../../../lib/battleships/referee/contender.ts";
import { playMatch } from "../../../../lib/battleships/referee/match.ts";
import { parseShots } from "../../../../lib/battleships/referee/moves.ts";
import { Pairing } from "../../../../lib/battleships/referee/pairing.ts";
import type { BattleshipsTournament } from "../../../../lib/battleships/referee/schedule.ts";
import { Defender } from "../../../../lib/battleships/rules/defender.ts";
import { ElusiveDefender } from "../../../../lib/battleships/rules/elusive_defender.ts";
import { bot, Fleet, Random } from "../../../../lib/mod.ts";
import { memoryTransports } from "../../../../lib/net/transport.ts";
import type { Entrant } from "../../../../lib/tournament/entrants.ts";
import type { GameResult } from "../../../../lib/tournament/game_result.ts";
import { puppet } from "../../../support/peer.ts";
import { headerOf } from "../../../support/results.ts";

const { signal } = new AbortController();
const FLEET = Fleet.random(1);

/** The audits before games 1, 2 and 3, when two are due before the first and one before the third. */
async function auditsOf(contender: Contender) {
  const audit = new MatchAudit(7, contender, [1, 1, 3], new Random(1));
  const pairing = new Pairing({ sharesPort: false, isAlone: false, signal });
  const played = [];
  for (const game of [1, 2, 3]) played.push(await audit.playBefore(game, pairing));
  return played;
}

const countsOf = async (contender: Contender) =>
  (await auditsOf(contender)).map((audits) => audits === "overloaded" ? audits : audits.length);

Deno.test("an honest program has the audits that are due, which record its own answers", async () => {
  const honest = builtInContender(
    () => ({ ...bot("ai:random", 1)(""), placeFleet: () => FLEET }),
    {},
  );
  assert.deepEqual(await countsOf(honest), [2, 0, 1]);
  for (const audit of (await auditsOf(honest)).flat()) {
    assert.ok(typeof audit !== "string");
    const [answers, defender] = [parseShots(audit.moves), new Defender(FLEET.ships)];
    assert.deepEqual([audit.player, audit.lie], [7, undefined]);
    assert.ok(answers.length > 20);
    assert.deepEqual(answers, answers.map(({ cell }) => defender.answer(cell)));
  }
});

Deno.test("audits go on while a program seems to dodge, and end with the proof", async () => {
  const random = new Random(1);
  const dodger = builtInContender(() => {
    const defender = new ElusiveDefender(FLEET.ships, random, () => true);
    const placeFleet = () => new HiddenFleet((cell) => defender.answer(cell));
    return { ...bot("ai:random", 1)(""), placeFleet };
  }, {});
  const [first, ...later] = await countsOf(dodger);
  assert.ok(Number(first) > 2 && Number(first) < 60, `${first} audits`);
  assert.deepEqual(later, [0, 0]);
});

Deno.test("a forfeit ends the audits, and a busy machine puts them off", async () => {
  const absent = (charge: object): Contender => ({
    ...builtInContender(bot("ai:random", 1), {}),
    connect: () => Promise.resolve({ reason: "Gone.", ...charge }),
  });
  const forfeit = { player: 7, moves: "", lie: undefined };
  assert.deepEqual(await auditsOf(absent({})), [[forfeit], [], []]);
  assert.deepEqual(await auditsOf(absent({ isLie: true })), [
    [{ ...forfeit, lie: "Gone." }],
    [],
    [],
  ]);
  assert.deepEqual(await countsOf(absent({ doubt: "held-up" })), ["overloaded", 0, "overloaded"]);
});

async function resultsAgainst(rival: Partial<Entrant>) {
  const results: GameResult[] = [];
  const tournament = headerOf(["a", "b"], 2).tournament as BattleshipsTournament;
  const end = await playMatch(tournament, { firstGame: 5, games: 2, players: [3, 8] }, {
    entrants: [{ name: "a", source: "tug A1 across" }, {
      name: "b",
      source: "tug A2 across",
      ...rival,
    }],
    openBot: (ship): NewPlayer => () => puppet([ship]),
    emit: (result) => results.push(result),
    isAlone: false,
    signal,
  });
  assert.equal(end, "played");
  return results;
}

Deno.test("the players of a match take turns to fire first", async () => {
  const results = await resultsAgainst({});
  assert.deepEqual(
    results.map(({ game, players, scores, shots }) => [game, players, scores, shots]),
    [
      [5, [3, 8], [0, 1], 2],
      [6, [8, 3], [1, 0], 2],
    ],
  );
});

Deno.test("an entrant that cannot start forfeits each game, from its own seat", async () => {
  const problem = {
    kind: "did-not-build",
    reason: "No.",
    output: ["line 1"],
  } as Entrant["problem"];
  const results = await resultsAgainst({ problem });
  assert.equal(results.length, 2);
  for (const { players, scores, forfeits } of results) {
    const charged = forfeits!.map(({ seat, reason, output }) => [players[seat], reason, output]);
    assert.deepEqual([charged, scores[players.indexOf(3)]], [[[8, "No.", ["line 1"]]], 1]);
  }
});

Deno.test("sampling a dialect stops at the first 0, or after forty turns without one", async () => {
  const shotsAgainst = async (cell: { x: number; y: number }) => {
    const [near, far] = memoryTransports(["peer", "sampler"]);
    let shots = 0;
    const chooseShot = () => (shots++, cell);
    const game = playGame({ placeFleet: () => FLEET, chooseShot }, far, { role: "client" });
    const { fault } = await sampleDialect(new Endpoint(near, { role: "server" }), {
      signal,
      timeoutMs: undefined,
    });
    await game.catch(() => {});
    return [shots, fault];
  };
  assert.deepEqual(await shotsAgainst({ x: 0, y: 5 }), [1, undefined]);
  assert.deepEqual(await shotsAgainst({ x: 5, y: 5 }), [41, undefined]);
});
