import assert from "node:assert/strict";
import { World } from "../../../../lib/tank/rules/world.ts";
import { renderArena } from "../../../../lib/tank/terminal/arena_screen.ts";
import { type Changes, setupOf } from "../rules/fixtures.ts";

function lobbyScreen(changes: Changes) {
  const scene = new World(setupOf(changes), 2).scene(["Red", "Blue"]);
  return renderArena({ ...scene, phase: "lobby" }, { columns: 80, rows: 24 }, []).join("\n");
}

Deno.test("a lobby lists who is there, and draws the map only once it is known", () => {
  assert.match(lobbyScreen({}), /P1 Red[^]*P2 Blue/);
  assert.doesNotMatch(lobbyScreen({}), /\+--/);
  assert.match(lobbyScreen({ stones: [{ x: 3, y: 3 }] }), /\+--/);
});
