import assert from "node:assert/strict";
import { inCheckout, scratchFile, scratchPath } from "../support/files.ts";
import { runHere } from "../support/in_process.ts";
import { start } from "../support/program.ts";

const SAMPLE = Deno.readTextFileSync(inCheckout("tests/samples/record_v1.jsonl"));
const replay = (text: string) => runHere("replay", scratchFile("game.jsonl", text), "--json");

Deno.test("a version 1 record opens whole, however it was saved", async () => {
  for (const text of [SAMPLE, `\ufeff${SAMPLE.replaceAll("\n", "\r\n\r\n")}`]) {
    const { code, json } = await replay(text);
    assert.equal(code, 0);
    assert.deepEqual(json(), [{ result: "loss", shots: 3, opponentShots: 4, verified: true }]);
  }
  const { stdout } = await runHere("replay", inCheckout("tests/samples/record_v1.jsonl"));
  assert.match(stdout, /Opponent fires at B1: script:moves.txt's Tug is sunk[^]*Verified/);
});

Deno.test("a record that was tampered with fails at the line", async () => {
  const edits = [
    ['"cell":"A1","result":"hit"', '"cell":"A1","result":"miss"'],
    ['"result":"loss"', '"result":"win"'],
    ['"revealed":["tug F7 across"', '"revealed":["tug F8 across"'],
    ['"first":"opponent"', '"first":"you"'],
  ] as const;
  for (const [truth, lie] of edits) {
    const { code, stderr } = await replay(SAMPLE.replace(truth, lie));
    assert.equal(code, 1, lie);
    assert.match(stderr, /game.jsonl:\d+: Game 1 fails verification/);
  }
});

Deno.test("a newer or damaged record is refused with the cause", async () => {
  assert.match((await replay(SAMPLE.replace('"version":1', '"version":2'))).stderr, /newer/);
  const { code, stderr } = await replay(SAMPLE.replace('"cell":"A1"', '"cell":"Z1"'));
  assert.equal(code, 2);
  assert.match(stderr, /game.jsonl:\d+: Field cell: "Z1" is off the board/);
});

Deno.test("recording adds to a record, even one cut short, and spares other files", async () => {
  const path = scratchFile("games.jsonl", SAMPLE.slice(0, -20));
  const played = await runHere(
    "play",
    "--player",
    "ai",
    "--games",
    "2",
    "--record",
    path,
    "--json",
  );
  const { code, json } = await runHere("replay", path, "--json");
  assert.equal(code, 0);
  assert.deepEqual(json().slice(1), played.json().map((game) => ({ ...game, verified: true })));
  assert.equal(json()[0].opponentShots, 4);

  const essay = scratchFile("essay.txt", "My essay");
  assert.equal((await runHere("play", "--player", "ai", "--record", essay)).code, 2);
  assert.equal(Deno.readTextFileSync(essay), "My essay");
});

Deno.test("a kill keeps what was played", async () => {
  const path = scratchPath("killed.jsonl");
  const game = start("play", "--fleet", "random", "--record", path);
  await game.type("A1\nB2\n");
  await game.sees(/You fire at B2[^]*Fire at/);
  await game.stop("SIGKILL");
  const [{ result, shots, verified }] = (await runHere("replay", path, "--json")).json();
  assert.deepEqual([result, shots, verified], ["aborted", 2, true]);
});
