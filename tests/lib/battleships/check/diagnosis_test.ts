import assert from "node:assert/strict";
import type { CaseId } from "../../../../lib/battleships/check/cases.ts";
import { causeOf, type Clues, UNFLUSHED_CAUSE } from "../../../../lib/battleships/check/causes.ts";
import { casesShownBy } from "../../../../lib/battleships/check/credit.ts";
import { diagnose } from "../../../../lib/battleships/check/diagnosis.ts";
import type { Mistake } from "../../../../lib/battleships/check/investigation.ts";
import { MistakeLog } from "../../../../lib/battleships/check/mistake_log.ts";
import { parseCell } from "../../../../lib/battleships/rules/cell.ts";
import type { Fault } from "../../../../lib/battleships/rules/fault.ts";
import { bytes } from "../../../support/peer.ts";
import { answerOf } from "../rules/fixtures.ts";
import { CLOSED, EXTRA_SHOT, findingsWith, gameAfter, TIMEOUT } from "./situations.ts";

const BASICS: CaseId[] = [
  "attacking.alternates",
  "defending.answers",
  "framing.marker-coordinates",
];
const TUG_SUNK = "hit B2, miss H8, sunk C2 tug B2 across";
const exited = (code: number, output: string[] = []) => ({ output, exit: { code, signal: null } });
const wrongCell = (answer: string, target: string): Fault => ({
  kind: "wrong-cell",
  answer: answerOf(answer),
  target: parseCell(target),
});

Deno.test("a shot that does not come is blamed on what came just before", () => {
  const rows: [string, Fault, CaseId][] = [
    ["miss B2, miss H8, miss C3", CLOSED, "attacking.finishes"],
    ["miss B2, miss H8, miss C3", EXTRA_SHOT, "attacking.alternates"],
    ["miss B2", CLOSED, "attacking.alternates"],
    ["miss B2, miss H8, hit C3", TIMEOUT, "attacking.alternates"],
    ["miss B2, miss H8, hit C3", CLOSED, "attacking.finishes"],
    ["miss B2, hit J8, miss C3", CLOSED, "attacking.on-board"],
    ["miss B2, hit J8, miss C3", TIMEOUT, "attacking.finishes"],
    ["miss B2, hit H8, miss C3", CLOSED, "attacking.finishes"],
    [TUG_SUNK, CLOSED, "ending.destroyed-fleet"],
    [`hit E5, miss H9, ${TUG_SUNK}`, CLOSED, "defending.sinking"],
  ];
  for (const [turns, fault, id] of rows) {
    assert.equal(
      diagnose(fault, gameAfter("we", turns), findingsWith(BASICS)),
      id,
      `${turns}: ${fault.kind}`,
    );
  }
  assert.equal(diagnose(TIMEOUT, gameAfter("it", ""), findingsWith()), "start.program-first");
});

Deno.test("an answer that does not come is blamed on the newest thing that we sent", () => {
  const rows: [string, Fault, CaseId[], CaseId][] = [
    ["miss H8, fire B2", CLOSED, [], "defending.answers"],
    ["miss H8, fire G2", CLOSED, [], "framing.marker-coordinates"],
    ["miss H8, fire G2", CLOSED, BASICS, "defending.answers"],
    ["hit H8, fire B2", CLOSED, BASICS, "attacking.answers"],
    ["hit J8, fire B2", CLOSED, BASICS, "attacking.answers"],
    ["hit J8, fire B2", CLOSED, [...BASICS, "attacking.answers"], "attacking.on-board"],
    ["sunk H8 tug H8 across, fire B2", CLOSED, BASICS, "attacking.sunk"],
    ["miss H8, hit B2, miss H9, fire C2", CLOSED, BASICS, "defending.sinking"],
    ["miss H8, hit B2, miss H9, fire C2", TIMEOUT, BASICS, "defending.answers"],
    ["hit H8, fire B3", wrongCell("miss C2", "B3"), BASICS, "defending.answers"],
    ["hit H8, fire B3", wrongCell("miss H8", "B3"), BASICS, "attacking.answers"],
    ["miss H8, fire B2", EXTRA_SHOT, BASICS, "attacking.alternates"],
  ];
  for (const [turns, fault, passed, id] of rows) {
    assert.equal(
      diagnose(fault, gameAfter("it", turns), findingsWith(passed)),
      id,
      `${turns}: ${fault.kind}`,
    );
  }
  const joins = findingsWith(BASICS, ["framing.joined"]);
  assert.equal(diagnose(CLOSED, gameAfter("it", "miss H8, fire B2"), joins), "framing.joined");
  assert.equal(diagnose(CLOSED, gameAfter("we", "fire B2"), joins), "defending.answers");
  assert.equal(diagnose(EXTRA_SHOT, gameAfter("we", "fire B2"), joins), "start.checker-first");
});

