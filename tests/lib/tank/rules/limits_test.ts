import assert from "node:assert/strict";
import * as v from "valibot";
import { Random } from "../../../../lib/common/random.ts";
import { stepsIn } from "../../../../lib/tank/rules/move_file.ts";
import { tidyName } from "../../../../lib/tank/rules/names.ts";
import { TANK_EVENT } from "../../../../lib/tank/rules/record.ts";
import { checkedRules, PRESETS, type Rules } from "../../../../lib/tank/rules/rules.ts";
import { generateSetup, startingCells } from "../../../../lib/tank/rules/setup.ts";
import { parseMessage, parseRequest } from "../../../../lib/tank/rules/wire.ts";
import { orMessage, tableTest } from "../../../support/table.ts";
import { setupOf } from "./fixtures.ts";

type Range = readonly [takes: (value: number) => unknown, low: number, high: number];

/** Each takes both ends of its range, and nothing past them. */
function rangeTest(name: string, ranges: Record<string, Range>) {
  tableTest(name, async (key: string) => {
    const [takes, low, high] = ranges[key]!;
    const results = await Promise.all([low - 1, low, high, high + 1].map(orMessage(takes)));
    return results.map((result) => typeof result !== "string" && Boolean(result));
  }, Object.keys(ranges).map((key) => [key, [false, true, true, false]]));
}

const rule = (name: keyof Rules) => (value: number) =>
  checkedRules({ ...PRESETS.documented, [name]: value });
rangeTest("the range of each rule", {
  size: [rule("size"), 10, 50],
  players: [rule("players"), 1, 5],
  delay: [rule("startDelayMs"), 0, 1e9],
  duration: [rule("durationMs"), 1, 7_200_000],
  update: [rule("updateMs"), 20, 10_000],
  gap: [rule("commandGapMs"), 0, 10_000],
  speed: [rule("bulletSpeed"), 1, 200],
  health: [rule("lifePackHealth"), 0, 1000],
  piles: [rule("pilesPerMinute"), 1, 600],
  packs: [rule("packsPerMinute"), 0, 600],
});

tableTest(
  "a rule that is out of range says what it may be",
  orMessage((changes: object) => checkedRules({ ...PRESETS.documented, ...changes })),
  [
    [{ size: 7 }, "The rule size cannot be 7. It must be at least 10."],
    [{ size: 51 }, "The rule size cannot be 51. It must be at most 50."],
    [{ size: 10.5 }, "The rule size cannot be 10.5. It must be a whole number."],
    [{ size: "big" }, 'The rule size cannot be "big". It must be a whole number.'],
    [{ startsWhenFull: 1 }, "The rule startsWhenFull cannot be 1. It must be true or false."],
    [{ layout: "odd" }, 'The rule layout cannot be "odd". It must be fair or original.'],
  ],
);

const field =
  (form: string, dialect: "documented" | "original" = "documented") => (value: number) =>
    parseMessage(form.replace("?", `${value}`), dialect);
rangeTest("the range of each number on the wire", {
  x: [field("L:?,0:1#"), 0, 49],
  y: [field("L:0,?:1#"), 0, 49],
  lifetime: [field("L:0,0:?#"), 0, 2 ** 31],
  value: [field("C:0,0:1:?#"), 0, 2 ** 31],
  seat: [field("S:P?:0,0:0#"), 1, 5],
  originalSeat: [field("S:P?;0,0;0#", "original"), 0, 4],
  direction: [field("S:P1:0,0:?;#"), 0, 3],
  shot: [field("G:P1;0,0;0;?;1;1;1:#"), 0, 1],
  points: [field("G:P1;0,0;0;0;1;1;?:#"), -(2 ** 31), 2 ** 31],
  damage: [field("G:0,0,?#"), 0, 4],
  size: [field("ROSTER:?#"), 10, 50],
  port: [(port) => parseRequest(`${port};JOIN#`, "original").port, 1024, 65535],
  count: [(count) => stepsIn(["up", `${count}`]), 1, 100_000],
});

const start = (cell: object, players = 1) =>
  v.is(TANK_EVENT, {
    type: "start",
    names: Array(players).fill(""),
    setup: { ...setupOf({ water: [{ x: 0, y: 0, ...cell }] }), items: [] },
  });
const command = (changes: object) =>
  v.is(TANK_EVENT, { type: "command", at: 0, seat: 0, command: "up", ...changes });
rangeTest("the range of each number in a record", {
  x: [(x) => start({ x }), 0, 49],
  y: [(y) => start({ y }), 0, 49],
  players: [(players) => start({}, players), 1, 5],
  seat: [(seat) => command({ seat }), 0, 4],
  at: [(at) => command({ at }), 0, 7_200_000],
});

tableTest("how many piles and packs a game has", (changes: Partial<Rules>) => {
  const { items } = generateSetup({ ...PRESETS.documented, ...changes }, new Random(1));
  const piles = items.filter(({ value }) => value !== undefined).length;
  return [piles, items.length - piles];
}, [
  [{ durationMs: 90_000 }, [15, 8]],
  [{ durationMs: 90_000, layout: "original" }, [10, 5]],
  [{ durationMs: 30_000, layout: "original" }, [5, 3]],
  [{ durationMs: 1, packsPerMinute: 0 }, [1, 0]],
]);

tableTest("an item's life, to the nearest second", (changes: Partial<Rules>) => {
  const rules = { ...PRESETS.documented, pilesPerMinute: 600, ...changes };
  const { items } = generateSetup(rules, new Random(1));
  assert.ok(items.every(({ at, lifetimeMs }) => at + lifetimeMs <= rules.durationMs));
  const lives = items.filter(({ at }) => at < rules.durationMs / 2)
    .map(({ lifetimeMs }) => Math.round(lifetimeMs / 1000));
  return [Math.min(...lives), Math.max(...lives)];
}, [
  [{ durationMs: 120_000 }, [5, 40]],
  [{ durationMs: 300_000, size: 10 }, [2, 30]],
  [{ durationMs: 120_000, layout: "original" }, [5, 12]],
  [{ durationMs: 30_000, layout: "original" }, [5, 5]],
]);

tableTest("the fifth tank's start", (changes: Partial<Rules>) => {
  return startingCells({ ...PRESETS.documented, ...changes })[4];
}, [[{ size: 15 }, { x: 7, y: 7 }], [{ size: 15, layout: "original" }, { x: 5, y: 5 }]]);

tableTest("a name has twenty characters", (length: number) => tidyName("a".repeat(length)).length, [
  [20, 20],
  [21, 20],
]);
