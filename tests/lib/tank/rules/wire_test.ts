import assert from "node:assert/strict";
import { Failure } from "../../../../lib/common/errors.ts";
import { COMMANDS } from "../../../../lib/tank/rules/grid.ts";
import type { ServerMessage } from "../../../../lib/tank/rules/message.ts";
import {
  CALLBACK_PORT,
  formatMessage,
  formatRequest,
  parseMessage,
  parseRequest,
  SERVER_PORT,
} from "../../../../lib/tank/rules/wire.ts";
import { fc } from "../../../support/property.ts";
import { tankOf } from "./fixtures.ts";

const anyDialect = fc.constantFrom("documented" as const, "original" as const);
const cell = { x: fc.nat(49), y: fc.nat(49) };
const plain = { noNullPrototype: true };
const anyTank = fc.record({
  ...cell,
  seat: fc.nat(4),
  direction: fc.constantFrom(0, 1, 2, 3),
  shot: fc.boolean(),
  health: fc.nat(),
  coins: fc.nat(),
  points: fc.integer(),
}, plain);
const anyNews = fc.oneof(
  fc.record({
    type: fc.constant("update"),
    tanks: fc.array(anyTank, { minLength: 1, maxLength: 5 }),
    bricks: fc.array(fc.record({ ...cell, damage: fc.nat(4) }, plain)),
  }, plain),
  fc.record({
    type: fc.constant("item"),
    item: fc.record(
      { ...cell, lifetimeMs: fc.nat(), value: fc.nat() },
      { ...plain, requiredKeys: ["x", "y", "lifetimeMs"] },
    ),
  }, plain),
);

Deno.test("each message is written as the protocol has it, in each dialect", () => {
  const terrain = {
    bricks: [{ x: 1, y: 2 }, { x: 3, y: 4 }],
    stones: [{ x: 5, y: 6 }],
    water: [{ x: 7, y: 8 }],
  };
  const tank = tankOf({ seat: 1, y: 9, direction: 3, shot: true, coins: 7, points: -25 });
  const cases: [ServerMessage, string, string?][] = [
    [{ type: "welcome", seat: 1, pose: tank, terrain }, "S:P2:0,9:3#", "I:P1:1,2;3,4:5,6:7,8#"],
    [
      { type: "start", starts: [tankOf(), tank], terrain },
      "I:P1;0,0;0:P2;0,9;3:1,2;3,4:5,6:7,8#",
      "S:P0;0,0;0:P1;0,9;3#",
    ],
    [
      { type: "update", tanks: [tank], bricks: [{ x: 1, y: 2, damage: 4 }] },
      "G:P2;0,9;3;1;100;7;-25:1,2,4#",
      "G:P1;0,9;3;1;100;7;-25:1,2,4#",
    ],
    [{ type: "item", item: { x: 1, y: 2, lifetimeMs: 5000, value: 0 } }, "C:1,2:5000:0#"],
    [{ type: "item", item: { x: 1, y: 2, lifetimeMs: 5000 } }, "L:1,2:5000#"],
    [{ type: "finished" }, "GAME_FINISHED#"],
    [{ type: "refusal", refusal: "OBSTACLE" }, "OBSTACLE#", "OBSTACLE;25#"],
    [{ type: "refusal", refusal: "PITFALL" }, "DEAD#", "PITFALL#"],
    [{ type: "refusal", refusal: "INVALID_CELL" }, "INVALID_CELL#"],
  ];
  for (const [message, documented, original = documented] of cases) {
    for (const [dialect, text] of [["documented", documented], ["original", original]] as const) {
      assert.equal(formatMessage(message, dialect), text);
      assert.equal(formatMessage(parseMessage(text, dialect), dialect), text);
    }
  }
});

Deno.test("updates and items read back, in any case and with stray bytes round them", async () => {
  await fc.assert(fc.property(anyNews, anyDialect, fc.string(), (message, dialect, trailing) => {
    const text = formatMessage(message, dialect);
    assert.deepEqual(parseMessage(text, dialect), message);
    assert.deepEqual(parseMessage(`\r\n${text.toLowerCase()}${trailing}`, dialect), message);
  }));
});

Deno.test("a damaged message is read or refused, and never crashes the parser", async () => {
  const junk = fc.string({ unit: fc.constantFrom(..."GISCLP:;,-09#"), maxLength: 3 });
  const property = fc.property(anyNews, anyDialect, fc.nat(30), junk, (news, dialect, at, junk) => {
    const text = formatMessage(news, dialect);
    let message;
    try {
      message = parseMessage(text.slice(0, at) + junk + text.slice(at + 1), dialect);
    } catch (error) {
      return assert.ok(error instanceof Failure);
    }
    assert.deepEqual(parseMessage(formatMessage(message, dialect), dialect), message);
  });
  await fc.assert(property, { numRuns: 300 });
});

Deno.test("a bad message is refused with its cause", () => {
  const cases: [string, RegExp][] = [
    ["HELLO#", /The server sent "HELLO#", but that is not a Battle Tank message\./],
    [`G${":P1;0,0;0;0;100;0;0".repeat(6)}:#`, /at most five players/],
    ["I:P1;0,0;0:1,1:2,2#", /needs bricks, stones and water/],
    ["S:P0:0,0:0#", /"0" is not a number/],
    ["S:P6:0,0:0#", /"6" is not a number/],
    ["S:P1:0,0:4#", /"4" is not a number/],
    ["S#", /"" is not a number/],
    ["L:50,0:100#", /"50" is not a number/],
    ["L:0,0:-1#", /"-1" is not a number/],
    ["C:0,0:100:1.5#", /"1.5" is not a number/],
    ["G:P1;0,0;0;2;100;0;0:#", /"2" is not a number/],
    ["G:P1;0,0;0;0;100;0;0:1,1,5#", /"5" is not a number/],
  ];
  for (const [text, message] of cases) {
    assert.throws(() => parseMessage(text, "documented"), { message }, text);
  }
});

Deno.test("requests read back, with or without a port", async () => {
  const anyAction = fc.constantFrom(...COMMANDS, "join" as const);
  const anyPort = fc.integer({ min: 1024, max: 65535 });
  await fc.assert(fc.property(anyAction, anyPort, anyDialect, (action, port, dialect) => {
    for (const request of [{ action }, { action, port }]) {
      assert.deepEqual(parseRequest(formatRequest(request), dialect), request);
    }
  }));
  assert.equal(formatRequest({ action: "join", port: 7000 }), "7000;JOIN#");
});

Deno.test("a callback port runs from 1024 to 65535", () => {
  assert.deepEqual(
    [1023, 1024, 65535, 65536].map((port) => parseRequest(`${port};JOIN#`, "original").action),
    [undefined, "join", "join", undefined],
  );
});

Deno.test("a server listens on port 6000, and an original client on 7000", () => {
  assert.deepEqual([SERVER_PORT, CALLBACK_PORT], [6000, 7000]);
});
