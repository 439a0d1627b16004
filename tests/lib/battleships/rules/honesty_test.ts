import assert from "node:assert/strict";
import { Consistency } from "../../../../lib/battleships/rules/consistency.ts";
import { Auditor } from "../../../../lib/battleships/referee/auditor.ts";
import { type Cell, CELLS } from "../../../../lib/battleships/rules/cell.ts";
import { Defender } from "../../../../lib/battleships/rules/defender.ts";
import {
  type Answerer,
  ElusiveDefender,
} from "../../../../lib/battleships/rules/elusive_defender.ts";
import { randomLayout } from "../../../../lib/battleships/rules/fleet.ts";
import { HonestyTrial } from "../../../../lib/battleships/rules/honesty.ts";
import type { Answer } from "../../../../lib/battleships/rules/message.ts";
import { DOCKYARD, parseShip } from "../../../../lib/battleships/rules/ship.ts";
import { Random } from "../../../../lib/common/random.ts";
import { ALL_FLEETS } from "../../../support/property.ts";

/** The answers to an auditor in one game, which ends after `shots` as if the program had won. */
function audited(newDefender: (answers: Answer[]) => Answerer, shots: number, random: Random) {
  const answers: Answer[] = [];
  const [defender, consistency, auditor] = [
    newDefender(answers),
    new Consistency(),
    new Auditor(random),
  ];
  while (answers.length < shots && answers.at(-1)?.type !== "destroyed") {
    answers.push(defender.answer(auditor.chooseShot({ shots: answers })));
    consistency.check(answers.at(-1)!);
  }
  return answers;
}

function trialOf(
  newDefender: (answers: Answer[]) => Answerer,
  shots: number,
  random: Random,
  games = 60,
) {
  const trial = new HonestyTrial();
  while (trial.games < games && trial.verdict !== "dodges") {
    trial.add(audited(newDefender, shots, random));
  }
  return trial;
}

const random = new Random(1);
const count = (answers: Answer[], type: string) =>
  answers.filter((answer) => answer.type === type).length;
const DODGERS: Record<string, (answers: Answer[]) => boolean> = {
  "always": () => true,
  "once a hit has been followed up": (answers) => count(answers, "hit") > 1,
  "half of the time": () => random.below(2) === 0,
  "for twenty shots": (answers) => answers.length < 20,
  "with its last ship": (answers) => count(answers, "sunk") === 5,
};

for (const [when, dodges] of Object.entries(DODGERS)) {
  Deno.test(`a program that dodges ${when} never contradicts itself, and is caught`, () => {
    const dodger = (answers: Answer[]) => {
      let isDodging = false;
      const defender = new ElusiveDefender(randomLayout(random, DOCKYARD), random, () => isDodging);
      return {
        answer(cell: Cell) {
          isDodging = dodges(answers);
          return defender.answer(cell);
        },
      };
    };
    const trial = trialOf(dodger, 80, random);
    assert.equal(trial.verdict, "dodges");
    assert.match(trial.tally, /random shots found a ship \d+ times?, where .* about \d+ times/);
  });
}

Deno.test("honest fleets of every size, odd layouts and learnt placement show no sign", () => {
  const fixed = ["tug A1 a", "carrier A1 a,cruiser A2 a,destroyer A3 a,sub A4 a,tug D4 a,tug A5 a"]
    .map((ships) => () => new Defender(ships.split(",").map(parseShip)));
  const sized = ALL_FLEETS.map((types) => () => new Defender(randomLayout(random, types)));
  /** It hides where the last auditor fired last. */
  let late: Cell[] = [];
  const learner = (answers: Answer[]) => {
    const layouts = Array.from({ length: 20 }, () => randomLayout(random, DOCKYARD));
    const heat = (ships: Cell[]) =>
      ships.filter(({ x, y }) => late.some((cell) => cell.x === x && cell.y === y)).length;
    const defender = new Defender(layouts.sort((a, b) => heat(a) - heat(b))[0]!);
    return {
      answer(cell: Cell) {
        late = answers.slice(0, 30).map(({ cell }) => cell);
        return defender.answer(cell);
      },
    };
  };
  for (const newDefender of [...fixed, ...sized, learner]) {
    for (const shots of [45, 100]) {
      assert.equal(trialOf(newDefender, shots, random, 6).verdict, "no-sign");
    }
  }
});

Deno.test("an honest program's odds pass any level as rarely as that level says", () => {
  const odds = Array.from(
    { length: 400 },
    () =>
      trialOf(() => new Defender(randomLayout(random, ["submarine", "tug"])), 100, random, 1).odds,
  );
  assert.ok(odds.filter((odds) => odds > 5).length <= 400 / 5);
  const mean = odds.reduce((a, b) => a + b) / odds.length;
  assert.ok(mean > 0.6 && mean < 1.3, `${mean}`);
});

Deno.test("a program is suspected from odds of 1,000, and convicted only from 2,000,000", () => {
  const trial = new HonestyTrial();
  // Ten misses are little evidence, so the odds climb in small steps.
  const misses = CELLS.slice(0, 10).map((cell): Answer => ({ type: "miss", cell }));
  const firstOdds = new Map<string, number>();
  while (trial.verdict !== "dodges") {
    trial.add(misses);
    if (!firstOdds.has(trial.verdict)) firstOdds.set(trial.verdict, trial.odds);
  }
  for (const [verdict, least] of [["suspect", 1000], ["dodges", 2_000_000]] as const) {
    const odds = firstOdds.get(verdict)!;
    assert.ok(odds >= least && odds < 1.3 * least, `${verdict} at ${odds}`);
  }
});

Deno.test("answers that fit no fleet are no evidence", () => {
  const trial = new HonestyTrial();
  trial.add([]);
  trial.add(Array.from({ length: 25 }, () => ({ type: "hit", cell: { x: 0, y: 0 } })));
  assert.deepEqual([trial.games, trial.odds], [0, 1]);
});
