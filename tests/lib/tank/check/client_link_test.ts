import assert from "node:assert/strict";
import { memoryTransports } from "../../../../lib/net/transport.ts";
import { ClientLink, type Delivery } from "../../../../lib/tank/check/client_link.ts";
import {
  mapForSeat,
  OPEN_MAP,
  setupOn,
  WALL_MAP,
  WATER_MAP,
} from "../../../../lib/tank/check/maps.ts";
import { TestGame } from "../../../../lib/tank/check/test_game.ts";
import { writeText } from "../../../../lib/tank/engine/text_stream.ts";
import { PRESETS } from "../../../../lib/tank/rules/rules.ts";
import { World } from "../../../../lib/tank/rules/world.ts";
import { routeTo } from "../../../../players/tank/ai/route_to.ts";
import { virtualTest } from "../../../support/virtual_time.ts";

const { signal } = new AbortController();
const RULES = PRESETS.documented;

/** A link to a client of the documented dialect that has joined, and what has been written to it. */
async function joined() {
  const [near, far] = memoryTransports(["client", "checker"]);
  const writes: string[] = [];
  const write = (bytes: Uint8Array) =>
    Promise.resolve(void writes.push(new TextDecoder().decode(bytes)));
  const link = new ClientLink({ transport: { ...near, write } });
  await writeText(far, "JOIN#");
  await link.greet(1000);
  return { link, writes, say: (text: string) => writeText(far, text) };
}

virtualTest("messages go one to a write, all in one, or each in three pieces", async () => {
  const rows: [Delivery, string][] = [["apart", "DEAD# GAME_FINISHED#"], [
    "merged",
    "DEAD#GAME_FINISHED#",
  ], ["split", "DE AD # GAME_ FINIS HED#"]];
  for (const [delivery, expected] of rows) {
    const { link, writes } = await joined();
    await link.send([{ type: "refusal", refusal: "DEAD" }, { type: "finished" }], delivery);
    assert.equal(writes.join(" "), expected);
  }
});

virtualTest(
  "a name is passed over, a slip is understood, and a long message is cut in evidence",
  async () => {
    const { link, say } = await joined();
    await say(`NAME:Ann#${"x".repeat(200)}#up #LEFT`);
    const heard = [];
    for (let next; (next = await link.next(1000, signal));) heard.push([next.action, next.isExact]);
    assert.deepEqual(heard, [[undefined, false], ["up", true], ["left", false]]);
    assert.match(link.frames[1]!, /^program +x{110}…$/);
  },
);

virtualTest(
  "a test game refuses what it is told to once, and a dead tank or an ended game always",
  async () => {
    const { link, say } = await joined();
    const game = new TestGame(link, {
      rules: RULES,
      map: OPEN_MAP,
      seat: 0,
      delivery: "apart",
      isRealTime: false,
      isHurried: true,
    }, signal);
    const hear = (text: string) => say(text).then(() => game.listen(500));
    await game.start();
    game.nextRefusal = "OBSTACLE";
    await hear("DOWN#RIGHT#JOIN#WHAT#");
    game.isKilled = true;
    await hear("UP#");
    await game.finish();
    await hear("UP#UP#");
    assert.deepEqual(game.refusals, [
      "OBSTACLE",
      "GAME_ALREADY_STARTED",
      "REQUEST_ERROR",
      "DEAD",
      "GAME_HAS_FINISHED",
      "GAME_HAS_FINISHED",
    ]);
    assert.deepEqual([game.tank.direction, game.commands.length], [1, 5]);
  },
);

Deno.test("each seat's pile is five commands away at most, and an obstacle makes a detour", () => {
  function commandsTo(map: typeof OPEN_MAP, seat = 0, size = 20) {
    const scene = new World(setupOn(map, { ...RULES, size }), 5).scene([]);
    return routeTo(scene, scene.tanks[seat]!, map.piles[0]!)!.length;
  }
  for (const size of [10, 20]) {
    const lengths = [1, 2, 3, 4].map((seat) =>
      commandsTo(mapForSeat(seat, { ...RULES, size }), seat, size)
    );
    assert.deepEqual(lengths, [4, 5, 4, 4]);
  }
  assert.deepEqual([commandsTo(WATER_MAP), commandsTo(WALL_MAP)], [11, 13]);
});

virtualTest(
  "a client plays on once it has sent two commands, and has six updates to do so",
  async () => {
    for (const [text, playsOn, updates] of [["UP#UP#", true, 1], ["UP#", false, 6]] as const) {
      const { link, say } = await joined();
      const game = new TestGame(link, {
        rules: RULES,
        map: OPEN_MAP,
        seat: 0,
        delivery: "apart",
        isRealTime: false,
        isHurried: true,
      }, signal);
      await say(text);
      assert.deepEqual([await game.playsOn(), game.updates], [playsOn, updates]);
    }
  },
);

virtualTest(
  "a client that is warm gets a short wait, and a whole period after a silence",
  async () => {
    const { link, say } = await joined();
    const game = new TestGame(link, {
      rules: RULES,
      map: OPEN_MAP,
      seat: 0,
      delivery: "apart",
      isRealTime: false,
      isHurried: true,
    }, signal);
    await say("UP#UP#UP#");
    await game.listen(500);
    const tenths = [];
    for (let update = 0; update < 2; update++) {
      const began = performance.now();
      await game.playUntil(() => false, 1);
      tenths.push(Math.floor((performance.now() - began) / 100));
    }
    assert.deepEqual(tenths, [2, 10]);
  },
);
