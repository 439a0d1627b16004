import assert from "node:assert/strict";
import { Tracker } from "../../../../lib/tank/rules/tracker.ts";
import { parseMessage } from "../../../../lib/tank/rules/wire.ts";

/** The scene after these messages of the original dialect, each led by its time. */
function track(lines: string[], size?: number) {
  const tracker = new Tracker(size);
  for (const line of lines) {
    const [time, text] = line.split(" ");
    tracker.hear(parseMessage(text!, "original"), Number(time));
  }
  return { ...tracker.scene, updates: tracker.updates };
}

const IDLE = "G:P0;0,0;0;0;100;0;0:#";

Deno.test("the map's size is the one given, or follows from the second start or a far cell", () => {
  const sizeAfter = (...texts: string[]) => track(texts.map((text) => `0 ${text}`)).size;
  assert.equal(sizeAfter("I:P0:9,9:1,2:1,3#", "S:P0;0,0;0#"), 10);
  assert.equal(sizeAfter("I:P0:1,10:1,2:1,3#"), 20);
  assert.equal(sizeAfter("L:24,0:100#"), 25);
  assert.equal(sizeAfter("G:P0;10,0;0;0;100;0;0:#"), 20);
  assert.equal(sizeAfter("I:P0:1,10:1,2:1,3#", "S:P0;0,0;0:P1;0,14;0#", "L:24,0:100#"), 15);
  assert.equal(sizeAfter("S:P0;0,0;0:P1;0,3;0#"), 10);
  assert.equal(track(["0 S:P0;0,0;0:P1;0,14;0#", "0 L:24,0:100#"], 12).size, 12);
});

Deno.test("time counts from the start, and nothing changes after the end", () => {
  const lobby = track(["500 I:P2:::#"]);
  assert.deepEqual([lobby.phase, lobby.now, lobby.you], ["lobby", 0, 2]);
  const playing = ["500 I:P0:::#", "2000 S:P0;0,0;0#", "2300 TOO_QUICK#"];
  assert.deepEqual([track(playing).phase, track(playing).now], ["playing", 300]);
  for (const end of ["GAME_FINISHED#", "GAME_HAS_FINISHED#"]) {
    const { phase, now, updates } = track([...playing, `2400 ${end}`, `9000 ${IDLE}`]);
    assert.deepEqual([phase, now, updates], ["over", 400, 0]);
  }
});

Deno.test("a map and a start that come late do not undo an update", () => {
  const { tanks, bricks, stones } = track(
    ["0 G:P0;1,0;1;0;90;0;0:2,2,3#", "1 I:P0:2,2:3,3:4,4#", "2 S:P0;0,0;0#"],
  );
  assert.deepEqual([tanks[0]!.health, bricks[0]!.damage, stones], [90, 3, [{ x: 3, y: 3 }]]);
});

Deno.test("the period of the updates tells the speed of bullets", () => {
  const paceAt = (...times: number[]) => {
    const { updateMs, bulletSpeed } = track(["0 S:P0;0,0;0#", ...times.map((t) => `${t} ${IDLE}`)]);
    return [updateMs, bulletSpeed];
  };
  assert.deepEqual(paceAt(250, 1400, 2750), [1250, 4]);
  assert.deepEqual(paceAt(333, 1500, 2333), [1000, 3]);
});

Deno.test("a living tank takes what it stands on or stepped over, and a wreck takes nothing", () => {
  const { items } = track([
    "0 S:P0;0,0;1:P1;0,9;0#",
    ...["1,0", "2,0", "3,0", "0,9"].map((cell) => `0 C:${cell}:9000:700#`),
    "1000 G:P0;2,0;1;0;100;1400;1400:P1;0,9;0;0;0;0;0:#",
  ]);
  assert.deepEqual(items.map(({ x, y }) => `${x},${y}`), ["3,0", "0,9"]);
});

Deno.test("a flood of items is not all kept", () => {
  assert.ok(track(Array(1100).fill("0 L:1,1:9000#")).items.length <= 1001);
});

/** P0 fires east from 0,0. Gives the bullets after each update, as `x~doubt`. */
function flightOf(stones: string, otherTank: string[]) {
  const updates = otherTank.map((other, n) =>
    `${n * 1000} G:P0;0,0;1;${Number(n === 0)};100;0;0:P1;${other};0;0:#`
  );
  return updates.map((_, n) =>
    track([`0 I:P0::${stones}:1,0#`, ...updates.slice(0, n + 1)]).bullets
      .map(({ x, doubt }) => `${x}~${doubt}`).join()
  );
}

Deno.test("an inferred bullet flies until it has surely met a stone or the edge", () => {
  const away = Array(4).fill("0,9;0;0;100");
  assert.deepEqual(flightOf("", away), ["3~2", "6~2", "9~2", ""]);
  assert.deepEqual(flightOf("5,0", away), ["3~2", "4~0", "", ""]);
  assert.deepEqual(flightOf("4,0", away), ["3~2", "", "", ""]);
});

Deno.test("an inferred bullet is spent only when a tank in its path loses health", () => {
  const flightPast = (cell: string, health: number) =>
    flightOf("", [`${cell};0;0;100`, `${cell};0;0;${health}`])[1];
  assert.deepEqual(
    [flightPast("6,0", 90), flightPast("2,0", 90), flightPast("6,0", 100), flightPast("6,1", 90)],
    ["", "", "6~2", "6~2"],
  );
});

Deno.test("an inferred bullet is not spent on the tank that fired it", () => {
  const { bullets } = track(["0 G:P0;0,0;1;1;100;0;0:#", "1000 G:P0;2,0;1;0;90;0;0:#"]);
  assert.deepEqual(bullets.map(({ x }) => x), [6]);
});

Deno.test("at the original's pace, a bullet flies 5 cells between updates", () => {
  const { bullets } = track([`0 ${IDLE}`, "1250 G:P0;0,0;1;1;100;0;0:#"]);
  assert.deepEqual(bullets.map(({ x, doubt }) => [x, doubt]), [[5, 4]]);
});

Deno.test("a second start on the smallest map's last row settles the size", () => {
  const sizeAfter = (y: number) => track([`0 S:P0;0,0;0:P1;0,${y};0#`, "0 L:24,0:100#"]).size;
  assert.deepEqual([sizeAfter(9), sizeAfter(8)], [10, 25]);
});

Deno.test("where updates are quick, a bullet still flies 3 cells a second", () => {
  const { bullets } = track(
    Array.from({ length: 21 }, (_, n) => `${n * 100} G:P0;0,0;1;${Number(n === 1)};100;0;0:#`),
  );
  assert.deepEqual(bullets.map(({ x }) => x), [6]);
});
