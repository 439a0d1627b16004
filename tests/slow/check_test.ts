import assert from "node:assert/strict";
import { split } from "shlex";
import { processesMarked, python, variant } from "../support/bots.ts";
import { apartFromStarts, AS_CLIENT, exceptions } from "../support/checker.ts";
import { scratchPath } from "../support/files.ts";
import { PROGRAM, quoted, run, start, startServer } from "../support/program.ts";
import { folderOf, project } from "../support/students.ts";
import { eventually } from "../support/tools.ts";

Deno.test("our own program passes as client and as server", async () => {
  const host = startServer("--forever", "--player", "ai:hunt");
  const join = quoted([...PROGRAM, "join", "{host}:{port}", "--seed", "1", "--player", "ai:hunt"]);
  const [client, server] = await Promise.all([
    exceptions("--client", join),
    host.port().then((port) => exceptions("--connect", `127.0.0.1:${port}`)),
  ]).finally(() => host.stop());
  assert.deepEqual([client, apartFromStarts(server)], [AS_CLIENT, ["framing.bad-input: note"]]);
});

Deno.test("a program that the user starts is checked by --connect and --listen", async () => {
  const server = startServer("--forever", "--player", "ai:random", "--seed", "1");
  assert.deepEqual(
    await exceptions("--connect", `127.0.0.1:${await server.port()}`, "--only", "start"),
    [],
  );
  await server.stop();
  const checker = start(
    "check",
    "--listen",
    "0",
    "--host",
    "127.0.0.1",
    "--only",
    "start.checker-first",
  );
  await run("join", `127.0.0.1:${await checker.port()}`, "--player", "ai");
  assert.match(
    (await checker.finished()).stdout,
    /^pass +start.checker-first\n\n1 passed, 0 failed/,
  );
});

Deno.test(
  "a failure is explained, and its command runs that case again",
  { ignore: !python },
  async () => {
    const junit = scratchPath("report.xml");
    const { stdout } = await run(
      "check",
      "--client",
      variant("Crashes"),
      "--timeout",
      "9",
      "--seed",
      "1",
      "--junit",
      junit,
    );
    assert.match(
      stdout,
      /Rule:[^]*Expected:[^]*exited with status 3[^]*Last frames:[^]*FIRE[^]*Its output: +out of cheese[^]*Likely cause: +It ended, with exit status 3/,
    );
    assert.equal(stdout.match(/^FAIL \S+$/gm)?.length, 1);
    assert.match(
      Deno.readTextFileSync(junit),
      /failures="1"[^]*<failure message="The program closed/,
    );
    assert.match(stdout, /Run again: .* --timeout 9 /);
    const again = await run(...split(/Run again: +battleships (.*)/.exec(stdout)![1]!));
    assert.equal(again.code, 1);
  },
);

Deno.test("a server that never flushes is told so", { ignore: !python }, async () => {
  const buffered = 'self.__dict__.setdefault("out", self.connection.makefile("wb")).write(';
  const folder = folderOf(project(["self.connection.sendall(", buffered], "--serve"));
  const { stdout } = await run(
    "check",
    folder,
    "--role",
    "server",
    "--no-sandbox",
    "--timeout",
    "0.1",
  );
  assert.match(stdout, /FAIL start.player[^]*Likely cause: .*flush after each one/);
});

for (const signal of ["SIGINT", "SIGKILL"] as const) {
  Deno.test(`no process survives ${signal} to the checker`, { ignore: !python }, async () => {
    const mark = crypto.randomUUID();
    const checker = start("check", "--client", variant("Hangs", "{host}", mark), "--timeout", "0");
    await eventually(() => processesMarked(mark).some((line) => line.includes("time.sleep")));
    await checker.stop(signal);
    await eventually(() => processesMarked(mark).length === 0);
  });
}
