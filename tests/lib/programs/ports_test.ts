import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sleep } from "../../../lib/common/wait.ts";
import { memoryTransports } from "../../../lib/net/transport.ts";
import {
  closeFreeingPort,
  listenFor,
  portFor,
  type Reservation,
  withPortsOf,
  withUsualPort,
} from "../../../lib/programs/ports.ts";
import { fakeMachine, launchOf } from "../../support/fake_machine.ts";
import { tableTest } from "../../support/table.ts";
import { virtualTest } from "../../support/virtual_time.ts";

type Use = Reservation["use"];

const { signal } = new AbortController();
const newMachine = () => fakeMachine(async () => {}).machine;

let portsUsed = 0;

/** A lock needs only a number, so this is one that no real port, and no other test, has. */
function unusedPort() {
  const port = 100_000 + 100 * Deno.pid + portsUsed++;
  addEventListener("unload", () => {
    rmSync(join(tmpdir(), `battleships-port-${port}.lock`), { force: true });
  });
  return port;
}

/** What becomes of another run, which is interrupted as soon as it has to wait. */
function secondRun(port: number, use: Use) {
  const signal = AbortSignal.abort("waits");
  return withUsualPort(port, { use, signal }, () => Promise.resolve("runs")).catch(String);
}

tableTest(
  "a run waits for the usual port only if one of the two needs it to itself",
  ([first, second]: readonly [Use, Use]) => {
    const port = unusedPort();
    return withUsualPort(port, { use: first, signal }, () => secondRun(port, second));
  },
  [
    [["exclusive", "exclusive"], "waits"],
    [["exclusive", "shared"], "waits"],
    [["shared", "exclusive"], "waits"],
    [["shared", "shared"], "runs"],
    [["exclusive", "none"], "runs"],
    [["none", "exclusive"], "runs"],
  ],
);

tableTest(
  "a program with a built-in port keeps other runs out, unless it has ports of its own",
  (
    { isPrivate = false, ...ports }: {
      isPrivate?: boolean;
      fixedPort?: number;
      fixedCallback?: number;
    },
  ) => {
    const machine = { ...newMachine(), isPrivate };
    return Promise.all((["shared", "exclusive"] as const).map((use) => {
      const usualPort = unusedPort();
      return withPortsOf(
        launchOf(ports),
        machine,
        { usualPort, signal },
        () => secondRun(usualPort, use),
      );
    }));
  },
  [
    [{ fixedPort: 5000 }, ["waits", "waits"]],
    [{ fixedCallback: 7000 }, ["waits", "waits"]],
    [{ fixedPort: 5000, isPrivate: true }, ["runs", "runs"]],
    [{}, ["runs", "runs"]],
  ],
);

Deno.test("a run that fails lets go of its port, and never held another", async () => {
  const port = unusedPort();
  const failing = async () => {
    throw new Error(`The other game ${await secondRun(unusedPort(), "exclusive")}.`);
  };
  await assert.rejects(withUsualPort(port, { use: "exclusive", signal }, failing), /game runs/);
  const next = { use: "exclusive", signal: AbortSignal.timeout(30_000) } as const;
  assert.equal(await withUsualPort(port, next, () => Promise.resolve("runs")), "runs");
});

virtualTest("the port that a program is to listen on is left free for it", async () => {
  const machine = newMachine();
  for (const [fixedPort, expected] of [[3333, 3333], [undefined, 40_000]] as const) {
    assert.equal(await portFor(machine, { fixedPort }, signal), expected);
    assert.equal((await machine.listen(expected)).port, expected);
  }
});

virtualTest("only a port that is in use is waited for", async () => {
  const machine = { ...newMachine(), listen: () => Promise.reject(new Error("Not allowed.")) };
  await assert.rejects(listenFor(machine, { fixedPort: 80 }, signal), /Not allowed/);
  assert.equal(performance.now(), 0);
});

virtualTest("a program that is being stopped is left to close first, however slow", async () => {
  const [ours, theirs] = memoryTransports(["program", "us"]);
  const events: string[] = [];
  await theirs.write(Uint8Array.of(1));
  await closeFreeingPort({
    ...ours,
    write: (bytes) => Promise.resolve(void events.push(`we send ${bytes}`)),
    close: () => void events.push("we close"),
  }, async () => {
    await sleep(5000);
    events.push("it closes");
    theirs.close();
  });
  assert.deepEqual(events, ["it closes", "we send 0", "we close"]);
});
