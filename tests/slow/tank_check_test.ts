import assert from "node:assert/strict";
import { dirname } from "node:path";
import { inCheckout, scratchPath } from "../support/files.ts";
import { quoted, run } from "../support/program.ts";
import { findTool } from "../support/tools.ts";

const python = findTool("python3");

// Each case is tried in memory, in tests/lib/tank/check. These show it with real processes.
Deno.test("a crash is reported with its place, in a client that is called back", {
  ignore: !python,
}, async () => {
  const words = [python!, inCheckout("tests/support/tank_student.py"), inCheckout("examples")];
  const command = `exec:${quoted(words)} {port} {callback}`;
  const { code, json } = await run("tank", "check", command, "--only", "start.no-bricks", "--json");
  const [{ id, verdict, likelyCause, rerun }, ...others] = json()[0].cases;
  assert.deepEqual([code, id, verdict, others], [1, "start.no-bricks", "fail", []]);
  assert.match(likelyCause, /ValueError at tank_bot.py/);
  assert.match(rerun, /^battleships tank check .* --only start.no-bricks/);
});

/** The verdicts on a client with one of the faults in `tank_threads.py`. */
async function verdictsOn(fault: string, ...ids: string[]): Promise<string[]> {
  const words = [
    python!,
    inCheckout("tests/support/tank_threads.py"),
    inCheckout("examples"),
    fault,
  ];
  const only = ids.flatMap((id) => ["--only", id]);
  const { json } = await run("tank", "check", `exec:${quoted(words)} {port}`, ...only, "--json");
  return json()[0].cases.map(({ verdict }: { verdict: string }) => verdict);
}

Deno.test("an exception that was caught at the start is a crash when it is fatal", {
  ignore: !python,
}, async () => {
  const verdicts = await verdictsOn("caught-then-fatal", "join.full", "ending");
  assert.deepEqual(verdicts, ["fail", "fail", "pass"]);
});

Deno.test("side threads' exceptions, among much other output, are blamed on no event", {
  ignore: !python,
}, async () => {
  const verdicts = await verdictsOn("chatty-side-thread", "join.full", "join.finished", "ending");
  assert.deepEqual(verdicts, Array(4).fill("pass"));
});

Deno.test("a timer that shoots for a dead reader does not play", { ignore: !python }, async () => {
  const verdicts = await verdictsOn(
    "dead-reader",
    "start.plays",
    "start.players-2",
    "ending.finished",
  );
  assert.deepEqual(verdicts, ["fail", "not run", "fail"]);
});

Deno.test({
  name: "both starters get full marks",
  ignore: !python || !findTool("javac"),
  async fn() {
    const folder = dirname(scratchPath("class"));
    for (const [student, file] of [["ann", "tank_bot.py"], ["bob", "TankBot.java"]]) {
      Deno.mkdirSync(`${folder}/${student}`);
      Deno.copyFileSync(inCheckout(`examples/${file}`), `${folder}/${student}/${file}`);
    }
    const [{ students }] = (await run("tank", "grade", folder, "--json")).json();
    assert.deepEqual(students.map(({ mark }: { mark: number }) => mark), [100, 100]);
  },
});
