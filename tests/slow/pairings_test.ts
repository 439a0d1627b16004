import assert from "node:assert/strict";
import { inCheckout, scratchFile } from "../support/files.ts";
import { EVERY_CELL, RawPeer } from "../support/peer.ts";
import { runHere } from "../support/in_process.ts";
import { CLIENT_STARTS, Process, start, startServer } from "../support/program.ts";

const PLAYERS = {
  human: "human",
  script: `script:${scratchFile("moves.txt", EVERY_CELL.join(" "))}`,
  ai: "ai:hunt",
};
const TYPED = `random\ndone\n${EVERY_CELL.join("\n")}\nn\n`;

for (const [serverName, serverSpec] of Object.entries(PLAYERS)) {
  for (const [clientName, clientSpec] of Object.entries(PLAYERS)) {
    Deno.test(`${serverName} serves ${clientName} over TCP`, async () => {
      const server = startServer("--player", serverSpec, "--json", "--seed", "1");
      const address = `127.0.0.1:${await server.port()}`;
      const client = start("join", address, "--player", clientSpec, "--json", "--seed", "2");
      await Promise.all([server.type(TYPED), client.type(TYPED)]);
      const [ours, theirs] = await Promise.all([server.finished(), client.finished()]);
      assert.deepEqual([ours.code, theirs.code], [0, 0], ours.stderr + theirs.stderr);
      const [[a], [b]] = [ours.json(), theirs.json()];
      assert.deepEqual([a.result, b.result].sort(), ["loss", "win"]);
      assert.deepEqual([a.shots, a.opponentShots], [b.opponentShots, b.shots]);
    });
  }
}

const EXAMPLE_GAME = [
  ["server", "5 2 7 8 6"],
  ["client", "5 3 10 5 6 6"],
  ["server", "5 3 13 5 6 6"],
  ["server", "5 3 10 0 0 6"],
  ["client", "5 3 12 0 0 6"],
  ["client", "5 3 10 6 6 6"],
  ["server", "5 8 15 6 6 16 5 6 6 6 6"],
] as const;

async function actOut(peer: RawPeer, role: string, isSplit: boolean) {
  for (const [sender, frame] of EXAMPLE_GAME) {
    if (sender !== role) await peer.expect(frame);
    else for (const part of isSplit ? frame.split(" ") : [frame]) await peer.send(part);
  }
  const rest = await peer.read(100);
  peer.close();
  return rest;
}

for (const isSplit of [false, true]) {
  const manner = isSplit ? "a byte at a time" : "in whole frames";

  Deno.test(`the example game as server, ${manner}`, async () => {
    const moves = scratchFile("server.txt", "tug F7 across\nA1");
    const server = startServer(
      "--player",
      `script:${moves}`,
      ...CLIENT_STARTS,
      "--json",
      "--trace",
    );
    assert.equal(await actOut(await RawPeer.connect(await server.port()), "client", isSplit), "");
    const { code, json, stderr } = await server.finished();
    assert.deepEqual([code, json()], [0, [{ result: "loss", shots: 1, opponentShots: 2 }]]);
    assert.match(stderr, /received +5 3 10 5 6 6 +FIRE F7/);
  });

  Deno.test(`the example game as client, ${manner}`, async () => {
    const { port, accepted } = RawPeer.listen();
    const moves = scratchFile("client.txt", "tug I10 across\nF7 G7");
    const flags = ["--player", `script:${moves}`, "--json", ...isSplit ? ["--no-reveal"] : []];
    const client = runHere("join", `localhost:${port}`, ...flags);
    const rest = await actOut(await accepted, "server", isSplit);
    assert.equal(rest, isSplit ? "" : "5 6 21 16 8 9 9 9 6");
    assert.deepEqual((await client).json(), [{ result: "win", shots: 2, opponentShots: 1 }]);
  });
}

Deno.test("the library example serves a game", async () => {
  const script = inCheckout("examples/own_player.ts");
  const server = new Process([Deno.execPath(), "run", "-A", script, "0"]);
  const client = await runHere(
    "join",
    `127.0.0.1:${await server.port()}`,
    "--player",
    "ai",
    "--json",
  );
  const { stdout } = await server.finished();
  assert.match(stdout, client.json()[0].result === "win" ? /I did not win/ : /I won/);
  assert.equal(client.code, 0);
});
