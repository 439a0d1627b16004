import assert from "node:assert/strict";
import { USUAL_LEVEL } from "../../../lib/battleships/page/lobby/choices.ts";
import { Random } from "../../../lib/common/random.ts";
import { LEVELS } from "../../../players/battleships/ai/levels.ts";
import { everyBot } from "../../../players/battleships/bots.ts";

Deno.test("the lobby is given every AI, with the strongest last", () => {
  const bots = everyBot(new Random(1));
  assert.deepEqual([...bots.keys()].sort(), [...LEVELS.keys()].sort());
  assert.equal([...bots.values()].at(-1)!.label, "Strongest (ai)");
  assert.ok(bots.has(USUAL_LEVEL));
});
