import assert from "node:assert/strict";
import { Consistency, firstLie } from "../../../../lib/battleships/rules/consistency.ts";
import { CELLS, formatCell } from "../../../../lib/battleships/rules/cell.ts";
import { Chart } from "../../../../lib/battleships/rules/chart.ts";
import { Defender } from "../../../../lib/battleships/rules/defender.ts";
import { ruleOf } from "../../../../lib/battleships/rules/fault.ts";
import { type Answer, describeMessage } from "../../../../lib/battleships/rules/message.ts";
import { parseShip } from "../../../../lib/battleships/rules/ship.ts";
import { findWitness } from "../../../../lib/battleships/rules/witness.ts";
import { Random } from "../../../../lib/common/random.ts";
import { ALL_FLEETS, anyBarrage, anyFleet, anyFleetOf, fc } from "../../../support/property.ts";
import { answerOf, peerErrorOf } from "./fixtures.ts";
import { berthsIn, fleetsIn, trueAnswer } from "./oracle.ts";

const EVERY_CELL = CELLS.map(formatCell);

function consistencyOf(answers: Answer[]) {
  const consistency = new Consistency();
  for (const answer of answers) consistency.check(answer);
  return consistency;
}

const consistency = (...lines: string[]) => consistencyOf(lines.map(answerOf));

/** A few cells close together. Once all others are missed, every fleet can be listed. */
function pondOf(random: Random) {
  const [width, height] = random.pick([[5, 3], [3, 5], [4, 4], [7, 2], [2, 7]] as const);
  const [left, top] = [random.pick([0, 2, 10 - width]), random.pick([0, 2, 10 - height])];
  const box = CELLS.filter(({ x, y }) =>
    x >= left && x < left + width && y >= top && y < top + height
  );
  return random.shuffled(box).slice(0, random.between(7, 13));
}

Deno.test("an honest defender is never accused, with any of the 32 fleets", async () => {
  for (const types of ALL_FLEETS) {
    const property = fc.property(anyFleetOf(types), anyBarrage, ({ ships }, shots) => {
      const [consistency, defender] = [new Consistency(), new Defender(ships)];
      const isOver = shots.some((cell) => {
        const answer = defender.answer(cell);
        consistency.check(answer);
        return answer.type === "destroyed";
      });
      assert.ok(isOver);
    });
    await fc.assert(property, { numRuns: 25 });
  }
});

Deno.test("the oracle counts the fleets that can be counted by hand", () => {
  // Either Tug alone lies 3 ways on four cells in a row, and the two together 2 ways.
  assert.equal(fleetsIn(CELLS.slice(0, 4)).length, 8);
  // On five: 2 × 4 for one Tug, 6 for both, and 2 × 2 for a Tug and the Submarine.
  assert.equal(fleetsIn(CELLS.slice(0, 5)).length, 18);
});

Deno.test("an answer is accepted if, and only if, some legal fleet would give it", () => {
  const seen = new Set();
  for (let seed = 0; seed < 40; seed++) {
    const random = new Random(seed);
    const pond = pondOf(random);
    let fleets = fleetsIn(pond);
    if (fleets.length === 0) continue;
    const answers: Answer[] = CELLS.filter((cell) => !pond.includes(cell))
      .map((cell) => ({ type: "miss", cell }));
    const earlier: typeof pond = [];
    let consistency = consistencyOf(answers);
    for (const cell of random.shuffled([...pond, random.pick(pond)])) {
      const truths = fleets.map((fleet) => trueAnswer(fleet, earlier, cell));
      const texts = truths.map((truth) => JSON.stringify(truth));
      const lawful = new Map(texts.map((text, n) => [text, truths[n]!]));
      const ships = [
        random.pick(berthsIn(pond)).ship,
        ...[...lawful.values()].flatMap((truth) => truth.ship ?? []),
      ];
      const candidates: Answer[] = [
        ...(["miss", "hit", "repeat"] as const).map((type) => ({ type, cell })),
        ...ships.flatMap((ship) =>
          (["sunk", "destroyed"] as const).map((type) => ({ type, cell, ship }))
        ),
      ];
      for (const answer of candidates) {
        const error = peerErrorOf(() => consistency.check(answer));
        const story = [...answers.slice(100 - pond.length), answer].map(describeMessage).join("; ");
        assert.equal(!error, lawful.has(JSON.stringify(answer)), `Seed ${seed}: ${story}`);
        seen.add(error?.fault.kind ?? answer.type);
        consistency = consistencyOf(answers);
      }
      const [text, answer] = random.pick([...lawful]);
      if (answer.type === "destroyed") break;
      fleets = fleets.filter((_, n) => texts[n] === text);
      consistency.check(answer);
      answers.push(answer);
      earlier.push(cell);
    }
  }
  for (const kind of ["sunk", "destroyed", "impossible", "hits-left", "no-tug", "extra-ship"]) {
    assert.ok(seen.has(kind), `No case of ${kind} came up.`);
  }
});

