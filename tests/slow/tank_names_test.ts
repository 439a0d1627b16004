import assert from "node:assert/strict";
import { sleep } from "../../lib/common/wait.ts";
import { DocumentedPeer, QUICK_RULES, startTankServer } from "../support/tank_peers.ts";

Deno.test("a newcomer is not given the name of someone who played from their machine", async () => {
  const names = ["--name", "Ann", "--name", "Bo"];
  const brief = ["--games", "2", "--duration", "1", "--start-delay", "1", ...QUICK_RULES];
  const server = startTankServer(...names, ...brief, "--json");
  const port = await server.port();
  async function join(name: string) {
    while (true) {
      const peer = await DocumentedPeer.connect(port);
      await peer.send(`JOIN#NAME:${name}#`);
      if (/^S:/.test(await peer.next())) return peer;
      peer.close();
      await sleep(100);
    }
  }
  const ann = await join("ann");
  await ann.hears(/GAME_FINISHED/);
  ann.close();
  const peers = [await join("carl"), await join("ann")];
  const games = (await server.finished()).json();
  for (const peer of peers) peer.close();
  assert.deepEqual(
    games.map(({ players }) => players.map(({ name }: { name: string }) => name).join()),
    ["Ann", "Bo,Ann"],
  );
});
