import assert from "node:assert/strict";
import { Command } from "commander";
import { addCheckingFlags, givenFlags, rerunFor } from "../../../lib/cli/check/flags.ts";
import {
  CHECKED_BATTLESHIPS,
  CHECKED_TANK,
  type CheckedGame,
} from "../../../lib/cli/check/games.ts";
import { openGradebook } from "../../../lib/cli/check/gradebook.ts";
import { inCheckout } from "../../support/files.ts";
import { holdPort } from "../../support/held_port.ts";
import { runHere } from "../../support/in_process.ts";
import { resultFailing } from "../check/fixtures.ts";

Deno.test("a check that cannot run gives status 2, and says why", async () => {
  using closed = await holdPort();
  const cases: [string[], RegExp][] = [
    [["--client", "no-such-program"], /no such program/],
    [["--client", "sh missing.sh"], /"missing.sh": there is no such file/],
    [
      ["--client", "sh -c 'echo sorry; exit 4' {port}"],
      /exited with status 4 and did not connect.*\n +sorry/,
    ],
    [
      ["--server", "sh -c 'sleep 600' {port}", "--startup-timeout", "0.2"],
      /listen on 127.0.0.1:\d+ within 0.2 s/,
    ],
    [["--connect", closed.address, "--startup-timeout", "0.2"], /refused/],
    [["--client", "sh", "--only", "nonsense"], /No case matches/],
    [[], /exactly one/],
  ];
  for (const [args, message] of cases) {
    const { code, stderr } = await runHere("check", ...args);
    assert.equal(code, 2, stderr);
    assert.match(stderr, message);
  }
  assert.match(
    (await runHere("check", "--list", "--only", "ending")).stdout,
    /^ending.destroyed-fleet +The last/,
  );
});

Deno.test("--only takes commas and repeats, and lists each case once, in the usual order", async () => {
  const listedFor = async (...flags: string[]): Promise<string[]> =>
    (await runHere("check", "--list", "--json", ...flags)).json()[0];
  assert.deepEqual(
    await listedFor("--only", "ending,framing.length-form", "--only", "ending.destroyed-fleet"),
    (await listedFor()).filter((id) => /^ending\.|^framing\.length-form$/.test(id)),
  );
});

Deno.test("a line to run a case again keeps the flags that were given, and no defaults", () => {
  const command = addCheckingFlags(new Command(), CHECKED_BATTLESHIPS.checker)
    .parse(["--no-sandbox", "--timeout", "0.5"], { from: "user" });
  const flags = givenFlags(command, ["timeout", "startupTimeout", "run", "sandbox"]);
  const lineFor = (game: CheckedGame, project?: string) =>
    rerunFor(game, project, flags)("a.b", { ...resultFailing(), role: "server" });
  const end = "--timeout 0.5 --no-sandbox --only a.b --seed 7";
  assert.equal(lineFor(CHECKED_BATTLESHIPS, "bot"), `battleships check bot --role server ${end}`);
  assert.equal(lineFor(CHECKED_BATTLESHIPS), `battleships check ${end}`);
  assert.equal(lineFor(CHECKED_TANK, "bot"), `battleships tank check bot ${end}`);
});

Deno.test("--gradebook needs --out, and --column needs --gradebook", async () => {
  const gradebook = inCheckout("tests/samples/sheets/canvas.csv");
  await assert.rejects(openGradebook({ column: "Essay" }, "Darts"), /that --gradebook gives/);
  await assert.rejects(openGradebook({ gradebook }, "Darts"), /needs --out/);
  const flags = { gradebook, out: "marks", json: true };
  await assert.rejects(openGradebook(flags, "Darts"), /Name it with --column/);
  assert.equal(
    (await openGradebook({ ...flags, column: "Essay" }, "Darts"))!.column,
    "Essay (4401)",
  );
});
