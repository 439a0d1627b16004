import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { join, play } from "../../../../lib/mod.ts";
import { runHere } from "../../../support/in_process.ts";
import { bytes, outcomeOf, puppet, RawPeer } from "../../../support/peer.ts";
import { startServer } from "../../../support/program.ts";

const SALT = "1 2 3 4 ".repeat(4);
const TUG_F7 = "16 5 6 6 6";
const opening = (ship: string) => `5 6 21 ${ship} 6 ${"5 5 23 1 2 3 4 6 ".repeat(4)}`;

/** Our client against a server that commits to a Tug on F7, loses it, and then sends `ending`. */
async function against(ending: string, committed = TUG_F7) {
  const { port, accepted } = RawPeer.listen();
  const player = puppet(["tug I10 across"], ["F7", "G7"]);
  const joined = join(`127.0.0.1:${port}`, () => player, { fair: true });
  const peer = await accepted;
  const digest = createHash("sha256").update(bytes(`${SALT} 9 ${committed}`)).digest();
  for (let i = 0; i < 32; i += 4) {
    await peer.send(`5 5 22 ${digest.subarray(i, i + 4).join(" ")} 6`);
  }
  await peer.send(`5 2 7 8 6 5 3 13 5 6 6 5 3 10 0 0 6 5 8 15 6 6 ${TUG_F7} 6 ${ending}`);
  await peer.connection.closeWrite();
  await joined;
  peer.close();
  return outcomeOf(player);
}

Deno.test("a commitment made from the protocol page alone is accepted", async () => {
  const { result, fair } = await against(opening(TUG_F7));
  assert.deepEqual([result, fair], ["win", true]);
});

Deno.test("a moved ship, false answers and a refusal to open are each named", async () => {
  const elsewhere = "16 0 1 0 0";
  assert.match((await against(opening(TUG_F7), elsewhere)).error!, /not the one it committed to/);
  assert.match(
    (await against(opening(elsewhere), elsewhere)).error!,
    /answered HIT F7.*gives MISS F7/,
  );
  assert.match((await against("")).error!, /did not open its commitment/);
});

Deno.test("winner and loser each learn the other's fleet", async () => {
  const [a, b] = [puppet(["tug A1 across"]), puppet(["tug A9 across"])];
  await play(() => a, () => b, { fair: true });
  assert.deepEqual([a, b].map((player) => outcomeOf(player).revealed![0]!.y), [8, 0]);
});

for (
  const [serverFlags, clientFlags] of [[["--fair"], ["--fair"]], [["--fair"], []], [[], ["--fair"]]]
) {
  Deno.test(`serve ${serverFlags} against join ${clientFlags}`, async () => {
    const server = startServer("--player", "ai:hunt", "--json", ...serverFlags!);
    const client = await runHere(
      "join",
      `127.0.0.1:${await server.port()}`,
      "--player",
      "ai:hunt",
      "--json",
      ...clientFlags!,
    );
    for (const { code, json, stderr } of [client, await server.finished()]) {
      if (serverFlags!.length === clientFlags!.length) {
        assert.deepEqual([code, json()[0].fair], [0, true]);
      } else assert.deepEqual([code, /--fair/.test(stderr)], [1, true], stderr);
    }
  });
}
