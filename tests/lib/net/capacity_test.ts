import assert from "node:assert/strict";
import { sleep } from "../../../lib/common/wait.ts";
import { Capacity } from "../../../lib/net/capacity.ts";
import { virtualTest } from "../../support/virtual_time.ts";

/** Room for 30 sockets, and so for 20 in one group. */
function newCapacity() {
  const capacity = new Capacity(() => 30);
  const closed: string[] = [];
  const counts = new Map<string, number>();
  const never = new AbortController().signal;
  async function admit(group: string, signal = never) {
    counts.set(group, (counts.get(group) ?? 0) + 1);
    const name = `${group}${counts.get(group)}`;
    const slot = await capacity.admit(group, { signal, onFull: () => {} });
    if (slot) slot.close = () => closed.push(name);
    return slot!;
  }
  const fill = (group: string, length: number) =>
    Promise.all(Array.from({ length }, () => admit(group)));
  return { capacity, closed, admit, fill };
}

async function secondsFor(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return Math.round((performance.now() - start) / 1000);
}

virtualTest("a group with its share loses its oldest silent one, and others get in", async () => {
  const { closed, admit, fill } = newCapacity();
  const [first, second] = await fill("a", 20);
  first!.noteHeard();
  second!.isKept = true;
  assert.equal(await secondsFor(() => fill("b", 5)), 0);
  assert.equal(await secondsFor(() => admit("a")), 2);
  assert.deepEqual(closed, ["a3"]);
});

virtualTest("when all is full, the largest group gives way", async () => {
  const { closed, admit, fill } = newCapacity();
  await fill("a", 12);
  await fill("b", 18);
  await admit("c");
  assert.deepEqual(closed, ["b1"]);
});

virtualTest("of those that have spoken, the one quiet for longest gives way", async () => {
  const { closed, admit, fill } = newCapacity();
  for (const slot of (await fill("a", 20)).reverse()) {
    slot.noteHeard();
    await sleep(1);
  }
  assert.equal(await secondsFor(() => admit("a")), 5);
  assert.deepEqual(closed, ["a20"]);
});

virtualTest("when many are quiet, they give way in the order in which they fell so", async () => {
  const { closed, admit, fill } = newCapacity();
  const slots = await fill("a", 20);
  for (const slot of [...slots.slice(7), ...slots.slice(0, 7)]) {
    slot.noteHeard();
    await sleep(1000);
  }
  for (let newcomer = 0; newcomer < 3; newcomer++) await admit("a");
  assert.deepEqual(closed, ["a8", "a9", "a10"]);
});

virtualTest("busy connections are waited for, but not for ever", async () => {
  const { closed, admit, fill } = newCapacity();
  const slots = await fill("a", 20);
  const talk = () => slots.forEach((slot) => slot.noteHeard());
  talk();
  const talking = setInterval(talk, 1000);
  setTimeout(slots[7]!.release, 30_000);
  assert.equal(await secondsFor(async () => slots.push(await admit("a"))), 30);
  assert.deepEqual(closed, []);
  assert.equal(await secondsFor(() => admit("a")), 30);
  assert.equal(closed.length, 1);
  clearInterval(talking);
});

virtualTest("a wait that is called off, or a second release, leaves the count right", async () => {
  const { closed, admit, fill } = newCapacity();
  const slots = [...await fill("a", 15), ...await fill("b", 15)];
  const closing = new AbortController();
  const waiting = admit("c", closing.signal);
  closing.abort();
  assert.equal(await waiting, undefined);
  for (const slot of [...slots, ...slots]) slot.release();
  await fill("d", 16);
  await fill("e", 14);
  assert.deepEqual(closed, []);
  await admit("f");
  assert.deepEqual(closed, ["d1"]);
});

Deno.test("listeners may take a third", () => {
  const { capacity } = newCapacity();
  const removals = [];
  while (capacity.hasRoomToListen) removals.push(capacity.addListener());
  assert.equal(removals.length, 10);
  removals[0]!();
  assert.ok(capacity.hasRoomToListen);
});
