import assert from "node:assert/strict";
import { assertAccessible, browserTest, pageAddress, press } from "../support/browser.ts";
import { inCheckout, scratchFile, scratchPath } from "../support/files.ts";
import { holdPort } from "../support/held_port.ts";
import { runHere } from "../support/in_process.ts";
import { Process, run, start } from "../support/program.ts";
import {
  DocumentedPeer,
  OriginalPeer,
  QUICK_RULES,
  startTankServer,
  WATER_BESIDE_STARTS,
} from "../support/tank_peers.ts";
import { terminalTest } from "../support/terminal.ts";
import { eventually } from "../support/tools.ts";

const SAMPLE = inCheckout("tests/samples/tank_record_v1.jsonl");
const ONCE_FULL = ["--start-delay", "600", ...QUICK_RULES];
const WATER_AT_1_0 = /[:;]1,0(;[^:]*)?#$/;
const scores = ({ players }: { players: { points: number }[] }) =>
  players.map(({ points }) => points);

Deno.test("five processes, in both dialects, finish a game whose record replays", async () => {
  const [record, clientRecord] = [scratchPath("server.jsonl"), scratchPath("client.jsonl")];
  const server = startTankServer(
    ...ONCE_FULL,
    "--duration",
    "3",
    "--seed",
    "1",
    "--json",
    "--record",
    record,
  );
  const port = await server.port();
  const join = (...flags: string[]) =>
    run("tank", "join", `127.0.0.1:${port}`, "--json", "--player", ...flags);
  const student = inCheckout("tests/samples/original_tank_client.ts");
  const [hosted, original, ...clients] = await Promise.all([
    server.finished(),
    new Process([Deno.execPath(), "run", "-A", student, String(port)]).finished(),
    join(`script:${inCheckout("examples/tank_moves.txt")}`, "--dialect", "documented"),
    join("ai", "--callback-port", "0", "--record", clientRecord),
    join("ai:greedy", "--dialect", "original", "--callback-port", "0"),
    join("ai:random", "--dialect", "documented"),
  ]);
  assert.equal(hosted.code, 0);
  assert.match(
    original.stdout,
    /^I:P[0-4]:[\d,;]+:[\d,;]+:[\d,;]+#\nS:P0;0,0;0:P1;0,19;0:.*#\n[^]*GAME_FINISHED#\n$/,
  );
  const [result] = hosted.json();
  for (const client of clients) {
    assert.deepEqual(scores(client.json()[0]), scores(result), client.stderr);
  }
  assert.deepEqual((await runHere("tank", "replay", record, "--json")).json(), [result]);
  assert.deepEqual(
    scores((await runHere("tank", "replay", clientRecord, "--json")).json()[0]),
    scores(result),
  );
});

