import assert from "node:assert/strict";
import { throttledPage } from "../../../../lib/battleships/lobby/throttled_page.ts";

Deno.test("refreshes that come too soon are sent later, as one", async () => {
  let published = 0;
  let gapMs = 0;
  const late = Promise.withResolvers<void>();
  const page = throttledPage(
    {
      url: "",
      opened: Promise.resolve(),
      isWatched: () => true,
      close() {},
      publish() {
        published++;
        if (published === 3) late.resolve();
      },
    },
    () => assert.fail("Nobody asked for the state."),
    () => gapMs,
  );
  page.refresh();
  assert.equal(published, 2);
  gapMs = 500;
  page.refresh();
  page.refresh();
  assert.equal(published, 2);
  await late.promise;
  assert.equal(published, 3);
});
