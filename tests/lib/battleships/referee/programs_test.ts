import assert from "node:assert/strict";
import { playGame } from "../../../../lib/battleships/engine/game.ts";
import { builtInContender, type Contender } from "../../../../lib/battleships/referee/contender.ts";
import { withDialect } from "../../../../lib/battleships/referee/dialect.ts";
import { Pairing } from "../../../../lib/battleships/referee/pairing.ts";
import { programContender } from "../../../../lib/battleships/referee/program_contender.ts";
import { type Offence, type OffenceError, Seat } from "../../../../lib/battleships/referee/seat.ts";
import { parseCell } from "../../../../lib/battleships/rules/cell.ts";
import { type Dialect, STANDARD_DIALECT } from "../../../../lib/battleships/rules/wire.ts";
import { IS_WINDOWS } from "../../../../lib/common/system.ts";
import { sleep } from "../../../../lib/common/wait.ts";
import type { QueuedListener } from "../../../../lib/net/network.ts";
import { PortInUse } from "../../../../lib/net/sockets.ts";
import { memoryTransports } from "../../../../lib/net/transport.ts";
import { fakeMachine, launchOf } from "../../../support/fake_machine.ts";
import { withPortsInMemory } from "../../../support/fake_system.ts";
import { bytes, EVERY_CELL, puppet } from "../../../support/peer.ts";
import { virtualTest } from "../../../support/virtual_time.ts";
import { CLOSED, EXTRA_SHOT, TIMEOUT } from "../check/situations.ts";

const { signal } = new AbortController();
const OPTIONS = { startupMs: undefined, moveMs: 1000, sharesPort: false, isAlone: false, signal };
const shell = (script: string) => ({
  launch: launchOf({ command: { words: ["/bin/sh", "-c", script] } }),
  site: {},
});

virtualTest("a program's dialect is found by playing it, and is remarked on", async () => {
  async function found(speaks: Partial<Dialect>, fair = false) {
    const { machine } = fakeMachine(async ({ connect, args: [host, port] }) => {
      const player = puppet(["tug A10 across"], EVERY_CELL.toReversed());
      await playGame(player, await connect(host!, Number(port)), {
        role: "client",
        fair,
        ...speaks,
      });
    });
    const { dialect, remarks } = await withDialect(launchOf({ remarks: ["Old."] }), machine, {
      fair,
    }, OPTIONS);
    return { dialect, remarks };
  }
  const usual = { ...STANDARD_DIALECT, waitsToCommit: false };
  assert.deepEqual(await found({}), { dialect: usual, remarks: ["Old."] });
  assert.deepEqual(await found({}, true), { dialect: usual, remarks: ["Old."] });
  assert.deepEqual(await found({ firstCoordinate: 1 }), {
    dialect: { ...usual, firstCoordinate: 1 },
    remarks: ["Old.", "It counts from 1."],
  });
});

virtualTest(
  "a program that does not commit unprompted is noted, and one that never comes is left",
  async () => {
    const listening = fakeMachine(async ({ connect, args: [host, port] }) => {
      await (await connect(host!, Number(port))).read();
    });
    const { dialect } = await withDialect(launchOf(), listening.machine, { fair: true }, OPTIONS);
    assert.deepEqual(dialect, { ...STANDARD_DIALECT, waitsToCommit: true });
    assert.deepEqual(
      await withDialect(launchOf(), fakeMachine(async () => {}).machine, {}, OPTIONS),
      launchOf(),
    );
  },
);

function seatOf({ waitedMs = 0 } = {}) {
  const [transport, far] = memoryTransports(["program", "referee"]);
  const connection = {
    transport,
    dialect: STANDARD_DIALECT,
    moveMs: 500,
    connectedAt: performance.now() - waitedMs,
  };
  const seat = new Seat(1, { ...connection, role: "client" }, false);
  const offence = () =>
    seat.receive().then(() => assert.fail("It spoke."), (error: OffenceError) => error.offence);
  return { seat, far, offence };
}

virtualTest("only a program's first move has a second more than the limit", async () => {
  const limitIn = ({ fault }: Offence) => fault.kind === "timeout" && fault.waitedMs;
  const silent = seatOf();
  await silent.seat.send({ type: "player", starts: "client" });
  assert.equal(limitIn(await silent.offence()), 1500);
  const { seat, far, offence } = seatOf();
  await seat.send({ type: "player", starts: "server" });
  await seat.send({ type: "fire", cell: parseCell("A1") });
  await far.write(bytes("5 3 12 0 0 6"));
  await seat.receive();
  const late = await offence();
  assert.deepEqual([limitIn(late), late.hasMoved, late.seat], [500, true, 1]);
});

virtualTest("a program was kept waiting only if it left while it was not its turn", async () => {
  for (const [starts, waitedMs] of [["server", 700], ["client", 0]] as const) {
    await sleep(50);
    const { seat, far, offence } = seatOf();
    await seat.send({ type: "player", starts });
    await sleep(700);
    far.close();
    await sleep(900);
    assert.equal((await offence()).keptWaitingMs, waitedMs);
    assert.equal(seat.offence(EXTRA_SHOT).keptWaitingMs, 0);
  }
});

