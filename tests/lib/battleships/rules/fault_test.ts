import assert from "node:assert/strict";
import {
  type Exchange,
  otherDialect,
  sentOffBoard,
} from "../../../../lib/battleships/rules/dialect_clues.ts";
import { type Expected, type Fault, ruleOf } from "../../../../lib/battleships/rules/fault.ts";
import { describeExpected, describeFault } from "../../../../lib/battleships/rules/fault_text.ts";
import { PeerError } from "../../../../lib/battleships/rules/peer_error.ts";
import { decodeFrame, STANDARD_DIALECT } from "../../../../lib/battleships/rules/wire.ts";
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

const dialectAfter = (fault: Fault, exchange: Partial<Exchange>) =>
  otherDialect(fault, { dialect: STANDARD_DIALECT, sent: [], heard: [], ...exchange });

Deno.test("a peer that never speaks after our first message may count whole frames", () => {
  const sent = [{ type: "player", starts: "client" }] as const;
  const dialect = { lengthByte: "frame", firstCoordinate: 0 } as const;
  for (const fault of [closed({ due: "fire" }), timeout({ due: "fire" })]) {
    assert.deepEqual(dialectAfter(fault, { sent }), dialect);
    for (const exchange of [{}, { sent, dialect }, { sent, heard: [fire(1, 1)] }]) {
      assert.equal(dialectAfter(fault, exchange), undefined);
    }
  }
  assert.equal(dialectAfter(shotAt(77), { sent }), undefined);
});

Deno.test("a peer that sends 10, or fails on our 0, may count from 1, unless it has used 0", () => {
  const dialect = { lengthByte: "body", firstCoordinate: 1 } as const;
  const [fault, heard] = [closed({ due: "fire" }), [answerOf("miss A1")]];
  assert.deepEqual(dialectAfter(shotAt(10), { heard }), dialect);
  for (
    const zero of [
      fire(0, 3),
      fire(3, 0),
      answerOf("sunk B3 tug A3 across"),
      answerOf("sunk C2 tug C1 down"),
    ]
  ) {
    assert.deepEqual(dialectAfter(fault, { sent: [zero], heard }), dialect);
    assert.equal(dialectAfter(fault, { sent: [zero], heard, dialect }), undefined);
    assert.equal(dialectAfter(shotAt(10), { heard: [zero] }), undefined);
  }
  assert.equal(
    dialectAfter(fault, { sent: [answerOf("sunk C3 tug B3 across")], heard }),
    undefined,
  );
  assert.equal(sentOffBoard(undefined, 10), false);
});
