import assert from "node:assert/strict";
import { inCheckout, scratchPath } from "../support/files.ts";
import { runHere } from "../support/in_process.ts";
import { findTool } from "../support/tools.ts";

Deno.test({
  name: "rate measures a program from its source file, and writes a page",
  ignore: !findTool("python3"),
  async fn() {
    const page = scratchPath("rating.html");
    const flags = ["--games", "2", "--seed", "1", "--json", "--html", page];
    const [rating] = (await runHere("rate", inCheckout("examples/bot.py"), ...flags)).json();
    const { mean, error } = rating.shooting.uniform;
    // The starter's shots have no seed, so its two games may be of one length.
    assert.ok(mean > 20 && mean <= 100 && error >= 0 && rating.hiding.density.mean > 20);
    assert.deepEqual(rating.references.map(({ name }: { name: string }) => name), [
      "ai",
      "ai:density",
      "ai:hunt",
    ]);
    assert.match(
      Deno.readTextFileSync(page),
      /Its first 20 shots.*<polyline|<polyline.*Its first/s,
    );
  },
});

Deno.test("rate reports the seed that it is given, and gives the same rating again", async () => {
  const args = ["rate", "ai:hunt", "--games", "2", "--json"];
  const [rating] = (await runHere(...args, "--seed", "7")).json();
  assert.equal(rating.seed, 7);
  assert.deepEqual((await runHere(...args, "--seed", "7")).json(), [rating]);
});

Deno.test("replay --review judges every shot of a record", async () => {
  const args = ["replay", inCheckout("tests/samples/record_v1.jsonl"), "--review", "--game", "1"];
  const [{ review, shots, opponentShots }] = (await runHere(...args, "--json")).json();
  assert.equal(review.shots.length, shots + opponentShots);
  assert.match((await runHere(...args)).stdout, /\d+% chance; [A-J]\d+ had \d+%.*from luck/s);
});
