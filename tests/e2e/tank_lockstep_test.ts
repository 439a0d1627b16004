import assert from "node:assert/strict";
import { inCheckout, scratchPath } from "../support/files.ts";
import { runHere } from "../support/in_process.ts";
import { quoted, run } from "../support/program.ts";
import {
  DocumentedPeer,
  QUICK_RULES,
  startTankServer,
  WATER_BESIDE_STARTS,
} from "../support/tank_peers.ts";
import { findTool } from "../support/tools.ts";

const python = findTool("python3");
const starter = () => `exec:${quoted([python!, inCheckout("examples/tank_bot.py")])} {host} {port}`;

Deno.test({
  name: "a program plays a long game in lockstep, and its record replays to the same figures",
  ignore: !python,
  async fn() {
    const record = scratchPath("game.jsonl");
    const flags = ["--lockstep", "--duration", "900", "--bots", "0", "--seed", "1", "--json"];
    const [played] = (await runHere("tank", "play", starter(), ...flags, "--record", record))
      .json();
    assert.ok(played.players[0].piles > 50);
    const [replayed] = (await runHere("tank", "replay", record, "--json")).json();
    assert.deepEqual(replayed.players, played.players);
  },
});

Deno.test({
  name: "a tournament in lockstep reports what each tank did",
  ignore: !python,
  async fn() {
    const flags = ["--lockstep", "--games", "2", "--duration", "600", "--seed", "1", "--json"];
    const [{ standings }] = (await runHere("tank", "tournament", starter(), "ai:random", ...flags))
      .json();
    const [first, second] = standings;
    assert.ok(first.meanPiles > second.meanPiles && second.meanShotsFired > 0);
    assert.equal(second.meanRequestError, 0);
  },
});

Deno.test("text that is no command is counted, in the game and in its replay", async () => {
  const record = scratchPath("game.jsonl");
  const flags = ["--players", "1", "--json", "--record", record];
  const server = startTankServer(...flags, ...QUICK_RULES, ...WATER_BESIDE_STARTS);
  const peer = await DocumentedPeer.connect(await server.port());
  await peer.send("JOIN#");
  await peer.hears(/^G:/);
  // The tank ends the game by drowning, so the text does not have to beat the game's clock.
  await peer.send("MOVE_RIGHT#RIGHT#RIGHT#");
  const [{ players }] = (await server.finished()).json();
  peer.close();
  assert.deepEqual(players[0].refusals, { REQUEST_ERROR: 1, PITFALL: 1 });
  assert.deepEqual((await runHere("tank", "replay", record, "--json")).json()[0].players, players);
});

Deno.test("the host and the joiners see names, and a client that gives none gets no roster", async () => {
  const flags = ["--players", "5", "--bots", "1", "--duration", "2", "--name", "Ann", "--json"];
  const server = startTankServer(...flags, ...QUICK_RULES, "--start-delay", "600");
  const port = await server.port();
  const plain = await DocumentedPeer.connect(port);
  await plain.send("JOIN#");
  await plain.hears(/^S:P1/);
  const join = (...args: string[]) =>
    run("tank", "join", `127.0.0.1:${port}`, "--player", "ai:random", "--json", ...args);
  const first = join("--name", "Zoë #1: \x1b[2J", "--dialect", "original", "--callback-port", "0");
  await server.sees(/is Zoë/);
  const second = join("--name", "Bo", "--dialect", "documented");
  await server.sees(/is Bo/);
  // The last to join starts the short game, so its name does not wait for a reply.
  const last = await DocumentedPeer.connect(port);
  await last.send("JOIN#NAME:Cy#");
  const [joined] = await Promise.all([first, second]);
  const names = ["Ann", "Zoë #1: \\x1b[2J", "Bo", "Cy", "ai:greedy"];
  for (const result of [joined, await server.finished()]) {
    assert.deepEqual(result.json()[0].players.map(({ name }: { name: string }) => name), names);
  }
  assert.match(joined.stderr, /Joined as P2/);
  assert.deepEqual(plain.inbox.drain().filter((text) => text.startsWith("ROSTER")), []);
  plain.close();
  last.close();
});

Deno.test("lockstep refuses a person, who could not keep up", async () => {
  const { code, stderr } = await runHere("tank", "play", "--lockstep");
  assert.deepEqual([code, /does not wait for a person/.test(stderr)], [2, true]);
});
