// Servers with few descriptors, and a program that connects again and again without closing.
import assert from "node:assert/strict";
import { IS_WINDOWS } from "../../lib/common/system.ts";
import { closeQuietly } from "../../lib/net/sockets.ts";
import { ON_LOOPBACK, Process, PROGRAM, run } from "../support/program.ts";
import { inTime } from "../support/tools.ts";

const FILES = 256;

type Flood = (port: number, greeting?: string, count?: number) => Promise<Deno.TcpConn[]>;

function overloadTest(
  name: string,
  args: string[],
  body: (server: Process, flood: Flood) => Promise<void>,
) {
  Deno.test(name, { ignore: IS_WINDOWS }, async () => {
    const shell = ["bash", "-c", `ulimit -n ${FILES}; exec "$@"`, "bash"];
    const server = new Process([...shell, ...PROGRAM, ...args, ...ON_LOOPBACK]);
    const held: Deno.TcpConn[] = [];
    const flood: Flood = async (port, greeting = "", count = FILES + 10) => {
      for (let made = 0; made < count; made++) {
        held.push(await Deno.connect({ hostname: "127.0.0.1", port }));
        if (greeting) await held.at(-1)!.write(new TextEncoder().encode(greeting));
      }
      return held.slice(-count);
    };
    try {
      await body(server, flood);
    } finally {
      await server.stop();
      held.forEach(closeQuietly);
    }
    assert.equal((await server.finished()).code, 130, server.stderr);
    assert.doesNotMatch(server.stderr, /too many open files/i);
  });
}

async function playsAGame(port: number) {
  const { code, stderr } = await run("join", `127.0.0.1:${port}`, "--player", "ai:hunt");
  assert.equal(code, 0, stderr);
}

async function servesThePage(url: string) {
  const response = await inTime(fetch(url), () => "the page");
  assert.match(await response.text(), /<html/);
}

const LOBBY = ["lobby", "--no-open"];
const FOREVER = ["serve", "--forever", "--player", "ai:hunt"];
const doorOf = async (lobby: Process) => new URL((await lobby.sees(/Everyone opens (\S+)/))[1]!);

overloadTest("the lobby works while both its ports are flooded", LOBBY, async (lobby, flood) => {
  const [door, port] = [await doorOf(lobby), await lobby.port()];
  await flood(port);
  await lobby.sees(/too many connections open/);
  await flood(Number(door.port));
  await Promise.all([servesThePage(door.href), playsAGame(port)]);
});

overloadTest("event streams that are never closed give way", LOBBY, async (lobby, flood) => {
  const door = await doorOf(lobby);
  await flood(Number(door.port), `GET ${door.pathname}events HTTP/1.1\r\nhost: localhost\r\n\r\n`);
  await servesThePage(door.href);
});

overloadTest("serve --forever plays during a flood", FOREVER, async (server, flood) => {
  const port = await server.port();
  await flood(port);
  await server.sees(/127\.0\.0\.1 has too many connections open/);
  await playsAGame(port);
});

overloadTest(
  "tank serve keeps a seated player, and seats another, during a flood",
  ["tank", "serve", "--start-delay", "1000"],
  async (server, flood) => {
    const port = await server.port();
    await flood(port, "JOIN#", 1);
    await server.sees(/joined/);
    await flood(port, "HELLO#");
    await flood(port, "JOIN#", 1);
    await server.sees(/joined[^]*joined/);
    assert.doesNotMatch(server.stdout, /left the lobby/);
  },
);
