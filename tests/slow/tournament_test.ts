import assert from "node:assert/strict";
import { java, processesMarked, python, starter, variant } from "../support/bots.ts";
import { inCheckout, scratchFile, scratchPath } from "../support/files.ts";
import { Process, PROGRAM, quoted, run, start } from "../support/program.ts";
import { folderOf } from "../support/students.ts";
import { QUICK_RULES } from "../support/tank_peers.ts";
import { eventually, findTool } from "../support/tools.ts";

const parallel = findTool("parallel");
const SAMPLE = inCheckout("tests/samples/results_v1.jsonl");

async function summaryOf(...args: string[]) {
  const { code, json, stderr } = await run(...args, "--json");
  assert.equal(code, 0, stderr);
  return json()[0];
}

type Row = { name: string; wins: number; forfeits: number };
const table = ({ standings }: { standings: Row[] }) =>
  Object.fromEntries(standings.map((row) => [row.name, row]));
const linesIn = (path: string) =>
  Deno.readTextFile(path).then((text) => text.split("\n").length, () => 0);

Deno.test("good programs and bad each end in their place, and no process is left", {
  ignore: !python || !java,
}, async () => {
  const mark = crypto.randomUUID();
  const bad = {
    Crashes: /status 3/,
    Hangs: /sent nothing/,
    FloodsSocket: /sent FIRE A1 when/,
    DeniesHits: /had not been shot before/,
  };
  const summary = await summaryOf(
    ...[
      "tournament",
      "ai:random",
      "ai",
      folderOf({ "Bot.java": Deno.readTextFileSync(inCheckout("examples/Bot.java")) }),
      `python=exec:${starter("python3")}`,
    ],
    ...Object.keys(bad).map((name) => `${name}=exec:${variant(name, "{host}", mark)}`),
    ...["--games", "1", "--seed", "1", "--jobs", "8"],
  );
  const rows: Row[] = summary.standings;
  assert.deepEqual(rows.slice(0, 4).map(({ forfeits }) => forfeits), [0, 0, 0, 0]);
  assert.deepEqual(rows.slice(4).map(({ name }) => name).sort(), Object.keys(bad).sort());
  for (const [name, reason] of Object.entries(bad)) {
    assert.match(summary.forfeits.find((forfeit: Row) => forfeit.name === name).reason, reason);
  }
  assert.deepEqual(processesMarked(mark), []);
});

Deno.test("whole, with other jobs, killed and resumed, or in three shards: the same standings", {
  ignore: !python || !parallel,
}, async () => {
  const entrants = ["ai:density", "ai:hunt", "ai:random", `learner=exec:${variant("StaysAlive")}`];
  const command = ["tournament", ...entrants, "--games", "16", "--seed", "5", "--timeout", "0"];
  const whole = await summaryOf(...command, "--jobs", "1");
  const ranking = whole.standings.map(({ name }: Row) => name);
  assert.deepEqual([ranking[0], ranking[3]], ["ai:density", "ai:random"]);

  const log = scratchPath("results.jsonl");
  // The learner holds its games open while this file exists, so the run cannot end before the kill.
  const gate = scratchFile("gate", "");
  const victim = new Process([...PROGRAM, ...command, "--jobs", "8", "--results", log], {
    GATE: gate,
  });
  await eventually(async () => await linesIn(log) > 20);
  assert.equal((await victim.stop("SIGKILL")).code, 137);
  Deno.truncateSync(log, Deno.statSync(log).size - 50);
  assert.deepEqual(await summaryOf(...command, "--results", log, "--resume"), whole);
  assert.deepEqual(await summaryOf("tournament", "report", log, log), whole);

  const share = scratchPath("share");
  const job = `${quoted([...PROGRAM, ...command])} --shard @@/3 --results ${share}-@@`;
  const { code, stderr } = await new Process([
    parallel!,
    "--will-cite",
    "-I",
    "@@",
    job,
    ":::",
    "1",
    "2",
    "3",
  ]).finished();
  assert.equal(code, 0, stderr);
  assert.deepEqual(
    await summaryOf("tournament", "report", `${share}-3`, `${share}-1`, `${share}-2`),
    whole,
  );
  assert.match(
    (await run("tournament", "report", `${share}-1`, `${share}-3`)).stdout,
    /Missing games: 17–32 and 65–80/,
  );
});

Deno.test("a program stays alive for its match, may flood its output, and may never come", {
  ignore: !python,
}, async () => {
  const log = scratchPath("results.jsonl");
  const summary = await summaryOf(
    ...[
      "tournament",
      "ai:random",
      `learner=exec:${variant("StaysAlive")}`,
      `noisy=exec:${variant("FloodsOutput")}`,
    ],
    ...[
      "absent=exec:sh -c 'echo no; exit 1' {port}",
      "--gauntlet",
      "--games",
      "4",
      "--timeout",
      "0",
      "--seed",
      "1",
      "--results",
      log,
    ],
  );
  assert.deepEqual(["learner", "noisy", "absent"].map((name) => table(summary)[name]!.forfeits), [
    0,
    0,
    4,
  ]);
  assert.match(summary.forfeits[0].reason, /status 1 and did not connect to 127.0.0.1:\d+/);
  // A learner that had been started afresh would open at J10.
  const { stdout } = await run("replay", log, "--game", "3");
  assert.notEqual(stdout.match(/learner fires at (\w+)/)![1], "J10");
});

Deno.test("a liar forfeits when that is proved, and is pointed out when it wins first", {
  ignore: !python,
}, async () => {
  const liar = `liar=exec:${variant("NeverHit")}`;
  const against = (bot: string) =>
    summaryOf("tournament", bot, liar, "--games", "6", "--seed", "1", "--timeout", "0");
  assert.match((await against("ai:hunt")).forfeits[0].reason, /No legal fleet/);
  assert.deepEqual((await against("ai:random")).suspects, ["liar"]);
});