virtualTest("a wait for its seat excuses a program only until it has moved", async () => {
  for (const [moves, waitedMs] of [["", 700], ["5 3 12 0 0 6", 0]] as const) {
    const { seat, far, offence } = seatOf({ waitedMs: 700 });
    await seat.send({ type: "player", starts: "server" });
    await seat.send({ type: "fire", cell: parseCell("A1") });
    if (moves) await far.write(bytes(moves)).then(() => seat.receive());
    const { fault, keptWaitingMs } = await offence();
    assert.deepEqual([fault.kind, keptWaitingMs], ["timeout", waitedMs]);
  }
});

virtualTest(
  "the slower program has a head start, and on a shared port the client goes first",
  async () => {
    async function starts(changes: Partial<Contender>[], sharesPort = false) {
      const began = performance.now();
      const log: string[] = [];
      const sides = changes.map((change, side): Contender => ({
        ...builtInContender(() => puppet([]), {}),
        ...change,
        async connect() {
          log.push(`${side}@${performance.now() - began}`);
          await sleep(1000);
          return { reason: "Gone." };
        },
        restart: () => Promise.resolve(void log.push("restart")),
      }));
      await new Pairing({ ...OPTIONS, sharesPort }).play(sides);
      return log.join(" ");
    }
    assert.equal(await starts([{ startMs: 100 }, { startMs: 400 }]), "1@0 0@0");
    assert.equal(await starts([{ startMs: 100 }, { startMs: 401 }]), "1@0 0@301");
    assert.equal(await starts([{ startMs: 5000 }, { startMs: 100 }]), "0@0 1@1000");
    assert.equal(await starts([{ role: "server" }, {}], true), "1@0 0@1000 restart restart");
  },
);

Deno.test("two programs that cannot share a port, or agree who starts, have a void game", async () => {
  const good = builtInContender(() => puppet(["tug A1 across"]), {});
  const blocked = { ...good, connect: () => Promise.reject(new PortInUse(3333)) };
  const play = (sides: Contender[], sharesPort: boolean) =>
    new Pairing({ ...OPTIONS, sharesPort }).play(sides).then((game) =>
      game !== "overloaded" && game.voided
    );
  assert.equal(
    await play([good, blocked], true),
    "Both programs need to listen on port 3333, and only one can.",
  );
  await assert.rejects(play([good, blocked], false), PortInUse);
  await assert.rejects(play([blocked, good], true), PortInUse);

  let starts = 0;
  const selfish: Contender = {
    ...good,
    async connect() {
      starts++;
      const [transport, far] = memoryTransports(["program", "referee"]);
      await far.write(bytes("5 2 7 9 6"));
      return { transport, role: "server", dialect: STANDARD_DIALECT, moveMs: undefined };
    },
  };
  assert.match(String(await play([selfish, selfish], false)), /could not agree who starts/);
  assert.equal(starts, 2 * 12);
});

// These start real processes, and come last so that none of their timers meets the virtual clock.
Deno.test("a program's offence is in doubt only if it waited, was stale or was held up", {
  ignore: IS_WINDOWS,
}, async () => {
  let port: QueuedListener;
  const dial = () => port.offer(memoryTransports(["program", "referee"])[0]);
  const onListen = (listener: QueuedListener) => {
    port = listener;
    dial();
  };
  const state = (changes: object) => ({ output: [], ...changes });
  const rows: [Partial<Offence>, "fresh" | "comeback", string][] = [
    [{ keptWaitingMs: 399 }, "fresh", ""],
    [{ keptWaitingMs: 400 }, "fresh", "kept-waiting"],
    [{ keptWaitingMs: 400, state: state({ stuck: "It asked." }) }, "fresh", ""],
    [{}, "comeback", "stale"],
    [{ hasMoved: true }, "comeback", ""],
    [{ fault: EXTRA_SHOT }, "comeback", ""],
    [{ fault: TIMEOUT, state: state({ heldUpMs: 900 }) }, "fresh", "held-up"],
    [{ fault: TIMEOUT, state: state({ heldUpMs: 10 }) }, "fresh", ""],
    [{ fault: { kind: "moved-ship" } }, "fresh", "lie"],
    [{ fault: { kind: "illegal-reveal", problem: "" } }, "fresh", "lie"],
  ];
  await withPortsInMemory(onListen, async () => {
    const contender = await programContender(shell("read line"), OPTIONS);
    try {
      for (const [n, [changes, visit, expected]] of rows.entries()) {
        const connection = await contender.connect();
        assert.ok("transport" in connection && connection.moveMs === 1000);
        if (visit === "comeback") {
          connection.transport.close();
          dial();
          await contender.connect();
        }
        const { doubt, isLie } = await contender.charge({
          seat: 0,
          fault: CLOSED,
          frames: [],
          hasMoved: false,
          keptWaitingMs: 0,
          ...changes,
        });
        assert.equal(`${doubt ?? ""}${isLie ? "lie" : ""}`, expected, `row ${n}`);
      }
    } finally {
      await contender.close();
    }
  });
});

Deno.test(
  "a program is not started again after three failures in a row",
  { ignore: IS_WINDOWS },
  () =>
    withPortsInMemory(() => {}, async () => {
      const contender = await programContender(shell("echo oops; exit 3"), OPTIONS);
      const charges = [];
      for (let game = 0; game < 4; game++) charges.push(await contender.connect());
      await contender.close();
      const absent = {
        reason: "The program exited with status 3 and did not connect to 127.0.0.1:40000.",
        output: ["oops"],
        doubt: undefined,
      };
      assert.deepEqual(charges, [absent, absent, absent, {
        reason: "It was not started again after 3 failures to connect.",
        output: ["oops"],
      }]);
    }),
);
