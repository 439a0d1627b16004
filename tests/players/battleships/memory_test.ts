import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { dirname } from "node:path";
import { Random } from "../../../lib/common/random.ts";
import { Fleet, play } from "../../../lib/mod.ts";
import { strongest } from "../../../players/battleships/ai/strongest.ts";
import { MemoryFile } from "../../../players/battleships/memory.ts";
import { inCheckout, scratchFile, scratchPath } from "../../support/files.ts";
import { viewAfter, WON_GAME } from "../../support/views.ts";

const SAMPLE = Deno.readTextFileSync(inCheckout("tests/samples/memory_v1.jsonl"));
const FLEET = Fleet.random(5);

async function opened(path: string) {
  const warnings: string[] = [];
  const memory = await MemoryFile.open(path, (warning) => warnings.push(warning));
  memory.close();
  return { games: memory.recall("opponent"), warnings };
}

Deno.test("a later run knows the layout that earlier runs met", async () => {
  const path = scratchPath("memory.jsonl");
  const shotsInRun = async (seed: number) => {
    const memory = await MemoryFile.open(path, assert.fail);
    const person = () => ({ placeFleet: () => FLEET, chooseShot: () => ({ x: 0, y: 0 }) });
    return (await play(strongest(new Random(seed), { memory }), person).finally(() =>
      memory.close()
    ))
      .shots;
  };
  const shots = [];
  for (const seed of [1, 2, 3, 4, 5]) shots.push(await shotsInRun(seed));
  assert.ok(shots[0]! > 30 && shots[4] === 20, `${shots}`);
});

Deno.test("version 1 opens whole, however it was saved", async () => {
  const windows = `\ufeff${SAMPLE.replaceAll("\n", "\r\n")}`;
  for (const content of [SAMPLE, windows, Buffer.from(windows, "utf16le")]) {
    const path = scratchFile("memory.jsonl", content);
    const { games, warnings } = await opened(path);
    assert.deepEqual([games.length, warnings], [2, []]);
    assert.equal(Deno.readTextFileSync(path), SAMPLE);
  }
});

Deno.test("a cut line costs only itself, with a warning", async () => {
  for (const text of [`${SAMPLE}{"oppo`, SAMPLE.replace("\n", "\n{\n")]) {
    const { games, warnings } = await opened(scratchFile("memory.jsonl", text));
    assert.deepEqual([games.length, warnings.length], [2, 1]);
  }
});

Deno.test("any other file, or one with a false game, is refused and left alone", async () => {
  const read = (path: string) => Deno.readTextFileSync(inCheckout(path));
  const refusals: [string, RegExp][] = [
    [read("examples/moves.txt"), /:1: This is not a battleships-memory file\./],
    [read("tests/samples/record_v1.jsonl"), /but a battleships-record file/],
    [SAMPLE.replace('"version":1', '"version":2'), /newer battleships/],
    [SAMPLE.replace(/"shots":"(\w+)/, '"shots":"$1,$1'), /:2: .*No fleet could give/],
  ];
  for (const [text, message] of refusals) {
    const path = scratchFile("moves.txt", text);
    await assert.rejects(opened(path), message);
    assert.equal(Deno.readTextFileSync(path), text);
  }
});

Deno.test("a second run is refused, so that neither loses a game", async () => {
  const path = scratchFile("memory.jsonl", SAMPLE);
  const first = await MemoryFile.open(path, assert.fail);
  await assert.rejects(opened(path), /in use by another run/);
  first.keep("opponent", first.recall("opponent")[0]!);
  first.close();
  assert.equal((await opened(path)).games.length, 3);
});

Deno.test("the file keeps the latest hundred games of an opponent", async () => {
  const [header, won, lost] = SAMPLE.split(/(?<=\n)/);
  const start = header + won!.replace(':"opponent"', ':"another"');
  const path = scratchFile("memory.jsonl", start + won!.repeat(3) + lost!.repeat(100));
  assert.equal((await opened(path)).games.length, 100);
  assert.equal(Deno.readTextFileSync(path), start + lost!.repeat(100));
});

Deno.test("a game is recalled only for its opponent, and is saved without repeated shots", async () => {
  const path = scratchPath("memory.jsonl");
  const memory = await MemoryFile.open(path, assert.fail);
  memory.keep("ann", WON_GAME);
  memory.keep(
    "opponent",
    viewAfter("A1 B1 A3 A4 A5", "A1 A1 J9 A1", { outcome: { result: "win" } }),
  );
  memory.close();
  const { games } = await opened(path);
  assert.deepEqual(games.map(({ opponentShots }) => opponentShots.map(({ type }) => type)), [[
    "hit",
    "miss",
  ]]);
});

const [HEADER] = SAMPLE.split(/(?<=\n)/);
const opponentsIn = (path: string) =>
  Deno.readTextFileSync(path).trim().split("\n").slice(1).map((line) => JSON.parse(line).opponent);
const numbers = (from: number, to: number) =>
  Array.from({ length: to - from + 1 }, (_, n) => `${from + n}`);

Deno.test("a file keeps its latest 2,000 games, and is cut down to them again at 4,000", async () => {
  const lines = numbers(1, 2001).map((opponent) =>
    `${JSON.stringify({ opponent, result: "win", shots: "", opponentShots: "" })}\n`
  );
  const path = scratchFile("memory.jsonl", HEADER + lines.join(""));
  const memory = await MemoryFile.open(path, assert.fail);
  const [game] = memory.recall("2001");
  assert.deepEqual(opponentsIn(path), numbers(2, 2001));
  for (const opponent of numbers(2002, 4000)) memory.keep(opponent, game!);
  assert.deepEqual(opponentsIn(path), numbers(2, 4000));
  memory.keep("4001", game!);
  memory.close();
  assert.deepEqual(opponentsIn(path), numbers(2002, 4001));
});

Deno.test("within a run too, only an opponent's latest hundred games are recalled", async () => {
  const memory = await MemoryFile.open(scratchPath("memory.jsonl"), assert.fail);
  const games = Array.from({ length: 101 }, () => ({ ...WON_GAME }));
  for (const game of games) memory.keep("ann", game);
  memory.close();
  assert.deepEqual(
    memory.recall("ann").map((game) => `${games.indexOf(game)}`),
    numbers(1, 100),
  );
});

Deno.test("a folder is refused, and a file that was refused opens once it is mended", async () => {
  await assert.rejects(opened(dirname(scratchPath("memory.jsonl"))), /is not a file\./);
  const path = scratchFile("memory.jsonl", SAMPLE.replace('"win"', '"draw"'));
  await assert.rejects(opened(path), /memory.jsonl:2: /);
  Deno.writeTextFileSync(path, SAMPLE);
  assert.equal((await opened(path)).games.length, 2);
});
