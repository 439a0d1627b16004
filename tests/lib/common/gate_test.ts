import assert from "node:assert/strict";
import { Gate } from "../../../lib/common/gate.ts";
import { wasHeldUp } from "../../../lib/programs/evidence.ts";

Deno.test("a task in doubt runs again once the others have ended, and new ones wait for it", async () => {
  const gate = new Gate();
  const log: string[] = [];
  const slow = Promise.withResolvers<void>();
  const doubted = Promise.withResolvers<void>();
  const other = gate.run(() => slow.promise.then(() => log.push("other")));
  const retried = gate.run((doubt) => {
    log.push(doubt ? "together" : "alone");
    if (!doubt) return Promise.resolve("second");
    doubt();
    setTimeout(doubted.resolve);
    return Promise.reject(new Error("dropped"));
  });
  await doubted.promise;
  const late = gate.run(() => Promise.resolve(log.push("late")));
  slow.resolve();
  await Promise.all([other, late]);
  assert.equal(await retried, "second");
  assert.deepEqual(log, ["together", "other", "alone", "late"]);
});

Deno.test("a task that is not in doubt runs once, and its error stands", async () => {
  let runs = 0;
  await assert.rejects(new Gate().run(() => Promise.reject(new Error(`run ${++runs}`))), /run 1/);
});

Deno.test("a time-out is in doubt only if the machine held the program up, or cannot say", () => {
  const after = (waitedMs: number | undefined, state: object) =>
    wasHeldUp({ waitedMs, state: { output: [], ...state } });
  assert.equal(after(1000, { heldUpMs: 150 }), false);
  assert.equal(after(1000, { heldUpMs: 151 }), true);
  assert.equal(after(1000, {}), true);
  assert.equal(after(undefined, { heldUpMs: 5000 }), false);
  assert.equal(after(1000, { heldUpMs: 5000, crash: { summary: "Error" } }), false);
});
