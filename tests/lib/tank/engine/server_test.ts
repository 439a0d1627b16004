import assert from "node:assert/strict";
import { Random } from "../../../../lib/common/random.ts";
import { sleep } from "../../../../lib/common/wait.ts";
import { QueuedListener } from "../../../../lib/net/network.ts";
import { memoryTransports } from "../../../../lib/net/transport.ts";
import { TankGame } from "../../../../lib/tank/engine/game.ts";
import { TankServer, type TankServerOptions } from "../../../../lib/tank/engine/server.ts";
import { TextStream, writeText } from "../../../../lib/tank/engine/text_stream.ts";
import { GuestList } from "../../../../lib/tank/rules/names.ts";
import { virtualTest } from "../../../support/virtual_time.ts";
import { setupOf } from "../rules/fixtures.ts";

/** A server in memory, whose game stays in its lobby. */
function openServer(options: Partial<TankServerOptions> = {}) {
  const listener = new QueuedListener(1, () => {});
  const server = new TankServer({
    listener,
    callBack: () => Promise.resolve(undefined),
    ...options,
  });
  const openGame = () =>
    server.open(
      new TankGame(setupOf({ startDelayMs: 1e6 }), { random: new Random(1) }),
      assert.ifError,
    );
  openGame();
  function connect(host = "ann") {
    const [theirs, ours] = memoryTransports([host, "server"]);
    listener.offer(theirs);
    const stream = new TextStream(ours, Infinity);
    stream.untilEnd();
    return {
      stream,
      close: () => ours.close(),
      /** Gives all that has come a second later. */
      async say(text: string) {
        stream.unread = "";
        await writeText(ours, text);
        await sleep(1000);
        return stream.unread;
      },
    };
  }
  return { connect, openGame };
}

virtualTest(
  "a newcomer may be turned away, while a seated client is told that it is in",
  async () => {
    let isOpen = true;
    const { connect } = openServer({ mayJoin: () => isOpen });
    const ann = connect();
    assert.match(await ann.say("JOIN#"), /^S:P1/);
    isOpen = false;
    assert.equal(await ann.say("JOIN#"), "ALREADY_ADDED#");
    assert.equal(await connect("bo").say("JOIN#"), "PLAYERS_FULL#");
  },
);

virtualTest(
  "a client of the last game hears that it has finished, until it joins again",
  async () => {
    const { connect, openGame } = openServer();
    const ann = connect();
    assert.equal(await ann.say("UP#"), "GAME_NOT_STARTED_YET#");
    await ann.say("JOIN#");
    openGame();
    assert.equal(await ann.say("UP#"), "GAME_HAS_FINISHED#");
    await ann.say("JOIN#");
    assert.equal(await ann.say("UP#"), "GAME_NOT_STARTED_YET#");
  },
);

virtualTest("a client that leaves the lobby frees its seat", async () => {
  const left: string[] = [];
  const { connect } = openServer({ onLeave: (name) => left.push(name) });
  const ann = connect();
  await ann.say("JOIN#");
  ann.close();
  assert.match(await connect("bo").say("JOIN#"), /^S:P1/);
  assert.deepEqual(left, ["ann"]);
});

virtualTest("only a client without a seat is closed after fifty messages", async () => {
  const { connect } = openServer();
  const [ann, bo] = [connect(), connect("bo")];
  await ann.say("JOIN#");
  assert.equal(await ann.say("X#".repeat(60)), "REQUEST_ERROR#".repeat(60));
  assert.equal(await bo.say("X#".repeat(60)), "REQUEST_ERROR#".repeat(50));
  assert.deepEqual([ann.stream.hasEnded, bo.stream.hasEnded], [false, true]);
});

virtualTest("a message with no end is refused, and its connection closed", async () => {
  const ann = openServer().connect();
  await ann.say("JOIN#");
  assert.deepEqual([await ann.say("x".repeat(256)), ann.stream.hasEnded], ["", false]);
  assert.deepEqual([await ann.say("x"), ann.stream.hasEnded], ["REQUEST_ERROR#", true]);
});

virtualTest("past 256 idle connections the oldest is closed, and never a player's", async () => {
  const { connect } = openServer();
  const ann = connect();
  await ann.say("JOIN#");
  const idle = [];
  for (let count = 0; count < 257; count++) {
    idle.push(connect("bo"));
    await sleep(1);
  }
  assert.deepEqual([ann, ...idle].flatMap(({ stream }, n) => stream.hasEnded ? n : []), [1]);
});

virtualTest("the host hears of a client's first wrong text in each game", async () => {
  const heard: string[] = [];
  const { connect, openGame } = openServer({
    onNonCommand: (name, text) => heard.push(`${name} ${text}`),
  });
  const ann = connect();
  await ann.say("UP#ONE#TWO#");
  openGame();
  await ann.say("THREE#");
  await connect("bo").say("JOIN");
  await sleep(2000);
  assert.deepEqual(heard, ["ann ONE#", "ann THREE#", "bo JOIN"]);
});

virtualTest(
  "a client that closes after joining is called back, on the port that it names",
  async () => {
    const calls: string[] = [];
    const { connect } = openServer({
      callBack({ host, port }) {
        calls.push(`${host}:${port}`);
        return Promise.resolve(memoryTransports([host, "server"])[0]);
      },
    });
    for (const text of ["JOIN#", "7001;JOIN#"]) {
      const client = connect();
      const said = client.say(text);
      client.close();
      await said;
    }
    assert.deepEqual(calls, ["ann:7000", "ann:7001"]);
  },
);

virtualTest("the host's names follow clients that come back in the other order", async () => {
  const { connect, openGame } = openServer({ guests: new GuestList(["Ann", "Bo"]) });
  for (const own of ["red", "blue"]) await connect("lab").say(`JOIN#NAME:${own}#`);
  openGame();
  await connect("lab").say("JOIN#NAME:blue#");
  assert.match(await connect("lab").say("JOIN#NAME:red#"), /Bo[^#]*Ann[^#]*#$/);
});

virtualTest("a name is taken back from a client whose NAME shows it to be another", async () => {
  const { connect, openGame } = openServer({ guests: new GuestList(["Ann", "Bo"]) });
  await connect("lab").say("JOIN#");
  openGame();
  const carl = connect("lab");
  await carl.say("JOIN#");
  assert.match(await carl.say("NAME:carl#"), /Bo[^#]*#$/);
  assert.match(await connect("lab").say("JOIN#NAME:#"), /Bo[^#]*Ann[^#]*#$/);
});
