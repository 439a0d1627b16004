import assert from "node:assert/strict";
import { Random } from "../../../../lib/common/random.ts";
import { GameState } from "../../../../lib/tank/rules/game_state.ts";
import { COMMANDS } from "../../../../lib/tank/rules/grid.ts";
import {
  finalScene,
  framesOf,
  recordWarning,
  resultProblem,
} from "../../../../lib/tank/rules/playback.ts";
import type { TankEvent } from "../../../../lib/tank/rules/record.ts";
import { parseTankRecord } from "../../../../lib/tank/rules/record.ts";
import { PRESETS } from "../../../../lib/tank/rules/rules.ts";
import { generateSetup } from "../../../../lib/tank/rules/setup.ts";
import { linesOf } from "../../../support/files.ts";
import { fc } from "../../../support/property.ts";
import { setupOf } from "./fixtures.ts";

/** Writes events as a record, and reads them back. */
function throughRecord(events: object[]) {
  const header = { format: "battleships-tank-record", version: 1, type: "game", player: "ai" };
  const text = [header, ...events].map((line) => JSON.stringify({ game: "g", ...line })).join("\n");
  const [game] = parseTankRecord({ name: "r", lines: () => linesOf(text) });
  return game![1].events.map(({ event }) => event);
}

const START = {
  type: "start",
  setup: setupOf({ durationMs: 3000, stones: [{ x: 0, y: 18 }] }),
  names: ["ann", "bob"],
} as const;
const BUMP = { type: "command", at: 1000, seat: 1, command: "up" } as const;

Deno.test("any game, recorded and played back, ends on the same scene", async () => {
  const anyRules = fc.constantFrom(...Object.values(PRESETS));
  const property = fc.property(anyRules, fc.nat(), (rules, seed) => {
    const random = new Random(seed);
    const setup = generateSetup({ ...rules, size: 10, durationMs: 30_000 }, random);
    const reserves = [..."abcde"].map((name) => ({ name, deliver() {} }));
    const logged: object[] = [];
    const state = new GameState(setup, { reserves, onEvent: (event) => logged.push(event) });
    for (let now = 0; !state.isOver; now += random.below(500)) {
      state.advance(now);
      state.command(random.pick(reserves), random.pick(COMMANDS));
    }
    const events = throughRecord(logged);
    const last = framesOf(events).at(-1)!;
    assert.deepEqual({ ...last, you: undefined }, state.scene());
    assert.equal(resultProblem(events, last), undefined);
  });
  await fc.assert(property, { numRuns: 20 });
});

Deno.test("a false score is found", () => {
  const events = [START, BUMP, { type: "end", points: [0, 25] }] as const;
  assert.equal(
    resultProblem(events, framesOf(events).at(-1)!),
    "The record gives the points as 0, 25, but its commands lead to 0, -25.",
  );
});

Deno.test("a record with no end plays to its last command, less those from an empty seat", () => {
  const events = [START, { ...BUMP, at: 500, seat: 4 }, BUMP];
  const last = framesOf(events).at(-1)!;
  assert.deepEqual([last.phase, last.now, last.tanks[1]!.points], ["playing", 1000, -25]);
  assert.equal(resultProblem(events, last), undefined);
});

Deno.test("a client's record plays from the start that it heard", () => {
  for (const [dialect, player] of [["documented", "P1"], ["original", "P0"]]) {
    const heard = ["GAME_NOT_STARTED_YET#", `G:${player};0,0;0;0;100;0;5:#`, "GAME_FINISHED#"]
      .map((message, n) => ({ type: "heard", at: n * 1000, dialect, message }));
    const frames = framesOf(throughRecord([...heard, BUMP]));
    assert.deepEqual(
      frames.map(({ phase, now, tanks }) => [phase, now, tanks[0]!.seat, tanks[0]!.points]),
      [["playing", 0, 0, 5], ["over", 1000, 0, 5]],
    );
  }
  assert.deepEqual(framesOf([]), []);
});

