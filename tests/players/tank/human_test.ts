import assert from "node:assert/strict";
import type { TankPlayer } from "../../../lib/tank/engine/player.ts";
import type { Scene } from "../../../lib/tank/rules/scene.ts";
import { World } from "../../../lib/tank/rules/world.ts";
import { lineDriver, screenDriver } from "../../../players/tank/human.ts";
import { setupOf, tankOf } from "../../lib/tank/rules/fixtures.ts";
import { deskTest } from "../../support/desk.ts";

function sceneOf(changes: Partial<Scene> = {}): Scene {
  const scene = new World(setupOf(), 1).scene(["Red"]);
  return { ...scene, phase: "playing", you: 0, tanks: [tankOf()], ...changes };
}

const next = (player: TankPlayer) => player.nextCommand(sceneOf(), tankOf());

deskTest("arrows drive and space fires, and a new game forgets the last key", async (desk) => {
  const { newPlayer, display } = screenDriver(desk.context);
  const player = newPlayer();
  display!.show(sceneOf());
  for (const [key, command] of [["\x1b[A", "up"], ["\x1b[D", "left"], [" ", "shoot"], ["z"]]) {
    await desk.type(key);
    assert.equal(next(player), command);
  }
  await desk.type(" ");
  assert.equal(next(newPlayer()), undefined);
  display!.close();
});

deskTest("q asks before leaving, unless the game is over", async (desk) => {
  const display = screenDriver(desk.context).display!;
  display.show(sceneOf());
  await desk.type("yq");
  assert.match(desk.rows.join(), /Leave the game\?/);
  await desk.type("n");
  assert.doesNotMatch(desk.rows.join(), /Leave the game\?/);
  assert.deepEqual(desk.stops, []);
  await desk.type("qynqqn");
  assert.equal(desk.stops.length, 2);
  display.show(sceneOf({ phase: "over" }));
  await desk.type("q");
  assert.equal(desk.stops.length, 3);
  display.close();
});

deskTest("a notice is printed until the map opens, and then shown in the lobby", async (desk) => {
  const display = screenDriver(desk.context).display!;
  display.notify("Port 6000.");
  assert.equal(desk.printed(), "Port 6000.\n");
  display.show(sceneOf({ phase: "lobby" }));
  assert.match(desk.rows.join(), /Port 6000/);
  display.show(sceneOf());
  display.notify("Port 6001.");
  await desk.type("z");
  assert.doesNotMatch(desk.rows.join(), /Port/);
  display.close();
});

deskTest("typed moves queue up for this game, and a slip is explained", async (desk) => {
  const { newPlayer } = lineDriver(desk.context);
  await desk.type("down\n");
  const player = newPlayer();
  await desk.type("up 2 wait\njump\nshoot\n");
  assert.match(desk.printed(), /"jump"/);
  const commands = Array.from({ length: 5 }, () => next(player));
  assert.deepEqual([commands, desk.stops], [["up", "up", undefined, "shoot", undefined], []]);
  await desk.type(" Quit \n");
  assert.equal(desk.stops[0]!.message, "You left the game.");
});

deskTest("each change is told once, with the hazards and what is nearest", async (desk) => {
  const display = lineDriver(desk.context).display!;
  await desk.type();
  const told = (changes: Partial<Scene>) => {
    display.show(sceneOf(changes));
    return desk.printed();
  };
  const countdown = [-3001, -3000, -2500, 0].map((now) => told({ phase: "lobby", now }));
  assert.deepEqual(countdown, ["", "Starts in 0:03.\n", "", ""]);
  const item = (x: number, value?: number) => ({ x, y: 5, appearedAt: 0, expiresAt: 9, value });
  const rival = (seat: number, x: number, health: number) => tankOf({ seat, x, y: 7, health });
  assert.equal(
    told({
      tanks: [tankOf({ x: 2, points: 7 }), rival(1, 9, 10), rival(2, 2, 0), rival(3, 4, 10)],
      items: [item(9, 1), item(2), item(4, 1)],
      water: [{ x: 3, y: 0 }],
    }),
    "You are at 2,0 facing up, with 100 health and 7 points. Beside you: edge up, water right. " +
      "Nearest coins: 4,5. Nearest tank: 4,7.\n",
  );
  assert.equal(
    told({ tanks: [tankOf({ x: 5, y: 6, direction: 2 })] }),
    "You are at 5,6 facing down, with 100 health and 0 points.\n",
  );
  assert.equal(told({ tanks: [tankOf({ health: 0 })] }), "Your tank was destroyed.\n");
  assert.deepEqual(desk.stops, []);
});

deskTest("the result stays up until y, n or q answers the offer of another game", async (desk) => {
  const { display, wantsAnother } = screenDriver(desk.context);
  display!.show(sceneOf({ phase: "over" }));
  for (const [keys, expected] of [[" \x1b[Ay", true], ["n", false], ["q", false]] as const) {
    const answer = wantsAnother!("The game is full.");
    assert.match(desk.rows.join(), /P1 Red wins.*Play again\?.*The game is full/);
    await desk.type(keys);
    assert.equal(await answer, expected);
  }
  assert.deepEqual(desk.stops, []);
  display!.close();
});

deskTest("typed play is told of each bump once", async (desk) => {
  const display = lineDriver(desk.context).display!;
  await desk.type();
  for (const [now, at] of [[0, 0], [20, 0], [1000, 1000]] as const) {
    display.show(sceneOf({ now, bumpedAt: { 0: at } }));
  }
  assert.equal(desk.printed().match(/You hit a wall/g)!.length, 2);
});
