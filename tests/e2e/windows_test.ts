// What went wrong on Windows. These run on every system.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { replaceFile } from "../../lib/common/report_file.ts";
import { IS_WINDOWS } from "../../lib/common/system.ts";
import { sleep } from "../../lib/common/wait.ts";
import { connect } from "../../lib/net/sockets.ts";
import { joinCommand, splitCommand } from "../../lib/programs/command_line.ts";
import { inCheckout, scratchFile, scratchPath } from "../support/files.ts";
import { runHere } from "../support/in_process.ts";
import { start } from "../support/program.ts";
import { fc } from "../support/property.ts";
import { findTool } from "../support/tools.ts";

Deno.test("a command is split and joined with the quotes of Windows", async () => {
  const split = (text: string) => splitCommand(text, true);
  assert.deepEqual(split(String.raw`py C:\O'Brien\bot.py "C:\My Bots\x" 'a b' {port}`), [
    "py",
    String.raw`C:\O'Brien\bot.py`,
    String.raw`C:\My Bots\x`,
    "a b",
    "{port}",
  ]);
  assert.throws(() => split('py "bot.py'), /quote is not closed/);
  assert.equal(joinCommand(["check", "py bot.py {port}"], true), 'check "py bot.py {port}"');
  await fc.assert(fc.property(fc.array(fc.string()), (words) => {
    assert.deepEqual(split(joinCommand(words, true)), words);
  }));
});

Deno.test("report expands a wildcard that the shell did not", async () => {
  const folder = dirname(scratchPath("shares"));
  for (const share of [1, 2]) {
    const flags = ["--games", "2", "--match-size", "1", "--seed", "1", "--shard", `${share}/2`];
    await runHere(
      "tournament",
      "ai:hunt",
      "ai:random",
      ...flags,
      "--results",
      join(folder, `share-${share}.jsonl`),
    );
  }
  const [{ games }] =
    (await runHere("tournament", "report", join(folder, "share-*.jsonl"), "--json"))
      .json();
  assert.equal(games, 2);
});

Deno.test("a report that cannot replace the old one is kept beside it", () => {
  const path = scratchPath("marks.csv");
  Deno.mkdirSync(join(path, "in the way"), { recursive: true });
  assert.throws(() => replaceFile(path, "new"), /open in another program.*marks \(2\)\.csv/);
  assert.equal(Deno.readTextFileSync(join(dirname(path), "marks (2).csv")), "new");
});

const python = findTool("python3");

Deno.test({
  name: "python3 is found under any of its names, and a path may have an apostrophe",
  ignore: !python,
  async fn() {
    const bot = scratchFile("O'Brien.py", Deno.readFileSync(inCheckout("examples/bot.py")));
    const command = `exec:python3 ${IS_WINDOWS ? bot : `"${bot}"`} {host} {port}`;
    const { stderr, json } = await runHere(
      "play",
      "--player",
      command,
      "--opponent",
      "ai:hunt",
      "--json",
    );
    assert.match(json()[0].result, /win|loss/, stderr);
  },
});

Deno.test({
  name: "a CSV that is held open, as Excel holds it, does not lose the report",
  ignore: !IS_WINDOWS || !python,
  async fn() {
    const csv = scratchFile("standings.csv", "old");
    // Python opens a file so that it can be written, but not replaced.
    const holder = new Deno.Command(python!, {
      args: ["-c", "import sys; f = open(sys.argv[1]); print(flush=True); input()", csv],
      stdin: "piped",
      stdout: "piped",
      stderr: "null",
    }).spawn();
    for await (const _ of holder.stdout) break;
    const { stderr } = await start("tournament", "ai:hunt", "ai:random", "--csv", csv).finished();
    await holder.stdin.close();
    await holder.status;
    assert.match(stderr, /The new one is .*standings \(2\)\.csv/);
    assert.match(Deno.readTextFileSync(csv.replace(".csv", " (2).csv")), /Rank,Name/);
  },
});

Deno.test("a connection that is slow to be made is not taken for refused", async () => {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const { port } = listener.addr;
  const real = Deno.connect;
  const slow = (options: Deno.ConnectOptions) => sleep(300).then(() => real(options));
  Object.assign(Deno, { connect: slow });
  try {
    using connection = await connect({ host: "127.0.0.1", port });
    assert.equal(connection.remoteAddr.port, port);
  } finally {
    Object.assign(Deno, { connect: real });
  }
});
