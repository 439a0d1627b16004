import assert from "node:assert/strict";
import { Random } from "../../../lib/common/random.ts";
import { hostGames } from "../../../lib/tank/engine/host.ts";
import { PRESETS } from "../../../lib/tank/rules/rules.ts";

Deno.test("a watched game counts down before it starts", async () => {
  const seen: string[] = [];
  await hostGames({ ...PRESETS.documented, updateMs: 20, durationMs: 50 }, {
    random: new Random(1),
    bots: { name: "idle", newPlayer: () => ({ nextCommand: () => undefined }) },
    onScene: ({ phase, now }) => seen.push(now < 0 ? "countdown" : phase),
    onResult: () => seen.push("result"),
    signal: new AbortController().signal,
    onFailure: assert.ifError,
  });
  assert.deepEqual([seen[0], ...seen.slice(-2)], ["countdown", "over", "result"]);
});
