import assert from "node:assert/strict";
import { Inbox } from "../../../../lib/common/inbox.ts";
import { sleep } from "../../../../lib/common/wait.ts";
import type { ReplayGame } from "../../../../lib/tank/rules/playback.ts";
import { playGames } from "../../../../lib/tank/terminal/replay.ts";
import type { Output } from "../../../../lib/terminal/output.ts";
import { virtualTest } from "../../../support/virtual_time.ts";
import { setupOf } from "../rules/fixtures.ts";

const GAMES = [1, 2, 3].map((number): ReplayGame => ({
  number,
  events: [
    { type: "start", setup: setupOf({ durationMs: 30_000 }), names: ["Red", "Blue"] },
    { type: "end", points: [0, 0] },
  ],
}));

const [UP, DOWN, RIGHT, LEFT] = ["\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"] as const;

/** Starts a replay on a terminal in memory, which stands in for this file's standard input. */
function startReplay(games = GAMES) {
  const typed = new Inbox<string>();
  Deno.stdin.setRaw = () => {};
  Deno.stdin.read = async (buffer) =>
    new TextEncoder().encodeInto(await typed.take(), buffer).written;
  let written = "";
  const output = {
    size: { columns: 100, rows: 30 },
    write: (text: string) => void (written += text),
  };
  const stopping = new AbortController();
  const shown = playGames(games, output as Output, {
    signal: stopping.signal,
    stop: (reason) => stopping.abort(reason),
  });
  shown.catch(() => {});
  return {
    shown,
    /** Gives the last thing drawn that matches. */
    async press(keys: string, pattern = /$/g) {
      typed.put(keys);
      await sleep(100);
      return written.match(pattern)?.at(-1);
    },
  };
}

virtualTest(
  "a paused replay skips ten seconds at a time, and changes speed by doubling",
  async () => {
    const { press, shown } = startReplay();
    const clock = /\d:\d\d left/g;
    assert.equal(await press(` ${RIGHT}${RIGHT}`, clock), "0:10 left");
    assert.equal(await press(LEFT, clock), "0:20 left");
    assert.equal(await press(LEFT.repeat(3), clock), "0:30 left");
    assert.equal(await press(` ${UP.repeat(7)}`, /at \d+x/g), "at 64x");
    assert.equal(await press(DOWN, /at \d+x/g), "at 32x");
    assert.equal(await press(DOWN.repeat(7), /at \d+x/g), "at 1x");
    await press("q");
    await shown;
  },
);

virtualTest("n and p choose among the games, and only those shown are given back", async () => {
  const { press, shown } = startReplay();
  assert.equal(await press("pn", /Game \d/g), "Game 2");
  assert.equal(await press("p", /Game \d/g), "Game 1");
  await press("q");
  assert.deepEqual((await shown).map(({ number }) => number), [1, 2]);
});

virtualTest("the last game ends the replay by itself, sooner at a higher speed", async () => {
  const { press, shown } = startReplay(GAMES.slice(0, 1));
  await press(UP);
  await shown;
  assert.equal(Math.round(performance.now() / 1000), 15);
});

virtualTest("Ctrl-C stops a replay, and gives the terminal back", async () => {
  const { press, shown } = startReplay();
  assert.equal(await press("\x03", /\?1049[hl]/g), "?1049l");
  await assert.rejects(shown, /Interrupted/);
});

virtualTest(
  "any game but the last stays on its result, and the next starts from its beginning",
  async () => {
    const { press, shown } = startReplay();
    await press(RIGHT.repeat(4));
    assert.equal(await press("z", /Game \d/g), "Game 1");
    assert.equal(await press("n ", /\d:\d\d left/g), "0:30 left");
    await press("q");
    assert.equal((await shown).length, 2);
  },
);
