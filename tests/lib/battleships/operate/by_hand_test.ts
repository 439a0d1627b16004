import assert from "node:assert/strict";
import { BATTLESHIPS_CHECKER as CHECKER } from "../../../../lib/battleships/check/checker.ts";
import { CELLS, formatCell } from "../../../../lib/battleships/rules/cell.ts";
import { failuresIn } from "../../../../lib/check/result.ts";
import { launchedSubject } from "../../../../lib/check/subject.ts";
import { Gate } from "../../../../lib/common/gate.ts";
import type { AfterStop, HumanOperator } from "../../../../lib/programs/operate/human_operator.ts";
import { RoleSkipped } from "../../../../lib/programs/evidence.ts";
import { fakeMachine } from "../../../support/fake_machine.ts";
import { virtualTest } from "../../../support/virtual_time.ts";
import type { StudentBot } from "../check/student_bot.ts";
import { consoleGame } from "./console_game.ts";
import { byMenu, MISTAKES, SQUARES } from "./styles.ts";

const CORNERS = ["A1", "A2", "J10", "J9"];

interface Habits {
  /** Their shots in each go at the game that they should win. When these run out, they press Ctrl-C. */
  readonly goes?: string[][];
  readonly afterStop?: AfterStop;
}

/** Types as a person who is told what to do would, and owns up to no slip. */
async function checkedByHand(
  Bot?: typeof StudentBot,
  { goes = [CORNERS], afterStop }: Habits = {},
) {
  const { machine, typed } = fakeMachine(consoleGame({ role: byMenu, shot: SQUARES.shot, Bot }));
  const [briefs, questions]: string[][] = [[], []];
  const person: HumanOperator = {
    hasTerminal: false,
    takeOver(program) {
      const isToWin = /You will win/.test(briefs!.at(-1)!);
      const cells = isToWin ? [...goes.shift()!] : CELLS.map(formatCell);
      const answers = {
        "> ": () => "2",
        "address: ": () => "127.0.0.1",
        "shot: ": () => cells.shift(),
        "(y/n) ": () => "n",
      };
      program.onOutput = (text) => {
        const [, answer] = Object.entries(answers).find(([end]) => text.endsWith(end)) ?? [];
        if (!answer) return;
        const line = answer();
        setTimeout(() => line ? program.type(`${line}\n`) : program.stopByHand(), 5000);
      };
    },
    tell: (text) => void briefs!.push(text),
    confirm: (question) => Promise.resolve(questions!.push(question) < 0),
    askAfterStop: () => Promise.resolve(afterStop!),
  };
  const launch = {
    label: "",
    command: { words: ["game"] },
    input: "",
    role: "client",
    fixedPort: 3333,
    rolesByHand: ["client", "server"],
  } as const;
  const { signal } = new AbortController();
  const limits = { signal, usualPort: 3333, startupMs: 300_000, timeoutMs: 300_000, person };
  const cases = CHECKER.cases.map(({ id }) => id);
  const options = { ...limits, cases, seed: 1, gate: new Gate() };
  const result = await CHECKER.check(launchedSubject(launch, machine, limits), options);
  return {
    ...result,
    failed: failuresIn(result).map(({ id }) => id),
    typed,
    questions,
    briefs: briefs!,
  };
}

virtualTest("by hand, two games try every rule about answering and ending", async () => {
  const { games, failed, cases, typed, briefs } = await checkedByHand();
  assert.deepEqual([games, failed], [2, []]);
  assert.deepEqual(briefs.map((text) => text.split("\n")[0]), [
    "Game 1 of 4, as the client",
    "Game 2 of 4, as the client",
  ]);
  assert.ok(typed.length < 90, `${typed.length} lines were typed`);
  const untried = cases.filter(({ id, verdict }) => /^(def|end)/.test(id) && verdict !== "pass");
  assert.deepEqual(untried, []);
});

virtualTest("by hand, a person who strays is told where to fire, and still wins", async () => {
  const goes = [["A1", "B1", "F7", "H9", "F8"]];
  const { failed, briefs } = await checkedByHand(undefined, { goes });
  assert.deepEqual([failed, briefs.length], [[], 3]);
  assert.match(briefs[2]!, /Your shot number 3 hit a ship that is still afloat/);
});

virtualTest("by hand, Ctrl-C costs nothing unless the person calls it a hang", async () => {
  const stopped = (afterStop: AfterStop) =>
    checkedByHand(undefined, { goes: [["A1", "B1", "F7", "H9"], CORNERS], afterStop });
  const again = await stopped("again");
  assert.deepEqual([again.failed, again.questions], [[], []]);
  await assert.rejects(stopped("skip"), RoleSkipped);
  const hung = await stopped("hang");
  assert.deepEqual(hung.failed, ["attacking.finishes"]);
  assert.doesNotMatch(JSON.stringify(failuresIn(hung)), /143|exit|closed/);
});

virtualTest("by hand, a mistake is named", async () => {
  const { failed } = await checkedByHand(MISTAKES["defending.wreck-extent"]);
  assert.deepEqual(failed, ["defending.wreck-extent"]);
});

virtualTest(
  "by hand, a crash is blamed only once the person has said that it was no slip",
  async () => {
    const { failed, questions } = await checkedByHand(MISTAKES["defending.sinking"]);
    assert.deepEqual(failed, ["defending.sinking"]);
    assert.match(questions![0]!, /If that was a slip of yours/);
  },
);