Deno.test("a long game is thinned to about 10,000 frames, and keeps its first and last", () => {
  const setup = setupOf({ durationMs: 100_000, bulletSpeed: 200, commandGapMs: 0 });
  const shots = Array.from(
    { length: 2000 },
    (_, n): TankEvent => ({ ...BUMP, at: n * 50, command: "shoot" }),
  );
  const turn = { ...BUMP, at: 0, command: "right" } as const;
  const frames = framesOf([{ ...START, setup }, turn, ...shots, { type: "end", points: [0, 0] }]);
  assert.deepEqual([frames.length, frames[0]!.now, frames.at(-1)!.now], [10_001, 0, 100_000]);
});

Deno.test("time in which nothing moves makes no frames", () => {
  const frames = framesOf([START, BUMP, { type: "end", points: [0, -25] }]);
  assert.deepEqual(
    frames.map(({ now, phase, tanks }) => [now, phase, tanks[1]!.points]),
    [[0, "playing", 0], [1000, "playing", -25], [3000, "over", -25]],
  );
});

Deno.test("a command that falls exactly on an update hides no earlier move", () => {
  const setup = setupOf({ durationMs: 4000, bulletSpeed: 1 });
  const turns = (["right", "down", "left"] as const)
    .map((command, n) => ({ ...BUMP, at: 1000 * (n + 1), command }));
  const frames = framesOf([{ ...START, setup }, ...turns]);
  assert.deepEqual(
    frames.map(({ now, tanks }) => [now, tanks[1]!.direction]),
    [[0, 0], [1000, 1], [2000, 2], [3000, 3]],
  );
});

Deno.test("a tournament's forfeits come with the result, and not before", () => {
  const forfeit = { seat: 0, reason: "It crashed." };
  const frames = framesOf([START, { type: "end", points: [0, 0] }, {
    type: "forfeit",
    ...forfeit,
  }]);
  assert.deepEqual(frames.map(({ phase, forfeits }) => [phase, forfeits]), [
    ["playing", undefined],
    ["over", [forfeit]],
  ]);
});

Deno.test("a record that is cut, false or only a client's carries a warning", () => {
  const warning = (...events: TankEvent[]) => recordWarning(events, finalScene(events)!);
  const heard = { type: "heard", at: 0, dialect: "documented" } as const;
  const update = { ...heard, message: { type: "update", tanks: [], bricks: [] } } as const;
  assert.equal(warning(START, BUMP, { type: "end", points: [0, -25] }), undefined);
  assert.match(warning(START, BUMP, { type: "end", points: [0, 0] })!, /fails verification/);
  assert.match(warning(START, BUMP)!, /stops before/);
  assert.match(warning(update)!, /stops before/);
  assert.match(warning(update, { ...heard, message: { type: "finished" } })!, /Not verified/);
});

Deno.test("a record's bad field is named with its line", () => {
  const setup = { ...START.setup, items: [] };
  const cases: [object, RegExp][] = [
    [{ ...BUMP, seat: 5 }, /r:2: Field seat/],
    [{ ...BUMP, command: "jump" }, /r:2: Field command/],
    [{ ...START, setup, names: [] }, /r:2: Field names/],
    [{ ...START, setup: setupOf({ size: 51 }) }, /r:2: Field setup.rules.size/],
    [{ type: "heard", at: 0, dialect: "original", message: "HI#" }, /r:2: .*not a Battle Tank/],
  ];
  for (const [event, message] of cases) assert.throws(() => throughRecord([event]), { message });
});

Deno.test("a shot has no frame until its bullet has left the tank", () => {
  const shot = { type: "command", at: 400, seat: 1, command: "shoot" } as const;
  const start = { ...START, setup: setupOf({ durationMs: 3000 }) };
  const frames = framesOf([start, shot, { type: "end", points: [0, 0] }]);
  assert.deepEqual(frames.slice(0, 2).map(({ bullets }) => bullets.map(({ y }) => y)), [[], [18]]);
});

Deno.test("a command for the seat after the last is passed over", () => {
  assert.deepEqual(finalScene([START, { ...BUMP, seat: 2 }])!.tanks, finalScene([START])!.tanks);
});