Deno.test("every reply in both dialects, and a second game that starts clean", async () => {
  const student = new OriginalPeer();
  const flags = [
    "--players",
    "2",
    "--games",
    "2",
    ...WATER_BESIDE_STARTS,
    "--callback-port",
    String(student.port),
  ];
  const server = startTankServer(...ONCE_FULL, ...flags, "--trace");
  const port = await server.port();
  const person = await DocumentedPeer.connect(port);
  const asks = async (
    text: string,
    reply: RegExp,
  ) => (await person.send(text), person.hears(reply));
  // The tanks end each game by drowning, so no step has to beat the game's clock.
  const drownBoth = async () => {
    assert.equal(await asks("RIGHT#", /^[A-Z_]+#$/), "DEAD#");
    await student.send(port, "UP#");
    assert.equal(await student.hears(/^[A-Z_]+(;\d+)?#$/), "PITFALL#");
    await Promise.all([person.hears(/^GAME_FINISHED#$/), student.hears(/^GAME_FINISHED#$/)]);
  };

  await asks("up#\n", /^GAME_NOT_STARTED_YET#$/);
  await asks("\x1b[2J#", /^REQUEST_ERROR#$/);
  await asks(" join#\r\n", /^S:P1:0,0:0#$/);
  await asks("JOIN#", /^ALREADY_ADDED#$/);
  await student.send(port, "JOIN#\n");
  assert.equal(await student.next(), "REQUEST_ERROR#");
  await student.send(port, "JOIN#");
  await student.hears(/^I:P1:/);
  assert.match(await person.hears(/^I:P1;0,0;0:P2;0,19;0:/), WATER_AT_1_0);
  await asks("UP#RIGHT#", /^INVALID_CELL#$/);
  await student.hears(/^G:P0;0,0;1;/);
  await drownBoth();
  await asks("UP#", /^GAME_HAS_FINISHED#$/);

  await eventually(async () => await asks("JOIN#", /^S:|FINISHED/) !== "GAME_HAS_FINISHED#");
  await student.send(port, "JOIN#");
  assert.match(await person.hears(/^I:/), WATER_AT_1_0);
  await person.hears(/^G:P1;0,0;0;0;100;0;0:P2;0,19;0;0;100;0;0:/);
  await person.send("RIGHT#");
  await drownBoth();
  const { code, stdout, stderr } = await server.finished();
  assert.equal(code, 0);
  assert.equal(stdout.match(/share the win/g)?.length, 2);
  assert.ok(stderr.includes("\\x1b[2J#") && !stderr.includes("\x1b"));
  person.close();
  student.close();
});

Deno.test("misbehaving clients cost a good one none of its updates", async () => {
  const server = startTankServer(...ONCE_FULL, "--players", "4", "--duration", "3", "--seed", "1");
  const port = await server.port();
  const idlers = await Promise.all(Array.from({ length: 300 }, () => DocumentedPeer.connect(port)));
  const endless = await DocumentedPeer.connect(port);
  await endless.send("x".repeat(100_000));
  await assert.rejects(endless.hears(/never/), /closed/);

  const good = await DocumentedPeer.connect(port);
  await good.send("JOIN#");
  const flooder = await DocumentedPeer.connect(port);
  await flooder.send(`JOIN#${"SHOOT#".repeat(5000)}`);
  const deaf = await Deno.connect({ hostname: "127.0.0.1", port });
  await deaf.write(new TextEncoder().encode("JOIN#"));
  using closed = await holdPort();
  const absent = await DocumentedPeer.connect(port);
  await absent.send(`${closed.port};JOIN#`);
  absent.close();

  let updates = 0;
  while ((await good.hears(/^G/)).startsWith("G:")) updates++;
  assert.equal(updates, 15);
  assert.equal((await server.finished()).code, 0);
  for (const peer of [...idlers, endless, good, flooder, deaf]) peer.close();
});

Deno.test("our client finds the original dialect, and ends without GAME_FINISHED#", async () => {
  const server = new OriginalPeer();
  const record = scratchPath("record.jsonl");
  const client = start(
    "tank",
    "join",
    `127.0.0.1:${server.port}`,
    ...["--player", "ai:greedy", "--record", record],
    "--callback-port",
    "0",
    "--json",
  );
  const port = Number(/^(\d+);JOIN#$/.exec(await server.next())![1]);
  // It goes down only if it has read the pile, the water in the way, and where its tank now is.
  const opening = ["I:P0:2,4:0,7:2,0;2,1#", "S:P0;0,0;0:P1;0,9;0#", "C:3,0:60000:900#"];
  const update = "G:P0;1,1;2;0;100;0;5:P1;0,9;0;0;100;0;0:2,4,0#";
  for (const text of [...opening, update, update]) await server.send(port, text);
  assert.equal(await server.next(), `${port};NAME:#`);
  assert.equal(await server.next(), `${port};DOWN#`);
  const { code, json } = await client.finished();
  assert.deepEqual([code, json()[0].result, json()[0].endInferred], [0, "win", true]);
  assert.doesNotMatch(Deno.readTextFileSync(record), /GAME_FINISHED/);
  server.close();
});

Deno.test("a server that stops in mid-game leaves its client with no winner", async () => {
  const server = startTankServer("--players", "1", ...QUICK_RULES);
  const client = start(
    "tank",
    "join",
    `127.0.0.1:${await server.port()}`,
    "--player",
    "ai",
    "--dialect",
    "documented",
    "--json",
    "--trace",
  );
  await client.sees(/G:P1/);
  await server.stop();
  const { code, json } = await client.finished();
  assert.deepEqual([code, json()[0].result], [1, "aborted"]);
});

Deno.test("a client that is turned away, and bad rules, are told why", async () => {
  const server = startTankServer("--bots", "5");
  const address = `127.0.0.1:${await server.port()}`;
  const late = await runHere("tank", "join", address, "--player", "ai", "--dialect", "documented");
  assert.equal(late.code, 1);
  assert.match(late.stderr, /already started/);
  assert.equal((await server.stop()).code, 130);
  for (
    const flags of [["--rule", "speed=1"], ["--rule", "updateMs=x"], ["--bots", "5"], [
      "--duration",
      "0",
    ]]
  ) {
    assert.equal((await runHere("tank", "play", "--player", "ai", ...flags)).code, 2);
  }
});

Deno.test("a version 1 tank record opens whole, and a false score is found", async () => {
  const text = Deno.readTextFileSync(SAMPLE);
  const stated = JSON.parse(text.split("\n").find((line) => line.includes('"end"'))!).points;
  const { code, json } = await runHere("tank", "replay", SAMPLE, "--json");
  assert.deepEqual([code, scores(json()[0])], [0, stated]);
  assert.ok(Math.max(...stated) > 0);
  const forged = await runHere(
    "tank",
    "replay",
    scratchFile("forged", text.replace('"points":[', '"points":[1,')),
  );
  assert.equal(forged.code, 1);
  assert.match(forged.stderr, /fails verification/);
});

terminalTest("a person drives on a live map", async (terminal) => {
  const flags = ["--bots", "0", "--rules", "original", "--seed", "1"];
  terminal.start(["tank", "play", ...flags, ...QUICK_RULES]);
  await terminal.sees(/\|1\^/);
  terminal.press("Right");
  await terminal.sees(/\|1>/);
  // A bullet is soon gone, so the tank fires until one is seen.
  await eventually(() => {
    terminal.press("Space");
    return /\(\)[^]*\(\) bullet/.test(terminal.text);
  }, () => `a bullet in\n${terminal.text}`);
  terminal.press("q");
  await terminal.sees(/Leave the game\?/);
  terminal.press("Down");
  await terminal.sees(/\|1v[^]*q quits[^]*water kills/);
  terminal.press("q", "y");
  await terminal.exitsRestored(1);
  assert.match(terminal.text, /\(you\) +[\d,]+ +\d+\nThe game was not finished/);
});

terminalTest("a game that is only watched, or gives JSON, ends unasked", async (terminal) => {
  const brief = ["--no-open", "--duration", "1", ...QUICK_RULES];
  terminal.start(["tank", "play", "--player", "ai", "--watch", ...brief]);
  const driven = start("tank", "play", "--player", "web", "--json", ...brief);
  await (await fetch(`${await pageAddress(driven)}events`)).body!.cancel();
  const { code, stderr } = await driven.finished();
  assert.equal(code, 0);
  assert.doesNotMatch(stderr, /Play again/);
  await terminal.exitsRestored(0);
});

terminalTest("a tank record plays in the terminal", async (terminal) => {
  terminal.start(["tank", "replay", SAMPLE]);
  await terminal.sees(/Playing at 1x/);
  terminal.press("Up", "Up", "Up", "Up", "Up");
  await terminal.exitsRestored(0);
  assert.match(terminal.text, /wins with/);
});

browserTest("the arena is watched, driven in and replayed in the browser", async (page) => {
  const server = startTankServer("--watch", "--no-open", "--bots", "2");
  await page.goto(await pageAddress(server));
  await page.getByText("tank join").waitFor();
  assert.equal(await page.getByRole("listitem").count(), 0);
  await assertAccessible(page);
  await server.stop();

  const game = start("tank", "play", "--player", "web", "--no-open", "--bots", "0", ...QUICK_RULES);
  await page.goto(await pageAddress(game));
  await press(page, "right");
  await page.locator('.chassis[style*="rotate(90deg)"]').waitFor();
  await page.keyboard.press("ArrowDown");
  await page.locator('.chassis[style*="rotate(180deg)"]').waitFor();
  await assertAccessible(page);
  await game.stop();

  const replay = start("tank", "replay", SAMPLE, "--web", "--no-open");
  await page.goto(await pageAddress(replay));
  await page.getByRole("slider").press("End");
  await page.getByRole("status").getByText("wins with").waitFor();
  await assertAccessible(page);
  await replay.stop();
});
