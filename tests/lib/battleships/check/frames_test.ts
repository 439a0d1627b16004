import assert from "node:assert/strict";
import { encodingOf } from "../../../../lib/battleships/check/encodings.ts";
import { judgeEnding, provoke } from "../../../../lib/battleships/check/ending.ts";
import { PacedTransport } from "../../../../lib/battleships/check/paced_transport.ts";
import {
  likeliestWreck,
  looksBeaten,
  meantAnswer,
  sizeOfBadFrame,
} from "../../../../lib/battleships/check/repairs.ts";
import { parseCell } from "../../../../lib/battleships/rules/cell.ts";
import { Chart } from "../../../../lib/battleships/rules/chart.ts";
import { faultOf } from "../../../../lib/battleships/rules/peer_error.ts";
import { formatShip } from "../../../../lib/battleships/rules/ship.ts";
import { memoryTransports } from "../../../../lib/net/transport.ts";
import { bytes } from "../../../support/peer.ts";
import { virtualTest } from "../../../support/virtual_time.ts";
import { answerOf } from "../rules/fixtures.ts";
import { answersOf, findingsWith, gameAfter } from "./situations.ts";

const questionOf = (earlier: string, target: string) =>
  ({
    chart: new Chart(answersOf(earlier)),
    target: parseCell(target),
    firstCoordinate: 0,
  }) as const;

Deno.test("a bad frame ends where its type or its length says, if the next could start there", () => {
  for (
    const [frame, size] of [
      ["5 9 12 1 1 6", 6],
      ["5 9 12 1 1 6 5 3", 6],
      ["5 3 99 1 1 6", 6],
      ["5 4 12 1 1 0 6", 7],
      ["5 3 12 1 1", 5],
      ["5 3 12 1 1 7", 6],
      ["5 3 99 1 1 6 9", undefined],
      ["4 3 12 1 1 6", undefined],
      ["5 3", undefined],
    ] as const
  ) assert.equal(sizeOfBadFrame(bytes(frame)), size, frame);
});

Deno.test("a garbled wreck is taken for the ship with its values, then its code, then the longest", () => {
  const question = questionOf("hit B2, hit C2, hit D3", "D2");
  const meant = (sent: string) => formatShip(likeliestWreck([...bytes(sent)], question)!);
  assert.equal(meant("17 3 1 3 2"), "tug D2 down");
  assert.equal(meant("17 9 9 9 9"), "submarine B2 across");
  assert.equal(meant("16 2 9 9 9"), "tug C2 across");
  assert.equal(meant("0 9 9 9 9"), "submarine B2 across");
  assert.equal(likeliestWreck([16, 0, 1, 0, 0], questionOf("", "A1")), undefined);
});

Deno.test("a refused answer is replaced by the one that was most likely meant", () => {
  for (
    const [earlier, frame, meant] of [
      ["miss B2", "5 3 12 1 1 7", "repeat B2"],
      ["", "5 3 13 1 1 7", "hit B2"],
      ["", "5 3 99 1 1 6", "miss B2"],
      ["hit A2", "5 8 99 1 1 16 0 1 1 1 6", "sunk B2 tug A2 across"],
      ["hit A2", "5 8 15 1 1 2 0 1 1 1 6", "destroyed B2 tug A2 across"],
      ["", "5 8 14 1 1 16 0 1 1 1 7", "hit B2"],
    ] as const
  ) {
    const fault = { kind: "message-type", bytes: bytes(frame) } as const;
    assert.deepEqual(meantAnswer(fault, fault.bytes, questionOf(earlier, "B2")), answerOf(meant));
  }
});

Deno.test("a fleet looks beaten once a Tug has sunk and no other hit is open", () => {
  const charts = ["sunk A1 tug A1 down", "sunk A1 sub A1 down", "hit E5, sunk A1 tug A1 down"];
  assert.deepEqual(charts.map((text) => looksBeaten(new Chart(answersOf(text)))), [
    true,
    false,
    false,
  ]);
});

Deno.test("wide integers and text are known by how they write the start marker", () => {
  const words = ["0 0 0 5", "0 5 0 2", "53 32 50", "5 2 7 8", "0 0 5 0"]
    .map((frame) => encodingOf(bytes(frame))?.description.split(" ")[0]);
  assert.deepEqual(words, ["four", "two", "numbers", undefined, undefined]);
});

virtualTest("frames go apart, the first three widely, or joined, or a byte at a time", async () => {
  const writes: string[] = [];
  const transport = new PacedTransport({
    ...memoryTransports(["a", "b"])[0],
    read: () => Promise.resolve(undefined),
    write: (frame) => Promise.resolve(void writes.push(`${frame}@${performance.now()}`)),
  }, () => 8);
  for (const frame of "12345") await transport.write(bytes(frame));
  await transport.read();
  transport.manner = "joined";
  for (const frame of "67") await transport.write(bytes(frame));
  await transport.read();
  transport.manner = "split";
  await transport.write(bytes("8 9"));
  assert.equal(writes.join(" "), "1@0 2@120 3@240 4@360 5@368 6,7@368 8@383 9@398");
});

virtualTest(
  "after the end a program must close, and may first send anything but a loser's shot",
  async () => {
    async function ending(winner: "we" | "it", sent: string, closes = true) {
      const game = gameAfter(winner, "hit B2, miss H8, destroyed C2 tug B2 across");
      const findings = findingsWith();
      if (sent) await game.far.write(bytes(sent));
      if (closes) game.far.close();
      const fault = await judgeEnding(game, findings, 1000).catch(faultOf);
      const cases = ["ending.close-after-win", "ending.close-after-loss", "ending.reveal"] as const;
      return fault?.kind ?? cases.map((id) => findings.get(id)?.verdict ?? "-").join(" ");
    }
    assert.equal(await ending("it", ""), "pass - pass");
    assert.equal(await ending("we", ""), "- pass -");
    assert.equal(await ending("it", "71 71"), "pass - note");
    assert.equal(await ending("it", "5 3 10 1 1 6"), "pass - note");
    assert.equal(await ending("we", "5 3 10 1 1 6"), "out-of-turn");
    assert.equal(await ending("it", "", false), "timeout");
    assert.equal(await ending("it", "71 71", false), "timeout");
  },
);

virtualTest("each reaction to a malformed frame is told", async () => {
  for (
    const [reply, deed] of [
      ["5 3 10 1 1 6", /^It sent FIRE B2 after/],
      ["9", /^It sent a malformed frame too/],
      ["close", /^It closed the connection/],
      ["", /^It kept the connection open/],
    ] as const
  ) {
    const game = gameAfter("it", "");
    if (reply === "close") game.far.close();
    else if (reply) await game.far.write(bytes(reply));
    assert.match(await provoke(game), deed);
  }
});
