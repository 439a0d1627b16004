import assert from "node:assert/strict";
import { Controls } from "../../../players/tank/controls.ts";
import { typedKeys } from "../../../players/tank/typed_keys.ts";

Deno.test("a tap acts once, though it is let go before the tank is ready", () => {
  const controls = new Controls(() => 0);
  controls.press("up");
  controls.hold("up", 400);
  controls.release();
  assert.deepEqual([controls.nextCommand(), controls.nextCommand()], ["up", undefined]);
});

Deno.test("a held key acts until it is let go, or no longer heard of", () => {
  let now = 0;
  const controls = new Controls(() => now);
  controls.hold("up", 400);
  assert.equal(controls.nextCommand(), "up");
  controls.hold("up", 400);
  controls.release();
  assert.equal(controls.nextCommand(), undefined);
  controls.hold("up", 400);
  now = 400;
  assert.equal(controls.nextCommand(), undefined);
});

/** The times at which a tank acts, given when it is ready and when a terminal reports a key. */
function actsAt(ready: number[], keys: number[]) {
  let now = 0;
  const controls = new Controls(() => now);
  const type = typedKeys(controls);
  const acts: number[] = [];
  for (; now <= ready.at(-1)!; now++) {
    if (keys.includes(now)) type("up", now);
    if (ready.includes(now) && controls.nextCommand()) acts.push(now);
  }
  return acts;
}

/** A key that is held from 0, and repeats after half a second. */
const heldUntil = (end: number) => [
  0,
  ...Array.from({ length: (end - 500) / 25 }, (_, n) => 500 + 25 * n),
];

Deno.test("in a terminal, taps act once each and a held key stops with its repeats", () => {
  assert.deepEqual(actsAt([900, 1900, 2900], [0, 1000]), [900, 1900]);
  assert.deepEqual(actsAt([0, 1000, 2000], heldUntil(1500)), [0, 1000]);
  assert.deepEqual(actsAt([0, 1000], heldUntil(700)), [0]);
  assert.deepEqual(actsAt([900, 1900], heldUntil(700)), [900]);
});

Deno.test("three keys less than 100 ms apart are a held key, and two are taps", () => {
  const runs = [[0, 99], [0, 99, 198], [0, 99, 199]];
  assert.deepEqual(runs.map((keys) => actsAt([900], keys)), [[900], [], [900]]);
});

Deno.test("the latest key wins, over an earlier press and over a held key", () => {
  const controls = new Controls(() => 0);
  controls.press("up");
  controls.press("left");
  assert.deepEqual([controls.nextCommand(), controls.nextCommand()], ["left", undefined]);
  controls.hold("up", 400);
  controls.press("shoot");
  assert.deepEqual([controls.nextCommand(), controls.nextCommand()], ["shoot", undefined]);
});

Deno.test("a press that is waiting acts before a key that is then held", () => {
  const controls = new Controls(() => 0);
  controls.press("shoot");
  controls.hold("up", 400);
  assert.equal(controls.nextCommand(), "shoot");
});