Deno.test("a fault after the end is about closing, or about a lone Tug if it has closed before", () => {
  const end = "hit B2, miss H8, destroyed C2 tug B2 across";
  const loneTug = gameAfter("it", end, { focus: "attacking.lone-tug" });
  const closes = findingsWith(["ending.close-after-win"]);
  assert.equal(diagnose(TIMEOUT, gameAfter("we", end), closes), "ending.close-after-loss");
  assert.equal(diagnose(TIMEOUT, loneTug, findingsWith()), "ending.close-after-win");
  assert.equal(diagnose(TIMEOUT, loneTug, closes), "attacking.lone-tug");
});

Deno.test("a good message earns only the cases that it shows", () => {
  const shown = (...args: Parameters<typeof casesShownBy>) =>
    [...casesShownBy(...args)].slice(4).join(" ");
  const fire = { type: "fire", cell: parseCell("C3") } as const;
  assert.equal(shown(fire, gameAfter("it", "")), "start.program-first attacking.on-board");
  const game = gameAfter("we", "miss B2, hit H8, fire C3");
  assert.equal(shown({ type: "player", starts: "client" }, game), "");
  assert.equal(
    shown(answerOf("miss C3"), game),
    "start.checker-first attacking.answers defending.answers",
  );
  const move = { cell: fire.cell, probe: "defending.corners" } as const;
  const later = { ...game, hasYielded: true, unanswered: [], move };
  assert.equal(shown(answerOf("miss C3"), later), "defending.answers");
  assert.equal(shown(fire, later), "attacking.on-board attacking.alternates defending.corners");
  assert.equal(
    shown(fire, { ...later, move: { ...move, isPartial: true } }),
    "attacking.on-board attacking.alternates",
  );
  assert.doesNotMatch(shown(answerOf("sunk C3 tug C3 down"), later), /fleet|corners/);
  assert.match(
    shown(answerOf("destroyed C3 tug C3 down"), later),
    /legal-fleet ending.destroyed-fleet defending.corners$/,
  );
});

function mistakeOf(changes: Partial<Mistake>): Mistake {
  return {
    id: "defending.answers",
    fault: CLOSED,
    game: gameAfter("we", "fire B2"),
    state: { output: [] },
    wasReading: false,
    expected: "FIRE",
    frames: [],
    cause: undefined,
    excuse: undefined,
    ...changes,
  };
}

Deno.test("a cause is given only where the evidence shows it", () => {
  const spoken = gameAfter("we", TUG_SUNK);
  spoken.endpoint.heard.push(answerOf("hit B2"));
  const answer = answerOf("hit B2");
  const unsunk = (mark: "unknown" | "miss"): Fault => ({
    kind: "wreck-not-hit",
    answer,
    cell: answer.cell,
    mark,
  });
  const length = (frame: string): Fault => ({ kind: "length", type: "fire", bytes: bytes(frame) });
  const rows: [Partial<Clues>, RegExp][] = [
    [{}, /^It closed without playing\.$/],
    [{ state: exited(2) }, /^It ended, with exit status 2,/],
    [{ game: spoken }, /^none$/],
    [{ game: spoken, state: exited(0) }, /^It ended, with exit status 0,/],
    [{ fault: TIMEOUT }, /^none$/],
    [{ fault: TIMEOUT, wasReading: true }, /^It was waiting to read/],
    [{ fault: wrongCell("miss C2", "B3") }, /^It swaps x and y/],
    [{ fault: wrongCell("miss C4", "B3") }, /^none$/],
    [{ fault: { kind: "false-repeat", answer } }, /^It treats a cell as shot before/],
    [{ fault: unsunk("unknown") }, /before all of its cells are hit/],
    [{ fault: unsunk("miss") }, /holds water or another ship/],
    [{ fault: { kind: "impossible", answer, cited: [answer] } }, /never answered SUNK/],
    [{ fault: { kind: "impossible", answer, cited: [answer] }, game: spoken }, /^none$/],
    [{ fault: length("5 2 10") }, /leaves the type byte out/],
    [{ fault: length("5 9 10") }, /^It gives FIRE a length of 9, where the body has 3 bytes/],
    [{ fault: { kind: "message-type", bytes: bytes("5 3 42") } }, /^It uses 42 as/],
    [{ id: "ending.destroyed-fleet", game: spoken }, /^It answers SUNK for its last ship/],
    [{ id: "ending.destroyed-fleet", game: spoken, state: exited(1) }, /^It ended,/],
    [
      { id: "attacking.alternates", fault: EXTRA_SHOT, game: gameAfter("it", "hit H8") },
      /^It fires again after HIT/,
    ],
    [{ id: "attacking.alternates", fault: TIMEOUT, game: spoken }, /after answering SUNK\.$/],
    [{ id: "attacking.alternates", fault: TIMEOUT, game: gameAfter("we", "miss B2") }, /^none$/],
  ];
  for (const [clues, cause] of rows) assert.match(causeOf(mistakeOf(clues)) ?? "none", cause);
});

