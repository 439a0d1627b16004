import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { Random } from "../../../lib/common/random.ts";
import { bot, play as playGame, type TankPlayer } from "../../../lib/tank.ts";
import { TankGame } from "../../../lib/tank/engine/game.ts";
import type { Command } from "../../../lib/tank/rules/grid.ts";
import { parseMoveFile } from "../../../lib/tank/rules/move_file.ts";
import { PRESETS } from "../../../lib/tank/rules/rules.ts";
import { isAlive, type Scene, type TankState, winnersOf } from "../../../lib/tank/rules/scene.ts";
import { generateSetup } from "../../../lib/tank/rules/setup.ts";
import { World } from "../../../lib/tank/rules/world.ts";
import { Roads, Routes } from "../../../players/tank/ai/routes.ts";
import { tankInSights } from "../../../players/tank/ai/senses.ts";
import { openTankBot } from "../../../players/tank/bots.ts";
import { loadTankMoves } from "../../../players/tank/script.ts";
import { scratchFile } from "../../support/files.ts";

function play(specs: string[], seed: number, preset = PRESETS.documented) {
  const random = new Random(seed);
  const bots = specs.map((name, seat) => ({
    name,
    player: openTankBot(name, random.fork(seat))(),
  }));
  const game = new TankGame(generateSetup({ ...preset, durationMs: 300_000 }, random), {
    random,
    bots,
  });
  const refusals: string[] = [];
  const command = game.state.command.bind(game.state);
  game.state.command = (...args) => {
    const refusal = command(...args);
    if (refusal) refusals.push(refusal);
    return refusal;
  };
  return { ...game.simulate(), refusals };
}

/** What a new `ai` does, once it has spent its first turn on testing the rate limit. */
function commandIn(scene: Scene, me: TankState) {
  const player = bot("ai");
  assert.deepEqual(player.nextCommand(scene, me), ["shoot", "shoot"]);
  return player.nextCommand(scene, me);
}

Deno.test("a tank move file reads the same however it is written", () => {
  const expected = [{ action: "right", count: 3 }, { action: "shoot", count: 1 }, {
    action: "wait",
    count: 2,
  }];
  const forms = [
    "right 3\nshoot\nwait 2",
    '\ufeffMove;Count\r\n"RIGHT";3\r\nFire;\r\nwait x2 # rest',
    "3 right, shoot\n2x wait",
    Buffer.from("\ufeffright3 shoot wait*2", "utf16le"),
  ];
  for (const form of forms) assert.deepEqual(loadTankMoves(scratchFile("moves", form)), expected);
  assert.throws(
    () => parseMoveFile("m", "up\njump\nup 0\nup -1"),
    /m:2: "jump".*\nm:3: "0".*\nm:4: "-1"/,
  );
});

Deno.test("a script is played one step an update", () => {
  const { tanks } = play(
    [`script:${scratchFile("moves", "right 3\nwait 2\ndown")}`],
    1,
    PRESETS.original,
  );
  assert.deepEqual([tanks[0]!.x, tanks[0]!.y, tanks[0]!.direction], [2, 0, 2]);
});

Deno.test("bots never crash, and are refused only the second shot that tests the rate limit", () => {
  for (const preset of Object.values(PRESETS)) {
    const { refusals } = play(["ai", "ai:greedy", "ai:random", "ai", "ai:greedy"], 1, preset);
    assert.deepEqual(
      refusals.filter((refusal) => refusal !== "CELL_OCCUPIED"),
      preset.rateLimit === "simple" ? ["TOO_QUICK", "TOO_QUICK"] : [],
    );
  }
});

Deno.test("ai:greedy collects most of the coins when alone", () => {
  const { tanks } = play(["ai:greedy"], 1);
  assert.ok(tanks[0]!.coins > 0.45 * 50 * 1350, `${tanks[0]!.coins} coins`);
});

Deno.test("ai beats four ai:greedy from most seats, the same way for the same seed", () => {
  const game = (seed: number) =>
    play([0, 1, 2, 3, 4].map((seat) => seat === seed % 5 ? "ai" : "ai:greedy"), seed).tanks;
  const wins = [...Array(10).keys()].filter((seed) => winnersOf(game(seed)).includes(seed % 5));
  assert.ok(wins.length >= 6, `${wins.length} wins`);
  assert.deepEqual(game(1), game(1));
});

Deno.test("ai steps out of the way of a bullet", () => {
  const setup = { rules: PRESETS.documented, terrain: { bricks: [], stones: [], water: [] } };
  const start = new World({ ...setup, items: [] }, 1).scene([]);
  const me = { ...start.tanks[0]!, x: 5, y: 5, direction: 1 as const };
  const items = [{ x: 15, y: 5, value: 2000, appearedAt: 0, expiresAt: 60_000 }];
  const bullets = [{ id: 0, owner: 1, x: 11, y: 5, direction: 3 as const }];
  const command = (flying: typeof bullets) =>
    commandIn({
      ...start,
      tanks: [me, { ...me, seat: 1, x: 19, y: 19 }],
      items,
      bullets: flying,
    }, me);
  assert.equal(command([]), "right");
  assert.match(String(command(bullets)), /up|down/);
});

