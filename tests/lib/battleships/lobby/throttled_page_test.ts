import assert from "node:assert/strict";
import { throttledPage } from "../../../../lib/battleships/lobby/throttled_page.ts";
import { sleep } from "../../../../lib/common/wait.ts";
import { virtualTest } from "../../../support/virtual_time.ts";

virtualTest("refreshes are sent as one, and no sooner than the gap that holds now", async () => {
  const times: number[] = [];
  let gapMs = 500;
  const page = throttledPage(
    {
      url: "",
      opened: Promise.resolve(),
      isWatched: () => true,
      silentMs: () => 0,
      close() {},
      publish: () => times.push(performance.now()),
    },
    () => assert.fail("Nobody asked for the state."),
    () => gapMs,
  );
  for (const waitMs of [100, 500]) {
    page.refresh();
    page.refresh();
    await sleep(waitMs);
  }
  page.refresh();
  gapMs = 0;
  page.refresh();
  await sleep(1000);
  assert.deepEqual(times, [0, 0, 500, 600]);
});
