import assert from "node:assert/strict";
import { IS_WINDOWS } from "../../../lib/common/system.ts";
import {
  accept,
  connect,
  hostOf,
  listen,
  PortInUse,
  reachableAt,
} from "../../../lib/net/sockets.ts";
import { withReplaced } from "../../support/fake_system.ts";
import { virtualTest } from "../../support/virtual_time.ts";

// No socket is opened here: each test stands in for the runtime's own calls.

Deno.test("every interface means IPv6 with IPv4, or IPv4 alone where that fails", {
  ignore: IS_WINDOWS,
}, async () => {
  const boundDespite = (error?: Error) =>
    withReplaced(Deno, {
      listen({ hostname }: { hostname: string }) {
        if (error && hostname === "::") throw error;
        return { addr: { hostname } };
      },
    }, () => listen(undefined, 3333).addr.hostname);
  assert.deepEqual([await boundDespite(), await boundDespite(new Error())], ["::", "0.0.0.0"]);
  await assert.rejects(boundDespite(new Deno.errors.AddrInUse()), PortInUse);
});

Deno.test("the addresses given out are those that another machine could use, and then localhost", async () => {
  const interfaces = ["127.0.0.1", "169.254.0.5", "192.0.2.1", "2001:db8::1"].map((address) => ({
    address,
    family: address.includes(":") ? "IPv6" : "IPv4",
  }));
  const hostsFor = (hostname: string) =>
    withReplaced(
      Deno,
      { networkInterfaces: () => interfaces },
      () => reachableAt({ hostname, port: 1 }).map(({ host }) => host).join(),
    );
  assert.deepEqual([await hostsFor("::"), await hostsFor("0.0.0.0"), await hostsFor("::1")], [
    "192.0.2.1,localhost",
    "192.0.2.1,localhost",
    "::1",
  ]);
  const peers = ["::ffff:192.0.2.1", "::ffff:1"].map((hostname) =>
    hostOf({ remoteAddr: { hostname } } as Deno.TcpConn)
  );
  assert.deepEqual(peers, ["192.0.2.1", "::ffff:1"]);
});

virtualTest("a failure to accept is reported once, and waited out", async () => {
  const errors = [new Error("Too many files"), new Error("Again"), new Deno.errors.BadResource()];
  const listener = { accept: () => Promise.reject(errors.shift()) } as unknown as Deno.TcpListener;
  const told: string[] = [];
  assert.equal(await accept(listener, (message) => told.push(message)), undefined);
  assert.deepEqual([told, errors], [["Cannot accept a connection yet: too many files."], []]);
});

virtualTest(
  "only a refusal is tried again, and a silence is given up after ten seconds",
  async () => {
    async function outcomeOf(reply: () => Promise<never>) {
      const began = performance.now();
      let retries = 0;
      const options = { waitMs: 2000, onRetry: () => retries++ };
      const message = await withReplaced(
        Deno,
        { connect: reply },
        () => connect({ host: "example.invalid", port: 1 }, options),
      ).catch((error) => error.message);
      return `${Math.round((performance.now() - began) / 100) / 10} s, ${retries}: ${message}`;
    }
    assert.match(
      await outcomeOf(() => Promise.reject(new Deno.errors.ConnectionRefused())),
      /^2 s, 1: .* was refused for 2 s\./,
    );
    assert.match(
      await outcomeOf(() => Promise.reject(new Error("No route"))),
      /^0 s, 0: Cannot connect .*: no route\./,
    );
    assert.match(await outcomeOf(() => new Promise(() => {})), /^10 s, 0: .*no answer in 10 s/);
  },
);
