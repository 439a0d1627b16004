import assert from "node:assert/strict";
import { sleep } from "../../../../lib/common/wait.ts";
import { memoryTransports } from "../../../../lib/net/transport.ts";
import { ClientHandle } from "../../../../lib/tank/engine/client_handle.ts";
import { Lockstep } from "../../../../lib/tank/engine/lockstep.ts";
import { callbackSender, Outbox } from "../../../../lib/tank/engine/outbox.ts";
import { Pilot } from "../../../../lib/tank/engine/pilot.ts";
import { virtualTest } from "../../../support/virtual_time.ts";
import { tankOf } from "../rules/fixtures.ts";

/** A pilot that has had its first update at 0. `update` gives what it sends after another. */
function seatedPilot(isPerson = false) {
  const pilot = new Pilot({ nextCommand: () => "shoot", isPerson });
  pilot.hear({ type: "welcome", seat: 0 }, 0);
  function update(now: number, health = 100) {
    pilot.hear({ type: "update", tanks: [tankOf({ health })], bricks: [] }, now);
    return pilot.poll(now);
  }
  assert.deepEqual(update(0), []);
  return { pilot, update };
}

Deno.test("a bot sends one command for each update from the second on, while it is alive", () => {
  const { pilot, update } = seatedPilot();
  assert.deepEqual([update(1000), pilot.poll(1990), update(2000), update(3000, 0)], [
    ["shoot"],
    [],
    ["shoot"],
    [],
  ]);
});

Deno.test("a person may act between updates, after a gap that TOO_QUICK lengthens", () => {
  const { pilot, update } = seatedPilot(true);
  update(1000);
  assert.deepEqual([pilot.poll(1959), pilot.poll(1960)], [[], ["shoot"]]);
  pilot.hear({ type: "refusal", refusal: "TOO_QUICK" }, 2000);
  assert.deepEqual([pilot.poll(3055), pilot.poll(3060)], [[], ["shoot"]]);
});

const CLIENT = { name: "client", deliver() {} };

/** How long one update is held, to the nearest 5 ms. Each answer is a delay and whether it is the last. */
async function heldFor(lockstep: Lockstep, ...answers: [number, boolean][]) {
  const startedAt = performance.now();
  for (const [ms, isLast] of answers) setTimeout(() => lockstep.heard(CLIENT, isLast), ms);
  await lockstep.awaitAnswers([CLIENT], new AbortController().signal);
  return 5 * Math.round((performance.now() - startedAt) / 5);
}

virtualTest(
  "lockstep waits long for the first updates, then less with each miss in a row",
  async () => {
    const lockstep = new Lockstep();
    const waits = [await heldFor(lockstep, [900, true]), await heldFor(lockstep, [900, true])];
    waits.push(await heldFor(lockstep, [900, true]));
    for (let miss = 0; miss < 6; miss++) waits.push(await heldFor(lockstep));
    assert.deepEqual(waits, [900, 900, 900, 200, 100, 50, 25, 20, 20]);
    assert.deepEqual([await heldFor(lockstep, [5, true]), await heldFor(lockstep)], [15, 200]);
  },
);

virtualTest("lockstep waits for the rest of a volley, but not for ever", async () => {
  assert.equal(await heldFor(new Lockstep(), [5, false], [10, false], [15, true]), 15);
  assert.equal(await heldFor(new Lockstep(), [5, false]), 15);
  const endless = Array.from({ length: 100 }, (_, n): [number, boolean] => [5 * n + 5, false]);
  assert.equal(await heldFor(new Lockstep(), ...endless), 205);
});

virtualTest("a slow client's outbox keeps its newest 64 messages, in order", async () => {
  const sent: string[] = [];
  const outbox = new Outbox((text) => sleep(1).then(() => void sent.push(text)));
  const texts = Array.from({ length: 100 }, (_, n) => `${n}`);
  for (const text of texts) outbox.post(text);
  await outbox.flushed();
  assert.deepEqual(sent, ["0", ...texts.slice(-64)]);
});

virtualTest(
  "a client is called back for 3 s with its welcome, and for 0.5 s with other news",
  async () => {
    async function arrives(text: string, listensAfterMs: number) {
      const queuedAt = performance.now();
      const [ours, theirs] = memoryTransports(["client", "server"]);
      const callBack = () =>
        Promise.resolve(performance.now() - queuedAt >= listensAfterMs ? ours : undefined);
      await callbackSender({ host: "client", port: 1 }, callBack)(text, queuedAt);
      ours.close();
      return new TextDecoder().decode(await theirs.read()) === text;
    }
    assert.deepEqual([await arrives("I:P0#", 3000), await arrives("I:P0#", 3100)], [true, false]);
    assert.deepEqual([await arrives("G:#", 500), await arrives("G:#", 600)], [true, false]);
  },
);

Deno.test("a bot waits out an update that came too soon to show its last command", () => {
  const askedAfter = (delayMs: number) => {
    const { pilot, update } = seatedPilot();
    for (const now of [1000, 2000, 3000, 4000, 4000 + delayMs]) update(now);
    return pilot.poll(6000).length;
  };
  assert.deepEqual([20, 500].map(askedAfter), [0, 1]);
});

Deno.test("slow updates never keep a person waiting more than 1.1 s", () => {
  const { pilot, update } = seatedPilot(true);
  update(5000);
  assert.deepEqual([6099, 6100].map((now) => pilot.poll(now)[0]), [undefined, "shoot"]);
});

virtualTest(
  "an old message is tried twice, but not at all once the client has refused",
  async () => {
    let calls = 0;
    const send = callbackSender({ host: "client", port: 1 }, () => Promise.resolve(void calls++));
    const queuedAt = performance.now() - 501;
    await send("G:#", queuedAt);
    assert.equal(calls, 2);
    await send("G:#", queuedAt);
    assert.equal(calls, 2);
  },
);

Deno.test("a client is called what the host calls it, or else what it says, or else by its address", () => {
  const client = new ClientHandle("ann:1", "documented", () => Promise.resolve());
  const changes = [{ ownName: "" }, { ownName: "Own" }, { givenName: "Given" }];
  assert.deepEqual(changes.map((change) => Object.assign(client, change).name), [
    "ann:1",
    "Own",
    "Given",
  ]);
});

virtualTest("a backlog is waited for while it moves, but not what is posted later", async () => {
  async function sentOf(...takesMs: number[]) {
    const sent: number[] = [];
    const outbox = new Outbox((text) =>
      sleep(Number(text)).then(() => void sent.push(Number(text)))
    );
    for (const ms of takesMs) outbox.post(`${ms}`);
    const draining = outbox.drained(1000).then(() => [...sent]);
    outbox.post("7");
    return (await Promise.all([draining, outbox.flushed()]))[0];
  }
  assert.deepEqual(await sentOf(900, 800, 700), [900, 800, 700]);
  assert.deepEqual(await sentOf(900, 1100, 700), [900]);
  assert.deepEqual(await sentOf(), []);
});
