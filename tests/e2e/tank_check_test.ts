import assert from "node:assert/strict";
import { dirname } from "node:path";
import { inCheckout, scratchPath } from "../support/files.ts";
import { quoted, run } from "../support/program.ts";
import { findTool } from "../support/tools.ts";

const python = findTool("python3");

interface Judged {
  id: string;
  verdict: string;
  detail?: string;
  likelyCause?: string;
  rerun?: string;
}

async function checkStudent(faults: string, only: string) {
  const words = [python!, inCheckout("tests/support/tank_student.py"), inCheckout("examples")];
  const command = `${quoted(words)} {port} {callback} ${faults}`;
  const result = await run("tank", "check", `exec:${command}`, "--only", only, "--json");
  const cases: Judged[] = result.json()[0].cases;
  const withVerdict = (wanted: string) => cases.filter(({ verdict }) => verdict === wanted);
  return { code: result.code, failed: withVerdict("fail"), noted: withVerdict("note") };
}

/** Its faults, the cases to try, those that must fail, and what must be said of the first. */
const STUDENTS: [string, string, string[], RegExp][] = [
  ["five", "start.players-4", ["start.players-4"], /IndexError at tank_student.py/],
  ["println", "join.request", ["join.request", "messages.commands"], /line break after the #/],
  ["no-hash", "join.request", ["join.request", "messages.commands"], /leaves out the #/],
  ["own-words", "messages", ["messages.commands"], /"MOVE_RIGHT#"/],
  ["deaf", "start", ["start.plays"], /nothing answered on port/],
  ["hasty", "pacing.rate", ["pacing.rate"], /within 0.7 s/],
  ["first-seat", "start.seat-2", ["start.seat-2"], /no pile/],
  [
    "needs-bricks obstacle immortal",
    "start.no-bricks,refusals.obstacle,refusals.too-quick,ending",
    ["start.no-bricks", "refusals.obstacle", "ending.death"],
    /ValueError at tank_bot.py/,
  ],
  [
    "straight forever",
    "driving",
    ["driving.water", "driving.wall", "driving.expired"],
    /drowned at 2,0/,
  ],
];

Deno.test({
  name: "each mistake fails its own case, with its cause, and an oddity is only noted",
  ignore: !python,
  async fn() {
    const mistakes = STUDENTS.map(async ([faults, only, ids, words]) => {
      const { code, failed } = await checkStudent(faults, only);
      assert.deepEqual([code, failed.map(({ id }) => id)], [1, ids], faults);
      assert.match(`${failed[0]!.detail} ${failed[0]!.likelyCause}`, words);
      assert.match(failed[0]!.rerun!, /^battleships tank check .* --only /);
    });
    const oddities = checkStudent("late clock ten", "join.listening,start.size,pacing")
      .then(({ code, noted }) =>
        assert.deepEqual([code, noted.map(({ id }) => id)], [0, [
          "join.listening",
          "start.size",
          "pacing.lockstep",
        ]])
      );
    await Promise.all([...mistakes, oddities]);
  },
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
