import assert from "node:assert/strict";
import { dirname } from "node:path";
import { inCheckout, scratchFile, scratchPath } from "../support/files.ts";
import { runHere } from "../support/in_process.ts";
import { Process, PROGRAM, quoted } from "../support/program.ts";
import { findTool } from "../support/tools.ts";

Deno.test("every command's help has an example", async () => {
  const paths = [[] as string[]];
  for (const path of paths) {
    const { stdout } = await runHere(...path, "--help");
    assert.match(stdout, new RegExp(`Examples?:\n +battleships ${path.join(" ")}`));
    const names = [
      ...(stdout.split("Commands:")[1]?.split("\n\n")[0] ?? "").matchAll(/^ {2}(\w+)/gm),
    ].map(([, name]) => name!);
    paths.push(...names.filter((name) => name !== "help").map((name) => [...path, name]));
  }
  assert.equal(paths.length, 23);
});

Deno.test("bash completes commands, flags and players", async () => {
  const shim = scratchFile("battleships", `#!/bin/sh\nexec ${quoted(PROGRAM)} "$@"\n`);
  Deno.chmodSync(shim, 0o755);
  const script = `PATH=${dirname(shim)}:$PATH; eval "$(battleships completions bash)"
    for COMP_LINE in "$@"; do COMP_POINT=\${#COMP_LINE}; _battleships; echo "\${COMPREPLY[*]}"; done`;
  const lines = ["t", "tank serve --di", "tank play --player ai:g", "tank play --rules "].map((
    line,
  ) => `battleships ${line}`);
  const { stdout } = await new Process(["bash", "-c", script, "bash", ...lines]).finished();
  assert.equal(stdout, "tournament tank\n--dialect\ngreedy\ndocumented original\n");
});

Deno.test("deno install gives a command that works in any folder", {
  ignore: Deno.env.has("BATTLESHIPS_BIN"),
}, async () => {
  const root = scratchPath("deno");
  const install = [
    Deno.execPath(),
    "task",
    "--config",
    inCheckout("deno.json"),
    "install",
    "--root",
    root,
  ];
  const installed = await new Process(install).finished();
  assert.equal(installed.code, 0, installed.stderr);
  const path = `${dirname(Deno.execPath())}:${Deno.env.get("PATH")}`;
  const command = [
    `${root}/bin/battleships`,
    "tournament",
    "ai",
    "ai:random",
    "--games",
    "2",
    "--json",
  ];
  assert.equal((await new Process(command, { PATH: path }).finished()).json()[0].games, 2);
});

const fish = findTool("fish");

Deno.test("fish offers only players after --player, and files where a path is due", {
  ignore: !fish,
}, async () => {
  const shim = scratchFile("battleships", `#!/bin/sh\nexec ${quoted(PROGRAM)} "$@"\n`);
  Deno.chmodSync(shim, 0o755);
  const script = `set PATH ${
    dirname(shim)
  } $PATH; battleships completions fish | source; touch game.jsonl
    for line in $argv; complete -C "battleships $line" | string join " "; end`;
  const { stdout } = await new Process([
    fish!,
    "--no-config",
    "-c",
    script,
    "play --player ",
    "replay ",
  ]).finished();
  assert.equal(stdout, "ai ai:density ai:hunt ai:random human script: web\ngame.jsonl\n");
});
