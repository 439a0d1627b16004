import assert from "node:assert/strict";
import { dial, type DialOptions } from "../../../../lib/tank/engine/dial.ts";
import { joinTankGame, type TankJoinOptions } from "../../../../lib/tank/engine/join.ts";
import { DocumentedPeer, OriginalPeer } from "../../../support/tank_peers.ts";

const OPTIONS = { callbackPort: 0, signal: new AbortController().signal };
const WELCOME = "S:P2:0,9:0#";
const UPDATE = "G:P1;0,0;0;0;100;0;0:P2;0,9;0;0;100;7;7:1,1,0#";

const onLoopback = (port: number) => ({ host: "127.0.0.1", port });

/** Joins a documented server that the test drives. */
async function joining(options: Partial<TankJoinOptions> = {}) {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const game = joinTankGame(onLoopback(listener.addr.port), { nextCommand: () => "shoot" }, {
    ...OPTIONS,
    dialect: "documented",
    ...options,
  });
  const server = new DocumentedPeer(await listener.accept());
  return { server, game: game.finally(() => server.close()) };
}

Deno.test("a client joins, gives its name once, plays, and passes on what it hears", async () => {
  const [seats, heard, phases]: [number[], string[], string[]] = [[], [], []];
  const { server, game } = await joining({
    name: " Ann ",
    size: 12,
    onSeat: (seat) => seats.push(seat),
    onMessage: ({ message }) => heard.push(message),
    onScene: ({ phase }) => phases.push(phase),
  });
  assert.equal(await server.next(), "JOIN#");
  const script = [WELCOME, WELCOME, "I:P1;0,0;0:P2;0,9;0:1,1:2,2:3,3#", UPDATE, UPDATE];
  await server.send(script.join("\n"));
  assert.equal(await server.next(), "NAME:Ann#");
  assert.equal(await server.next(), "SHOOT#");
  await server.send("OBSTACLE#GAME_FINISHED#");
  const { you, size, tanks } = await game;
  assert.deepEqual([seats, you, size, tanks[1]!.points], [[1], 1, 12, 7]);
  assert.deepEqual(heard, [...script, "OBSTACLE#", "GAME_FINISHED#"]);
  assert.equal(phases.join(" "), "lobby lobby playing playing playing playing over");
});

Deno.test("a refusal to seat it, an early close and an endless message each say so", async () => {
  for (
    const [text, problem] of [
      ["PLAYERS_FULL#", "The game is full (PLAYERS_FULL#)."],
      ["GAME_ALREADY_STARTED#", "The game has already started (GAME_ALREADY_STARTED#)."],
      ["TOO_QUICK#", "The server refused (TOO_QUICK#)."],
      [WELCOME, "The server closed the connection before the game was over."],
      ["x".repeat(64 * 1024), "The server closed the connection before the game was over."],
      ["x".repeat(64 * 1024 + 1), "The server sent more than 64 KB without a #."],
    ] as const
  ) {
    const { server, game } = await joining();
    const failing = assert.rejects(game, { message: problem });
    for (let sent = 0; sent < text.length;) sent += await server.send(text.slice(sent));
    await server.connection.closeWrite();
    await failing;
  }
});

Deno.test("a server that answers on the same connection is found to be documented", async () => {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const dialling = dial(onLoopback(listener.addr.port), OPTIONS);
  const server = new DocumentedPeer(await listener.accept());
  await server.send(WELCOME);
  const channel = await dialling;
  assert.deepEqual([channel.dialect, await channel.next()], ["documented", WELCOME]);
  channel.close();
  server.close();
});

Deno.test("a silent server is found to be original, and calls back on the port named", async () => {
  const server = new OriginalPeer();
  const traced: string[] = [];
  const channel = await dial(onLoopback(server.port), {
    ...OPTIONS,
    trace: (line) => traced.push(line),
  });
  const port = Number(/\d+/.exec(await server.next()));
  assert.equal(channel.dialect, "original");
  await server.send(port, "");
  await server.send(port, "DEAD#");
  assert.equal(await channel.next(), "DEAD#");
  channel.send("up");
  channel.send("shoot");
  assert.deepEqual([await server.next(), await server.next()], [`${port};UP#`, `${port};SHOOT#`]);
  assert.equal(traced.length, 3);
  channel.close();
  assert.equal(await channel.next(), undefined);
  server.close();
});

Deno.test("the original dialect needs its callback port", async () => {
  const [server, squatter] = [new OriginalPeer(), new OriginalPeer()];
  for (const dialect of ["original", undefined] satisfies DialOptions["dialect"][]) {
    const options = { ...OPTIONS, dialect, callbackPort: squatter.port };
    await assert.rejects(dial(onLoopback(server.port), options), { remedy: "other-callback-port" });
    assert.equal(await server.next(), dialect ? "" : "JOIN#");
  }
  server.close();
  squatter.close();
});
