import assert from "node:assert/strict";
import type { CaseId } from "../../../../lib/battleships/check/cases.ts";
import { causeOf, type Clues } from "../../../../lib/battleships/check/causes.ts";
import { diagnose } from "../../../../lib/battleships/check/diagnosis.ts";
import type { Fault } from "../../../../lib/battleships/rules/fault.ts";
import { bytes } from "../../../support/peer.ts";
import { tableTest } from "../../../support/table.ts";
import { answerOf } from "../rules/fixtures.ts";
import { EXTRA_SHOT, findingsWith, gameAfter, TIMEOUT } from "./situations.ts";

const causeIn = (id: CaseId, fault: Fault, game: Clues["game"]) =>
  causeOf({ id, fault, game, state: { output: [] }, wasReading: false });

tableTest("the slip in a wreck's bytes is named", (ship: string) => {
  const fault = { kind: "ship-shape", ship: "tug", bytes: bytes(`5 8 14 2 3 ${ship} 6`) } as const;
  const cause = causeIn(
    "defending.wreck-extent",
    fault,
    gameAfter("we", "hit B4, miss H8, fire C4"),
  )!;
  const [slip, comparison] = cause.split(/ ?For the .* it sent /);
  assert.equal(comparison, `${ship}, and not 16 1 2 3 3.`);
  return slip;
}, [
  ["16 1 3 2 3", "It sends minX, minY, maxX, maxY, so the middle two are swapped."],
  ["16 3 3 1 2", "It sends the y values before the x values."],
  ["16 2 1 3 3", "It sends each maximum before its minimum."],
  ["16 1 3 3 4", "Its maximums are one too large."],
  ["16 1 3 3 3", "The far end of the ship is one cell too far."],
  ["16 2 3 4 4", "Its extents count from 1, where its shots count from 0."],
  ["2 1 2 3 3", "It sends the ship's length in place of its code."],
  ["17 1 2 3 3", "It sends the wrong code for a ship of 2 cells."],
  ["16 9 9 9 9", ""],
]);

const ENDLESS: Fault = { kind: "endless", shots: 999 };
const offBoard = (x: number, y: number): Fault => ({
  kind: "cell-off-board",
  value: 10,
  firstCoordinate: 0,
  bytes: bytes(`5 3 10 ${x} ${y} 6`),
});
const answer = answerOf("hit B2");
const missesAfter = (count: number) =>
  ["hit A1", ...[..."BCDEFG"].slice(0, count).map((x) => `miss ${x}9, miss ${x}9`)].join(", ");
const PAST_EDGE = "It follows up its hit on A1 by firing at the next cell, which is past the edge.";

tableTest("a cause is worded from the game so far", (
  [id, fault, turns]: readonly [CaseId, Fault, string],
) => causeIn(id, fault, gameAfter("it", turns)), [
  [["attacking.on-board", offBoard(255, 0), missesAfter(5)], PAST_EDGE],
  [["attacking.on-board", offBoard(255, 0), missesAfter(6)], undefined],
  [["attacking.on-board", offBoard(255, 255), "hit A1"], undefined],
  [["attacking.on-board", offBoard(255, 0), "miss A1"], undefined],
  [["attacking.finishes", ENDLESS, "miss A1, miss B2, repeat A1"], "It fires at A1 every time."],
  [
    ["attacking.touching", ENDLESS, "miss A1, miss B2, miss A2"],
    "It keeps firing at the same 2 cells, and never at the others.",
  ],
  [["attacking.sunk", TIMEOUT, ""], undefined],
  [["attacking.answers", TIMEOUT, "hit A1"], "It went wrong straight after it was answered HIT."],
  [["start.player", EXTRA_SHOT, ""], "It fires without first sending PLAYER."],
  [
    ["start.checker-first", EXTRA_SHOT, ""],
    "It fires first even when PLAYER names the other side.",
  ],
  [
    ["ending.close-after-loss", EXTRA_SHOT, ""],
    "It goes on to fire after its own fleet is destroyed.",
  ],
  ...([
    "start.player",
    "start.checker-first",
    "ending.close-after-loss",
    "attacking.lone-tug",
  ] as const)
    .map((id) => [[id, TIMEOUT, ""], undefined] as const),
  [
    ["ending.destroyed-fleet", EXTRA_SHOT, ""],
    "It answers SUNK for its last ship, and then DESTROYED_FLEET. Send only the second.",
  ],
  [
    ["ending.destroyed-fleet", { kind: "impossible", answer, cited: [] }, ""],
    "It answers SUNK for its last ship, not DESTROYED_FLEET.",
  ],
  [
    ["defending.sinking", { kind: "hits-left", answer, cited: [] }, ""],
    "It sends DESTROYED_FLEET while a ship that was hit has not been reported sunk.",
  ],
]);

tableTest("a wrong answer to a repeat is blamed on what the cell held", (turns: string) => {
  const game = gameAfter("we", `${turns}, miss H9, fire B2`);
  return diagnose({ kind: "missed-repeat", answer, cited: [] }, game, findingsWith());
}, [
  ["miss B2", "defending.repeat-water"],
  ["hit B2", "defending.repeat-hit"],
  ["hit B2, miss H8, sunk C2 tug B2 across", "defending.repeat-wreck"],
]);

tableTest("some faults name their own case", (kind: Fault["kind"]) => {
  return diagnose({ kind } as Fault, gameAfter("we", "fire B2"), findingsWith());
}, [
  ["start-marker", "framing.markers"],
  ["end-marker", "framing.markers"],
  ["length", "framing.length"],
  ["message-type", "framing.message-type"],
  ["starter", "start.player"],
  ["extra-ship", "defending.legal-fleet"],
  ["no-tug", "defending.legal-fleet"],
  ["hits-left", "defending.sinking"],
  ["endless", "attacking.finishes"],
]);