Deno.test("one mistake fails one case, however many cases it shows in", () => {
  const crash = (place: string) => ({
    output: [],
    crash: { type: "E", message: "", place, summary: `E at ${place}` },
  });
  const rows: [Partial<Mistake>, Partial<Mistake>, "same" | "own"][] = [
    [{}, {}, "own"],
    [{ state: crash("A:1") }, { state: crash("A:1") }, "same"],
    [{ state: crash("A:1") }, { state: crash("A:2") }, "own"],
    [{ state: exited(1, ["a", "bad"]) }, { state: exited(1, ["b", "bad"]) }, "same"],
    [{ state: exited(1, ["bad"]) }, { state: exited(1, ["worse"]) }, "own"],
    [{ state: exited(1) }, { state: exited(2) }, "own"],
    [{ state: exited(1) }, { state: exited(1), expected: "PLAYER" }, "own"],
    [{ state: exited(0) }, { state: exited(0) }, "own"],
    [{ id: "defending.sinking" }, { id: "defending.legal-fleet" }, "same"],
    [{ id: "defending.repeat-water" }, { id: "defending.repeat-hit" }, "same"],
    [{ id: "defending.repeat-water" }, {}, "own"],
  ];
  for (const [n, [first, changes, blame]] of rows.entries()) {
    const findings = findingsWith(["framing.markers"]);
    const log = new MistakeLog(findings);
    const earlier = log.record(mistakeOf(first));
    const second = mistakeOf({ id: "attacking.sunk", ...changes });
    assert.equal(log.record(second), blame === "same" ? earlier : second.id, `row ${n}`);
    assert.equal(findings.failed(second.id), blame === "own", `row ${n}`);
  }
});

Deno.test("answers that fit no fleet fail a case only if no plainer reason turns up", () => {
  const vague = mistakeOf({
    id: "defending.sinking",
    fault: { kind: "impossible", answer: answerOf("hit B2"), cited: [] },
  });
  for (const isExplained of [false, true]) {
    const findings = findingsWith(["framing.markers"]);
    const log = new MistakeLog(findings);
    log.record(vague);
    assert.deepEqual([log.isPuzzled, findings.failed(vague.id)], [true, false]);
    if (isExplained) log.record(mistakeOf({ id: "defending.legal-fleet" }));
    log.conclude();
    assert.equal(findings.failed(vague.id), !isExplained);
  }
});

Deno.test("a program is told to flush only if it read and sent nothing, whichever side started", () => {
  const causeAfter = (first: boolean, second: boolean, passed: CaseId[] = []) => {
    const findings = findingsWith(passed);
    const log = new MistakeLog(findings);
    log.record(mistakeOf({ id: "start.program-first", fault: TIMEOUT, wasReading: first }));
    log.record(mistakeOf({ fault: TIMEOUT, wasReading: second }));
    log.conclude();
    assert.ok(!findings.failed("defending.answers"));
    return findings.get("start.program-first")!.evidence!.cause;
  };
  assert.equal(causeAfter(true, true), UNFLUSHED_CAUSE);
  assert.equal(causeAfter(false, true), undefined);
  assert.equal(causeAfter(true, false), undefined);
  assert.equal(causeAfter(true, true, ["start.player"]), undefined);
});

Deno.test("a silence after a repeated shot is blamed on that shot only while it is on trial", () => {
  const probe = "defending.repeat-water";
  const blamed = (last: string, passed: CaseId[]) => {
    const game = Object.assign(gameAfter("we", `miss B2, miss H8, ${last}`), {
      move: { cell: parseCell("B2"), probe },
    });
    return diagnose(CLOSED, game, findingsWith([...BASICS, ...passed]));
  };
  assert.deepEqual([blamed("repeat B2", []), blamed("repeat B2", [probe]), blamed("miss C3", [])], [
    probe,
    "attacking.finishes",
    "attacking.finishes",
  ]);
});

Deno.test("a wrong wreck is blamed on its code, its extent or the sinking itself", () => {
  const blamed = (earlier: string, ship: string) =>
    diagnose(
      { kind: "ship-shape", ship: "tug", bytes: bytes(`5 8 14 2 1 ${ship} 6`) },
      gameAfter("we", `${earlier} B2, miss H8, fire C2`),
      findingsWith(),
    );
  assert.equal(blamed("hit", "16 1 1 2 1"), "defending.wreck-extent");
  assert.equal(blamed("hit", "17 1 2 1 1"), "defending.wreck-type");
  assert.equal(blamed("hit", "2 1 2 1 1"), "defending.wreck-type");
  assert.equal(blamed("miss", "16 1 1 2 1"), "defending.sinking");
});
