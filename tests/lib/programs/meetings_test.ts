import assert from "node:assert/strict";
import { sleep } from "../../../lib/common/wait.ts";
import { filledIn, hasPlaceholder } from "../../../lib/programs/launch.ts";
import { Launcher } from "../../../lib/programs/launcher.ts";
import { hasFixedPort } from "../../../lib/programs/ports.ts";
import { launchAsGiven, type PrepareOptions } from "../../../lib/programs/prepare.ts";
import { fakeMachine, launchOf, type System } from "../../support/fake_machine.ts";
import { virtualTest } from "../../support/virtual_time.ts";

const LIMIT = { startupMs: 5000, signal: new AbortController().signal };
const forEver = () => new Promise<void>(() => {});
const dial = ({ connect, args: [host, port] }: System) => connect(host!, Number(port));

virtualTest("a program that neither exits nor comes back is waited for only once", async () => {
  const { machine, starts } = fakeMachine((system) => dial(system).then(forEver));
  const launcher = new Launcher(launchOf(), machine, LIMIT);
  const seconds = [];
  for (let game = 0; game < 3; game++) {
    const { transport, isComeback } = await launcher.meet();
    assert.equal(isComeback, false);
    transport.close();
    seconds.push(Math.round(performance.now() / 1000));
  }
  await launcher.stop();
  assert.deepEqual([seconds, starts.length], [[0, 3, 3], 3]);
});

virtualTest("a server is dialled again for its next game, and can be dismissed", async () => {
  const { machine, starts } = fakeMachine(async ({ accept, args }) => {
    await sleep(100);
    await accept(Number(args[1]));
    await forEver();
  });
  const launcher = new Launcher(launchOf({ role: "server" }), machine, LIMIT);
  (await launcher.meet()).transport.close();
  const again = await launcher.meet();
  assert.deepEqual([again.isComeback, starts.length], [true, 1]);
  await again.dismiss();
  assert.equal((await again.stateAtFault(false)).exit?.code, 143);
});

virtualTest("only a program that has spoken is given a moment to finish", async () => {
  for (const speaks of [true, false]) {
    const { machine } = fakeMachine(async (system) => {
      await (await dial(system)).write(Uint8Array.of(1));
      await forEver();
    });
    const launcher = new Launcher(launchOf(), machine, LIMIT);
    const { transport } = await launcher.meet();
    if (speaks) await transport.read();
    const began = performance.now();
    await launcher.finish();
    assert.equal(Math.round((performance.now() - began) / 1000), Number(speaks));
  }
});

virtualTest("a program's ports are filled in on its command line and in its input", async () => {
  const { machine, starts, typed } = fakeMachine((system) => dial(system).then(forEver));
  const launcher = new Launcher(
    launchOf({ input: "{callback}\n", fixedPort: 3333 }),
    machine,
    LIMIT,
  );
  const { callbackPort } = await launcher.meet();
  await launcher.stop();
  assert.deepEqual([starts, typed, callbackPort], [[["127.0.0.1", "3333"]], ["40000"], 40_000]);
  assert.equal(filledIn("{port} {port} {callback}", { port: 1 }), "1 1 {callback}");
  assert.deepEqual([hasPlaceholder(launchOf(), "port"), hasPlaceholder(launchOf(), "callback")], [
    true,
    false,
  ]);
});

Deno.test("a command that is not given a port is taken to use the usual one", () => {
  const portOf = (...words: string[]) =>
    launchAsGiven({ words }, "client", { usualPort: 3333 } as PrepareOptions).fixedPort;
  assert.deepEqual([portOf("bot"), portOf("bot", "-p{port}")], [3333, undefined]);
  const launches = [{}, { fixedPort: 1 }, { fixedCallback: 1 }].map(launchOf);
  assert.deepEqual(launches.map(hasFixedPort), [false, true, true]);
});
