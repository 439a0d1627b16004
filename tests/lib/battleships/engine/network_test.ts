import assert from "node:assert/strict";
import { reachableAt } from "../../../../lib/net/sockets.ts";
import { join, serve, type ServeOptions } from "../../../../lib/mod.ts";
import { aloneTest } from "../../../support/alone.ts";
import { holdPort } from "../../../support/held_port.ts";
import { puppet, RawPeer } from "../../../support/peer.ts";

const winner = () => puppet(["tug A10 across"]);
const loser = () => puppet(["tug A1 across"]);

async function host(options: ServeOptions = {}) {
  const { promise, resolve } = Promise.withResolvers<number>();
  const onListen: ServeOptions["onListen"] = ([address]) => resolve(address!.port);
  const served = serve(loser, { host: "127.0.0.1", port: 0, onListen, ...options });
  return { served, port: await Promise.race([promise, served.then(() => 0)]) };
}

function hasIpv6() {
  try {
    Deno.listen({ hostname: "::1", port: 0 }).close();
    return true;
  } catch {
    return false;
  }
}

for (const [on, name] of [["127.0.0.1", "localhost"], ["::1", "localhost"], ["::1", "[::1]"]]) {
  Deno.test(
    `a server on ${on} is joined as ${name}`,
    { ignore: on === "::1" && !hasIpv6() },
    async () => {
      // "localhost" tries 127.0.0.1 first, where another test could be listening on the same port.
      using held = await holdPort();
      const { served, port } = await host({ host: on, port: held.port });
      assert.equal((await join(`${name}:${port}`, winner)).wins, 1);
      assert.equal((await served).losses, 1);
    },
  );
}

aloneTest(import.meta, "a taken port is named, and is free again right after a game", async () => {
  using held = await holdPort();
  const { served, port } = await host({ port: held.port });
  await assert.rejects(host({ port }), {
    message: new RegExp(`Port ${port} is in use`),
    remedy: "other-port",
  });
  const joined = join(`127.0.0.1:${port}`, winner, { games: 2 });
  await served;
  await (await host({ port })).served;
  assert.equal((await joined).wins, 2);
});

aloneTest(import.meta, "a latecomer is refused once the last game has its player", async () => {
  for (const options of [{}, { games: 2 }, { placeEarly: true }] as ServeOptions[]) {
    using held = await holdPort();
    const { served, port } = await host({ ...options, port: held.port });
    if (options.games) await join(held.address, winner);
    const guest = await RawPeer.connect(port);
    await guest.expect("5 2 7");
    await assert.rejects(RawPeer.connect(port), Deno.errors.ConnectionRefused);
    guest.close();
    assert.equal((await served).aborted, 1);
  }
});

Deno.test("join waits for a server only when asked to", async () => {
  using held = await holdPort();
  const { port } = held;
  await assert.rejects(join(`127.0.0.1:${port}`, winner), {
    message: /refused/,
    remedy: "keep-trying",
  });
  const onRetry = () => host({ port, games: 3 });
  const tally = await join(`127.0.0.1:${port}`, winner, { waitMs: 60_000, games: 3, onRetry });
  assert.deepEqual([tally.wins, tally.losses, tally.aborted, tally.shots], [3, 0, 0, 6]);
});

Deno.test("a rematch that the other side declines is no aborted game", async () => {
  const { served, port } = await host({ playAgain: () => Promise.resolve(false) });
  const tally = await join(`127.0.0.1:${port}`, winner, { playAgain: () => Promise.resolve(true) });
  assert.deepEqual([tally.wins, tally.aborted, (await served).aborted], [1, 0, 0]);
});

Deno.test("on a practice server, bad clients harm no other", async () => {
  const controller = new AbortController();
  const { served, port } = await host({ forever: true, signal: controller.signal });
  const [silent, noisy] = [await RawPeer.connect(port), await RawPeer.connect(port)];
  await noisy.send("1 2 3");
  const games = Array.from({ length: 200 }, () => join(`127.0.0.1:${port}`, winner));
  assert.ok((await Promise.all(games)).every(({ wins }) => wins === 1));
  controller.abort(new Error("closing time"));
  await assert.rejects(served, /closing time/);
  assert.match(await silent.read(100), /^5 2 7 /);
  silent.close();
  noisy.close();
});

Deno.test("a server on every interface gives addresses that can be typed", () => {
  const hosts = reachableAt({ hostname: "::", port: 1 }).map(({ host }) => host);
  assert.equal(hosts.at(-1), "localhost");
  assert.ok(!hosts.includes("::") && !hosts.includes("127.0.0.1"));
});
