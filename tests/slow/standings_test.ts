import assert from "node:assert/strict";
import { python, variant } from "../support/bots.ts";
import { scratchFile, scratchPath } from "../support/files.ts";
import { Process, PROGRAM, run } from "../support/program.ts";
import { eventually } from "../support/tools.ts";

type Named = { name: string };
const names = (rows: Named[]) => rows.map(({ name }) => name).sort();
const entrant = (name: string) => `${name}=exec:${variant(name)}`;
const startStaying = (args: string[], env = {}) =>
  new Process([...PROGRAM, "tournament", ...args, "--json"], { STAYS_ALIVE: "1", ...env });

async function summaryOf(process: Process) {
  const { code, json, stderr } = await process.finished();
  assert.equal(code, 0, stderr);
  return json()[0];
}

Deno.test("dodgers are disqualified and nobody honest forfeits: whole, resumed and in shards", {
  ignore: !python,
}, async () => {
  const dodgers = ["Dodger", "EarlyDodger", "WaryDodger"];
  const command = [
    ...[...dodgers, "Impatient", "SlowStarter"].map(entrant),
    ...["--games", "2", "--seed", "1", "--timeout", "0", "--startup-timeout", "0"],
  ];
  const whole = await summaryOf(startStaying([...command, "--jobs", "4"]));
  assert.deepEqual(names(whole.disqualified), dodgers);
  assert.match(whole.disqualified[0].reason, /moves its ships.*random shots found a ship/);
  assert.deepEqual(names(whole.standings), ["Impatient", "SlowStarter"]);
  assert.deepEqual([whole.standings[0].games, whole.forfeits, whole.voided], [2, [], []]);

  // One share is held up and killed part of the way through, and then resumed.
  const shares = [1, 2, 3].map((part) => ({ part, log: scratchPath("share.jsonl") }));
  const startShare = ({ part, log }: typeof shares[0], env = {}) =>
    startStaying([...command, "--shard", `${part}/3`, "--results", log, "--resume"], env);
  const victim = startShare(shares[0]!, { GATE: scratchFile("gate", "") });
  await eventually(() =>
    Deno.readTextFile(shares[0]!.log).then((text) => text.includes('"game"'), () => false)
  );
  assert.equal((await victim.stop("SIGKILL")).code, 137);
  await Promise.all(shares.map((share) => summaryOf(startShare(share))));
  const merged = await run(
    "tournament",
    "report",
    ...shares.map(({ log }) => log).reverse(),
    "--json",
  );
  assert.deepEqual(merged.json()[0], whole);
});

Deno.test("a spare connection is not taken for the next game's", { ignore: !python }, async () => {
  const summary = await summaryOf(
    startStaying(["ai:hunt", entrant("OpensASpare"), "--games", "3", "--timeout", "0"]),
  );
  assert.deepEqual([summary.games, summary.forfeits], [3, []]);
});
