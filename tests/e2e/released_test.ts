// The names that programs written against a release rely on. Add to them; never take from them.
import assert from "node:assert/strict";
import type { Command } from "commander";
import { BATTLESHIPS_CHECKER } from "../../lib/battleships/check/checker.ts";
import { buildProgram } from "../../lib/cli/main.ts";
import { newRun } from "../../lib/cli/run.ts";
import * as battleships from "../../lib/mod.ts";
import * as tank from "../../lib/tank.ts";
import { TANK_CHECKER } from "../../lib/tank/check/checker.ts";
import { inCheckout } from "../support/files.ts";
import { assertKept } from "../support/released.ts";

/** `--games <` takes a value, `--csv [` may take one, and `--rules=original` is one choice. */
function flagsOf({ options }: Command) {
  return options.flatMap(({ long, required, optional, argChoices = [] }) => [
    `${long}${required ? " <" : optional ? " [" : ""}`,
    ...argChoices.map((choice) => `${long}=${choice}`),
  ]);
}

function commandsUnder(parent: Command, path: string[] = []): [string, string[]][] {
  return parent.commands.flatMap((command) => {
    const words = [...path, command.name()];
    const choices = command.registeredArguments.flatMap(({ argChoices = [] }) => argChoices);
    return [[words.join(" "), [...flagsOf(command), ...choices]], ...commandsUnder(command, words)];
  });
}

/** Types leave nothing to look at in a running program, so this reads the source. */
function exportsOf(path: string) {
  const source = Deno.readTextFileSync(inCheckout(path));
  const lists = source.match(/(?<=^export (type )?\{)[^}]*/gm) ?? [];
  const declared = source.match(
    /(?<=^export (async )?(function|interface|const|class|type) )\w+/gm,
  );
  const listed = lists.flatMap((names) => names.replace(/type |\w+ as /g, "").match(/\w+/g)!);
  return [...listed, ...declared ?? []].sort();
}

Deno.test("every released command still has each of its flags and choices", () => {
  const commands = commandsUnder(buildProgram(newRun(), "1.0.0"));
  assertKept("released_flags.json", Object.fromEntries(commands));
});

Deno.test("the cases of both checkers keep their ids", () => {
  assertKept("released_cases.json", {
    battleships: BATTLESHIPS_CHECKER.cases.map(({ id }) => id),
    tank: TANK_CHECKER.cases.map(({ id }) => id),
  });
});

Deno.test("the Battleships library exports what is promised, and no more", () => {
  const values = "Failure Fleet InputError PeerError Random bot cellsOf formatCell hitChances " +
    "join lengthOf parseCell play serve untriedCells";
  const types = "Answer Cell GameEvent GameView JoinOptions NewPlayer Outcome Player " +
    "SeriesOptions ServeOptions Ship ShipType Tally";
  assert.deepEqual(Object.keys(battleships), values.split(" "));
  assert.deepEqual(exportsOf("lib/mod.ts"), `${values} ${types}`.split(" ").sort());
});

Deno.test("the tank library exports what is promised, and no more", () => {
  const values = "PRESETS bot join play routeTo serve";
  const types = "Cell Command GameOptions JoinOptions PlacedItem Rules Scene ServeOptions " +
    "TankPlayer TankState";
  assert.deepEqual(Object.keys(tank), values.split(" "));
  assert.deepEqual(exportsOf("lib/tank.ts"), `${values} ${types}`.split(" ").sort());
});
