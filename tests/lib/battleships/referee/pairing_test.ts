import assert from "node:assert/strict";
import { auditsDue } from "../../../../lib/battleships/referee/audits.ts";
import {
  builtInContender,
  type Contender,
  type Doubt,
} from "../../../../lib/battleships/referee/contender.ts";
import { Pairing } from "../../../../lib/battleships/referee/pairing.ts";
import { scheduleOf } from "../../../../lib/battleships/referee/schedule.ts";
import { puppet } from "../../../support/peer.ts";

/** A good player that fails to come, once for each of these doubts, and logs each start. */
function failing(doubts: (Doubt | undefined)[], log: string[] = [], name = ""): Contender {
  const good = builtInContender(() => puppet(["tug A1 across"]), {});
  return {
    ...good,
    connect() {
      log.push(name);
      return doubts.length > 0
        ? Promise.resolve({ reason: "Gone.", doubt: doubts.shift() })
        : good.connect();
    },
  };
}

async function outcomeOf(sides: Contender[], { isAlone = false } = {}) {
  const { signal } = new AbortController();
  const played = await new Pairing({ sharesPort: false, isAlone, signal }).play(sides);
  if (played === "overloaded") return played;
  return played.voided ? "void" : played.charges.some(Boolean) ? "forfeit" : "played";
}

Deno.test("a fault that is the program's own stands at once", async () => {
  assert.equal(await outcomeOf([failing([undefined]), failing([])]), "forfeit");
});

Deno.test("a program that was kept waiting plays again, started last, and never loses for it", async () => {
  const log: string[] = [];
  assert.equal(
    await outcomeOf([failing(["kept-waiting"], log, "a"), failing([], log, "b")]),
    "played",
  );
  assert.deepEqual(log, ["a", "b", "b", "a"]);
  assert.equal(await outcomeOf([failing(Array(9).fill("kept-waiting")), failing([])]), "void");
  assert.equal(await outcomeOf([failing([]), failing(["stale"])]), "played");
});

Deno.test("a time-out on a busy or suspended machine is played again alone", async () => {
  const sides = (times: number) => [failing(Array(times).fill("held-up")), failing([])];
  assert.equal(await outcomeOf(sides(1)), "overloaded");
  assert.equal(await outcomeOf(sides(1), { isAlone: true }), "played");
  assert.equal(await outcomeOf(sides(2), { isAlone: true }), "forfeit");
});

function auditsByPlayer(count: number, settings: object) {
  const entrants = Array.from({ length: count }, () => ({ name: "", source: "" }));
  const tournament = {
    kind: "battleships",
    seed: 1,
    games: 20,
    matchSize: 100,
    gauntlet: false,
    entrants,
    ...settings,
  } as const;
  const due = entrants.map((): number[] => []);
  for (const match of scheduleOf(tournament).matches()) {
    for (const player of match.players) due[player]!.push(...auditsDue(tournament, match, player));
  }
  return due;
}

Deno.test("every program is audited, and thirty need under a tenth as many games again", () => {
  const counts = (count: number, settings = {}) =>
    auditsByPlayer(count, settings).map(({ length }) => length);
  assert.deepEqual(counts(30), Array(30).fill(23));
  assert.ok(30 * 23 < 0.1 * 20 * 30 * 29 / 2);
  assert.deepEqual(counts(2, { games: 1 }), [6, 6]);
  assert.deepEqual(counts(3, { matchSize: 7 }), [12, 12, 12]);
  assert.deepEqual(counts(4, { gauntlet: true }), [12, 12, 12, 12]);
  assert.ok(auditsByPlayer(2, { games: 10_000, sprtElo: 50 }).flat().every((game) => game <= 10));
});

Deno.test("a late entrant is audited, and moves nobody else's audits", () => {
  const [before, after] = [auditsByPlayer(4, {}), auditsByPlayer(5, { firstLate: 4 })];
  assert.deepEqual(after.slice(0, 4).map((games) => games.filter((game) => game <= 120)), before);
  assert.equal(after[4]!.length, 12);
});
