import assert from "node:assert/strict";
import { Random } from "../../../../lib/common/random.ts";
import { COMMANDS, Grid } from "../../../../lib/tank/rules/grid.ts";
import { GameState } from "../../../../lib/tank/rules/game_state.ts";
import type { ServerMessage } from "../../../../lib/tank/rules/message.ts";
import { PRESETS } from "../../../../lib/tank/rules/rules.ts";
import { isAlive } from "../../../../lib/tank/rules/scene.ts";
import { generateSetup, type Setup, startingCells } from "../../../../lib/tank/rules/setup.ts";
import { Tracker } from "../../../../lib/tank/rules/tracker.ts";
import { formatMessage, parseMessage, parseRequest } from "../../../../lib/tank/rules/wire.ts";
import { World } from "../../../../lib/tank/rules/world.ts";
import { Roads, Routes } from "../../../../players/tank/ai/routes.ts";
import { fc } from "../../../support/property.ts";

const EMPTY: Setup = {
  rules: PRESETS.documented,
  terrain: { bricks: [], stones: [], water: [] },
  items: [{ x: 9, y: 9, at: 800_000, lifetimeMs: 1, value: 1 }],
};

const anySetup = fc.tuple(
  fc.constantFrom(...Object.values(PRESETS)),
  fc.integer({ min: 10, max: 25 }),
  fc.nat(),
)
  .map(([preset, size, seed]) =>
    generateSetup({ ...preset, size, durationMs: 120_000 }, new Random(seed))
  );

Deno.test("documented: one command in 900 ms, and a refusal does not restart that", () => {
  const world = new World(EMPTY, 1);
  const shootAt = (time: number) => (world.advance(time), world.command(0, "shoot"));
  assert.deepEqual([0, 500, 899, 900, 901].map(shootAt), [
    undefined,
    "TOO_QUICK",
    "TOO_QUICK",
    undefined,
    "TOO_QUICK",
  ]);
});

Deno.test("documented: an update a second, bullets at 3 cells a second, packs of 20", () => {
  const world = new World({
    ...EMPTY,
    items: [{ x: 1, y: 0, at: 0, lifetimeMs: 9000 }, ...EMPTY.items],
  }, 1);
  const news = (["right", "right", "shoot"] as const).flatMap((command, second) => {
    world.command(0, command);
    return world.advance(1000 * (second + 1));
  });
  assert.equal(news.filter(({ type }) => type === "update").length, 3);
  const { tanks, bullets } = world.scene([]);
  assert.deepEqual([tanks[0]!.health, bullets[0]!.x], [120, 4]);
});

Deno.test("documented: the game starts when full, and a full or running game turns joiners away", () => {
  const state = new GameState({ ...EMPTY, rules: { ...PRESETS.documented, players: 2 } });
  const heard: string[] = [];
  const participant = () => ({
    name: "",
    deliver: (m: ServerMessage) => heard.push(formatMessage(m, "documented")),
  });
  const first = participant();
  assert.deepEqual([first, first, participant(), participant()].map((who) => state.join(who)), [
    undefined,
    "ALREADY_ADDED",
    undefined,
    "PLAYERS_FULL",
  ]);
  state.advance(0);
  assert.deepEqual(heard.slice(0, 3), ["S:P1:0,0:0#", "S:P2:0,19:0#", "I:P1;0,0;0:P2;0,19;0:::#"]);
  assert.equal(state.join(participant()), "GAME_ALREADY_STARTED");
});

Deno.test("every map has clear starts, and on a fair one every start reaches every item", async () => {
  await fc.assert(fc.property(anySetup, (setup) => {
    const { rules, terrain, items } = setup;
    const grid = new Grid(rules.size, terrain);
    assert.ok([...startingCells(rules), ...items].every((cell) => grid.at(cell) === "open"));
    assert.ok(Object.values(terrain).every((cells) => cells.length > 0));
    assert.equal(items.length, 30);
    if (rules.layout !== "fair") return;
    const scene = new World(setup, 5).scene([]);
    for (const tank of scene.tanks) {
      const routes = new Routes(new Roads(scene), tank);
      assert.ok(items.every((item) => routes.stepsTo(item) < Infinity));
    }
  }));
});

Deno.test("under any commands the world stays lawful, and both dialects let a client follow it", async () => {
  const dialects = fc.constantFrom("documented" as const, "original" as const);
  const property = fc.property(anySetup, fc.nat(), dialects, (setup, seed, dialect) => {
    const [random, tracker] = [new Random(seed), new Tracker()];
    const state = new GameState(setup);
    let now = 0;
    const listener = (message: ServerMessage) => {
      const text = formatMessage(message, dialect);
      assert.equal(formatMessage(parseMessage(text, dialect), dialect), text);
      tracker.hear(parseMessage(text, dialect), now);
    };
    const participants = [listener, ...Array(4).fill(() => {})].map((deliver) => ({
      name: "",
      deliver,
    }));
    for (const participant of participants) state.join(participant);
    while (!state.isOver) {
      state.advance(now = state.nextAt);
      if (random.below(2) === 0) state.command(random.pick(participants), random.pick(COMMANDS));
      const scene = state.scene();
      const living = scene.tanks.filter(isAlive);
      const grid = new Grid(scene.size, scene);
      assert.equal(new Set(living.map(({ x, y }) => `${x},${y}`)).size, living.length);
      assert.ok(living.every((tank) => grid.at(tank) === "open"));
    }
    const { tanks, size, phase, you } = tracker.scene;
    assert.deepEqual([tanks, size, phase, you], [state.scene().tanks, setup.rules.size, "over", 0]);
  });
  await fc.assert(property, { numRuns: 30 });
});

Deno.test("a client works out bullets, pickups and expiry", () => {
  const tracker = new Tracker();
  const hear = (text: string, time: number) => tracker.hear(parseMessage(text, "documented"), time);
  hear("s:p1:0,0#", 0);
  hear(" I:P1;0,0:P2;0,19;0;:3,3;:4,4:5,5#", 0);
  for (const text of ["C:1,0:9000:700#", "C:7,7:500:800#", "L:8,8:9000#"]) hear(text, 0);
  hear("G:P1;1,0;1;0;100;700;700:P2;0,19;1;1;100;0;0:3,3,0#", 1000);
  const { items, bullets } = tracker.scene;
  assert.deepEqual(items.map(({ x }) => x), [8]);
  assert.deepEqual(bullets, [{ id: 0, owner: 1, x: 3, y: 19, direction: 1, doubt: 2 }]);
});

Deno.test("requests match exactly in the original dialect, and loosely in the documented", () => {
  assert.deepEqual(parseRequest("\r\n up #", "documented"), { action: "up" });
  assert.deepEqual(parseRequest("7001;JOIN#", "original"), { action: "join", port: 7001 });
  for (const text of ["up#", "UP#\n", "22;JOIN#", "70000;JOIN#"]) {
    assert.deepEqual(parseRequest(text, "original"), { action: undefined });
  }
});
