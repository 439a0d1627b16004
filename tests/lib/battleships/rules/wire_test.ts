import assert from "node:assert/strict";
import { ruleOf } from "../../../../lib/battleships/rules/fault.ts";
import type { Message } from "../../../../lib/battleships/rules/message.ts";
import { decodeFrame, DEFAULT_PORT, encodeFrame } from "../../../../lib/battleships/rules/wire.ts";
import { anyCell, anyShip, fc } from "../../../support/property.ts";
import { answerOf, peerErrorOf } from "./fixtures.ts";

const bytes = (text: string) => Uint8Array.from(text.split(" "), Number);

const anyMessage: fc.Arbitrary<Message> = fc.oneof(
  fc.record({ type: fc.constant("player"), starts: fc.constantFrom("server", "client") }),
  fc.record({ type: fc.constantFrom("fire", "miss", "hit", "repeat"), cell: anyCell }),
  fc.record({ type: fc.constantFrom("sunk", "destroyed"), cell: anyCell, ship: anyShip }),
  fc.record({ type: fc.constant("reveal"), ship: anyShip }),
  fc.record({
    type: fc.constantFrom("commit", "salt"),
    bytes: fc.array(fc.nat(255), { minLength: 4, maxLength: 4 }),
  }),
).map((message) => ({ ...message }) as Message);

const anyDialect = fc.record({
  lengthByte: fc.constantFrom("body" as const, "frame" as const),
  firstCoordinate: fc.constantFrom(0 as const, 1 as const),
});

Deno.test("a frame reads back whole, in part and with trailing bytes, in every dialect", async () => {
  await fc.assert(
    fc.property(anyMessage, anyDialect, fc.uint8Array(), (message, dialect, trailing) => {
      const frame = encodeFrame(message, dialect);
      const decode = (input: Uint8Array) => decodeFrame(input, dialect.firstCoordinate);
      const expected = { message, bytes: frame, lengthByte: dialect.lengthByte };
      assert.deepEqual(decode(frame), expected);
      assert.deepEqual(decode(Uint8Array.of(...frame, ...trailing)), expected);
      frame.forEach((_, size) => assert.equal(decode(frame.subarray(0, size)), undefined));
    }),
    { numRuns: 500 },
  );
});

Deno.test("a wreck's extent is minX, maxX, minY, maxY", () => {
  const ship = { type: "carrier", x: 9, y: 1, direction: "down" } as const;
  const frame = encodeFrame({ type: "sunk", cell: { x: 9, y: 3 }, ship });
  assert.deepEqual(frame, bytes("5 8 14 9 3 20 9 9 1 5 6"));
});

Deno.test("a bad frame is refused at its first wrong byte, with the cause", () => {
  const cases: [string, string, RegExp][] = [
    ["0", "start-marker", /four-byte integers/],
    ["5 0", "length", /four-byte integers/],
    ["172 237 0 5", "start-marker", /172 237 0 5.*object stream/],
    ["53 32 51", "start-marker", /looks like text/],
    ["5 200", "length", /length byte is 200/],
    ["5 5 10", "length", /FIRE has 3 bytes/],
    ["5 3 99", "message-type", /99 is not a message type/],
    ["5 3 10 1 1 7", "end-marker", /END_MESSAGE.*not 7/],
    ["5 3 10 10 1 6", "off-board", /10 is off the board/],
    ["5 3 10 1 77 6", "off-board", /77 is off the board/],
    ["5 2 7 1 6", "starter", /8 \(CLIENT\) or 9 \(SERVER\)/],
    ["5 8 14 0 0 3 0 1 0 0 6", "ship-type", /3 is not a ship/],
    ["5 8 14 3 2 16 2 2 3 2 6", "ship-extent", /minX, maxX, minY, maxY/],
    ["10", "start-marker", /looks like text/],
    ["13", "start-marker", /looks like text/],
    ["127", "start-marker", /not 127\.$/],
    ["1 2 3 4 5 6 7 8 9 10 11 12 13", "start-marker", /bytes 1 2 .* 11 12 …, but .*not 1\.$/],
    ["5 12", "length", /a body has 1 to 8 bytes/],
    [
      "5 8 14 9 0 16 9 10 0 0 6",
      "ship-extent",
      /10 is off the board, whose coordinates are 0 to 9/,
    ],
    ["5 8 14 0 0 16 0 1 0 1 6", "ship-extent", /straight line of 2 cells/],
    ["5 8 14 0 0 16 0 2 0 0 6", "ship-extent", /straight line of 2 cells/],
    ["5 8 14 0 0 17 0 0 0 1 6", "ship-extent", /straight line of 3 cells/],
  ];
  for (const [input, rule, message] of cases) {
    const error = peerErrorOf(() => decodeFrame(bytes(input)))!;
    assert.match(error.message, message);
    assert.equal(ruleOf(error.fault), rule);
  }
});

