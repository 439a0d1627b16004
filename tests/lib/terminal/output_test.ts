import assert from "node:assert/strict";
import { sleep } from "../../../lib/common/wait.ts";
import { paint } from "../../../lib/terminal/layout.ts";
import { Output, takesEscapes } from "../../../lib/terminal/output.ts";
import { Progress } from "../../../lib/terminal/progress.ts";
import { drawQrCode, qrRows } from "../../../lib/terminal/qr_code.ts";
import { Screen } from "../../../lib/terminal/screen.ts";
import { alignedRows } from "../../../lib/terminal/table.ts";
import { deskTest } from "../../support/desk.ts";
import { withReplaced } from "../../support/fake_system.ts";
import { virtualTest } from "../../support/virtual_time.ts";

/** Runs `work` with a terminal of 50×3 in memory, which keeps each write. */
function atTerminal<T>(
  work: (output: Output, writes: string[], size: { columns: number }) => T | Promise<T>,
  settings: Record<string, string> = {},
) {
  const writes: string[] = [];
  const size = { columns: 50, rows: 3 };
  function writeSync(bytes: Uint8Array) {
    writes.push(new TextDecoder().decode(bytes));
    return bytes.length;
  }
  const output = new Output({ ...Deno.stdout, isTerminal: () => true, writeSync }, assert.ifError);
  const system = {
    consoleSize: () => ({ ...size }),
    env: { get: (name: string) => settings[name] },
  };
  return withReplaced(Deno, system, () => work(output, writes, size));
}

Deno.test("a dumb terminal, or one with NO_COLOR, is sent no escape codes", async () => {
  assert.equal(await atTerminal(takesEscapes, { TERM: "xterm", NO_COLOR: "" }), true);
  assert.equal(await atTerminal(takesEscapes, { TERM: "dumb" }), false);
  assert.equal(await atTerminal(takesEscapes, { NO_COLOR: "1" }), false);
});

Deno.test("a terminal that gives no size is taken to be 80×24", () =>
  atTerminal((output, _, size) => {
    assert.deepEqual(output.size, { columns: 50, rows: 3 });
    size.columns = 0;
    assert.deepEqual(output.size, { columns: 80, rows: 24 });
  }));

Deno.test("a write that would block is tried again, and any other failure is reported", () => {
  const broken = new Deno.errors.BrokenPipe();
  const replies = [new Deno.errors.WouldBlock(), 1, broken];
  const errors: unknown[] = [];
  function writeSync() {
    const reply = replies.shift()!;
    if (reply instanceof Error) throw reply;
    return reply;
  }
  new Output({ ...Deno.stdout, writeSync }, (error) => errors.push(error)).write("ab");
  assert.deepEqual([errors, replies], [[broken], []]);
});

virtualTest(
  "a progress bar is redrawn ten times a second, under any news, and fits its line",
  () =>
    atTerminal(async (output, writes) => {
      const progress = new Progress(output, 4, "games");
      for (const gapMs of [99, 1]) {
        await sleep(gapMs);
        progress.step();
      }
      progress.say("News");
      const half = "[############------------] 2 of 4 games, about 1 ";
      assert.deepEqual(writes.join("").split("\r\x1b[2K"), [
        "",
        "[------------------------] 0 of 4 games",
        half,
        "News\n",
        half,
      ]);
    }),
);

deskTest(
  "a screen draws the rows that change, all after a resize, and stops at Ctrl-D",
  (desk) =>
    atTerminal(async (output, writes, size) => {
      const lines = ["a", "b"];
      const screen = new Screen(output, {
        render: () => lines,
        onKey: (key) => lines[1] = key,
        stop: desk.context.stop,
      });
      const rowsDrawn = () => writes.splice(0).join("").match(/\d(?=;1H)/g)?.join("") ?? "";
      screen.draw();
      assert.equal(rowsDrawn(), "123");
      await desk.type("x");
      assert.equal(rowsDrawn(), "2");
      screen.redraw();
      assert.equal(rowsDrawn(), "123");
      size.columns = 60;
      await sleep(500);
      assert.equal(rowsDrawn(), "123");
      await desk.type("\x04");
      assert.match(desk.stops[0]!.message, /The input ended/);
      screen.close();
      assert.deepEqual(writes.splice(0), ["\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"]);
      screen.close();
      screen.redraw();
      assert.deepEqual(writes, []);
    }),
);

Deno.test("columns are as wide as their widest cell, on the side asked for", () => {
  assert.deepEqual(alignedRows([["n", "name"], ["100", "海"]], (column) => column === 0), [
    "  n  name",
    "100  海",
  ]);
});

Deno.test("a QR code has a light border of two, and is white on black where it can be", async () => {
  const rows = qrRows("a");
  assert.deepEqual([rows.length, rows[1], rows[2]!.slice(0, 10)], [
    25,
    "0".repeat(25),
    "0011111110",
  ]);
  const start = async (settings = {}) =>
    (await atTerminal((output) => drawQrCode("a", output), settings)).split("█")[0];
  assert.deepEqual([await start(), await start({ TERM: "dumb" })], ["\x1b[97;40m", ""]);
});

Deno.test("painted text has each ink's code before it and a reset after, and plain text neither", () => {
  assert.equal(paint("a"), "a");
  assert.equal(
    paint("a", "bold", "dim", "inverse", "red", "green", "yellow", "blue", "magenta", "cyan"),
    "\x1b[1;2;7;31;32;33;34;35;36ma\x1b[0m",
  );
});
