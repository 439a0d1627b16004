import assert from "node:assert/strict";
import { sleep } from "../../../lib/common/wait.ts";
import { Output } from "../../../lib/terminal/output.ts";
import { Progress } from "../../../lib/terminal/progress.ts";
import { virtualTest } from "../../support/virtual_time.ts";

/** An output that is no terminal, and that takes three bytes at a time. */
function slowPipe() {
  const taken: number[] = [];
  const stream = {
    isTerminal: () => false,
    writeSync(bytes: Uint8Array) {
      taken.push(...bytes.subarray(0, 3));
      return Math.min(3, bytes.length);
    },
  };
  const output = new Output(stream as typeof Deno.stdout, (error) => assert.ifError(error));
  return { output, text: () => new TextDecoder().decode(Uint8Array.from(taken)) };
}

virtualTest("in a log, progress is a line every ten seconds, with the time left", async () => {
  const { output, text } = slowPipe();
  const progress = new Progress(output, 10, "games");
  for (let step = 0; step < 5; step++) {
    await sleep(5000);
    progress.step();
  }
  progress.say("Done.");
  assert.equal(text(), "2 of 10 games, about 40 s left\n4 of 10 games, about 30 s left\nDone.\n");
});

virtualTest("a long wait is given in minutes or hours", async () => {
  for (const [total, left] of [[10, "90 s"], [13, "2 min"], [1081, "3.0 h"]] as const) {
    const { output, text } = slowPipe();
    const progress = new Progress(output, total, "games");
    await sleep(10_000);
    progress.step();
    assert.ok(text().endsWith(`about ${left} left\n`), text());
  }
});
