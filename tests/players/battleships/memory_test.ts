import assert from "node:assert/strict";
import { Random } from "../../../lib/common/random.ts";
import { Fleet, play } from "../../../lib/mod.ts";
import { strongest } from "../../../players/battleships/ai/strongest.ts";
import { MemoryFile } from "../../../players/battleships/memory.ts";
import { inCheckout, scratchFile, scratchPath } from "../../support/files.ts";

const SAMPLE = Deno.readTextFileSync(inCheckout("tests/samples/memory_v1.jsonl"));
const FLEET = Fleet.random(5);

function opened(path: string) {
  const warnings: string[] = [];
  const memory = new MemoryFile(path, (warning) => warnings.push(warning));
  memory.close();
  return { games: memory.recall("opponent"), warnings };
}

Deno.test("a later run knows the layout that earlier runs met", async () => {
  const path = scratchPath("memory.jsonl");
  const shotsInRun = async (seed: number) => {
    const memory = new MemoryFile(path, assert.fail);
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

Deno.test("version 1 opens whole, however it was saved, and with its last line cut", () => {
  for (const text of [SAMPLE, `\ufeff${SAMPLE.replaceAll("\n", "\r\n")}`, `${SAMPLE}{"oppo`]) {
    const { games, warnings } = opened(scratchFile("memory.jsonl", text));
    assert.deepEqual([games.length, warnings], [2, []]);
  }
});

Deno.test("a damaged memory is set aside whole, with a warning", () => {
  const lie = SAMPLE.replace(/"shots":"(\w+)/, '"shots":"$1,$1');
  for (const text of ["notes", "\0\x01\x02", lie, SAMPLE.replace("\n", "\n{\n")]) {
    const path = scratchFile("memory.jsonl", text);
    const { games, warnings } = opened(path);
    assert.deepEqual([games, warnings.length], [[], 1]);
    assert.equal(Deno.readTextFileSync(`${path}.damaged`), text);
  }
});

Deno.test("a record, or a later release's memory, is refused and left alone", () => {
  const record = Deno.readTextFileSync(inCheckout("tests/samples/record_v1.jsonl"));
  for (const text of [record, SAMPLE.replace('"version":1', '"version":2')]) {
    const path = scratchFile("memory.jsonl", text);
    assert.throws(() => opened(path), /not a memory|newer battleships/);
    assert.equal(Deno.readTextFileSync(path), text);
  }
});

Deno.test("the file keeps the latest hundred games of an opponent", () => {
  const [header, game] = SAMPLE.split("\n");
  const path = scratchFile("memory.jsonl", `${header}\n${`${game}\n`.repeat(130)}`);
  assert.equal(opened(path).games.length, 100);
  assert.equal(Deno.readTextFileSync(path).trim().split("\n").length, 101);
});
