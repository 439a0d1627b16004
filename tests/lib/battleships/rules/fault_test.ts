import assert from "node:assert/strict";
import {
  type Exchange,
  isMute,
  namesZero,
  sentOffBoard,
} from "../../../../lib/battleships/rules/dialect_clues.ts";
import { type Expected, type Fault, ruleOf } from "../../../../lib/battleships/rules/fault.ts";
import { describeExpected, describeFault } from "../../../../lib/battleships/rules/fault_text.ts";
import { PeerError } from "../../../../lib/battleships/rules/peer_error.ts";
import {
  decodeFrame,
  describeDialect,
  STANDARD_DIALECT,
} from "../../../../lib/battleships/rules/wire.ts";
import { answerOf, peerErrorOf } from "./fixtures.ts";

const closed = (expected: Expected, ...partial: number[]): Fault => ({
  kind: "closed",
  expected,
  partial: Uint8Array.from(partial),
});
const timeout = (expected: Expected, ...partial: number[]): Fault => ({
  kind: "timeout",
  expected,
  partial: Uint8Array.from(partial),
  waitedMs: 1500,
});
const fire = (x: number, y: number) => ({ type: "fire", cell: { x, y } }) as const;
/** The fault in a shot at this column, as read by a side that counts from `first`. */
const shotAt = (x: number, first = 0) =>
  peerErrorOf(() => decodeFrame(Uint8Array.of(5, 3, 10, x, 1, 6), first))!.fault;

Deno.test("a close or a silence says what came and what was due", () => {
  const cases: [Fault, string, string][] = [
    [
      closed({ due: "player" }),
      "closed",
      "Ann closed the connection before the game was over. We expected PLAYER.",
    ],
    [closed({ due: "silence" }), "closed", "Ann closed the connection before the game was over."],
    [
      closed({ due: "reveal" }, 5, 6),
      "closed",
      "Ann closed the connection in the middle of a frame, after the bytes 5 6.",
    ],
    [timeout({ due: "fire" }), "timeout", "Ann sent nothing in 1.5 s, when we expected FIRE."],
    [
      timeout({ due: "answer", cell: { x: 1, y: 6 } }, 5, 3),
      "timeout",
      "Ann sent only the bytes 5 3 in 1.5 s, when we expected the answer to FIRE B7.",
    ],
    [
      timeout({ due: "nothing" }),
      "timeout",
      "The connection was still open 1.5 s after DESTROYED_FLEET.",
    ],
    [
      { kind: "not-opened", cause: timeout({ due: "opening" }) },
      "fair-play",
      "Ann did not open its commitment. It sent nothing in 1.5 s, when we expected its fleet and its salt.",
    ],
  ];
  for (const [fault, rule, text] of cases) {
    assert.deepEqual([ruleOf(fault), describeFault(fault, "Ann")], [rule, text]);
  }
  for (const due of ["reveal", "nothing"] as const) {
    assert.equal(describeExpected({ due }), "the connection to close");
  }
});

Deno.test("a fault suggests the setting that would avoid it, if there is one", () => {
  const cases: [Fault, string?][] = [
    [shotAt(10), "count-from-one"],
    [shotAt(0, 1), "count-from-zero"],
    [shotAt(11)],
    [shotAt(11, 1)],
    [{ kind: "unexpected-commit" }, "fair-play-at-both-ends"],
    [{ kind: "no-commit", message: fire(1, 1) }, "fair-play-at-both-ends"],
    [timeout({ due: "commit" }), "fair-play-at-both-ends"],
    [timeout({ due: "fire" })],
    [{ kind: "moved-ship" }],
  ];
  for (const [fault, remedy] of cases) assert.equal(new PeerError(fault).remedy, remedy);
});

Deno.test("a peer is mute if it goes without a word after we have spoken", () => {
  const sent = [{ type: "player", starts: "client" }] as const;
  const muteAfter = (fault: Fault | undefined, exchange: Partial<Exchange>) =>
    isMute({ dialect: STANDARD_DIALECT, sent: [], heard: [], fault, ...exchange });
  for (const fault of [closed({ due: "fire" }), timeout({ due: "fire" })]) {
    assert.ok(muteAfter(fault, { sent }));
    assert.ok(!muteAfter(fault, {}) && !muteAfter(fault, { sent, heard: [fire(1, 1)] }));
  }
  assert.ok(!muteAfter(shotAt(77), { sent }) && !muteAfter(undefined, { sent }));
});

Deno.test("a shot or a wreck on the first row or column shows a count from 0, and an echo does not", () => {
  const wrecks = ["sunk B3 tug A3 across", "sunk C2 tug C1 down"].map(answerOf);
  assert.ok([fire(0, 3), fire(3, 0), ...wrecks].every(namesZero));
  assert.ok(![fire(1, 1), answerOf("miss A1"), answerOf("sunk C2 tug B2 across")].some(namesZero));
  assert.deepEqual(
    [shotAt(10), shotAt(11), closed({ due: "fire" }), undefined].map((fault) =>
      sentOffBoard(fault, 10)
    ),
    [true, false, false, false],
  );
});

Deno.test("a dialect is described by how it differs", () => {
  assert.deepEqual(describeDialect(STANDARD_DIALECT), []);
  assert.match(
    describeDialect({ lengthByte: "frame", firstCoordinate: 1 }).join(),
    /whole frame.*from 1/,
  );
  assert.match(
    describeDialect({ lengthByte: "body+end", firstCoordinate: 0 }).join(),
    /end marker/,
  );
});
