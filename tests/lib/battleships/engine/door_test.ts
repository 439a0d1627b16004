import assert from "node:assert/strict";
import { Door, RETURN_WAIT_MS } from "../../../../lib/battleships/engine/door.ts";
import { Inbox } from "../../../../lib/common/inbox.ts";
import { sleep } from "../../../../lib/common/wait.ts";
import { memoryTransports, type Transport } from "../../../../lib/net/transport.ts";
import { virtualTest } from "../../../support/virtual_time.ts";

function openDoor() {
  const [clients, news] = [new Inbox<Transport | undefined>(), new Inbox<string>()];
  const door = new Door(() => clients.take(), ({ type, peer }) => news.put(`${type} ${peer}`));
  door.turnAwayOthers();
  function call(peer: string) {
    const [near, far] = memoryTransports([peer, "host"]);
    clients.put(near);
    return far;
  }
  return { door, call, news };
}

Deno.test("a third caller is turned away during a game, and the rematch is the guest's", async () => {
  const { door, call, news } = openDoor();
  door.nextGuest(() => {});
  call("ann");
  assert.equal(await news.take(), "joined ann");
  assert.equal(await call("ann").read(), undefined);
  door.endGame({ wasFinished: true });
  assert.equal(await call("bob").read(), undefined);
  const rematch = door.nextGuest(() => {});
  const guest = call("ann");
  await rematch.write(Uint8Array.of(5));
  assert.deepEqual(await guest.read(), Uint8Array.of(5));
  assert.deepEqual(news.drain(), [
    "turned-away ann",
    "turned-away bob",
    "joined ann",
  ]);
});

Deno.test("a guest who leaves before the game makes way for the next", async () => {
  const { door, call, news } = openDoor();
  const reading = door.nextGuest(() => {}).read();
  call("ann").close();
  assert.deepEqual([await news.take(), await news.take()], ["joined ann", "left ann"]);
  call("bob").write(Uint8Array.of(7));
  assert.deepEqual(await reading, Uint8Array.of(7));
});

Deno.test("a guest who leaves a rematch has declined it, and a broken game frees the seat", async () => {
  const { door, call, news } = openDoor();
  door.nextGuest(() => {});
  call("ann");
  await news.take();
  door.endGame({ wasFinished: true });
  const rematch = door.nextGuest(() => {});
  call("ann").close();
  assert.equal(await rematch.read(), undefined);
  door.endGame({ wasFinished: false });
  news.drain();
  door.nextGuest(() => {});
  call("bob");
  assert.deepEqual([await news.take(), await news.take()], ["left ann", "joined bob"]);
});

virtualTest(
  "a seat is kept for a rematch only so long, if the guest promised to come",
  async () => {
    const { door, call, news } = openDoor();
    for (let game = 1; game <= 2; game++) {
      call("ann");
      assert.ok(await door.isGuestBack(true));
      door.nextGuest(() => {});
      assert.equal(await news.take(), "joined ann");
      door.endGame({ wasFinished: true });
    }
    assert.equal(await door.isGuestBack(true), false);
    assert.ok(performance.now() >= RETURN_WAIT_MS);
  },
);

virtualTest("a guest who promised nothing is awaited for as long as it takes", async () => {
  const { door, call, news } = openDoor();
  door.nextGuest(() => {});
  call("ann");
  await news.take();
  door.endGame({ wasFinished: true });
  const isBack = door.isGuestBack(false);
  await sleep(100 * RETURN_WAIT_MS);
  call("ann");
  assert.deepEqual([await isBack, news.drain()], [true, ["awaited ann"]]);
});
