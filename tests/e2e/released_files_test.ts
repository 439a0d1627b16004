// Files that a release wrote or read still open whole. Results logs are in released_output_test.ts.
import assert from "node:assert/strict";
import { folderOf } from "../support/students.ts";
import { python } from "../support/bots.ts";
import { runHere } from "../support/in_process.ts";
import { ON_LOOPBACK, start } from "../support/program.ts";
import { assertFields, assertSameColumns, copyOf, sample } from "../support/released.ts";

const read = Deno.readTextFileSync;

function linesIn(path: string) {
  return read(path).trim().split("\n").map((line) => JSON.parse(line));
}

Deno.test("input.txt and command.txt start their programs", { ignore: !python }, async () => {
  const flags = ["--games", "2", "--seed", "1", "--timeout", "30", "--jobs", "1", "--json"];
  const { json, stderr } = await runHere("tournament", sample("class_v2"), ...flags);
  const rows = json()[0].standings.map(({ name, games, forfeits }: Record<string, unknown>) =>
    `${name} played ${games}, forfeited ${forfeits}`
  );
  assert.deepEqual(rows.sort(), ["ann played 2, forfeited 0", "bea played 2, forfeited 0"], stderr);
  assertFields("tournament", json());
});

Deno.test("an old marks folder keeps its students when a late one is added", async () => {
  const out = copyOf("marks_v1");
  const late = `${folderOf({ "dee.txt": "" })}/dee.txt`;
  const { code, stderr } = await runHere("grade", late, "--out", out);
  assert.equal(code, 0, stderr);
  assert.match(stderr, /Added 1 student: dee.\nKept the earlier marks of 3 students/);
  assert.doesNotMatch(stderr, /changed/);
  assertSameColumns(`${out}/marks.csv`, sample("marks_v1/marks.csv"));
  assert.match(read(`${out}/students/ann.html`), /señora/);
  assert.doesNotMatch(read(`${out}/students/bea.html`), /señora/);
});

Deno.test("a version 2 marks folder keeps its students, weights and adjustments", async () => {
  const out = copyOf("marks_v2");
  const { code, stderr, json } = await runHere("grade", "--out", out, "--json");
  assert.equal(code, 0, stderr);
  const marks = json()[0].students.map(({ name, mark, maxMark }: Record<string, unknown>) =>
    `${name} ${mark}/${maxMark}`
  );
  assert.deepEqual([marks, json()[0].changes], [["ann 95/95", "bea 95/95", "cat 40/95"], []]);
});

Deno.test("a lobby carries on from its log, at the same address", async () => {
  const log = copyOf("lobby_v1.jsonl");
  const lobby = start("lobby", ...ON_LOOPBACK, "--web-port", "0", "--no-open", "--results", log);
  await lobby.sees(/Everyone opens \S+\/c4e84be3f9d45959\//).finally(() => lobby.stop());
  assert.ok(read(log).startsWith(read(sample("lobby_v1.jsonl"))));
});

Deno.test("a game is added to a memory and a record, and a move file gives its moves", async () => {
  const [memory, record] = [copyOf("memory_v1.jsonl"), copyOf("record_v1.jsonl")];
  const script = ["--player", `script:${sample("moves_v1.txt")}`, "--then", "ai:hunt"];
  const files = ["--memory", memory, "--record", record];
  const { code, stderr } = await runHere("play", ...script, ...files, "--seed", "1", "--json");
  assert.deepEqual([code, stderr], [0, ""]);

  const remembered = linesIn(memory);
  assert.deepEqual(remembered.slice(0, -1), linesIn(sample("memory_v1.jsonl")));

  const added = linesIn(record).slice(linesIn(sample("record_v1.jsonl")).length);
  assert.deepEqual(added[1].ships, ["tug A1 across", "submarine C4 down", "carrier J2 down"]);
  const shots = added.filter(({ by }) => by === "you").map(({ cell }) => cell);
  assert.deepEqual(shots.slice(0, 7), ["E5", "F6", "D4", "G7", "B7", "C7", "D7"]);

  const games = (await runHere("replay", record, "--json")).json();
  assert.deepEqual(games[0], { ...games[0], result: "loss", shots: 3, opponentShots: 4 });
  assert.deepEqual(games.map(({ verified }) => verified), [true, true]);
});

Deno.test("a game is added to a tank record, and a tank move file gives its moves", async () => {
  const record = copyOf("tank_record_v1.jsonl");
  const script = ["--player", `script:${sample("tank_moves_v1.txt")}`, "--bots", "0"];
  await runHere("tank", "play", ...script, "--duration", "15", "--seed", "1", "--record", record);
  const added = linesIn(record).slice(linesIn(sample("tank_record_v1.jsonl")).length);
  assert.equal(
    added.flatMap(({ command }) => command ?? []).join(" "),
    "right right right right shoot shoot down down down",
  );
  const { code, json } = await runHere("tank", "replay", record, "--json");
  assert.deepEqual([code, json().length], [0, 2]);
  const ending = linesIn(sample("tank_record_v1.jsonl")).at(-1);
  assert.deepEqual(
    json()[0].players.map(({ points }: { points: number }) => points),
    ending.points,
  );
});
