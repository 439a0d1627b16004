import assert from "node:assert/strict";
import * as fc from "fast-check";
import { bot, join, play, PRESETS, routeTo, serve, type TankPlayer } from "../../../lib/tank.ts";
import { formatNaming, parseNaming, tidyName } from "../../../lib/tank/rules/names.ts";

const collector: TankPlayer = {
  nextCommand(scene, me) {
    const pile = scene.items.find(({ value }) => value !== undefined);
    return pile && routeTo(scene, me, pile)?.[0];
  },
};

Deno.test("a player written on the library collects, and its tally says so", () => {
  const { tanks, tallies } = play([collector], { seed: 1, rules: { durationMs: 120_000 } });
  assert.ok(tallies![0]!.piles >= 5 && tanks[0]!.coins >= 700 * tallies![0]!.piles);
  assert.deepEqual({ ...tallies![0], piles: 0 }, {
    piles: 0,
    shots: 0,
    hits: 0,
    kills: 0,
    refusals: {},
  });
  assert.throws(() => play([]), /The rule players cannot be 0\. It must be at least 1\./);
});

Deno.test("a volley is fired whole only where the rules allow it", () => {
  const gunner: TankPlayer = { nextCommand: () => ["shoot", "shoot", "shoot"] };
  const tally = (rules: object) =>
    play([gunner], { seed: 1, rules: { ...rules, durationMs: 60_000 } }).tallies![0]!;
  assert.ok(tally(PRESETS.original).shots > 100);
  assert.deepEqual(tally(PRESETS.original).refusals, {});
  assert.ok(tally(PRESETS.documented).shots < 60);
  // A server with the original's pace but not its limit is found out by one volley.
  assert.ok(tally({ updateMs: 1250 }).refusals.TOO_QUICK! < 10);
});

Deno.test("serve and join play each other", async () => {
  const port = Promise.withResolvers<number>();
  const rules = { players: 2, durationMs: 1000, updateMs: 100 };
  const serving = serve(bot("ai"), { host: "127.0.0.1", port: 0, rules, onListen: port.resolve });
  const seen = await join(`127.0.0.1:${await port.promise}`, collector, { callbackPort: 0 });
  assert.deepEqual([seen.you, seen.tanks], [1, (await serving).tanks]);
});

Deno.test("any name crosses the wire as one ASCII message", async () => {
  await fc.assert(
    fc.property(fc.string({ unit: "grapheme" }), (text) => {
      const message = formatNaming(tidyName(text), 7001);
      assert.match(message, /^7001;NAME:[^#:;\x80-\uffff]*#$/);
      assert.ok(message.length <= 256);
      assert.equal(parseNaming(message), tidyName(tidyName(text)));
    }),
    { seed: 1, examples: [["👨‍👩‍👧‍👦".repeat(30)]] },
  );
});