/** A real client's way: follow, and fire twice whenever lined up. */
const follower: TankPlayer = {
  nextCommand(scene, me) {
    const roads = new Roads(scene);
    if (tankInSights(scene, roads.grid, me)) return ["shoot", "shoot"];
    const { x, y } = scene.tanks.find(({ seat }) => seat !== me.seat)!;
    return new Routes(roads, me).firstMoveTo({ x, y });
  },
};

const ORIGINAL_20 = { ...PRESETS.original, size: 20, durationMs: 240_000 };

Deno.test("a follower kills ai:greedy, but ai kills the follower", () => {
  const survivors = (name: "ai" | "ai:greedy") =>
    [1, 2, 3, 4].map((seed) =>
      playGame([bot(name), follower], { seed, rules: ORIGINAL_20 }).tanks.map(isAlive)
    );
  assert.deepEqual(survivors("ai"), Array(4).fill([true, false]));
  assert.ok(survivors("ai:greedy").filter(([isAlive]) => !isAlive).length >= 3);
});

Deno.test("ai:hunter kills ai:greedy under either preset", () => {
  for (const rules of [ORIGINAL_20, PRESETS.documented]) {
    const { kills } = playGame([bot("ai:greedy"), bot("ai:hunter")], { seed: 1, rules });
    assert.deepEqual(kills, [{ victim: 0, killer: 1 }]);
  }
});

Deno.test("ai waits by the west edge once three piles have fallen there", () => {
  const setup = { rules: PRESETS.documented, terrain: { bricks: [], stones: [], water: [] } };
  const start = new World({ ...setup, items: [] }, 1).scene([]);
  const me = { ...start.tanks[0]!, x: 10, y: 10, direction: 3 as const };
  const idleMove = (columns: number[], packColumns: number[] = []) => {
    const items = [...columns, ...packColumns].map((x, n) => ({
      x,
      y: (2 + 7 * n) % 20,
      value: n < columns.length ? 900 : undefined,
      appearedAt: 0,
      expiresAt: 1,
    }));
    return commandIn({ ...start, tanks: [me], items }, me);
  };
  assert.deepEqual([idleMove([0, 1, 0]), idleMove([0, 19, 9])], ["left", undefined]);
  assert.equal(idleMove([0, 1, 0], [19, 9, 14]), "left");
});

Deno.test("ai kills ai:greedy in most three-minute duels, with either rate limit at either period", () => {
  const limits = ["simple", "original"] as const;
  for (
    const [updateMs, rateLimit] of [1000, 1250].flatMap((ms) =>
      limits.map((it) => [ms, it] as const)
    )
  ) {
    const rules = { updateMs, rateLimit, durationMs: 180_000 };
    const games = [1, 2, 3].map((seed) => playGame([bot("ai"), bot("ai:greedy")], { seed, rules }));
    assert.ok(
      games.filter(({ tanks }) => !isAlive(tanks[1]!)).length >= 2,
      `${updateMs} ${rateLimit}`,
    );
  }
});

Deno.test("no ai kills a tank whose points are negative, though it kills one that has none", () => {
  // The second tank starts at 0,9. It turns to this stone, and then may bump into it.
  const terrain = { bricks: [], stones: [{ x: 1, y: 9 }], water: [] };
  const items = [{ x: 9, y: 9, at: 99_000, lifetimeMs: 1000, value: 700 }];
  for (const name of ["ai", "ai:hunter"] as const) {
    const survives = (...moves: Command[]) => {
      const bots = [bot(name), { nextCommand: () => moves.shift() }].map((player) => ({
        name,
        player,
      }));
      const setup = { rules: PRESETS.original, terrain, items };
      return isAlive(new TankGame(setup, { random: new Random(1), bots }).simulate().tanks[1]!);
    };
    assert.deepEqual([survives("right", "right"), survives("right")], [true, false]);
  }
});

Deno.test("ai keeps from between two fighters, though it would pass either alone", () => {
  const setup = { rules: PRESETS.original, terrain: { bricks: [], stones: [], water: [] } };
  const start = new World({ ...setup, items: [] }, 1).scene([]);
  const me = { ...start.tanks[0]!, x: 10, y: 10, direction: 1 as const, points: 20_000 };
  const pileAt = (x: number, value: number) => ({ x, y: 10, value, appearedAt: 0, expiresAt: 1e6 });
  // They face away from its row, and are too healthy to attack.
  const fighters = ([[6, 0], [14, 2]] as const)
    .map(([y, direction], n) => ({ ...me, seat: n + 1, x: 14, y, direction, health: 900 }));
  const moves = (...items: Scene["items"]) =>
    [fighters.slice(0, 1), fighters].map((rivals) =>
      commandIn({ ...start, size: 40, firesFreely: true, tanks: [me, ...rivals], items }, me)
    );
  assert.deepEqual(moves(pileAt(30, 2000)), ["right", "up"]);
  // A pile that lies between them is not worth another step.
  assert.deepEqual(moves(pileAt(14, 1000), pileAt(5, 900)), ["right", undefined]);
});
