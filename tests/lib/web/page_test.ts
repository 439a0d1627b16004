import assert from "node:assert/strict";
import { h } from "preact";
import { HEARTBEAT_MS, SILENCE_MS } from "../../../lib/web/heartbeat.ts";
import { post } from "../../../lib/web/page/connection.ts";
import { ReplayControls } from "../../../lib/web/page/replay_controls.tsx";
import { withReplaced } from "../../support/fake_system.ts";
import { drawn } from "../../support/page_parts.ts";

Deno.test("a replay steps within its ends, and Play at the end starts it again", async () => {
  async function seeksFrom(position: number) {
    const seeks: number[] = [];
    const controls = h(ReplayControls, {
      position,
      last: 5,
      onSeek: (to) => seeks.push(to),
      stepMs: 1,
      label: "",
    });
    await drawn(controls).click("Back", "Step", "Play");
    return seeks;
  }
  assert.deepEqual([await seeksFrom(0), await seeksFrom(4), await seeksFrom(5)], [[0, 1], [3, 5], [
    4,
    5,
    0,
  ]]);
});

Deno.test("a page is given the reason for a refusal, or told that it was not sent", async () => {
  const replyFrom = (fetch: () => Promise<Response>) =>
    withReplaced(globalThis, { fetch }, () => post({}));
  assert.equal(
    await replyFrom(() => Promise.resolve(new Response("Not now.", { status: 400 }))),
    "Not now.",
  );
  assert.match(await replyFrom(() => Promise.reject(new TypeError())), /was not sent/);
  const fromProxy = new Response("<h1>Bad Gateway</h1>", { status: 502 });
  assert.match(await replyFrom(() => Promise.resolve(fromProxy)), /was not sent/);
  assert.equal(Math.floor(SILENCE_MS / HEARTBEAT_MS), 3, "three heartbeats may be missed");
});