Deno.test(
  "a program that reads the open points another way forfeits nothing",
  { ignore: !python },
  async () => {
    const summary = await summaryOf(
      "tournament",
      "ai:hunt",
      `exec:${variant("OtherDialect")}`,
      "--games",
      "4",
      "--seed",
      "1",
    );
    assert.deepEqual([summary.games, summary.forfeits], [4, []]);
  },
);

Deno.test("Ctrl-C leaves the game unplayed, and no process", { ignore: !python }, async () => {
  const [mark, log] = [crypto.randomUUID(), scratchPath("results.jsonl")];
  const runner = start(
    "tournament",
    "ai",
    `exec:${variant("Hangs", "{host}", mark)}`,
    "--timeout",
    "0",
    "--results",
    log,
  );
  await eventually(async () => await linesIn(log) > 1);
  await eventually(() => processesMarked(mark).some((line) => line.includes("time.sleep")));
  assert.equal((await runner.stop()).code, 130);
  await eventually(() => processesMarked(mark).length === 0);
  const { games, standings } = await summaryOf("tournament", "report", log);
  assert.deepEqual([games, standings[1].losses, standings[1].elo], [0, 0, 1500]);
});

Deno.test("--sprt stops at the same game for any number of jobs", async () => {
  const sprt = (jobs: string) =>
    summaryOf(
      "tournament",
      "ai:hunt",
      "ai:density",
      "--sprt",
      "--seed",
      "1",
      "--match-size",
      "10",
      "--jobs",
      jobs,
    );
  const summary = await sprt("1");
  assert.equal(summary.sprt, "ai:density is stronger than ai:hunt.");
  assert.ok(summary.games < 200);
  assert.deepEqual(await sprt("3"), summary);
});

Deno.test("a results file is never overwritten, or mixed with another tournament's", async () => {
  const text = Deno.readTextFileSync(SAMPLE);
  const log = scratchFile("results.jsonl", text);
  const other = scratchFile("other.jsonl", text.replace('"seed":1', '"seed":2'));
  const cases: [string[], RegExp][] = [
    [["ai", "ai:hunt", "--results", log], /already exists/],
    [
      ["ai", "ai:hunt", "--results", log, "--resume"],
      /different tournament: they differ in entrants/,
    ],
    [["report", log, other], /they differ in seed/],
    [["report", log, "--html", log], /holds games/],
    [["ai", "exec:./missing"], /no such program/],
    [["ai", "human"], /needs a person/],
    [["ai"], /2 to 500 entrants/],
    [["ai", "ai", "--shard", "1/2"], /needs --seed/],
  ];
  for (const [args, message] of cases) {
    const { code, stderr } = await run("tournament", ...args);
    assert.equal(code, 2, stderr);
    assert.match(stderr, message);
  }
  assert.equal(Deno.readTextFileSync(log), text);
});

Deno.test("version 1 results open whole, and every game replays", async () => {
  const { standings } = await summaryOf("tournament", "report", SAMPLE);
  assert.deepEqual(standings.map(({ name, wins }: Row) => `${name} ${wins}`), [
    "ai:density 4",
    "ai:random 2",
    "short 0",
  ]);
  const { code, json } = await run("replay", SAMPLE, "--json");
  assert.deepEqual([code, json().length], [0, 6]);
  const tank = await run(
    "tank",
    "replay",
    inCheckout("tests/samples/tank_results_v1.jsonl"),
    "--json",
  );
  assert.deepEqual([tank.code, tank.json().length], [0, 2]);
});

Deno.test("a tank tournament ranks built-in players, and resumes to the same standings", async () => {
  const log = scratchPath("results.jsonl");
  const command = [
    "tank",
    "tournament",
    "ai:random",
    "ai",
    "ai:greedy",
    "--games",
    "6",
    "--duration",
    "300",
    "--seed",
    "1",
    "--results",
    log,
  ];
  const whole = await summaryOf(...command);
  assert.deepEqual(whole.standings.map(({ name }: Row) => name), ["ai", "ai:greedy", "ai:random"]);
  assert.match(Deno.readTextFileSync(log), /"moves":"\d+[udlrs]\d,/);
  Deno.truncateSync(log, Math.floor(Deno.statSync(log).size / 2));
  assert.deepEqual(await summaryOf(...command, "--resume", "--jobs", "1"), whole);
  assert.equal((await run("tank", "replay", log, "--json")).code, 0);
});

Deno.test("outside programs play a tank tournament in either dialect", async () => {
  const client = (dialect: string) =>
    `${dialect}=exec:${
      quoted([
        ...PROGRAM,
        "tank",
        "join",
        "{host}:{port}",
        "--player",
        "ai:random",
        "--dialect",
        dialect,
        "--callback-port",
        "{callback}",
      ])
    }`;
  const log = scratchPath("results.jsonl");
  const summary = await summaryOf(
    ...[
      "tank",
      "tournament",
      client("documented"),
      client("original"),
      "broken=exec:sh -c 'exit 1' {port} {callback}",
    ],
    ...[
      "--games",
      "1",
      "--duration",
      "2",
      ...QUICK_RULES,
      "--jobs",
      "3",
      "--seed",
      "1",
      "--startup-timeout",
      "0",
      "--results",
      log,
    ],
  );
  assert.deepEqual(
    ["documented", "original", "broken"].map((name) => table(summary)[name]!.forfeits),
    [0, 0, 3],
  );
  assert.equal((await run("tank", "replay", log, "--json")).code, 0);
});
