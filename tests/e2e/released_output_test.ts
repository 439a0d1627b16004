// The JSON fields, CSV columns, exit codes and routes that a release's users rely on.
// tests/samples/released_fields.json lists the fields. Add to it; never take from it.
import assert from "node:assert/strict";
import { python } from "../support/bots.ts";
import { scratchFile, scratchPath } from "../support/files.ts";
import { runHere } from "../support/in_process.ts";
import { ON_LOOPBACK, PROGRAM, quoted, start } from "../support/program.ts";
import { assertFields, sample } from "../support/released.ts";

const read = Deno.readTextFileSync;

async function jsonOf(exitCode: number, ...args: string[]) {
  const { code, stderr, json } = await runHere(...args, "--json");
  assert.equal(code, exitCode, stderr);
  return json();
}

Deno.test("a game's JSON keeps its fields, whether or not it is finished", async () => {
  const bots = ["--player", "ai:hunt", "--opponent", "ai:random", "--seed", "1"];
  assertFields("play", await jsonOf(0, "play", ...bots));
  const short = `script:${scratchFile("moves.txt", "A1")}`;
  assertFields("play, cut short", await jsonOf(1, "play", "--player", short, "--seed", "1"));
});

Deno.test("a review's JSON keeps its fields", async () => {
  const record = sample("record_v1.jsonl");
  assertFields("replay --review", await jsonOf(0, "replay", record, "--review", "--game", "1"));
});

Deno.test("a tank game's JSON keeps its fields, played or replayed", async () => {
  const game = ["--player", "ai:hunter", "--size", "10", "--duration", "120", "--seed", "1"];
  assertFields("tank play", await jsonOf(0, "tank", "play", ...game));
  assertFields("tank replay", await jsonOf(0, "tank", "replay", sample("tank_record_v1.jsonl")));
});

Deno.test("a rating's JSON keeps its fields", async () => {
  assertFields(
    "rate",
    await jsonOf(0, "rate", "ai:random", "ai:hunt", "--games", "2", "--seed", "1"),
  );
});

Deno.test("a check's JSON keeps its fields", async () => {
  const short = `script:${scratchFile("moves.txt", "tug A1 across\nA1")}`;
  const client = quoted([...PROGRAM, "join", "{host}:{port}", "--player", short]);
  const flags = ["--only", "defending.corners", "--seed", "1", "--timeout", "30"];
  assertFields("check", await jsonOf(1, "check", "--client", client, ...flags));
  assertFields("check --list", await jsonOf(0, "check", "--list"));
});

Deno.test("a tank check's JSON keeps its fields", { ignore: !python }, async () => {
  const quitter =
    "import socket, sys; socket.create_connection((sys.argv[1], int(sys.argv[2]))).send(b'HI#')";
  const client = quoted([python!, "-c", quitter, "{host}", "{port}"]);
  const flags = ["--only", "join.request", "--seed", "1", "--timeout", "30"];
  assertFields("tank check", await jsonOf(1, "tank", "check", "--client", client, ...flags));
});

Deno.test("marks keep their JSON fields and CSV columns, in the tank game too", async () => {
  const [out, gradescope] = [scratchPath("marks"), scratchPath("results.json")];
  const flags = ["--out", out, "--gradescope", gradescope, "--no-sandbox"];
  assertFields("tank grade", await jsonOf(0, "tank", "grade", sample("class_v2/cat"), ...flags));
  assertFields("--gradescope", JSON.parse(read(gradescope)));
  assert.match(
    read(`${out}/marks.csv`),
    /^\ufeff?Name,ID,Status,Roles,join,messages,start,refusals,pacing,ending,driving,Total,Out of,Remark[,\r]/,
  );
});

const COLUMNS = "Mean shots,Elo,95% low,95% high,Shooting,Hiding,Why unranked";
const TANK_COLUMNS = "Mean points,Elo,95% low,95% high,Piles,Kills,Refusals,Shots,Hits," +
  "Deaths by shot,Deaths by water,REQUEST_ERROR,TOO_QUICK,OBSTACLE,INVALID_CELL,CELL_OCCUPIED," +
  "PITFALL,DEAD,Why unranked";

for (
  const [file, columns, wins] of [
    ["results_v1.jsonl", COLUMNS, [4, 2, 0]],
    ["results_v2.jsonl", COLUMNS, [1, 1, 0]],
    ["lobby_v1.jsonl", COLUMNS, [2, 1, 1, 0, 0]],
    ["tank_results_v1.jsonl", TANK_COLUMNS, [1, 1]],
    ["tank_results_v2.jsonl", TANK_COLUMNS, [2, 1, 1]],
  ] as const
) {
  Deno.test(`the report of ${file} keeps its games, JSON fields and CSV columns`, async () => {
    const csv = scratchPath("standings.csv");
    const { json } = await runHere("tournament", "report", sample(file), "--csv", csv, "--json");
    assertFields(`tournament report ${file}`, json());
    assert.deepEqual(json()[0].standings.map((row: { wins: number }) => row.wins), wins);
    assert.match(read(csv), new RegExp(`^\ufeff?Rank,Name,Wins,Losses,Forfeits,${columns}[,\r]`));
  });
}

Deno.test("a sequential test's JSON keeps its fields", async () => {
  const flags = ["--sprt", "--games", "4", "--jobs", "1", "--seed", "1"];
  assertFields(
    "tournament --sprt",
    await jsonOf(0, "tournament", "ai:hunt", "ai:random", ...flags),
  );
});

Deno.test("a wrong flag and a missing file both exit with 2", async () => {
  assert.equal((await runHere("play", "--no-such-flag")).code, 2);
  assert.equal((await runHere("replay", scratchPath("missing.jsonl"))).code, 2);
});

async function ask(url: string, init?: RequestInit) {
  const response = await fetch(url, { redirect: "manual", ...init });
  await response.body?.cancel();
  return `${response.status} ${response.headers.get("content-type")?.split(";")[0] ?? ""}`;
}

Deno.test("a page keeps its routes, and Ctrl-C exits with 130", {
  ignore: Deno.build.os === "windows",
}, async () => {
  const lobby = start("lobby", ...ON_LOOPBACK, "--no-open");
  try {
    const url = (await lobby.sees(/Everyone opens (\S+)\/\n/))[1]!;
    assert.equal(await ask(url), "308 ");
    assert.equal(await ask(`${url}/`), "200 text/html");
    assert.equal(await ask(`${url}/page.js`), "200 text/javascript");
    assert.equal(await ask(`${url}/page.css`), "200 text/css");
    assert.equal(await ask(`${url}/events`), "200 text/event-stream");
    const body = JSON.stringify({ type: "enter", name: "Ann", secret: "0".repeat(32) });
    assert.equal(await ask(`${url}/messages`, { method: "POST", body }), "204 ");
  } finally {
    await lobby.stop();
  }
  assert.equal((await lobby.finished()).code, 130);
});
