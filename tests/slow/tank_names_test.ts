import assert from "node:assert/strict";
import { sleep } from "../../lib/common/wait.ts";
import { DocumentedPeer, QUICK_RULES, startTankServer } from "../support/tank_peers.ts";

Deno.test("a newcomer is not given the name of someone who played from their machine", async () => {
  const names = ["Ann", "Bo", "Cy"].flatMap((name) => ["--name", name]);
  const onceFull = ["--players", "2", "--start-delay", "600"];
  const brief = ["--games", "2", "--duration", "1", ...QUICK_RULES];
  const server = startTankServer(...names, ...onceFull, ...brief, "--json");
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
  for (const peer of [await join("ann"), await join("bo")]) {
    await peer.hears(/GAME_FINISHED/);
    peer.close();
  }
  const peers = [await join("carl"), await join("ann")];
  const games = (await server.finished()).json();
  for (const peer of peers) peer.close();
  assert.deepEqual(
    games.map(({ players }) => players.map(({ name }: { name: string }) => name).join()),
    ["Ann,Bo", "Cy,Ann"],
  );
});
