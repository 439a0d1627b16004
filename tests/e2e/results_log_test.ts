import assert from "node:assert/strict";
import { dirname } from "node:path";
import { inCheckout, scratchFile, scratchPath } from "../support/files.ts";
import { runHere } from "../support/in_process.ts";
import { Process, PROGRAM, start } from "../support/program.ts";
import { eventually } from "../support/tools.ts";

async function summaryOf(...args: string[]) {
  const { code, stderr, json } = await runHere(...args, "--json");
  assert.equal(code, 0, stderr);
  return json()[0];
}

const gamesIn = (path: string): string[] =>
  Deno.readTextFileSync(path).match(/^\{"game".*/gm) ?? [];

Deno.test("a running tournament keeps out a second but not a report, and a kill frees it", async () => {
  const log = scratchPath("results.jsonl");
  const flags = ["--games", "1000000", "--jobs", "1", "--seed", "1", "--results", log, "--resume"];
  const command = ["tournament", "ai:random", "ai:hunt", ...flags];
  const runs = [start(...command), start(...command)];
  const loser = await Promise.race(runs.map((one, n) => one.child.status.then(() => n)));
  const refused = await runs[loser]!.finished();
  try {
    assert.equal(refused.code, 2);
    assert.match(refused.stderr, /results.jsonl is in use by another run/);
    await eventually(() => gamesIn(log).length > 0);
    assert.ok((await summaryOf("tournament", "report", log)).games > 0);
  } finally {
    await runs[1 - loser]!.stop("SIGKILL");
  }
  const next = start(...command);
  await next.sees(/Resuming/);
  await next.stop("SIGKILL");
});

for (const game of [["tournament"], ["tank", "tournament", "--duration", "20"]]) {
  Deno.test(`${game.join(" ")}: a late entrant plays only its own games, whole or in shards`, async () => {
    const early = [...game, "--games", "2", "--seed", "3", "--jobs", "1", "ai:random", "ai"];
    const [whole, ...shards] = await Promise.all(
      [[], ["--shard", "1/2"], ["--shard", "2/2"]].map(async (shard) => {
        const log = scratchPath("results.jsonl");
        await summaryOf(...early, ...shard, "--results", log);
        const before = gamesIn(log);
        const summary = await summaryOf(
          ...early,
          "late=ai",
          ...shard,
          "--results",
          log,
          "--resume",
        );
        const added = gamesIn(log).slice(before.length);
        assert.ok(added.length > 0 && added.every((line) => JSON.parse(line).players.includes(2)));
        return { log, summary };
      }),
    );
    assert.deepEqual([whole!.summary.standings.length, whole!.summary.missing], [3, []]);
    const logs = shards.map(({ log }) => log).reverse();
    assert.deepEqual(await summaryOf("tournament", "report", ...logs), whole!.summary);
  });
}

Deno.test("a version 1 file resumes, even after a power cut", async () => {
  const sample = Deno.readTextFileSync(inCheckout("tests/samples/tank_results_v1.jsonl"));
  const log = scratchFile("results.jsonl", sample.slice(0, -50) + "\0".repeat(4096));
  const flags = ["--games", "2", "--size", "10", "--duration", "20", "--results", log, "--resume"];
  const summary = await summaryOf("tank", "tournament", "ai", "ai:greedy", ...flags);
  assert.deepEqual([summary.games, summary.missing], [2, []]);
  assert.deepEqual(await summaryOf("tournament", "report", log), summary);
});

Deno.test("a report that cannot be written, or that names an input, is refused before play", async () => {
  const folder = dirname(scratchPath("file"));
  const cases: [string, string, RegExp][] = [
    ["--csv", "ai:hunt", /which is an entrant/],
    ["--html", "me=exec:./bot", /which is an entrant/],
    ["--html", folder, /which is a folder/],
    ["--csv", "class.zip", /which is a zip/],
    ["--csv", `${folder}/absent/table.csv`, /Cannot write/],
  ];
  await Promise.all(cases.map(async ([flag, value, message]) => {
    const { code, stderr } = await runHere("tournament", flag, value, "ai", "ai:density");
    assert.equal(code, 2);
    assert.match(stderr, message);
  }));
});

Deno.test(
  "too few descriptors mean fewer jobs",
  { ignore: Deno.build.os !== "linux" },
  async () => {
    const { code, stderr } = await new Process([
      "bash",
      "-c",
      'ulimit -n 64; exec "$@"',
      "bash",
      ...PROGRAM,
      "tournament",
      "ai:random",
      "ai:random",
      ...["--match-size", "1"],
      ...["--jobs", "16"],
      ...["--seed", "1"],
    ]).finished();
    assert.equal(code, 0, stderr);
    assert.match(stderr, /open files allows only \d jobs?, not 16/);
  },
);
