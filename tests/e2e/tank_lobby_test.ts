import assert from "node:assert/strict";
import { DocumentedPeer, startTankServer } from "../support/tank_peers.ts";

Deno.test("a student who restarts keeps no seats, and the host hears of their mistakes", async () => {
  const server = startTankServer("--players", "2", "--start-delay", "600", "--trace");
  const port = await server.port();
  for (const times of [1, 2, 3]) {
    const student = await DocumentedPeer.connect(port);
    await student.send("JOIN#");
    assert.match(await student.next(), /^S:P1/);
    student.close();
    await server.sees(new RegExp(`(left the lobby[^]*){${times}}`));
  }

  const unended = await DocumentedPeer.connect(port);
  await unended.send("JOIN");
  await server.sees(/127.0.0.1 sent "JOIN", which is not a command/);
  unended.close();
  assert.match((await server.stop()).stderr, /received +127.0.0.1 +JOIN\n/);
});

Deno.test("the host hears once of a client that sends unknown commands", async () => {
  const server = startTankServer("--start-delay", "600");
  const student = await DocumentedPeer.connect(await server.port());
  await student.send("JOIN#MOVE_RIGHT#MOVE_LEFT#");
  for (const _ of ["right", "left"]) await student.hears(/REQUEST_ERROR/);
  student.close();
  assert.deepEqual((await server.stop()).stdout.match(/sent "\w+#"/g), ['sent "MOVE_RIGHT#"']);
});
