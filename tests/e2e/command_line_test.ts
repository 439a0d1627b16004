import assert from "node:assert/strict";
import { inCheckout, scratchFile } from "../support/files.ts";
import { holdPort } from "../support/held_port.ts";
import { RawPeer } from "../support/peer.ts";
import { runHere } from "../support/in_process.ts";
import { run, runWithInput, start, startServer } from "../support/program.ts";

const loneTug = `script:${scratchFile("tug.txt", "tug F7 across\nJ1 J2 J3 J4 J5")}`;

Deno.test("without a terminal or arguments, the help is shown", async () => {
  const { code, stdout } = await run();
  assert.equal(code, 0);
  assert.match(stdout, /Usage: battleships/);
  assert.match((await run("--version")).stdout, /^\d+\.\d+\.\d+\n$/);
});

Deno.test("bad flags and files give status 2 and a sentence", async () => {
  const broken = scratchFile("broken.txt", "tug A1 across\nZ9");
  const cases: [string[], RegExp][] = [
    [["play", "--player", "robot"], /"robot" is not a player/],
    [["serve", "--port", "70000"], /0 to 65,535/],
    [["serve", "--forever", "--player", "human"], /needs a bot/],
    [["join", "host:port"], /not a port/],
    [["join", "localhost:1", "--player", `script:${broken}`], /broken.txt:2: "Z9"/],
    [["play", "--fleet", scratchFile("empty", "")], /has no ships/],
    [["plya"], /Did you mean play/],
  ];
  for (const [args, message] of cases) {
    const { code, stdout, stderr } = await runHere(...args);
    assert.deepEqual([code, stdout], [2, ""], stderr);
    assert.match(stderr, message);
  }
});

Deno.test("a person's slips cost no turn, and a pipe gets no escape codes", async () => {
  const placing = "carrier A1 down\ndone\ntug A1 across\ntug C1 across\nundo\ntug C2 a\n\n";
  const game = `${placing}a\n\nA0\nA11\nK1\nA1x\nf 7\nF7\n7g\n`;
  const { code, stdout } = await runWithInput(`${game}y\n${game}`, "play", "--opponent", loneTug);
  assert.equal(code, 0);
  for (const said of ["has no Tug", "overlaps", "off the board", "already fired at F7"]) {
    assert.ok(stdout.includes(said), said);
  }
  assert.equal(stdout.match(/You win in 2 shots/g)?.length, 2);
  assert.match(stdout, /Your fleet +Their waters/);
  assert.ok(!stdout.includes("\x1b"));
});

Deno.test("the end of input aborts a person's game", async () => {
  const { code, stderr, json } = await run("play", "--json", "--fleet", "random");
  assert.deepEqual([code, json().length, json()[0].result], [1, 1, "aborted"]);
  assert.match(stderr, /input ended/);
});

Deno.test("a person who is typing is told at once that the peer has left", async () => {
  const { port, accepted } = RawPeer.listen();
  const client = start("join", `127.0.0.1:${port}`, "--games", "1");
  await client.sees(/Enter for random/);
  (await accepted).close();
  const { code, stderr } = await client.finished();
  assert.equal(code, 1);
  assert.match(stderr, /has just left/);
});

Deno.test("a script that runs out aborts, unless an AI takes over", async () => {
  const moves = inCheckout("examples/moves.txt");
  const alone = await runHere("replay", moves, "--json", "--seed", "1");
  assert.deepEqual([alone.code, alone.json().length, alone.json()[0].shots], [1, 1, 7]);
  assert.equal(alone.stderr.match(/ran out of shots.*--then ai/g)?.length, 1);
  const helped = () => runHere("replay", moves, "--then", "ai", "--seed", "1");
  const [first, second] = await Promise.all([helped(), helped()]);
  assert.equal(first.code, 0);
  assert.equal(first.stdout, second.stdout);
});

Deno.test("a bad client costs only its own game of a series", async () => {
  const server = startServer("--player", "ai:hunt", "--games", "3", "--json");
  const port = await server.port();
  const java = await RawPeer.connect(port);
  await java.send("0 0 0 5");
  await runHere("join", `127.0.0.1:${port}`, "--player", "ai:hunt", "--games", "2");
  const { code, json, stderr } = await server.finished();
  java.close();
  assert.equal(code, 1);
  assert.deepEqual(json().map(({ result }) => result === "aborted"), [true, false, false]);
  assert.match(stderr, /four-byte integers/);
});

Deno.test("a refused connection is an aborted game", async () => {
  using closed = await holdPort();
  const { code, json } = await runHere("join", closed.address, "--player", "ai", "--json");
  assert.equal(code, 1);
  assert.match(json()[0].error, /refused/);
});

Deno.test("Ctrl-C gives status 130, even in the middle of a long run", async () => {
  const server = startServer("--forever");
  await server.port();
  assert.equal((await server.stop()).code, 130);
  const bots = start("play", "--player", "ai", "--games", "100000000");
  await bots.sees(/Game 1/);
  assert.equal((await bots.stop()).code, 130);
});
