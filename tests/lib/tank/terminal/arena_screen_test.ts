import assert from "node:assert/strict";
import { stripVTControlCharacters } from "node:util";
import type { Scene } from "../../../../lib/tank/rules/scene.ts";
import { World } from "../../../../lib/tank/rules/world.ts";
import { renderArena, scoreboard } from "../../../../lib/tank/terminal/arena_screen.ts";
import { type Changes, setupOf, tankOf } from "../rules/fixtures.ts";

function lobbyScreen(changes: Changes) {
  const scene = new World(setupOf(changes), 2).scene(["Red", "Blue"]);
  return renderArena({ ...scene, phase: "lobby" }, { columns: 80, rows: 24 }, []).join("\n");
}

Deno.test("a lobby lists who is there, and draws the map only once it is known", () => {
  assert.match(lobbyScreen({}), /P1 Red[^]*P2 Blue/);
  assert.doesNotMatch(lobbyScreen({}), /\+--/);
  assert.match(lobbyScreen({ stones: [{ x: 3, y: 3 }] }), /\+--/);
});

function sceneOf(changes: Partial<Scene>): Scene {
  return { ...new World(setupOf(), 2).scene(["Red", "Blue"]), ...changes };
}

/** The rows of the map, without their edges. */
function mapOf(changes: Partial<Scene>, size = { columns: 100, rows: 30 }) {
  const lines = renderArena(sceneOf(changes), size, []).map(stripVTControlCharacters);
  return lines.flatMap((line) => /^\|(.*)\|/.exec(line)?.[1] ?? []);
}

Deno.test("each thing on the map has the symbol that the legend gives it", () => {
  const at = (x: number) => ({ x, y: 0 });
  const lifetime = { appearedAt: 0, expiresAt: 1 };
  const map = mapOf({
    tanks: [tankOf({ direction: 1 }), tankOf({ seat: 1, x: 1, health: 0 })],
    water: [at(2)],
    stones: [at(3)],
    bricks: [{ ...at(4), damage: 0 }, { ...at(5), damage: 3 }, { ...at(6), damage: 4 }],
    items: [{ ...at(7), ...lifetime, value: 5 }, { ...at(8), ...lifetime }],
  });
  assert.deepEqual([map.length, map[0]], [20, `1>2x~~[]##=- .$$++${" .".repeat(11)}`]);
});

Deno.test("in a small window the map follows your tank, as far as its edges", () => {
  function placeOnScreen(x: number, y: number) {
    const tanks = [tankOf({ points: 9 }), tankOf({ seat: 1, x, y })];
    const map = mapOf({ tanks, you: 1 }, { columns: 60, rows: 14 });
    const row = map.findIndex((line) => line.includes("2^"));
    return [map[row]!.indexOf("2^") / 2, row];
  }
  assert.deepEqual([placeOnScreen(1, 2), placeOnScreen(10, 10), placeOnScreen(19, 19)], [[1, 2], [
    5,
    6,
  ], [9, 11]]);
});

Deno.test("a window that is too small asks for room", () => {
  for (const size of [{ columns: 59, rows: 14 }, { columns: 60, rows: 13 }]) {
    assert.match(renderArena(sceneOf({}), size, [])[0]!, /Enlarge the window to 60x14/);
  }
});

Deno.test("the scoreboard puts the leader first, and marks you and the dead", () => {
  const tanks = [tankOf({ health: 70 }), tankOf({ seat: 1, points: 1200, health: 0 })];
  assert.deepEqual(scoreboard(sceneOf({ tanks, you: 0 })), [
    "Player                Points  Health",
    "P2 Blue                1,200    dead",
    "P1 Red (you)               0      70",
  ]);
});

Deno.test("with no tank of your own, the map follows the leader", () => {
  const tanks = [tankOf(), tankOf({ seat: 1, x: 19, y: 19, points: 1 })];
  assert.match(mapOf({ tanks }, { columns: 60, rows: 14 }).at(-1)!, /2\^$/);
});

Deno.test("coins hide a wreck, and a live tank hides coins", () => {
  const items = [0, 1].map((x) => ({ x, y: 0, appearedAt: 0, expiresAt: 1, value: 5 }));
  const tanks = [tankOf({ health: 0 }), tankOf({ seat: 1, x: 1 })];
  assert.equal(mapOf({ tanks, items })[0]!.slice(0, 4), "$$2^");
});

Deno.test("a question is never pushed out of a small window, even by long news", () => {
  const forfeits = [0, 1].map((seat) => ({ seat, reason: "It failed. ".repeat(30) }));
  for (const columns of [59, 60]) {
    const lines = renderArena(sceneOf({ phase: "over", forfeits }), { columns, rows: 14 }, [
      "Leave?",
    ]);
    assert.match(lines.slice(0, 14).join(), /Leave\?/);
  }
});

Deno.test("a long name is cut to keep the columns and the mark, and a forfeit outranks a death", () => {
  const scene = new World(setupOf(), 1).scene([`\x1b${"x".repeat(30)}`]);
  const forfeits = [{ seat: 0, reason: "" }];
  const [heading, row] = scoreboard({ ...scene, tanks: [tankOf({ health: 0 })], you: 0, forfeits });
  assert.match(row!, /^P1 \\x1bx+\W* \(you\) +0 forfeit$/);
  assert.equal(row!.length, heading!.length);
});
