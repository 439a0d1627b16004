// Each way to install, tried outside the checkout with no Deno on the PATH. It needs the registry,
// so `deno task test:install` runs it and `deno task test` does not.
import assert from "node:assert/strict";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import config from "../../deno.json" with { type: "json" };
import manifest from "../../package.json" with { type: "json" };
import { IS_WINDOWS } from "../../lib/common/system.ts";
import { findProgram } from "../../lib/programs/command_line.ts";
import { inCheckout, scratchPath } from "../support/files.ts";
import { ON_LOOPBACK, Process } from "../support/program.ts";

const PATH = Deno.env.get("PATH")!.split(delimiter)
  .filter((folder) => !findProgram(join(folder, "deno")) || findProgram(join(folder, "node")))
  .join(delimiter);

async function succeed(...words: string[]) {
  const { code, stdout, stderr } = await new Process(words, { PATH }).finished();
  assert.equal(code, 0, stderr);
  return stdout.trim();
}

const npm = (...args: string[]) => succeed(findProgram("npm")!, ...args);

async function installAndUse(...source: string[]) {
  const prefix = scratchPath("global");
  await npm("install", "--global", "--prefix", prefix, "--prefer-offline", "--no-audit", ...source);
  const command = join(prefix, IS_WINDOWS ? "battleships.cmd" : "bin/battleships");
  const start = (...args: string[]) => new Process([command, ...args], { PATH });
  assert.equal(await succeed(command, "--version"), config.version);
  const games = ["tournament", "ai", "ai:hunt", "--games", "2", "--json"];
  assert.equal(JSON.parse(await succeed(command, ...games)).games, 2);
  assert.equal((await start("play", "--no-such-flag").finished()).code, 2);
  assert.match(await succeed(command, "starter", "my-bot"), /Wrote/);
  const typed = start("play", "--plain");
  await typed.type("q\n");
  assert.match((await typed.finished()).stderr, /You left the game/);
  for (const [signal, status] of IS_WINDOWS ? [] : [["SIGINT", 130], ["SIGTERM", 143]] as const) {
    const lobby = start("lobby", ...ON_LOOPBACK, "--no-open");
    await lobby.port();
    assert.equal((await lobby.stop(signal)).code, status);
  }
  if (IS_WINDOWS) return;
  const log = scratchPath("class.jsonl");
  for (let round = 0; round < 2; round++) {
    const lobby = start("lobby", ...ON_LOOPBACK, "--no-open", "--results", log);
    await lobby.port();
    // This waits for the output to end, which it does only when Deno has.
    assert.equal((await lobby.stop("SIGKILL")).code, 137);
  }
}

Deno.test("the two manifests agree", () => {
  assert.deepEqual([manifest.version, manifest.optionalDependencies.deno], [
    config.version,
    Deno.version.deno,
  ]);
});

Deno.test("from the tarball of npm pack", async () => {
  const folder = dirname(scratchPath("pack"));
  await installAndUse(
    join(folder, await npm("pack", "--silent", "--pack-destination", folder, inCheckout(""))),
  );
});

Deno.test("from a clone, as the README says", () =>
  installAndUse("--install-links", inCheckout("")));

Deno.test("from a git URL", () => installAndUse(`git+${pathToFileURL(inCheckout(".git"))}`));

Deno.test("deno publish would take it", async () => {
  const flags = ["--dry-run", "--allow-dirty"];
  const { code, stderr } = await new Process(
    [Deno.execPath(), "publish", ...flags],
    {},
    inCheckout(""),
  ).finished();
  assert.equal(code, 0, stderr);
});
