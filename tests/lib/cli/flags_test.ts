import assert from "node:assert/strict";
import { Command } from "commander";
import { limitMs, secondsValue, wholeNumber } from "../../../lib/cli/flags.ts";
import { addRuleFlags, rulesFrom } from "../../../lib/cli/tank/rule_flags.ts";
import { PRESETS } from "../../../lib/tank/rules/rules.ts";
import { scratchPath } from "../../support/files.ts";
import { runHere } from "../../support/in_process.ts";

Deno.test("numbers and seconds are taken up to their limits, and no further", () => {
  assert.deepEqual(["2", "1000"].map(wholeNumber(2, 1000)), [2, 1000]);
  for (const text of ["1", "1001", "2.5", "1e2", ""]) {
    assert.throws(() => wholeNumber(2, 1000)(text), /from 2 to 1,000\./);
  }
  assert.throws(() => wholeNumber(1)("0"), /from 1 up\./);
  assert.deepEqual(["0", ".5", "5.", "1000000"].map(secondsValue), [0, 0.5, 5, 1_000_000]);
  for (const text of ["1000000.1", "-1", ".", "5s"]) {
    assert.throws(() => secondsValue(text), /seconds/);
  }
  assert.deepEqual([undefined, 0, 1.5].map(limitMs), [undefined, undefined, 1500]);
});

Deno.test("flags change a preset's rules, and a named rule has the last word", () => {
  assert.deepEqual(rulesFrom({ rules: "original" }), PRESETS.original);
  const flags = {
    rules: "documented",
    size: 12,
    players: 2,
    duration: 1.5,
    startDelay: 0,
  } as const;
  assert.deepEqual(
    rulesFrom(flags),
    { ...PRESETS.documented, size: 12, players: 2, durationMs: 1500, startDelayMs: 0 },
  );
  assert.equal(rulesFrom({ ...flags, rule: ["size=13", "size=14"] }).size, 14);
  assert.throws(() => rulesFrom({ ...flags, rule: ["speed=1"] }), /"speed" is not a rule/);
});

Deno.test("Tab completes commands, flags and values, and leaves paths to the shell", async () => {
  for (
    const [line, choices] of [
      ["tank jo", "join"],
      ["play --player ai:h", "ai:hunt"],
      ["tank play --player ai:h", "ai:hunter"],
      ["tank play --rules o", "original"],
      ["play --seed ", ""],
      ["replay ", ""],
      ["replay --ent", "--entrant"],
      ["completions z", "zsh"],
      ["play --opponent sc", "script:"],
      ["play --json --see", "--seed"],
      ["comp", "completions"],
    ] as const
  ) {
    const { stdout } = await runHere("complete", "--", ...line.split(" "));
    assert.equal(stdout.trim(), choices, line);
  }
});

Deno.test("one game of bots is told shot by shot, and a series in a line each", async () => {
  const play = (...flags: string[]) =>
    runHere("play", "--player", "ai:hunt", "--opponent", "ai:random", "--seed", "1", ...flags);
  const games = (await play("--games", "2", "--json")).json();
  assert.equal(
    (await play("--games", "2")).stdout,
    `Game 1: won in ${games[0].shots} shots.\nGame 2: won in ${
      games[1].shots
    } shots.\nWon 2, lost 0.\n`,
  );
  const { stdout } = await play();
  assert.equal(stdout.match(/^You fire at/gm)!.length, games[0].shots);
  assert.equal(stdout.match(/^They fire at/gm)!.length, games[0].opponentShots);
  assert.ok(stdout.endsWith(`You win in ${games[0].shots} shots.\n`));
});

Deno.test("every --rule counts, and the last one for a name wins", () => {
  const words = "--rule size=13 --rule players=2 --rule size=14 --size 15".split(" ");
  const { size, players } = rulesFrom(
    addRuleFlags(new Command()).parse(words, { from: "user" }).opts(),
  );
  assert.deepEqual([size, players], [14, 2]);
});

Deno.test("flags that cannot go together, or make no sense, are refused with the reason", async () => {
  const refusals = {
    "play --player HUMAN --opponent Human": /Two people at one terminal/,
    "play --player ai --no-learning --memory m": /--memory .* cannot be used with .*--no-learning/,
    "tournament ai ai --seed 1 --shard 0/2": /Give K\/N/,
    "tournament ai ai --seed 1 --shard 3/2": /Give K\/N/,
    "tournament ai ai --seed 1 --shard 1/2 --sprt": /--sprt.* cannot be used with/,
    "tournament ai ai ai --sprt": /exactly two entrants/,
    "tank tournament ai ai --players 1": /--players of 2 or more/,
    "grade x --class --one": /--class.* cannot be used with/,
    "grade x --unfinished-penalty 101": /from 0 to 100/,
    "replay x --web --json": /--web.* cannot be used with/,
    "check --list --only end": /No case matches "end"\. See check --list/,
    "tank check --list --only x": /See tank check --list/,
  };
  for (const [line, reason] of Object.entries(refusals)) {
    const { code, stderr } = await runHere(...line.split(" "));
    assert.match(stderr, reason, line);
    assert.equal(code, 2, line);
  }
});

Deno.test("a starter bot is for the game and language asked, and never replaces one's work", async () => {
  const folder = scratchPath("my bot");
  assert.match(
    (await runHere("tank", "starter", folder, "--language", "java")).stdout,
    /TankBot\.java\. Try it with: battleships tank check ['"].*my bot['"]\n$/,
  );
  Deno.writeTextFileSync(`${folder}/bot.py`, "mine");
  const { code } = await runHere("starter", folder);
  assert.deepEqual([code, Deno.readTextFileSync(`${folder}/bot.py`)], [2, "mine"]);
  assert.match((await runHere("tank", "starter", folder)).stderr, /also has bot\.py/);
});
