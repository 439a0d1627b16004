import assert from "node:assert/strict";
import { randomFleet } from "../../../lib/battleships/rules/fleet.ts";
import { formatShip } from "../../../lib/battleships/rules/ship.ts";
import { Random } from "../../../lib/common/random.ts";
import { play } from "../../../lib/mod.ts";
import { LEVELS } from "../../../players/battleships/ai/levels.ts";
import { openBot } from "../../../players/battleships/bots.ts";
import { puppet } from "../../support/peer.ts";
import { ALL_FLEETS } from "../../support/property.ts";

const bot = (name: string, seed: number) => openBot(name, { random: new Random(seed) });

for (const name of LEVELS.keys()) {
  Deno.test(`${name} sinks each of the 32 fleets without repeating a shot`, async () => {
    const attacker = bot(name, 1);
    for (const types of ALL_FLEETS) {
      const ships = randomFleet(new Random(types.join()), types).ships.map(formatShip);
      const target = puppet(ships, ["A1"]);
      assert.equal((await play(attacker, () => target, { seed: 1 })).wins, 1);
      const repeats = target.events.filter((event) =>
        event.type === "shot" && event.by === "opponent" && event.answer.type === "repeat"
      );
      assert.deepEqual(repeats, []);
    }
  });
}

Deno.test("each level beats the one below it", async () => {
  for (const [strong, weak] of [["ai:hunt", "ai:random"], ["ai:density", "ai:hunt"]] as const) {
    const { wins } = await play(bot(strong, 1), bot(weak, 2), { games: 100, seed: 3 });
    assert.ok(wins > 60, `${strong} won ${wins}`);
  }
});