Deno.test("each message has the bytes that the protocol gives it", () => {
  const cases: [Message, string][] = [
    [{ type: "player", starts: "client" }, "5 2 7 8 6"],
    [{ type: "player", starts: "server" }, "5 2 7 9 6"],
    [{ type: "fire", cell: { x: 5, y: 6 } }, "5 3 10 5 6 6"],
    [answerOf("repeat F7"), "5 3 11 5 6 6"],
    [answerOf("miss A1"), "5 3 12 0 0 6"],
    [answerOf("hit F7"), "5 3 13 5 6 6"],
    [answerOf("sunk A1 sub A1 across"), "5 8 14 0 0 17 0 2 0 0 6"],
    [answerOf("sunk A1 cruiser A1 across"), "5 8 14 0 0 18 0 3 0 0 6"],
    [answerOf("sunk A1 destroyer A1 down"), "5 8 14 0 0 19 0 0 0 3 6"],
    [answerOf("destroyed G7 tug F7 across"), "5 8 15 6 6 16 5 6 6 6 6"],
    [
      { type: "reveal", ship: { type: "tug", x: 1, y: 3, direction: "down" } },
      "5 6 21 16 1 1 3 4 6",
    ],
    [{ type: "commit", bytes: [5, 6, 0, 255] }, "5 5 22 5 6 0 255 6"],
    [{ type: "salt", bytes: [5, 6, 0, 255] }, "5 5 23 5 6 0 255 6"],
  ];
  for (const [message, frame] of cases) assert.deepEqual(encodeFrame(message), bytes(frame));
  assert.deepEqual(
    encodeFrame(answerOf("destroyed G7 tug F7 across"), {
      lengthByte: "frame",
      firstCoordinate: 1,
    }),
    bytes("5 11 15 7 7 16 6 7 7 7 6"),
  );
});

Deno.test("a frame with one byte changed is refused, or is exactly another message's", async () => {
  const property = fc.property(
    anyMessage,
    anyDialect,
    fc.nat(),
    fc.nat(24),
    (message, dialect, at, byte) => {
      const input = encodeFrame(message, dialect);
      input[at % input.length] = byte;
      peerErrorOf(() => {
        const frame = decodeFrame(input, dialect.firstCoordinate);
        if (!frame) return;
        const again = encodeFrame(frame.message, { ...dialect, lengthByte: frame.lengthByte });
        assert.deepEqual(again, input.subarray(0, again.length));
      });
    },
  );
  await fc.assert(property, { numRuns: 500 });
});

Deno.test("a fault keeps its bytes when the buffer is used again", () => {
  const buffer = bytes("5 3 99");
  const { fault } = peerErrorOf(() => decodeFrame(buffer))!;
  buffer.fill(0);
  assert.deepEqual(fault, { kind: "message-type", bytes: bytes("5 3 99") });
});

Deno.test("the port is 3333", () => {
  assert.equal(DEFAULT_PORT, 3333);
});
