import assert from "node:assert/strict";
import { readResults } from "../../../../lib/cli/results_files.ts";
import { actFor, actForHost } from "../../../../lib/battleships/lobby/actions.ts";
import { Lobby } from "../../../../lib/battleships/lobby/lobby.ts";
import { type LobbyEvent, parseLobbyLog } from "../../../../lib/battleships/lobby/log.ts";
import { pairUp } from "../../../../lib/battleships/lobby/pairing.ts";
import { hallOf } from "../../../../lib/battleships/lobby/views.ts";
import { parseShip } from "../../../../lib/battleships/rules/ship.ts";
import { readLines } from "../../../../lib/common/text_file.ts";
import { sleep } from "../../../../lib/common/wait.ts";
import { bot, Random } from "../../../../lib/mod.ts";
import { mergeResults } from "../../../../lib/tournament/merge.ts";
import { inCheckout } from "../../../support/files.ts";
import { fc } from "../../../support/property.ts";

/** A lobby whose clock and connections the test controls. */
function room(...names: string[]) {
  const [events, away] = [[] as LobbyEvent[], new Set<string>()];
  let now = 1_000_000;
  const level = bot("ai:random");
  const lobby = new Lobby({
    bots: { "ai": level, "ai:density": level, "ai:hunt": level, "ai:random": level },
    ...{ moveMs: 10_000, random: new Random(1), now: () => now, listen: () => assert.fail() },
    openScreen: ({ name }) => ({
      get isWatched() {
        return !away.has(name);
      },
      refresh() {},
      close() {},
    }),
    write: (event) => events.push(event),
    onFailure: (error) => assert.fail(error as Error),
  });
  for (const name of names) lobby.enter(name, "");
  async function pass(seconds: number) {
    for (let left = seconds; left > 0; left--) {
      now += 1000;
      lobby.tick();
      await sleep(0);
    }
  }
  const place = (name: string) =>
    actFor(lobby.find(name)!, lobby, { type: "place", ships: [parseShip("tug A1 across")] }, "");
  const games = () => events.filter((event) => event.type === "game");
  return { lobby, away, pass, place, games };
}

async function roundOfTwo() {
  const it = room("Ann", "Bo");
  actForHost({ type: "round", minutes: 10 }, it.lobby);
  await it.pass(1);
  return it;
}

Deno.test("whoever does not move in time forfeits, and then sits out", async () => {
  const { lobby, pass, place, games } = await roundOfTwo();
  ["Ann", "Bo"].forEach(place);
  await pass(10);
  assert.deepEqual(games(), []);
  await pass(20);
  const [{ names, scores, forfeits, round }] = games() as [ReturnType<typeof games>[number]];
  assert.deepEqual([scores, forfeits, round], [
    [0, 1],
    [{ seat: 0, reason: "Their time ran out." }],
    1,
  ]);
  assert.deepEqual([lobby.find(names[0]!)!.isSittingOut, lobby.tables.size], [true, 0]);
});

Deno.test("whoever has lost the connection gets a grace time, once", async () => {
  const { away, pass, place, games } = await roundOfTwo();
  ["Ann", "Bo"].forEach(place);
  away.add("Ann").add("Bo");
  await pass(29);
  assert.deepEqual(games(), []);
  await pass(5);
  assert.match(games()[0]!.forfeits![0]!.reason, /did not come back/);
});

Deno.test("a game whose fleets are never placed is called off, and costs nobody", async () => {
  const { lobby, pass, place, games } = await roundOfTwo();
  place("Ann");
  await pass(35);
  assert.deepEqual([games(), lobby.find("Ann")!.person!.view.outcome?.result], [[], "aborted"]);
});

Deno.test("pairing uses nobody twice, and leaves at most one out when nobody else can come", () => {
  const seeker = fc.record({ waitedMs: fc.nat(20_000), wins: fc.nat(5), last: fc.nat(8) });
  fc.assert(fc.property(fc.array(seeker, { maxLength: 9 }), (all) => {
    const seekers = all.map((it, n) => ({ ...it, name: `${n}`, lastOpponent: `${it.last}` }));
    const paired = pairUp(seekers, false).flat();
    assert.deepEqual(
      [new Set(paired).size, paired.length],
      Array(2).fill(all.length - all.length % 2),
    );
  }));
  const [ann, bo] = [["Ann", "Bo"], ["Bo", "Ann"]]
    .map(([name, lastOpponent]) => ({ name: name!, lastOpponent, waitedMs: 0, wins: 0 }));
  assert.deepEqual(pairUp([ann!, bo!], true), []);
});

Deno.test("a log of version 1 gives the lobby and the report the same leaderboard", () => {
  const path = inCheckout("tests/samples/lobby_v1.jsonl");
  const { lobby } = room();
  for (const { event } of parseLobbyLog(path, readLines(path, Infinity))) lobby.apply(event!);
  const { standings } = mergeResults(
    [path],
    (it) => readResults(it, { ratedOnly: true }),
    assert.fail,
  )!.summary();
  const rows = (placings: readonly { name: string; elo?: number; wins: number }[]) =>
    placings.map(({ name, elo, wins }) => `${name} ${elo} ${wins}`).sort();
  assert.ok(standings.length >= 4);
  assert.deepEqual(rows(hallOf(lobby).leaderboard), rows(standings));
});