Deno.test("a witness is found if, and only if, some legal fleet fits the hits and misses", () => {
  const verdicts = Array.from({ length: 300 }, (_, seed) => {
    const random = new Random(seed);
    const pond = pondOf(random).slice(0, 11);
    const hits = pond.slice(0, random.below(8));
    const fits = fleetsIn(pond).some((fleet) =>
      hits.every((cell, n) => trueAnswer(fleet, hits.slice(0, n), cell).type === "hit")
    );
    const chart = new Chart([
      ...CELLS.filter((cell) => !pond.includes(cell)).map((cell) => ({
        type: "miss" as const,
        cell,
      })),
      ...hits.map((cell) => ({ type: "hit" as const, cell })),
    ]);
    assert.equal(findWitness(chart) !== undefined, fits, `Seed ${seed}`);
    return fits;
  });
  assert.equal(new Set(verdicts).size, 2);
});

Deno.test("hits that leave no room for a Tug are impossible", () => {
  const misses = EVERY_CELL.slice(3).map((cell) => `miss ${cell}`);
  assert.equal(peerErrorOf(() => consistency(...misses, "hit A1")), undefined);
  assert.equal(
    peerErrorOf(() => consistency(...misses, "hit A1", "hit B1"))?.fault.kind,
    "impossible",
  );
});

Deno.test("six ships afloat can take 14 hits, and no more", () => {
  const rows = ["ABCD", "ABC", "ABC", "AB", "A", "A"];
  const hits = rows.flatMap((columns, y) => [...columns].map((column) => `hit ${column}${y + 1}`));
  const chartOf = (...lines: string[]) => new Chart(lines.map(answerOf));
  assert.equal(findWitness(chartOf(...hits))?.length, 6);
  assert.equal(findWitness(chartOf(...hits, "hit B6")), undefined);
});

Deno.test("a defender that never admits a sinking is caught, and not before it lies", async () => {
  const property = fc.property(anyFleet, anyBarrage, ({ ships }, shots) => {
    const [consistency, defender] = [new Consistency(), new Defender(ships)];
    const truths = shots.map((cell) => defender.answer(cell));
    const caughtAt = truths.findIndex((truth) =>
      peerErrorOf(() =>
        consistency.check("ship" in truth ? { type: "hit", cell: truth.cell } : truth)
      )
    );
    assert.ok(caughtAt >= truths.findIndex((truth) => "ship" in truth));
  });
  await fc.assert(property, { numRuns: 8 });
});

Deno.test("the first lie is found, even if it is only about which ship sank", () => {
  const lieIn = (...lines: string[]) => firstLie([parseShip("tug A1 across")], lines.map(answerOf));
  const truth = "destroyed A1 tug A1 across";
  assert.equal(lieIn("hit B1", "miss C1", "repeat C1", truth), undefined);
  assert.deepEqual(lieIn("miss B1", "hit C1"), {
    given: answerOf("miss B1"),
    truth: answerOf("hit B1"),
  });
  for (const ship of ["tug A1 down", "tug B1 across", "sub A1 across"]) {
    assert.deepEqual(lieIn("hit B1", `destroyed A1 ${ship}`)?.truth, answerOf(truth));
  }
});

Deno.test("a conflict cites only the answers that matter", () => {
  assert.throws(
    () => consistency("miss J9", "hit A1", "hit E5", "miss B1", "miss A2"),
    { message: /together: MISS A2, MISS B1 and HIT A1\./ },
  );
});

Deno.test("each kind of impossible answer is named", () => {
  const cases: [string[], RegExp, string?][] = [
    [["miss A1", "miss A1"], /already answered MISS A1/, "repeat"],
    [["repeat A1"], /not been shot before/, "repeat"],
    [["sunk A1 tug A1 across"], /B1 has not been shot/],
    [["miss B1", "sunk A1 tug A1 across"], /had answered MISS B1/],
    [["hit A1", "sunk C3 tug A1 across"], /not on that ship\.$/, "ship-extent"],
    [["sunk B1 tug A1 down"], /x and y swapped/, "ship-extent"],
    [["hit A1", "sunk B1 tug A1 a", "sunk C1 tug B1 a"], /B1 is part of a ship/],
    [["hit A1", "hit E5", "destroyed B1 tug A1 across"], /accounts for HIT E5/],
    [["hit A1", "hit B1", "destroyed C1 sub A1 across"], /no Tug has sunk/, "fleet"],
    [
      ["hit A1", "hit B1", "sunk C1 sub A1 a", "hit A3", "hit B3", "sunk C3 sub A3 a"],
      /only one/,
      "fleet",
    ],
    [EVERY_CELL.map((cell) => `miss ${cell}`), /No legal fleet/],
    [EVERY_CELL.map((cell) => `hit ${cell}`), /No legal fleet/],
  ];
  for (const [lines, message, rule = "contradiction"] of cases) {
    const error = peerErrorOf(() => consistency(...lines))!;
    assert.match(error.message, message);
    assert.equal(ruleOf(error.fault), rule);
  }
});

Deno.test("a third Tug is refused, citing the other two and no other ship", () => {
  const tug = (row: number) => [`hit A${row}`, `sunk B${row} tug A${row} across`];
  assert.throws(
    () => consistency("hit A9", "hit B9", "sunk C9 sub A9 across", ...[1, 2, 3].flatMap(tug)),
    /after SUNK B1, the Tug at A1–B1 and SUNK B2, the Tug at A2–B2\. .* only two Tugs/,
  );
});
