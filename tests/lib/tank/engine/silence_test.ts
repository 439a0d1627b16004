import assert from "node:assert/strict";
import { isEndedBySilence } from "../../../../lib/tank/engine/silence.ts";

const PLAYING = {
  phase: "playing",
  you: 0,
  updateMs: 1000,
  dialect: "original",
  updates: 9,
} as const;

Deno.test("an original server's silence is judged by its own pace, once that is known", () => {
  const endsAt = (changes: object) =>
    [4000, 6000, 20_000, 25_000].find((ms) => isEndedBySilence(ms, { ...PLAYING, ...changes }));
  assert.deepEqual(
    [endsAt({}), endsAt({ updateMs: 8000 }), endsAt({ updates: 1 })],
    [6000, 25_000, undefined],
  );
});

Deno.test("silence on an open connection is never a result", () => {
  const documented = { ...PLAYING, dialect: "documented" } as const;
  assert.equal(isEndedBySilence(600_000, documented), false);
  assert.throws(() => isEndedBySilence(1e6, documented), /sent nothing/);
  assert.equal(isEndedBySilence(1e6, { ...documented, phase: "lobby", updates: 0 }), false);
});

Deno.test("a JOIN# that gets no answer is an error", () => {
  const unanswered = { ...PLAYING, phase: "lobby", you: undefined, updates: 0 } as const;
  assert.throws(() => isEndedBySilence(6000, unanswered), /did not answer JOIN#/);
});
