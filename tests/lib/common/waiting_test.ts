import assert from "node:assert/strict";
import { Inbox } from "../../../lib/common/inbox.ts";
import { Pending } from "../../../lib/common/pending.ts";
import { mapPooled } from "../../../lib/common/pool.ts";
import { RateLimit } from "../../../lib/common/rate_limit.ts";
import { abortable, sleep, within } from "../../../lib/common/wait.ts";
import { WorkQueue } from "../../../lib/common/work_queue.ts";
import { virtualTest } from "../../support/virtual_time.ts";

virtualTest("a pool keeps the order of its items, and runs only so many at once", async () => {
  const ends = await mapPooled([30, 10, 10, 20], 2, async (ms, index) => {
    await sleep(ms);
    return `${index} at ${performance.now()}`;
  });
  assert.deepEqual(ends, ["0 at 30", "1 at 10", "2 at 20", "3 at 40"]);
});

virtualTest("after a failure a pool begins no more, and waits for what is under way", async () => {
  const begun: number[] = [];
  const pool = mapPooled([10, 20, 30], 2, async (ms) => {
    begun.push(ms);
    await sleep(ms);
    throw new Error(`Failed after ${ms}.`);
  });
  await assert.rejects(pool, /after 10/);
  assert.deepEqual([begun, performance.now()], [[10, 20], 20]);
});

virtualTest(
  "a rate limit allows a burst, then its rate, and saves up no more than a burst",
  async () => {
    const limit = new RateLimit({ burst: 3, perSecond: 2 });
    const allowed = () => Array.from({ length: 10 }, () => limit.allows()).filter(Boolean).length;
    assert.equal(allowed(), 3);
    for (const [ms, count] of [[250, 0], [250, 1], [1000, 2], [60_000, 3]] as const) {
      await sleep(ms);
      assert.equal(allowed(), count);
    }
  },
);

virtualTest("a wait is late only after its limit, and never without one", async () => {
  const outcome = (limit: number | undefined) =>
    within(limit, sleep(100).then(() => "came"), () => "late");
  assert.deepEqual(await Promise.all([90, 100, undefined].map(outcome)), ["late", "came", "came"]);
  await assert.rejects(abortable(new Promise(() => {}), AbortSignal.abort("Stop.")), /Stop/);
});

Deno.test("an inbox loses nothing to an aborted wait, and gives its items before its end", async () => {
  const inbox = new Inbox<number>();
  const waiting = new AbortController();
  const abandoned = inbox.take(waiting.signal);
  waiting.abort("Stop.");
  await assert.rejects(abandoned, /Stop/);
  inbox.put(1);
  inbox.put(2);
  inbox.end("First.");
  inbox.end("Second.");
  await assert.rejects(inbox.take(waiting.signal), /Stop/);
  assert.deepEqual([await inbox.take(), await inbox.take()], [1, 2]);
  await assert.rejects(inbox.take(), /First/);
});

Deno.test("a question takes one answer, and an abandoned one does not close the next", async () => {
  const pending = new Pending<string>();
  assert.equal(pending.answer("early"), false);
  const abandoned = pending.ask(AbortSignal.abort("Stop."));
  const asked = pending.ask(new AbortController().signal);
  await assert.rejects(abandoned, /Stop/);
  assert.deepEqual([pending.isOpen, pending.answer("a"), pending.answer("b")], [true, true, false]);
  assert.equal(await asked, "a");
});

virtualTest("queued work runs in order, even after a failure or a rest", async () => {
  const queue = new WorkQueue();
  const order: number[] = [];
  const works = [() => order.push(1), () => assert.fail(), () => order.push(2)];
  const outcomes = await Promise.allSettled(works.map((work) => queue.run(work)));
  assert.deepEqual(outcomes.map(({ status }) => status), ["fulfilled", "rejected", "fulfilled"]);
  await sleep(10);
  await queue.run(() => order.push(3));
  assert.deepEqual(order, [1, 2, 3]);
});
