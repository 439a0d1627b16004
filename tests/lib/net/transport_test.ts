import assert from "node:assert/strict";
import { isLoopback, parseAddress } from "../../../lib/net/address.ts";
import { QueuedListener } from "../../../lib/net/network.ts";
import {
  memoryTransports,
  pendingTransport,
  streamTransport,
  type Transport,
} from "../../../lib/net/transport.ts";

const bytes = (...values: number[]) => Uint8Array.from(values);

Deno.test("a port is from 1 to 65535, and only this machine's addresses are loopback", () => {
  assert.deepEqual(["a:1", " a:65535 "].map((text) => parseAddress(text, 9).port), [1, 65535]);
  for (const text of ["a:65536", "a:1.5"]) assert.throws(() => parseAddress(text, 9), /not a port/);
  const hosts = ["127.0.0.1", "127.0.1.1", "::1", "10.127.0.1", "::2"];
  assert.deepEqual(hosts.filter(isLoopback), hosts.slice(0, 3));
});

Deno.test("a write that the system takes in pieces is still sent whole", async () => {
  const sent: number[] = [];
  const write = (data: Uint8Array) => {
    sent.push(...data.subarray(0, 2));
    return Promise.resolve(Math.min(2, data.length));
  };
  await streamTransport({ write } as Deno.Conn, "peer").write(bytes(1, 2, 3, 4, 5));
  assert.deepEqual(sent, [1, 2, 3, 4, 5]);
});

Deno.test("a peer in memory gets what was sent, and then why the other end closed", async () => {
  const [ours, theirs] = memoryTransports(["them", "us"]);
  await ours.write(bytes(1));
  ours.close(new Error("Out of moves."));
  assert.deepEqual([await theirs.read(), await ours.read()], [bytes(1), undefined]);
  await assert.rejects(theirs.read(), /Out of moves/);
});

Deno.test("a connection that comes after its stand-in has closed is closed too", async () => {
  const arrival = Promise.withResolvers<Transport>();
  const standIn = pendingTransport(arrival.promise);
  standIn.close();
  assert.equal(await standIn.read(), undefined);
  const [ours, theirs] = memoryTransports(["them", "us"]);
  arrival.resolve(ours);
  assert.equal(await theirs.read(), undefined);
});

Deno.test("a listener keeps 64 connections waiting, and closes the rest and those never taken", async () => {
  let closings = 0;
  const listener = new QueuedListener(1, () => void closings++);
  const closed: number[] = [];
  const offer = (n: number) =>
    listener.offer({ ...memoryTransports([`${n}`, ""])[0], close: () => closed.push(n) });
  for (let n = 1; n <= 66; n++) offer(n);
  assert.deepEqual([closed, (await listener.accept())!.peer], [[65, 66], "1"]);
  await listener.close();
  await listener.close();
  offer(67);
  assert.deepEqual([closed.length, closings, await listener.accept()], [66, 1, undefined]);
});
