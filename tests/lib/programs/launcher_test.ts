import assert from "node:assert/strict";
import { infoOf } from "../../../lib/common/text_file.ts";
import { NoShow } from "../../../lib/programs/evidence.ts";
import type { Launch } from "../../../lib/programs/launch.ts";
import { Launcher } from "../../../lib/programs/launcher.ts";
import { withMachine } from "../../../lib/programs/site.ts";
import { processesMarked, python } from "../../support/bots.ts";
import { inCheckout, scratchFile, scratchPath } from "../../support/files.ts";
import { Process } from "../../support/program.ts";
import { eventually } from "../../support/tools.ts";

const needsSignals = { ignore: !python || Deno.build.os === "windows" };
const LIMIT = { startupMs: undefined, signal: new AbortController().signal };

/** A Python client, which can `note` one thing in a file. */
function client(source: string) {
  const path = scratchPath("note");
  const text = `import signal, socket, sys, time
def note(text):
    with open(sys.argv[3], "w") as file: file.write(text)
def join():
    connection = socket.create_connection((sys.argv[1], int(sys.argv[2])))
    connection.send(b"!")
    return connection
${source}`;
  const words = [python!, "-c", text, "{host}", "{port}", path];
  const launch: Launch = { label: "", command: { words }, input: "", role: "client" };
  return { launch, path, noted: () => infoOf(path) && Deno.readTextFileSync(path) };
}

const STUBBORN = `signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
connection = join()
signal.sigwait([signal.SIGTERM])
note("asked")
time.sleep(600)`;

function withLauncher(launch: Launch, work: (launcher: Launcher) => Promise<void>) {
  return withMachine({}, (machine) => work(new Launcher(launch, machine, LIMIT)));
}

async function play(launcher: Launcher) {
  const { transport, isComeback } = await launcher.meet();
  await transport.read();
  transport.close();
  return isComeback;
}

Deno.test("a program has a moment to finish after its last game", needsSignals, async () => {
  const { launch, noted } = client('join().recv(1)\nsys.stdin.read()\nnote("saved")');
  await withLauncher(launch, async (launcher) => {
    await play(launcher);
    await launcher.finish();
  });
  assert.equal(noted(), "saved");
});

Deno.test("a program comes back, or else is started again", needsSignals, async () => {
  await withLauncher(client("join().recv(1)\njoin().recv(1)").launch, async (launcher) => {
    const comebacks = [await play(launcher), await play(launcher), await play(launcher)];
    await launcher.stop();
    assert.deepEqual(comebacks, [false, true, false]);
  });
});

Deno.test("a program is asked to stop before it is made to", needsSignals, async () => {
  const { launch, path, noted } = client(STUBBORN);
  await withLauncher(launch, async (launcher) => {
    await play(launcher);
    await launcher.stop();
    assert.deepEqual([noted(), processesMarked(path)], ["asked", []]);
  });
});

/** Runs `source` with a `launcher`, in a process of its own. */
function runner(launch: Launch, source: string) {
  const moduleOf = (name: string) => JSON.stringify(inCheckout(`lib/programs/${name}.ts`));
  const script = scratchFile(
    "runner.ts",
    `import { Launcher } from ${moduleOf("launcher")};
import { localMachine } from ${moduleOf("local_machine")};
Deno.env.delete("PYTHONUNBUFFERED");
const machine = localMachine();
const limit = { startupMs: undefined, signal: new AbortController().signal };
const launcher = new Launcher(${JSON.stringify(launch)}, machine, limit);
${source}
await machine.close();`,
  );
  return new Process([Deno.execPath(), "run", "-A", "--config", inCheckout("deno.json"), script]);
}

Deno.test("the same happens when the runner is killed outright", needsSignals, async () => {
  const { launch, path, noted } = client(STUBBORN);
  const process = runner(
    launch,
    'await launcher.meet(); console.log("met"); await new Promise(() => {});',
  );
  await process.sees(/met/);
  await process.stop("SIGKILL");
  await eventually(() => processesMarked(path).length === 0);
  assert.equal(noted(), "asked");
});

Deno.test("what Python printed is kept when it hangs", needsSignals, async () => {
  const process = runner(
    client('print("Thinking")\nconnection = join()\ntime.sleep(600)').launch,
    `const { stateAtFault } = await launcher.meet();
console.log((await stateAtFault(true)).output.join());
await launcher.stop();`,
  );
  assert.equal((await process.finished()).stdout, "Thinking\n");
});

Deno.test("a program that never comes is given up at the limit", needsSignals, async () => {
  await withMachine({}, async (machine) => {
    const { launch } = client("time.sleep(600)");
    await assert.rejects(
      new Launcher(launch, machine, { ...LIMIT, startupMs: 50 }).meet(),
      (error) => error instanceof NoShow && error.waitedMs === 50,
    );
  });
});
