import assert from "node:assert/strict";
import { sleep } from "../../../lib/common/wait.ts";
import { memoryTransports } from "../../../lib/net/transport.ts";
import { Launcher, type Meeting } from "../../../lib/programs/launcher.ts";
import { openProgramSeat } from "../../../players/battleships/program.ts";
import { python } from "../../support/bots.ts";
import { inCheckout, scratchFile, scratchPath } from "../../support/files.ts";
import { quoted } from "../../support/program.ts";
import { viewAfter } from "../../support/views.ts";
import { inVirtualTime } from "../../support/virtual_time.ts";

const ASKS_FOR_SHOTS = Deno.readTextFileSync(inCheckout("tests/samples/class_v1/ann.py"))
  .replace("shots % 10, shots // 10", '*map(int, input("Fire at (x y): ").split())');

Deno.test("a person who operates a program has no time limit", { ignore: !python }, async () => {
  const { signal } = new AbortController();
  const words = [python!, "-S", scratchFile("game.py", ASKS_FOR_SHOTS), "{host}", "{port}"];
  const seat = await openProgramSeat(`exec:${quoted(words)}`, {
    scratch: scratchPath("scratch"),
    timeoutMs: 1000,
    signal,
    person: {
      hasTerminal: false,
      takeOver() {},
      tell() {},
      confirm: () => Promise.resolve(true),
      askAfterStop: () => Promise.resolve("again" as const),
    },
  });
  // A game by hand would take the usual port, so this one is played in memory.
  const [transport, program] = memoryTransports(["program", "seat"]);
  const { meet } = Launcher.prototype;
  const stateAtFault = () => Promise.resolve({ output: [] });
  Launcher.prototype.meet = () =>
    Promise.resolve({ transport, stateAtFault } as unknown as Meeting);
  try {
    const shot = await inVirtualTime(() => {
      sleep(60_000).then(() => program.write(Uint8Array.of(5, 3, 10, 7, 8, 6)));
      return Promise.resolve(seat.newPlayer("ai").chooseShot(viewAfter("", ""), signal));
    });
    assert.deepEqual(shot, { x: 7, y: 8 });
  } finally {
    Launcher.prototype.meet = meet;
    await seat.close?.();
  }
});
