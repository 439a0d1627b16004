import assert from "node:assert/strict";
import { Audit } from "../../../../lib/battleships/rules/audit.ts";
import { type Cell, CELLS } from "../../../../lib/battleships/rules/cell.ts";
import { Defender } from "../../../../lib/battleships/rules/defender.ts";
import { randomLayout } from "../../../../lib/battleships/rules/fleet.ts";
import type { Answer } from "../../../../lib/battleships/rules/message.ts";
import { ElusiveDefender } from "../../../../lib/battleships/check/elusive_defender.ts";
import { HonestyTrial } from "../../../../lib/battleships/check/honesty.ts";
import { LONE_TUG, SPACED, TOUCHING } from "../../../../lib/battleships/check/plans.ts";
import { Random } from "../../../../lib/common/random.ts";
import { ALL_FLEETS } from "../../../support/property.ts";

/** The verdict when each game is cut off after `shots`, as by an attacker that wins first. */
function verdictOn(
  newDefender: () => { answer(cell: Cell): Answer },
  shots: number,
  random: Random,
) {
  const trial = new HonestyTrial();
  while (!trial.verdict) {
    const [defender, audit] = [newDefender(), new Audit()];
    const answers: Answer[] = [];
    for (const cell of random.shuffled(CELLS).slice(0, shots)) {
      answers.push(defender.answer(cell));
      audit.check(answers.at(-1)!);
      if (answers.at(-1)!.type === "destroyed") break;
    }
    trial.add(answers);
  }
  return trial.verdict;
}

Deno.test("a dodger never contradicts itself, and is caught all the same", () => {
  const random = new Random(1);
  for (const ships of [SPACED, LONE_TUG]) {
    for (const shots of [70, 100]) {
      assert.equal(verdictOn(() => new ElusiveDefender(ships, random), shots, random), "dodges");
    }
  }
});

Deno.test("honest fleets of every size and odd layouts pass", () => {
  const random = new Random(1);
  const fleets = [
    SPACED,
    TOUCHING,
    ...Array(30).fill(LONE_TUG),
    ...ALL_FLEETS.map((types) => randomLayout(random, types)),
  ];
  for (const ships of fleets) {
    for (const shots of [50, 100]) {
      assert.equal(verdictOn(() => new Defender(ships), shots, random), "honest");
    }
  }
});
