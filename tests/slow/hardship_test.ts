import assert from "node:assert/strict";
import { scratchPath } from "../support/files.ts";
import { RawPeer } from "../support/peer.ts";
import { runHere } from "../support/in_process.ts";
import { ON_LOOPBACK, Process, PROGRAM, run } from "../support/program.ts";

const ignore = Deno.build.os !== "linux";
const BOTS = ["--player", "ai:random", "--opponent", "ai:random", "--games", "100000"];

/** Runs the program as "$@" of a shell script. */
const inShell = (script: string, ...args: string[]) =>
  new Process(["bash", "-c", script, "bash", ...PROGRAM, ...args]);

/** A limit on file size makes a write fail part-way, as a full disk does. */
const onFullDisk = (...args: string[]) =>
  inShell('trap "" XFSZ; ulimit -f 20; exec "$@"', ...args).finished();

Deno.test(
  "a full disk stops a recording with a clear error, and keeps its games",
  { ignore },
  async () => {
    const record = scratchPath("games.jsonl");
    const { code, stderr, json } = await onFullDisk("play", ...BOTS, "--record", record, "--json");
    assert.equal(code, 1);
    assert.match(
      stderr,
      /^Cannot write .*games.jsonl: file too large. What it already holds is safe.\n$/,
    );
    const replayed = await runHere("replay", record, "--json");
    const finished = (games: { result: string }[]) =>
      games.filter(({ result }) => result !== "aborted").length;
    assert.ok(replayed.code === 0 && finished(json()) > 0);
    assert.equal(finished(replayed.json()), finished(json()));
  },
);

Deno.test("a full disk stops a tournament, which then resumes", { ignore }, async () => {
  const command = [
    "tournament",
    "ai:random",
    "ai:random",
    "--games",
    "80",
    "--jobs",
    "1",
    "--results",
    scratchPath("log"),
    "--json",
  ];
  const { code, stderr } = await onFullDisk(...command);
  assert.equal(code, 1);
  assert.match(stderr, /--resume[^]*Cannot write/);
  assert.equal((await run(...command, "--resume")).json()[0].games, 80);
});

Deno.test("a closed or full output is reported in a sentence", { ignore }, async () => {
  for (const script of ['"$@" | head -n 1; exit "${PIPESTATUS[0]}"', '"$@" > /dev/full']) {
    const { code, stderr } = await inShell(script, "play", ...BOTS, "--json").finished();
    assert.equal(code, 1);
    assert.match(
      stderr,
      /^Cannot write to standard output: (broken pipe|no space left on device).\n$/,
    );
  }
});

Deno.test("a server that is short of descriptors says so, and recovers", { ignore }, async () => {
  const server = inShell(
    'ulimit -n 64; exec "$@"',
    "serve",
    "--forever",
    "--player",
    "ai:hunt",
    ...ON_LOOPBACK,
  );
  const port = await server.port();
  const crowd = await Promise.all(Array.from({ length: 80 }, () => RawPeer.connect(port)));
  await server.sees(/127.0.0.1 has too many connections open/);
  for (const peer of crowd) peer.close();
  assert.equal((await runHere("join", `127.0.0.1:${port}`, "--player", "ai:hunt")).code, 0);
  assert.equal((await server.stop()).code, 130);
});
