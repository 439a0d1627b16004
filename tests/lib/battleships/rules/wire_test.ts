import assert from "node:assert/strict";
import { ruleOf } from "../../../../lib/battleships/rules/fault.ts";
import type { PeerError } from "../../../../lib/battleships/rules/peer_error.ts";
import type { Message } from "../../../../lib/battleships/rules/message.ts";
import { decodeFrame, encodeFrame } from "../../../../lib/battleships/rules/wire.ts";
import { bytes } from "../../../support/peer.ts";
import { anyCell, anyShip, fc } from "../../../support/property.ts";

const anyMessage: fc.Arbitrary<Message> = fc.oneof(
  fc.record({ type: fc.constant("player"), starts: fc.constantFrom("server", "client") }),
  fc.record({ type: fc.constantFrom("fire", "miss", "hit", "repeat"), cell: anyCell }),
  fc.record({ type: fc.constantFrom("sunk", "destroyed"), cell: anyCell, ship: anyShip }),
  fc.record({ type: fc.constant("reveal"), ship: anyShip }),
).map((message) => ({ ...message }) as Message);

const anyDialect = fc.record({
  lengthByte: fc.constantFrom("body" as const, "frame" as const),
  firstCoordinate: fc.constantFrom(0 as const, 1 as const),
});

Deno.test("a frame reads back whole, in part and with trailing bytes, in every dialect", () => {
  fc.assert(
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
    ["5 4 10", "length", /FIRE has 3 bytes/],
    ["5 3 99", "message-type", /99 is not a message type/],
    ["5 3 10 1 1 7", "end-marker", /END_MESSAGE.*not 7/],
    ["5 3 10 10 1 6", "off-board", /10 is off the board/],
    ["5 3 10 1 77 6", "off-board", /77 is off the board/],
    ["5 2 7 1 6", "starter", /8 \(CLIENT\) or 9 \(SERVER\)/],
    ["5 8 14 0 0 3 0 1 0 0 6", "ship-type", /3 is not a ship/],
    ["5 8 14 3 2 16 2 2 3 2 6", "ship-extent", /minX, maxX, minY, maxY/],
  ];
  for (const [input, fault, message] of cases) {
    assert.throws(() => decodeFrame(bytes(input)), (error: PeerError) => {
      assert.equal(ruleOf(error.fault), fault);
      return message.test(error.message);
    });
  }
});
