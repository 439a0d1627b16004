import assert from "node:assert/strict";
import { dirname } from "node:path";
import { adviseOn, announce } from "../../../lib/cli/tournament/field.ts";
import { chooseJobs } from "../../../lib/cli/tournament/jobs.ts";
import { prepareReports, type ReportFlags } from "../../../lib/cli/tournament/report.ts";
import { IS_WINDOWS } from "../../../lib/common/system.ts";
import type { Problem } from "../../../lib/programs/problem.ts";
import { Ledger } from "../../../lib/tournament/ledger.ts";
import { csvReport } from "../../../lib/tournament/text_reports.ts";
import { withReplaced } from "../../support/fake_system.ts";
import { inCheckout, scratchFile, scratchPath } from "../../support/files.ts";
import { printedBy, runHere } from "../../support/in_process.ts";
import { headerOf } from "../../support/results.ts";

const SAMPLE = inCheckout("tests/samples/results_v1.jsonl");

type Row = { name: string; wins: number };

async function summaryOf(...args: string[]) {
  const { code, json, stderr } = await runHere(...args, "--json");
  assert.equal(code, 0, stderr);
  return json()[0];
}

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
  assert.deepEqual(await sprt("2"), summary);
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
    const { code, stderr } = await runHere("tournament", ...args);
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
  const { code, json } = await runHere("replay", SAMPLE, "--json");
  assert.deepEqual([code, json().length], [0, 6]);
  const tank = await runHere(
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
    "120",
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
  assert.equal((await runHere("tank", "replay", log, "--json")).code, 0);
});

Deno.test("a report is never written over what was meant as input, or over another report", () => {
  const file = scratchPath("standings");
  const refusals: [ReportFlags, RegExp][] = [
    [{ json: true, csv: true }, /Only one report/],
    [{ csv: true, html: true }, /Only one report/],
    [{ csv: "ai" }, /--csv cannot write to ai, which is an entrant/],
    [{ html: "mine=EXEC:bot" }, /--html .* an entrant/],
    [{ csv: dirname(file) }, /a folder/],
    [{ csv: `${file}.ZIP` }, /a zip/],
    [{ csv: `${file}.jsonl` }, /named like a results file/],
    [{ csv: file, html: `${dirname(file)}/./standings` }, /each need a file of their own/],
    [{ csv: file, results: file }, /each need a file of their own/],
  ];
  for (const [flags, reason] of refusals) assert.throws(() => prepareReports(flags), reason);
});

Deno.test("a printed report replaces the table, and one that fails does not stop the others", () => {
  const ledger = new Ledger(headerOf(["ann", "bo"], 2));
  assert.equal(
    printedBy(() => prepareReports({ csv: true })(ledger)).stdout,
    csvReport(ledger.summary(), ledger.header.game),
  );
  const csv = scratchPath("standings.csv");
  const write = prepareReports({ csv, json: true });
  Deno.removeSync(dirname(csv));
  const { stdout } = printedBy(() => assert.throws(() => write(ledger), /Cannot write/));
  assert.equal(JSON.parse(stdout).games, 0);
});

Deno.test(
  "jobs are cut to the limit on open files, and only programs are warned of too few cores",
  {
    ignore: IS_WINDOWS,
  },
  async () => {
    function chosen(asked: number | undefined, programs: number, files = Infinity) {
      function openSync() {
        if (files-- === 0) throw new Error("Too many open files.");
        return { close() {} };
      }
      return withReplaced(
        navigator,
        { hardwareConcurrency: 4 },
        () =>
          withReplaced(Deno, { openSync }, () => {
            let jobs = 0;
            const { stderr } = printedBy(() => jobs = chooseJobs(asked, programs));
            return `${jobs} ${stderr}`.trim();
          }),
      );
    }
    assert.deepEqual([await chosen(undefined, 2), await chosen(5, 0)], ["4", "5"]);
    assert.match(await chosen(5, 1), /^5 With 5 jobs on 4 cores/);
    assert.match(await chosen(5, 2, 68), /^2 The limit .* only 2 jobs, not 5\.[^\n]*$/);
    assert.match(await chosen(5, 2, 67), /^1 The limit/);
    await assert.rejects(chosen(1, 2, 37), /too low to play a game/);
  },
);

Deno.test("what to install is said once for the field, and not for each entrant", () => {
  const problem: Problem = { kind: "missing-tool", reason: "Install Java.", output: [] };
  const entrants = ["ann", "bo\x1b"].map((name) => ({ name, source: name, problem }));
  const { stderr } = printedBy(() => {
    for (const entrant of entrants) announce(entrant, "Java");
    adviseOn(entrants);
  });
  assert.equal(
    stderr,
    "ann: Java. Not tried.\nbo\\x1b: Java. Not tried.\nInstall Java. That leaves 2 submissions untried.\n",
  );
});
