import assert from "node:assert/strict";
import { BATTLESHIPS_CHECKER as CHECKER } from "../../../../lib/battleships/check/checker.ts";
import { CELLS, formatCell } from "../../../../lib/battleships/rules/cell.ts";
import { failuresIn } from "../../../../lib/check/result.ts";
import { launchedSubject } from "../../../../lib/check/subject.ts";
import { Gate } from "../../../../lib/common/gate.ts";
import type { HumanOperator } from "../../../../lib/programs/operate/human_operator.ts";
import { fakeMachine } from "../../../support/fake_machine.ts";
import { virtualTest } from "../../../support/virtual_time.ts";
import type { StudentBot } from "../check/student_bot.ts";
import { consoleGame } from "./console_game.ts";
import { byMenu, MISTAKES, SQUARES } from "./styles.ts";

/** Types as a person who is told what to do would, and owns up to no slip. */
async function checkedByHand(Bot?: typeof StudentBot) {
  const { machine, typed } = fakeMachine(consoleGame({ role: byMenu, shot: SQUARES.shot, Bot }));
  const [briefs, questions]: string[][] = [[], []];
  const person: HumanOperator = {
    hasTerminal: false,
    takeOver(program) {
      const isToWin = /You will win/.test(briefs!.at(-1)!);
      const cells = isToWin ? ["C3", "D3", "H8", "H9"] : CELLS.map(formatCell);
      const answers = {
        "> ": () => "2",
        "address: ": () => "127.0.0.1",
        "shot: ": () => cells.shift(),
        "(y/n) ": () => "n",
      };
      program.onOutput = (text) => {
        const [, answer] = Object.entries(answers).find(([end]) => text.endsWith(end)) ?? [];
        if (answer) setTimeout(() => program.type(`${answer()}\n`), 5000);
      };
    },
    tell: (text) => void briefs!.push(text),
    confirm: (question) => Promise.resolve(questions!.push(question) < 0),
  };
  const launch = {
    label: "",
    command: { words: ["game"] },
    input: "",
    role: "client",
    fixedPort: 3333,
  } as const;
  const { signal } = new AbortController();
  const limits = { signal, usualPort: 3333, startupMs: 300_000, timeoutMs: 300_000, person };
  const cases = CHECKER.cases.map(({ id }) => id);
  const options = { ...limits, cases, seed: 1, gate: new Gate() };
  const result = await CHECKER.check(launchedSubject(launch, machine, limits), options);
  return { ...result, failed: failuresIn(result).map(({ id }) => id), typed, questions };
}

virtualTest("by hand, two games try every rule about answering and ending", async () => {
  const { games, failed, cases, typed } = await checkedByHand();
  assert.deepEqual([games, failed], [2, []]);
  assert.ok(typed.length < 90, `${typed.length} lines were typed`);
  const untried = cases.filter(({ id, verdict }) => /^(def|end)/.test(id) && verdict !== "pass");
  assert.deepEqual(untried, []);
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
