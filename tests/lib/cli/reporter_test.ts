import assert from "node:assert/strict";
import { Command } from "commander";
import type { Tally } from "../../../lib/battleships/engine/series.ts";
import type { Outcome } from "../../../lib/battleships/rules/view.ts";
import { explain } from "../../../lib/cli/advice.ts";
import type { GameFlags } from "../../../lib/cli/game_flags.ts";
import { invitation } from "../../../lib/cli/invitation.ts";
import { Reporter } from "../../../lib/cli/reporter.ts";
import { newRun, type Run } from "../../../lib/cli/run.ts";
import { Failure, InputError } from "../../../lib/common/errors.ts";
import type { Person } from "../../../players/local_player.ts";
import { printedBy } from "../../support/in_process.ts";
import { WON_GAME } from "../../support/views.ts";

const LEFT: Outcome = { result: "aborted", fault: "closed", error: "The connection closed." };

function runWith(...flags: string[]): Run {
  const command = flags.reduce((command, flag) => command.option(flag), new Command());
  return Object.assign(newRun(), { command });
}

/** What is printed of games that end in these ways, and then of an error that ends the run. */
function reported(
  flags: Partial<GameFlags>,
  outcomes: Outcome[],
  { people = [], thrown }: { people?: Person[]; thrown?: Error } = {},
) {
  const all = { player: "ai", reveal: true, learning: true, ...flags };
  const reporter = new Reporter(all, people, runWith("--fair"));
  const count = (wanted: string) => outcomes.filter(({ result }) => result === wanted).length;
  const tally = { wins: count("win"), losses: count("loss"), aborted: count("aborted") };
  return printedBy(() => {
    for (const outcome of outcomes) {
      reporter.newGame("Bo")({ type: "end", outcome }, { ...WON_GAME, outcome });
    }
    if (thrown) reporter.fail(thrown);
    else reporter.finish(tally as Tally);
  });
}

Deno.test("a series names each opponent who came, and counts the games that were aborted", () => {
  for (const flags of [{ games: 3 }, { forever: true }]) {
    assert.deepEqual(reported(flags, [{ result: "win" }, LEFT, { result: "loss" }]), {
      stdout:
        "Game 1 with Bo: won in 5 shots.\nGame 3 with Bo: lost to 4 shots.\nWon 1, lost 1, aborted 1.\n",
      stderr: "Game 2 with Bo: The connection closed.\n",
    });
  }
  assert.deepEqual(reported({ games: 1 }, [LEFT]), {
    stdout: "",
    stderr: "The connection closed.\n",
  });
});

Deno.test("a person is spared the details of a closed connection, unless they trace it", () => {
  const people = [{} as Person];
  const told = (flags: Partial<GameFlags>) => reported(flags, [LEFT], { people });
  assert.equal(told({}).stderr, "Your opponent left.\n");
  assert.equal(told({ trace: true }).stderr, "The connection closed.\n");
  assert.equal(JSON.parse(told({ json: true }).stdout).error, LEFT.error);
  assert.equal(reported({}, [{ result: "win" }], { people }).stdout, "");
});

Deno.test("with --json, an error gets one object if a game was still due, and a bad flag none", () => {
  const rows: [games: number, Outcome[], Error, objects: number][] = [
    [1, [], new Failure("Refused."), 1],
    [1, [], new InputError("No such player."), 0],
    [1, [{ result: "win" }], new Failure("Refused."), 1],
    [2, [{ result: "win" }], new Failure("Refused."), 2],
    [2, [LEFT], new Failure(LEFT.error!), 1],
  ];
  for (const [games, outcomes, thrown, objects] of rows) {
    const { stdout } = reported({ games, json: true }, outcomes, { thrown });
    assert.equal(stdout.split("\n").length - 1, objects, stdout);
  }
  assert.equal(reported({}, [], { thrown: new Failure("Refused.") }).stdout, "");
});

Deno.test("advice names only a flag that the running command has", () => {
  const advice = (flag: string) =>
    explain(new Failure("It is taken.", "other-port"), runWith(flag));
  assert.deepEqual(["--port", "--listen", "--wait"].map(advice), [
    "It is taken. Or choose another with --port.",
    "It is taken. Or choose another with --listen.",
    "It is taken.",
  ]);
  assert.match(
    reported({}, [{ ...LEFT, remedy: "fair-play-at-both-ends" }]).stderr,
    /closed\. Use --fair at both ends/,
  );
});

Deno.test("an invitation gives the first address to type, and then any others", () => {
  const addresses = ["ann", "::1", "bo"].map((host) => ({ host, port: 5 }));
  const line = "Listening. To join, type: battleships tank join ann:5";
  assert.equal(invitation("tank join", addresses.slice(0, 1)), line);
  assert.equal(invitation("tank join", addresses), `${line}\nAlso reachable at [::1]:5, bo:5`);
});
