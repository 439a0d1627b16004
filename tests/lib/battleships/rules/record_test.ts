import assert from "node:assert/strict";
import { Defender } from "../../../../lib/battleships/rules/defender.ts";
import { eventLine, parseRecord } from "../../../../lib/battleships/rules/record.ts";
import { parseShip } from "../../../../lib/battleships/rules/ship.ts";
import { verifyGame } from "../../../../lib/battleships/rules/verify.ts";
import { type GameEvent, historyOf, type Outcome } from "../../../../lib/battleships/rules/view.ts";
import { linesOf } from "../../../support/files.ts";
import { anyBarrage, anyFleet, fc } from "../../../support/property.ts";
import { LOST_GAME, shot, WON_GAME } from "./fixtures.ts";

function parse(lines: object[]) {
  const header = { format: "battleships-record", version: 1, type: "game", player: "ai" };
  const text = [header, ...lines].map((line) => JSON.stringify({ game: "g", ...line })).join("\n");
  return [...parseRecord({ name: "r", lines: () => linesOf(text) })][0]![1];
}

const verify = (events: GameEvent[]) => verifyGame(parse(events.map(eventLine)));
const end = (outcome: Outcome) => ({ type: "end", outcome }) as const;

Deno.test("any honest game reads back from its record, and passes", async () => {
  const anySide = fc.record({ fleet: anyFleet, shots: anyBarrage });
  const anyFirst = fc.constantFrom("you" as const, "opponent" as const);
  const property = fc.property(anySide, anySide, anyFirst, (you, opponent, first) => {
    const sides = [
      { by: "you" as const, shots: you.shots, target: new Defender(opponent.fleet.ships) },
      { by: "opponent" as const, shots: opponent.shots, target: new Defender(you.fleet.ships) },
    ];
    if (first === "opponent") sides.reverse();
    const history: ReturnType<typeof historyOf> = [];
    for (let turn = 0; history.at(-1)?.answer.type !== "destroyed"; turn++) {
      const { by, shots, target } = sides[turn % 2]!;
      history.push({ by, answer: target.answer(shots[Math.floor(turn / 2)]!) });
    }
    const result = history.at(-1)!.by === "you" ? "win" : "loss";
    const events: GameEvent[] = [
      { type: "placed", ships: you.fleet.ships },
      { type: "start", first },
      ...history.map((entry) => ({ type: "shot" as const, ...entry })),
      end({ result, fair: true, revealed: opponent.fleet.ships }),
    ];
    const verdict = verify(events);
    assert.deepEqual([verdict.problem, verdict.events], [undefined, events]);
    assert.deepEqual(historyOf(verdict.view), history);
  });
  await fc.assert(property, { numRuns: 20 });
});

Deno.test("a game may be aborted, cut short, or kept without its fleet", () => {
  const aborted = [...WON_GAME.slice(0, 3), end({ result: "aborted", error: "Gone." })];
  for (const events of [aborted, WON_GAME.slice(0, 4), LOST_GAME.slice(1)]) {
    const verdict = verify(events);
    assert.deepEqual([verdict.problem, verdict.events], [undefined, events]);
  }
});

Deno.test("a false record is stopped at the line that breaks a rule", () => {
  const cases: [GameEvent[], GameEvent, RegExp][] = [
    [[], { type: "placed", ships: [parseShip("sub A1 down")] }, /no Tug/],
    [WON_GAME.slice(0, 1), WON_GAME[0]!, /placed too late, or twice/],
    [WON_GAME.slice(0, 2), shot("opponent", "miss A1"), /sent FIRE A1 when/],
    [WON_GAME.slice(0, 2), shot("you", "repeat A1"), /not been shot before/],
    [WON_GAME.slice(1, 3), shot("opponent", "repeat A1"), /not been shot before/],
    [WON_GAME.slice(0, 3), shot("opponent", "miss C3"), /has MISS C3, but its own fleet gives HIT/],
    [WON_GAME.slice(0, 3), end({ result: "win" }), /claims a win.*unfinished game/],
    [WON_GAME, end({ result: "loss" }), /claims a loss, but its shots show this: win/],
    [LOST_GAME, end({ result: "win" }), /claims a win, but its shots show this: loss/],
    [LOST_GAME, end({ result: "loss", revealed: [parseShip("tug A1 down")] }), /gives HIT A1/],
    [[...WON_GAME, end({ result: "win" })], end({ result: "win" }), /goes on after its end/],
  ];
  for (const [lawful, event, message] of cases) {
    const { problem, events } = verify([...lawful, event]);
    assert.match(problem?.message ?? "", message);
    assert.deepEqual([problem?.line, events], [lawful.length + 2, lawful]);
  }
});

Deno.test("a record's bad field is named with its line", () => {
  const line = { type: "shot", by: "you", cell: "A1", result: "miss" };
  assert.throws(() => parse([{ ...line, cell: "K1" }]), /r:2: Field cell: "K1" is off the board/);
  assert.throws(() => parse([{ ...line, result: "sunk" }]), /r:2: Field ship/);
});
