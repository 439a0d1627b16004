import assert from "node:assert/strict";
import { Random } from "../../../../lib/common/random.ts";
import { sleep } from "../../../../lib/common/wait.ts";
import { QueuedListener } from "../../../../lib/net/network.ts";
import { TankGame } from "../../../../lib/tank/engine/game.ts";
import { hostGames, type HostOptions } from "../../../../lib/tank/engine/host.ts";
import { TankServer } from "../../../../lib/tank/engine/server.ts";
import { narrateTallies } from "../../../../lib/tank/rules/narration.ts";
import { finalScene } from "../../../../lib/tank/rules/playback.ts";
import type { LoggedEvent } from "../../../../lib/tank/rules/record.ts";
import { PRESETS } from "../../../../lib/tank/rules/rules.ts";
import type { Scene } from "../../../../lib/tank/rules/scene.ts";
import { newTally } from "../../../../lib/tank/rules/tally.ts";
import { World } from "../../../../lib/tank/rules/world.ts";
import { virtualTest } from "../../../support/virtual_time.ts";
import { setupOf, tankOf } from "../rules/fixtures.ts";

const idle = (name: string) => ({ name, newPlayer: () => ({ nextCommand: () => undefined }) });

async function resultsOf(options: Partial<HostOptions>, rules = {}) {
  const results: Scene[] = [];
  await hostGames({ ...PRESETS.documented, players: 3, durationMs: 200, ...rules }, {
    random: new Random(1),
    onResult: (scene) => results.push(scene),
    onFailure: assert.ifError,
    signal: new AbortController().signal,
    ...options,
  });
  return results;
}

virtualTest("bots fill the free seats, or as many as are asked for and fit", async () => {
  const namesWith = async (count?: number) =>
    (await resultsOf({ ownPlayer: idle("me"), bots: { ...idle("bot"), count } }))[0]!.names.join();
  assert.deepEqual([await namesWith(), await namesWith(0), await namesWith(2)], [
    "me,bot,bot",
    "me",
    "me,bot,bot",
  ]);
  await assert.rejects(namesWith(3), /room for 2 bots, not 3/);
});

virtualTest(
  "unwatched games take no time once the player is ready, each with its own map and record",
  async () => {
    const records: LoggedEvent[][] = [];
    function newRecord() {
      const events: LoggedEvent[] = [];
      records.push(events);
      return (event: LoggedEvent) => events.push(event);
    }
    const [first, second] = await resultsOf({
      games: 2,
      newRecord,
      ownPlayer: { ...idle("me"), ready: sleep(50) },
    });
    assert.notDeepEqual(first!.water, second!.water);
    assert.deepEqual([performance.now(), first!.you, records.map(({ length }) => length)], [50, 0, [
      2,
      2,
    ]]);
  },
);

virtualTest(
  "a watched result stays for 7.5 s before the next countdown, which is quicker under quick rules",
  async () => {
    async function countdowns(updateMs: number) {
      const shown: string[] = [];
      let since = performance.now();
      await resultsOf({
        games: 2,
        ownPlayer: idle("me"),
        onResult: () => since = performance.now(),
        onScene: ({ now }) => now < 0 && shown.push(`${now}@${performance.now() - since}`),
      }, { updateMs });
      return shown.join(" ");
    }
    assert.equal(
      await countdowns(2000),
      "-3000@0 -2000@1000 -1000@2000 -3000@7500 -2000@8500 -1000@9500",
    );
    assert.equal(await countdowns(100), "-300@0 -300@2100");
  },
);

Deno.test("each tank's tally ends with how it was lost, and a replay counts what was not logged", () => {
  const setup = setupOf({ durationMs: 1000, water: [{ x: 1, y: 0 }] });
  const scene = {
    ...new World(setup, 3).scene([]),
    tanks: [tankOf(), tankOf({ seat: 1, x: 1, health: 0 }), tankOf({ seat: 2, health: 0 })],
    kills: [{ victim: 2, killer: 0 }],
    tallies: [newTally(), newTally(), newTally()],
  };
  assert.deepEqual(narrateTallies(scene).map((line) => line.replace(/0 piles.*kills/, "")), [
    "P1: .",
    "P2: . Drowned.",
    "P3: . Destroyed by P1.",
  ]);
  const unlogged = [{}, { TOO_QUICK: 4, REQUEST_ERROR: 0 }, { TOO_QUICK: 1 }];
  const { tallies } = finalScene([{ type: "start", setup, names: ["a", "b"] }, {
    type: "end",
    points: [0, 0],
    unlogged,
  }])!;
  assert.deepEqual(tallies!.map(({ refusals }) => refusals), [{}, { TOO_QUICK: 4 }]);
});

virtualTest(
  "a server's first lobby is shown at once, and the next only once the result has been seen",
  async () => {
    const firstShown: Record<string, number> = {};
    let game = 1;
    await resultsOf({
      games: 2,
      ownPlayer: idle("me"),
      listen: () => new TankServer({ listener: new QueuedListener(1, () => {}) }),
      onResult: () => game++,
      onScene: ({ phase }) =>
        firstShown[`${game} ${phase}`] ??= Math.floor(performance.now() / 1000),
    }, { startDelayMs: 1000, durationMs: 100 });
    assert.deepEqual(firstShown, {
      "1 lobby": 0,
      "1 playing": 1,
      "1 over": 1,
      "2 playing": 3,
      "2 over": 3,
    });
  },
);

virtualTest("a game says that it has started once, and not while it is in its lobby", async () => {
  const game = new TankGame(setupOf({ startDelayMs: 100, durationMs: 100 }), {
    random: new Random(1),
  });
  const starts: number[] = [];
  game.seat({ name: "me", player: idle("me").newPlayer() });
  game.onStart(() => starts.push(performance.now()));
  await game.run(new AbortController().signal);
  assert.deepEqual(starts, [100]);
});

virtualTest("each yes adds a game on a new map, whose countdown begins at once", async () => {
  const answers = [true, true, false];
  const waits: number[] = [];
  let askedAt = 0;
  const results = await resultsOf({
    ownPlayer: idle("me"),
    playAgain() {
      askedAt = performance.now();
      return Promise.resolve(answers.shift()!);
    },
    onScene: ({ now }) => now === -3000 && waits.push(performance.now() - askedAt),
  });
  assert.equal(new Set(results.map(({ water }) => JSON.stringify(water))).size, 3);
  assert.deepEqual(waits, [0, 0, 0]);
});
