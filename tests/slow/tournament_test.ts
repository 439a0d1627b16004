import assert from "node:assert/strict";
import { java, processesMarked, python, starter, variant } from "../support/bots.ts";
import { inCheckout, scratchFile, scratchPath } from "../support/files.ts";
import { Process, PROGRAM, quoted, run, start } from "../support/program.ts";
import { folderOf } from "../support/students.ts";
import { QUICK_RULES } from "../support/tank_peers.ts";
import { eventually, findTool } from "../support/tools.ts";

const parallel = findTool("parallel");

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
    "tournament",
    "ai:random",
    "ai",
    folderOf({ "Bot.java": Deno.readTextFileSync(inCheckout("examples/Bot.java")) }),
    `python=exec:${starter("python3")}`,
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
    "tournament",
    "ai:random",
    `learner=exec:${variant("StaysAlive")}`,
    `noisy=exec:${variant("FloodsOutput")}`,
    "absent=exec:sh -c 'echo no; exit 1' {port}",
    "--gauntlet",
    ...["--games", "4"],
    ...["--timeout", "0"],
    ...["--seed", "1"],
    ...["--results", log],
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
    "tank",
    "tournament",
    client("documented"),
    client("original"),
    "broken=exec:sh -c 'exit 1' {port} {callback}",
    ...["--games", "1"],
    ...["--duration", "2"],
    ...QUICK_RULES,
    ...["--jobs", "3"],
    ...["--seed", "1"],
    ...["--startup-timeout", "0"],
    ...["--results", log],
  );
  assert.deepEqual(
    ["documented", "original", "broken"].map((name) => table(summary)[name]!.forfeits),
    [0, 0, 3],
  );
  assert.equal((await run("tank", "replay", log, "--json")).code, 0);
});
