import assert from "node:assert/strict";
import { QueuedListener } from "../../../lib/net/network.ts";
import { memoryTransports } from "../../../lib/net/transport.ts";
import { ClientConnection } from "../../../lib/programs/spare_connections.ts";

const [HELLO, REPLY] = [Uint8Array.of(1), Uint8Array.of(2)];

function connected() {
  const listener = new QueuedListener(0, () => {});
  const exit = Promise.withResolvers<void>();
  const [ours, first] = memoryTransports(["client", "referee"]);
  const connection = new ClientConnection(ours, listener, exit.promise);
  function connectAgain() {
    const [ours, theirs] = memoryTransports(["client", "referee"]);
    listener.offer(ours);
    return theirs;
  }
  return { connection, listener, first, connectAgain, exit: exit.resolve };
}

for (const fate of ["closed", "left open"]) {
  Deno.test(`after a spare connection that is ${fate}, the next is the game's`, async () => {
    const { connection, first, connectAgain } = connected();
    await connection.write(HELLO);
    const reading = connection.read();
    if (fate === "closed") first.close();
    const second = connectAgain();
    assert.deepEqual(await second.read(), HELLO);
    await second.write(REPLY);
    assert.deepEqual([await reading, connection.spares], [REPLY, 1]);
    connection.close();
  });
}

Deno.test("a client that closes without a word and exits has closed", async () => {
  const { connection, first, exit } = connected();
  first.close();
  exit();
  assert.deepEqual([await connection.read(), connection.spares], [undefined, 0]);
  connection.close();
});

Deno.test("a connection made after it has spoken is left for the next game", async () => {
  const { connection, listener, first, connectAgain } = connected();
  await first.write(REPLY);
  await connection.read();
  await connectAgain().write(HELLO);
  connection.close();
  assert.deepEqual([await (await listener.accept())!.read(), connection.spares], [HELLO, 0]);
});
